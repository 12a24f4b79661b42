import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Folder, scratch } from "../tests/support/program.js";
import { report, scaled, timed } from "./support.js";

const [SUPPLIERS, DAYS] = [5000, 3 * 365];
const BOOKS = "Lieferant;Rechnungsnummer;Belegdatum;Betrag EUR";
const BANK =
  "Auftragskonto;Buchungstag;Verwendungszweck;Beguenstigter/Zahlungspflichtiger;Kontonummer/IBAN;Betrag;Waehrung";

function ibanOf(supplier) {
  const account = `12030000${String(supplier).padStart(10, "0")}`;
  return `DE${String(98n - (BigInt(`${account}131400`) % 97n)).padStart(2, "0")}${account}`;
}

/** Made-up invoices, the oldest first. */
function invoices(count) {
  let state = 1;
  const draw = (below) => (state = (state * 48_271) % 2_147_483_647) % below;
  const word = () => Array.from({ length: 4 }, () => "bdfgklmnprstw"[draw(13)] + "aeiou"[draw(5)]);
  const names = Array.from({ length: SUPPLIERS }, () => `${word().join("")} GmbH`);
  return Array.from({ length: count }, (_, index) => {
    const [supplier, age] = [draw(SUPPLIERS), DAYS - Math.floor((index * DAYS) / count)];
    const day = (later) => new Date(Date.now() - (age - later) * 864e5).toISOString().slice(0, 10);
    const [number, amount] = [`RE-${1e7 + draw(9e7)}`, ((500 + draw(2e6)) / 100).toFixed(2)];
    return { name: names[supplier], iban: ibanOf(supplier), number, amount, day };
  });
}

const booked = (it) => `${it.name};${it.number};${it.day(0)};${it.amount}`;
const paid = (it) =>
  `DE89370400440532013000;${it.day(9)};Rechnung ${it.number};${it.name};${it.iban};-${it.amount};EUR`;
const proposed = (it) => `${it.name};${it.iban};Rechnung ${it.number};${it.amount}`;

function table(heading, rows) {
  const path = join(scratch(), "table.csv");
  writeFileSync(path, [heading, ...rows].join("\n"));
  return path;
}

test("checking a payment run against a million records", async () => {
  const [all, due, rows] = [invoices(scaled(502_500)), scaled(5000), scaled(50_000)];
  const settled = all.slice(0, -due);
  const [folder, empty] = [new Folder(), new Folder()];
  const seconds = async ({ program, path }, ...args) =>
    (await timed(program, ["--data", path, ...args])).seconds;
  await folder.run("import", table(BOOKS, all.map(booked)));
  await folder.run("import", table(BANK, settled.map(paid)));

  // One in fifty is paid already.
  const transfers = all.slice(-due).map((it, index) => (index % 50 ? it : settled.at(-1 - index)));
  const run = table("Empfänger;IBAN;Verwendungszweck;Betrag EUR", transfers.map(proposed));
  const started = performance.now();
  const { stdout } = await folder.attempt(["check-payments", run, "--json"]);
  const checking = (performance.now() - started) / 1000;
  const held = JSON.parse(stdout).transfers.filter((it) => it.verdict === "hold");
  expect(held.length).toBeGreaterThanOrEqual(due / 50);
  report(`Checking ${due} transfers`, checking, "s, held:", held.length);

  const further = invoices(all.length + rows).slice(-rows);
  const ledger = table(BOOKS, further.map(booked));
  report(`Importing ${rows} rows into that folder`, await seconds(folder, "import", ledger), "s");
  report("The same into an empty folder", await seconds(empty, "import", ledger), "s");
});
