// A folder as an office has it: mails, an archive, exports, and things that are no documents.

import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { de } from "../ui/src/i18n/de.ts";
import { en } from "../ui/src/i18n/en.ts";
import { launch, Tab } from "./support/browser.js";
import { Folder, scratch } from "./support/program.js";

const EXPORT = `Kreditorenliste März
Lieferant;Rechnungsnummer;Datum;Betrag EUR
Spree AG;S-1;02.03.2026;10,00
Havel KG;H-7;03.03.2026;20,00
Summe;;;30,00
`;

function post() {
  const path = join(scratch(), "Post");
  mkdirSync(join(path, "März/Mails"), { recursive: true });
  for (const [from, to] of [
    ["seeds/mail.eml", "März/Mails/Elbe.eml"],
    ["seeds/forwarded.msg", "März/Mails/Weitergeleitet.msg"],
    ["seeds/post.zip", "Belege.zip"],
    ["EXTF_Buchungsstapel.csv", "Stapel.csv"],
    ["EXTF_Kreditoren.csv", "Stammdaten.csv"],
  ])
    copyFileSync(join(import.meta.dirname, "fixtures", from), join(path, to));
  writeFileSync(join(path, "Liste.csv"), EXPORT);
  writeFileSync(join(path, "~$Liste.xlsx"), "\x05\0\0");
  return path;
}

test("the command line imports a folder, and says what it passed over", async () => {
  const [folder, path] = [new Folder(), post()];
  symlinkSync(path, join(path, "März/Zurück"));
  const damaged = `${path}/Belege.zip/Mai/halb.xml`;
  const refused = await folder.attempt(["import", path]);
  expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining(damaged)]);

  const preview = await folder.attempt(["import", path, "--leave-out", damaged, "--dry-run"]);
  expect(preview.stderr).toContain("logo.png: Not imported. The file is an image (PNG)");
  expect(preview.stdout).toContain("Elbe GmbH · RE-1");
  expect(preview.stdout).toContain("Mail from: Jörg Quandel <jq@elbe.example>");
  expect(preview.stdout).toContain("Passed over: 1 × Total (line 5)");

  const report = JSON.parse(await folder.run("import", path, "--leave-out", damaged, "--json"));
  expect(report.files.map(({ file }) => file.slice(path.length + 1))).toEqual([
    "Belege.zip/Mai/gut.xml",
    "Belege.zip/Mai/halb.xml",
    "Liste.csv",
    "März/Mails/Elbe.eml/Rechnung.xml",
    "März/Mails/Elbe.eml/logo.png",
    "März/Mails/Weitergeleitet.msg/Rechnung.xml",
    "Stammdaten.csv",
    "Stapel.csv",
  ]);
  expect(JSON.stringify(report.cases)).toContain("Weitergeleitet.msg/Rechnung.xml");
  const again = JSON.parse(await folder.run("import", path, "--leave-out", damaged, "--json"));
  expect([again.import_id, again.cases]).toEqual([null, []]);
});

test.each([
  ["de-DE", de, "Summe: Zeile 5"],
  ["en-GB", en, "Total: line 5"],
])("a folder dropped on the page is previewed and imported (%s)", async (locale, text, total) => {
  const folder = new Folder();
  await folder.serve(["--tls"]);
  const tab = await Tab.join(await launch(), await folder.invite("Lea", "lead"), locale);
  await tab.go(text.navigation.import);
  const session = await tab.page.context().newCDPSession(tab.page);
  const data = { items: [], files: [post()], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 700, y: 250, data });

  await tab.shows(text.importing.blocked);
  const card = (name) => tab.page.locator(`section[aria-label="Post/${name}"]`);
  await card("Belege.zip/Mai/halb.xml").getByLabel(text.importing.remove).click();
  await tab.shows(text.importing.setAside("2"));
  await card("Liste.csv").getByText(text.importing.passedOver("")).click();
  await tab.shows(total);
  await tab.shows("Elbe GmbH · RE-1");
  await tab.page.setViewportSize({ width: 1360, height: 2000 });
  await tab.look(`pile preview ${locale}`);

  await tab.click(text.importing.run, "main button.primary");
  await tab.click(text.importing.showFindings);
  await tab.page.locator("main").getByText("Elbe GmbH").first().click();
  await tab.shows("WG: Ihre Rechnung RE-1");
  await tab.click(text.case.equalFields(0).split("(")[0]);
  await tab.shows("Jörg Quandel <jq@elbe.example>");
  await tab.page.setViewportSize({ width: 1360, height: 860 });
  await tab.look(`pile case ${locale}`);
});
