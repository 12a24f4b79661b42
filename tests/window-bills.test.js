// A bookkeeper's week in the real window: a double payment and its refund, and a payment run.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { labels } from "../ui/src/api/generated.ts";
import { de } from "../ui/src/i18n/de.ts";
import { en } from "../ui/src/i18n/en.ts";
import { Folder, scratch } from "./support/program.js";
import { Window } from "./support/window.js";

const RUN = join(import.meta.dirname, "fixtures/zahllauf.xml");
const IBAN = "DE02120300000000202051";

function file(name, ...lines) {
  const path = join(scratch(), name);
  writeFileSync(path, lines.join("\n"));
  return path;
}

const statement = (...movements) =>
  file(
    "Konto.csv",
    "Auftragskonto;Buchungstag;Betrag;Verwendungszweck;Beguenstigter/Zahlungspflichtiger;Kontonummer/IBAN;Waehrung",
    ...movements.map((it) => `DE89370400440532013000;${it};Elbe Papier KG;${IBAN};EUR`),
  );

async function office(...movements) {
  const folder = new Folder();
  const books = file(
    "Kreditoren.csv",
    "Lieferant;Rechnungsnummer;Belegdatum;Betrag EUR",
    "Elbe Papier KG;RE-5520;04.02.2026;733,18",
    "Elbe Papier KG;RE-6104;02.03.2026;500,00",
  );
  await folder.run("import", books);
  await folder.run("import", statement("02.02.26;-12,00;Rechnung RE-1", ...movements));
  return folder;
}

async function saved(window, title, name) {
  const path = join(scratch(), name);
  await window.chooseFile(title, path);
  await expect.poll(() => existsSync(path)).toBe(true);
  return readFileSync(path);
}

test("a payment with discount and one in full are one case, which the refund closes", async () => {
  const folder = await office("10.02.26;-718,52;RE-5520", "06.03.26;-733,18;Rechnung RE-5520");
  const window = await Window.open(folder);
  await window.go(de.navigation.open);
  await window.shows(labels.de.Incident.paid_twice, "#evidence");
  await window.look("bill case");
  await window.press("3");
  await window.shows(de.reclaims.effect);
  await window.press("Alt+2", "Control+Enter");
  await window.shows(de.queue.empty.open);

  await folder.run("import", statement("20.03.26;733,18;Erstattung Doppelzahlung RE-5520"));
  await window.go(de.navigation.waiting);
  await window.shows("20.03.2026", "#evidence");
  await window.look("bill refunded");
  await window.press("e");
  await window.shows(de.queue.empty.waiting);

  await window.go(de.navigation.report);
  await window.shows("733,18 €");
  await window.look("report");
  await window.go(de.navigation.bills);
  await window.click("", "main input");
  await window.type("500,00 €");
  await window.shows("RE-6104");
  await window.click("Elbe Papier KG", ".link");
  await window.shows("DE02 1203 0000 0000 2020 51");
  await window.look("supplier");
});

test.each([
  ["de", "light", "Prüfblatt speichern", "Zahlungsdatei speichern"],
  ["en", "dark", "Save sheet", "Save payment file"],
])("a payment run goes from the file to the sheet, in %s", async (language, theme, ...titles) => {
  const [text, words] = [{ de, en }[language], labels[language]];
  const folder = await office("10.02.26;-718,52;RE-5520");
  const window = await Window.open(folder, language);
  await window.command(text.settings[theme]);
  // It is checked even if she takes it to the import.
  await window.go(text.navigation[language === "de" ? "runs" : "import"]);
  await window.click(text[language === "de" ? "runs" : "importing"].choose);
  await window.chooseFile(text.importing.title, RUN);
  await window.shows(`${text.runs.unobjected("1")}, ${text.runs.toHold("2")}`, "h1");
  for (const said of [text.runs.stale, words.Earlier.with_discount, "DE02 1203", text.runs.call])
    await window.shows(said);
  await window.look(`run ${language}`);

  await window.click(words.Choice.leave_out, ".held .primary");
  await window.press("Alt+1");
  await window.look(`run decision ${language}`);
  await window.press("Control+Enter");
  await window.shows(text.runs.leftOut("1"), "h1");
  await window.click("KL-", ".held .chip");
  await window.shows(words.Objection.new_iban, "#evidence");
  await window.look(`run case ${language}`);
  await window.press("u");
  await window.shows(text.runs.effect.release);
  await window.press("Alt+3", "Control+Enter");
  await window.shows(text.queue.empty.open);

  await window.go(text.navigation.runs);
  await window.shows(text.runs.wronglyPaid);
  await window.look(`run settled ${language}`);
  await window.click(text.runs.saveCopy);
  const copy = await saved(window, titles[1], "copy.xml");
  expect(String(copy).match(/(?<=<(NbOfTxs|CtrlSum|Ustrd)>)[^<]+/g)).toEqual([
    ...["2", "588.00", "2", "588.00"],
    ...["Rechnung RE-6104", "Rechnung 77120"],
  ]);
  await window.shows("copy.xml");
  await window.click(text.runs.saveSheet);
  expect(String(await saved(window, titles[0], "sheet.pdf"))).toMatch(/^%PDF/);
  const { entries } = await folder.call("log.list", { filter: { type: "run.sheet_saved" } });
  expect(entries[0].facts.sha256).toBe(createHash("sha256").update(copy).digest("hex"));
  await window.click(text.runs.back);
  await window.shows(words.RunStatus.released, "table");
  await window.look(`runs ${language}`);
});

test("a proposal's columns are shown before it is checked against the chosen tenant", async () => {
  const folder = await office("10.02.26;-718,52;RE-5520");
  await folder.run("import", statement("02.02.26;-5,00;Porto"), "--tenant", "Nord");
  const window = await Window.open(folder);
  await window.go(de.navigation.runs);
  await window.click(de.runs.choose);
  const table = ["Lieferant;Rechnungsnummer;Zahlbetrag EUR", "Elbe Papier KG;RE-5520;733,18"];
  await window.chooseFile(de.importing.title, file("Vorschlag.csv", ...table));
  await window.shows(de.runs.whichTenant("Vorschlag.csv"));
  await window.click(de.importing.defaultTenant, "option");
  await window.shows("Zahlbetrag EUR");
  await window.look("run table");
  expect((await folder.call("run.list")).runs).toEqual([]);
  await window.click(de.runs.check, ".primary:enabled");
  await window.shows(de.runs.toHold("1"), "h1");
});
