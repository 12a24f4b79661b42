import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { de } from "../ui/src/i18n/de.ts";
import { en } from "../ui/src/i18n/en.ts";
import { Folder, scratch } from "./support/program.js";
import { Window } from "./support/window.js";

const FIXTURES = join(import.meta.dirname, "fixtures");

async function choose(window, text, path) {
  await window.click(text.importing.choose);
  await window.chooseFile(text.importing.title, path);
}

test.each([
  ["de", "light"],
  ["en", "dark"],
])("a ledger is imported and its findings are decided, in %s and %s", async (language, theme) => {
  const [text, folder] = [{ de, en }[language], new Folder()];
  const window = await Window.open(folder, language);
  const look = async (view, expected) => {
    await window.shows(expected);
    await window.screenshot(`${view} ${language}`);
    expect.soft(await window.violations(), view).toEqual([]);
  };
  await window.command(text.settings[theme]);
  await window.click(text.start.books);
  await choose(window, text, join(FIXTURES, "kreditoren.csv"));
  await look("preview", text.importing.line(12));
  expect(await window.script("return document.querySelector('.foot .primary').disabled")).toBe(
    true,
  );
  await window.click(text.importing.skip, "label");
  await look("expected", text.importing.expected);
  await window.click(text.importing.run, ".primary:enabled");
  await look("imported", text.importing.done("13", "4"));

  await window.click(text.importing.showFindings);
  await window.shows("Polsterei", "#case-title");
  await look("finding", text.findings.record(2));
  await window.press("3");
  await window.focuses("reason");
  await window.press("Alt+1", "Control+Enter");
  await window.shows("Nordlicht", "#case-title");
  await window.click(text.findings.except);
  await window.type("Abo");
  await window.press("Control+Enter");
  await window.shows(text.findings.excepted);
  await window.click("", "[role=option] .box");
  await window.click(text.findings.markAll);
  await window.shows(text.queue.marked(3));
  await window.press("4");
  await window.focuses("reason");
  await window.type("Mit den Lieferanten geklärt");
  await look("clear", text.decide.reason);
  await window.shows(text.queue.count("3", false), "dialog [role=status]");
  await window.press("Control+Enter");
  await window.shows(text.queue.empty.open);
  expect(await folder.call("queue.summary")).toMatchObject({
    open: 0,
    findings: 0,
    resolved: 3,
    awaiting_outcome: 1,
  });
  expect((await folder.call("rules.get")).exceptions).toMatchObject([{ reason: "Abo" }]);
});

test("the window asks about an ambiguous table, and a wrong import is withdrawn", async () => {
  const [folder, path] = [new Folder(), join(scratch(), "us.csv")];
  writeFileSync(path, "Date,Supplier,Paid\n01/02/2026,Elbe,5.00\n01/02/2026,Elbe,5.00\n");
  const window = await Window.open(folder);
  await window.click(de.start.books);
  await choose(window, de, path);
  await window.shows("Das Datum „01/02/2026“ ist mehrdeutig");
  await window.screenshot("questions");
  await window.click("Monat, Tag", "[name=dates] option");
  await window.shows("Die Datei nennt keine Währung");
  await window.screenshot("question of currency");
  await window.click("USD", "[name=currency] option");
  await window.shows("02.01.2026 Summe 10,00 $");
  await window.click("Importieren", ".primary:enabled");
  await window.shows("Klärfälle 1", "nav");
  await window.click("Zurücknehmen");
  await window.type("Falsche Datei");
  await window.press("Control+Enter");
  await window.shows("Zurückgenommen: Falsche Datei");
  expect((await folder.call("queue.summary")).findings).toBe(0);
});

test("master data names a DATEV finding, whose invoice is shown in the case and can be saved", async () => {
  const [folder, saved] = [new Folder(), join(scratch(), "Original.xml")];
  await folder.run(
    "import",
    ...["EXTF_Buchungsstapel.csv", "rechnung.xml", "bank.csv"].map((name) => join(FIXTURES, name)),
  );
  const window = await Window.open(folder, "de_DE");
  await window.go(de.navigation.matching);
  await window.click("DATEV-Stammdaten laden");
  await window.chooseFile(de.importing.title, join(FIXTURES, "EXTF_Kreditoren.csv"));
  await window.shows(de.importing.parties("2", "2"));
  await window.click(de.importing.run, ".primary:enabled");
  await window.shows("Importiert.");
  await window.go(de.navigation.matching);
  await window.shows("Bekannte Partner: 2");
  await window.go("Offen");
  await window.shows("Elbe Papier KG", "#case-title");
  await window.shows("bezahlt 12.03.2026 EP-2026-0815");
  await window.screenshot("related");
  await window.shows(de.documents.seller);
  await window.click(de.documents.save);
  await window.chooseFile(de.documents.save, saved);
  await expect.poll(() => existsSync(saved)).toBe(true);
  expect(readFileSync(saved)).toEqual(readFileSync(join(FIXTURES, "rechnung.xml")));
});

test("a large group is listed by record, and says afterwards which ones to reverse", async () => {
  const [folder, path] = [new Folder(), join(scratch(), "gruppe.csv")];
  const rows = [
    ...Array(3).fill("RE-0815;02.03.2026;4.165,37"),
    "RE 815;09.03.2026;4.165,37",
    "RE-0815;02.03.2026;4.156,37",
  ];
  writeFileSync(
    path,
    ["Lieferant;Rechnung;Datum;Betrag", ...rows.map((row) => `Elbe KG;${row}`)].join("\n"),
  );
  await folder.run("import", path);
  const window = await Window.open(folder);
  await window.go("Offen");
  await window.shows("Beleg 5", "article");
  expect(await window.text("td.figure mark")).toBe("4.156,37 € 09.03.2026");
  await window.press("3");
  await window.focuses("reason");
  await window.press("Alt+1", "Control+Enter");
  await window.go("Wartend");
  await window.shows("Beleg 1: bleibt");
  await window.shows("09.03.2026 RE 815 zu viel");
  await window.shows("gruppe.csv · Zeile 5");
  await window.screenshot("group");
});

test("a second copy of an e-invoice is closed with no money recovered, and named when reopened", async () => {
  const [folder, copy] = [new Folder(), join(scratch(), "kopie.xml")];
  writeFileSync(copy, `${readFileSync(join(FIXTURES, "rechnung.xml"))}\n`);
  await folder.run("import", join(FIXTURES, "rechnung.xml"), copy);
  const window = await Window.open(folder);
  await window.go(de.navigation.open);
  await window.click(de.decide.copy);
  await window.focuses("reason");
  await window.press("Alt+1");
  await window.look("copy");
  await window.press("Control+Enter");
  await window.shows(de.queue.empty.open);
  expect((await folder.call("overview.get")).recovered.sums).toEqual({});

  await window.go(de.navigation.done);
  await window.click(de.followUp.reopen);
  await window.focuses("reason");
  await window.type("Irrtum");
  await window.press("Control+Enter");
  await window.click(de.reclaims.reverse);
  await window.shows("Schon korrigiert: Beleg 1 (Löschung Kopie)", "form");
  await window.look("corrected before");
});
