import { once } from "node:events";
import { openAsBlob, readdirSync, readlinkSync, truncateSync, writeFileSync } from "node:fs";
import { request as post } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { cappedServer, MIB } from "./support/files.js";
import { built, escalation, Folder, run, scratch, times } from "./support/program.js";

function largeFile(bytes) {
  const path = join(scratch(), "large.pdf");
  writeFileSync(path, "%PDF-");
  truncateSync(path, bytes);
  return path;
}

const part = (name) =>
  `--b\r\nContent-Disposition: form-data; name="${name}"; filename="scan.pdf"\r\n\r\n`;

/** Begins an upload and never finishes it, so any answer comes before its end. */
function begin({ url, token }, name, pieces, headers = {}) {
  const upload = post(`${url}/v1/${name}`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${token}`,
      "content-type": "multipart/form-data; boundary=b",
      ...headers,
    },
  });
  upload.on("error", () => {});
  onTestFinished(() => upload.destroy());
  pieces.forEach((piece) => upload.write(piece));
  return upload;
}

const answerTo = async (upload) => json((await once(upload, "response"))[0]);
const withRequest = (request) => `${part("request")}${JSON.stringify(request)}\r\n${part("file")}`;

test("large uploads at once, and one of many files, take little of the server's memory", async () => {
  const { send, peakBytes } = await cappedServer();
  const large = await openAsBlob(largeFile(200 * MIB));
  const answers = await times(4, () => send("file.import", {}, [large]));
  expect(answers).toMatchObject(Array(4).fill({ detail: expect.stringMatching(/than 64 MiB/) }));
  const many = Array(2000).fill(new Blob([Buffer.alloc(100_000)]));
  expect(await send("file.import", {}, many)).toMatchObject({ code: "unreadable_file" });
  expect(peakBytes()).toBeLessThan(128 * MIB);
});

test("an upload is refused as soon as its fault shows, without waiting for its end", async () => {
  const server = await cappedServer();
  const { case_id } = await server.folder.call("case.open", escalation("RE-1"));
  const limited = ["token", "create", "ben", "--role", "reviewer", "--tenant", "nord"];
  const ben = { ...server, token: await server.folder.run(...limited) };
  const tooLong = { "content-length": 2048 * MIB };
  for (const [caller, name, pieces, cause, headers] of [
    [server, "file.attach", [withRequest({ case_id }), Buffer.alloc(25 * MIB + 1)], /25 MiB/],
    [server, "file.attach", [`${part("file")}x\r\n`.repeat(51)], /up to 50 attachments/],
    [server, "file.attach", [withRequest({ case_id: "KL-99" })], /no case/],
    [ben, "file.attach", [withRequest({ case_id })], /no case/],
    [ben, "file.import", [withRequest({ tenant: "default" })], /tenant/],
    [server, "file.import", [withRequest({})], /1024 MiB/, tooLong],
    [server, "file.import", [part("request"), Buffer.alloc(MIB + 1)], /1 MiB/],
    [server, "file.import", ["--b\r\nX: ", "x".repeat(3 * MIB)], /multipart/],
    [server, "file.import", ["x".repeat(3 * MIB)], /multipart/],
  ]) {
    expect((await answerTo(begin(caller, name, pieces, headers))).detail).toMatch(cause);
  }
});

test("an attachment may be as large as its limit, and a sender of more gets to see the refusal", async () => {
  const { folder, send, peakBytes } = await cappedServer();
  const { case_id } = await folder.call("case.open", escalation("RE-1"));
  const attach = async (bytes) =>
    send("file.attach", { case_id }, [await openAsBlob(largeFile(bytes))]);
  expect(await attach(200 * MIB)).toMatchObject({ http: 413, code: "too_large" });
  expect(peakBytes()).toBeLessThan(128 * MIB);
  expect(await attach(25 * MIB)).toMatchObject({ attachments: [{ size: 25 * MIB }] });
  expect(await folder.run("verify")).toMatch(/^OK/);
});

test("an upload has no name on disk, and so outlives neither its request nor a kill", async () => {
  const server = await cappedServer();
  const spools = () =>
    readdirSync(`/proc/${server.pid}/fd`)
      .map((number) => readlinkSync(`/proc/${server.pid}/fd/${number}`))
      .filter((path) => path.startsWith(server.folder.path) && path.endsWith("(deleted)"));
  const halfway = async () => {
    const upload = begin(server, "file.import", [withRequest({}), Buffer.alloc(MIB)]);
    await expect.poll(spools).toHaveLength(1);
    return upload;
  };
  (await halfway()).destroy();
  await expect.poll(spools).toEqual([]);
  await halfway();
  await server.stop("SIGKILL");
  expect(readdirSync(server.folder.path).filter((name) => name.includes("tmp"))).toEqual([]);
});

test("a team member's files arrive whole, and one that is too large is not sent", async () => {
  const [server, member] = [new Folder(), new Folder()];
  await server.serve(["--tls"]);
  const input = "drei grüne Ordner\n";
  const joined = await member.attempt(["team", "join", await server.invite("Rolf", "reviewer")], {
    input,
  });
  expect(joined.status, joined.stderr).toBe(0);
  const fixtures = ["rechnung.xml", "bank.csv"].map((name) =>
    join(import.meta.dirname, "fixtures", name),
  );
  const report = async (folder) => JSON.parse(await folder.run("import", "--json", ...fixtures));
  expect((await report(member)).files).toEqual((await report(new Folder())).files);
  expect(await member.attempt(["import", largeFile(1024 * MIB + 1)])).toMatchObject({
    stderr: expect.stringMatching(/large.pdf: The file has more than 1024 MiB/),
  });
});

test("the command line does not hold its files in memory", async () => {
  const paths = Array(8).fill(largeFile(100 * MIB));
  const command = [built("klaerliste"), "--lang", "en", "--data", new Folder().path, "import"];
  expect(await run("prlimit", [`--data=${400 * MIB}`, ...command, ...paths])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/large.pdf: The file has more than 64 MiB/),
  });
});
