import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cappedServer, childrenOf, MIB, ods, odsCell, odsRow, pdf, xlsx } from "./support/files.js";
import { built, client, Folder, invoice, run, scratch, times } from "./support/program.js";

const BOOKING = [odsCell("02.03.2026"), odsCell("84,20")];
const LEDGER = "Datum;Betrag\n02.03.2026;84,20";
const greedyPdf = () => pdf(`[${"0 ".repeat(30 * MIB - 10)}]`);
const greedyOds = () => ods([odsRow([...BOOKING, odsCell("x", 990)], 100_000)]);
const refused = (cause) => ({ rows: 0, problem: { detail: expect.stringMatching(cause) } });

test.each([
  [
    "an ODS with a stray cell at CV900000",
    () => ods([odsRow(BOOKING), odsRow([], 899_997), odsRow([odsCell("", 99), odsCell("x")])]),
    { rows: 1, problem: null },
  ],
  [
    "an ODS with one row a million times",
    () => ods([odsRow([...BOOKING, odsCell("x", 90)], 1_000_000)]),
    refused(/more than 100000 rows that only repeat/),
  ],
  [
    "an ODS that stays within the limits of rows and columns",
    greedyOds,
    refused(/more memory than is allowed/),
  ],
  [
    "an XLSX whose 150,000 rows share a long text",
    () => xlsx(150_000, "x".repeat(32_000)),
    { rows: 150_000, problem: null },
  ],
  ["a PDF with a huge object stream", greedyPdf, refused(/more memory than is allowed/)],
  ["a PDF with lists in lists", () => pdf("[".repeat(1_000_000)), refused(/PDF|damaged/)],
])("%s leaves the server running, and the next file is read", async (_, make, expected) => {
  const { folder, url, pid, send, peakBytes } = await cappedServer();
  const { files } = await send("file.import", { dry_run: true }, [make(), LEDGER]);
  expect(files).toMatchObject([expected, { rows: 1, problem: null }]);
  expect(peakBytes()).toBeLessThan(256 * MIB);
  expect(childrenOf(pid)).toEqual([]);
  const workflow = client(url, await folder.token("n8n", "automation"));
  expect(await workflow("operation.begin", invoice("RE-1"))).toMatchObject({ verdict: "execute" });
});

test("an import, a reconciliation and the command line refuse a greedy file alike", async () => {
  const [{ folder, send }, file] = [await cappedServer(), greedyOds()];
  const refusal = { http: 413, code: "too_large", detail: expect.stringMatching(/memory/) };
  expect(await send("file.import", {}, [LEDGER, file])).toMatchObject(refusal);
  expect(await send("file.reconcile", { target: "erp" }, [file])).toMatchObject(refusal);
  const path = join(scratch(), "export.ods");
  writeFileSync(path, file);
  expect(await folder.attempt(["import", path])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^klaerliste: .*export.ods: .*more memory[^\n]*\n$/),
  });
  expect((await folder.call("import.list")).imports).toEqual([]);
});

test("commands share one budget: one that needs it all waits, and can be cancelled", async () => {
  const { url, token, pid, send } = await cappedServer();
  const call = client(url, token);
  const first = send("file.import?task=first", { dry_run: true }, [greedyPdf()]);
  await expect.poll(() => childrenOf(pid), { interval: 10 }).toHaveLength(1);
  const [child] = childrenOf(pid);
  process.kill(child, "SIGSTOP");

  const large = send("file.import?task=large", { dry_run: true }, [Buffer.alloc(20 * MIB)]);
  await expect.poll(() => call("task.progress", { task: "large" })).toMatchObject({ total: 1 });
  expect((await send("file.import", {}, [LEDGER])).files).toMatchObject([{ new: 1 }]);
  expect(await call("task.progress", { task: "large" })).toMatchObject({ total: 1 });
  expect(childrenOf(pid)).toEqual([child]);

  await call("task.cancel", { task: "large" });
  expect(await large).toMatchObject({ code: "cancelled" });
  await call("task.cancel", { task: "first" });
  expect(await first).toMatchObject({ code: "cancelled" });
  expect(childrenOf(pid)).toEqual([]);
});

test("one child reads all the e-invoices of an import, and their originals are kept", async () => {
  const [folder, work] = [new Folder(), scratch()];
  const xml = readFileSync(join(import.meta.dirname, "fixtures/rechnung.xml"), "utf8");
  const paths = await times(30, (index) => join(work, `${index}.xml`));
  paths.forEach((path, index) => writeFileSync(path, xml + " ".repeat(index)));
  const trace = join(work, "trace");
  const command = [built("klaerliste"), "--data", folder.path, "import", ...paths];
  const traced = await run("strace", ["-f", "-e", "trace=execve", "-o", trace, ...command]);
  expect(traced.status, traced.stderr).toBe(0);
  expect(readFileSync(trace, "utf8").match(/--read-files/g)).toHaveLength(1);
  expect((await folder.call("import.list")).imports[0].files).toHaveLength(30);
  expect(await folder.run("verify")).toMatch(/^OK/);
});

test.each(["klaerliste", "klaerliste-desktop"])(
  "%s as a child needs no display, and ends with its parent's pipe",
  async (program) => {
    const ended = await run(built(program), ["--read-files"], { env: {} });
    expect(ended).toEqual({ status: 0, stdout: "", stderr: "" });
  },
);
