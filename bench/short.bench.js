// The short form: this build beside an earlier one, on small data that both get through the same requests.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { built, client, Folder, invoice, scratch, times } from "../tests/support/program.js";
import { gate, waitsBeside } from "./load.js";
import { median, megabytes, quantile, report, succeed, timed } from "./support.js";

const BUILDS = Object.entries({
  earlier: process.env.BENCH_EARLIER,
  present: built("klaerliste"),
}).filter(([, program]) => program);
const HEADER = "Supplier,Date,Invoice Number,Amount";

const range = (count) => Array.from({ length: count }, (_, index) => index);
const fresh = (program) => new Folder(undefined, program);
const scattered = (number, below) => ((number + 1) * 2_654_435_761) % below;
const nameOf = (number) =>
  [...String(10_000 + number)].map((digit) => "bakelimonorusutaweho".substr(2 * digit, 2)).join("");

function invoiceOf(number) {
  const request = invoice(`RE-${10_000_000 + scattered(number, 89_999_999)}`, {
    party: `${nameOf(scattered(number, 4999))} GmbH`,
    amount:
      number % 10
        ? `${5 + scattered(number, 19_997)}.${10 + (number % 89)}`
        : `${number % 2000}.90`,
  });
  const trigger = { source: "DMS", id: `evt_${number}` };
  return { ...request, trigger, tenant: ["default", "Nord", "Süd"][number % 3] };
}

function file(lines) {
  const path = join(scratch(), "rows.csv");
  writeFileSync(path, lines.join("\n"));
  return path;
}

const imported = ({ program, path }, rows) =>
  timed(program, ["--data", path, "import", file([HEADER, ...rows]), "--currency", "EUR"]);

/** The median of its milliseconds. */
async function timeOf(count, request) {
  const durations = [];
  for (const index of range(count)) {
    const start = performance.now();
    expect((await request(index)).http).toBe(200);
    durations.push(performance.now() - start);
  }
  return median(durations);
}

test("new operations", async () => {
  const [bare, rates] = [[], BUILDS.map(() => [])];
  for (let round = 0; round < 3; round++) {
    const { stdout } = await succeed(built("examples/bench_data"), ["sqlite", scratch(), "3"]);
    bare.push(Number(stdout));
    for (const [place, [, program]] of BUILDS.entries()) {
      const server = await gate(fresh(program));
      const { rate, refused, lost } = await server.load(6);
      expect([refused, lost]).toEqual([0, 0]);
      rates[place].push(rate);
      await server.stop();
    }
  }
  report("Bare SQLite, a row a commit", median(bare), "/s");
  for (const [place, [build]] of BUILDS.entries()) {
    const rate = median(rates[place]);
    report(`operation.begin, ${build}`, rate, "/s", rate / median(bare), "×");
  }
});

test.each(BUILDS)("booked operations, %s", async (build, program) => {
  const folder = fresh(program);
  const server = await gate(folder);
  const lead = client(server.url, await folder.token("Berg", "lead"));
  const search = (words) => lead("log.list", { search: words });
  let next = 0;
  for (const count of [3500, 35_000]) {
    await times(32, async () => {
      while (next < count) {
        const number = next++;
        const { attempt_id } = await server.call("operation.begin", invoiceOf(number));
        const booked = { attempt_id, outcome: "succeeded", target_id: `ER-${number}` };
        if (attempt_id) await server.call("operation.report", booked);
      }
    });
    const time = await timeOf(7, (index) => search(invoiceOf(index).document.reference));
    report(`Log search at ${count} operations, ${build}`, time, "ms");
  }
  for (const count of [10, 13]) {
    // Two letters are too few for an index.
    const searching = () => times(count, () => search("zq")).then(() => ({}));
    const { waits } = await waitsBeside(server, searching);
    report(`Beside ${count} slow searches, ${build}: longest wait`, quantile(waits, 1), "ms");
  }
  await server.stop();
  const size = megabytes(join(folder.path, "klaerliste.db"));
  report(`Per booked operation, ${build}`, (size * 1e6) / next, "bytes");
});

test.each(BUILDS)("an import that opens 15,000 cases, %s", async (build, program) => {
  const folder = fresh(program);
  const rows = range(15_000).map(
    (row) =>
      `${70_000 + (row % 5000)},2026-03-02,${100_000 + scattered(row, 899_981)},${row + 5}.37`,
  );
  const { seconds, waits, failed } = await waitsBeside(await gate(folder), () =>
    imported(folder, [...rows, ...rows]),
  );
  expect([failed, (await folder.call("queue.summary")).findings]).toEqual([0, 15_000]);
  const longest = quantile(waits, 1);
  report(
    `Beside an import, ${build}`,
    seconds,
    "s; longest wait",
    longest,
    "ms,",
    longest / seconds / 10,
    "%",
  );
});

test.each(BUILDS)("a party list of 10,000, %s", async (build, program) => {
  const folder = fresh(program);
  const parties = range(10_000).map((number) => `${700_000 + number};"${nameOf(number)} GmbH"`);
  const header = [
    '"EXTF";700;16;"Debitoren/Kreditoren";5',
    "Konto;Name (Adressatentyp Unternehmen)",
  ];
  await folder.run("imports", "parties", file([...header, ...parties]));
  const { call } = await gate(folder);
  const begin = (first) => (index) => call("operation.begin", invoiceOf(3 * (first + index)));
  const before = await timeOf(200, begin(0));
  await folder.call("rules.set", { master_data_is_party_list: true });
  report(
    `Without and with a party list, ${build}`,
    before,
    "ms",
    await timeOf(200, begin(200)),
    "ms",
  );
});

test.each(BUILDS)("redeliveries whose payload holds a time, %s", async (build, program) => {
  const { call } = await gate(fresh(program));
  let second = 0;
  const deliver = async () => {
    const payload = { sent_at: new Date(1e12 + 1000 * second++) };
    const begun = await call("operation.begin", { ...invoice("RE-1"), payload });
    const { attempt_id } = begun;
    const booked = { attempt_id, outcome: "succeeded", target_id: "ER-1" };
    return attempt_id ? call("operation.report", booked) : begun;
  };
  const first = await timeOf(50, deliver);
  await timeOf(1050, deliver);
  report(
    `Redelivery, first and after 1,100, ${build}`,
    first,
    "ms",
    await timeOf(50, deliver),
    "ms",
  );
});

test.each(BUILDS)("monthly imports of 2,000 recurring amounts, %s", async (build, program) => {
  const [folder, seconds] = [fresh(program), []];
  for (const month of range(36)) {
    const date = new Date(Date.UTC(2023, month, 3)).toISOString().slice(0, 10);
    const row = (party) =>
      `${70_000 + party},${date},${1_000_000 + scattered(2000 * month + party, 8_999_993)},${party + 5}.37`;
    seconds.push((await imported(folder, range(2000).map(row))).seconds);
  }
  const around = (month) => 1000 * median(seconds.slice(month - 3, month));
  report(
    `Import in months 3, 18 and 36, ${build}`,
    around(3),
    "ms",
    around(18),
    "ms",
    around(36),
    "ms",
  );
});
