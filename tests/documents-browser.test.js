// Documents inside a case, and a plain PDF that is filled in beside its page.

import { join } from "node:path";
import { expect, test } from "vitest";
import { de } from "../ui/src/i18n/de.ts";
import { en } from "../ui/src/i18n/en.ts";
import { launch, Tab } from "./support/browser.js";
import { Folder, scratch } from "./support/program.js";

const E_INVOICE = join(import.meta.dirname, "fixtures/seeds/invoice-with-lines.xml");
const LANGUAGES = [
  { locale: "de-DE", text: de, findings: "Offen", gross: "1.190,00 EUR", date: "2.11.2026" },
  { locale: "en-GB", text: en, findings: "Open", gross: "1,190.00 EUR", date: "2026-11-02" },
];

/** As a supplier's program would make it: a web page, printed. */
async function printed(browser, date) {
  const [page, path] = [await browser.newPage(), join(scratch(), "Rechnung 17.pdf")];
  await page.setContent(`<body style="font: 14px sans-serif; margin: 70px">
    <h2 align="right">Elbe Papier KG</h2>
    <p style="margin-top: 70px"><small>Elbe Papier KG · Kai 1 · 20457 Hamburg</small></p>
    <p>Hansa Bau GmbH<br>Deichweg 7<br>28195 Bremen</p>
    <h1>Rechnung</h1><p>Rechnungsnummer: RE-2026-17<br>${date}</p>
    <table width="100%" cellpadding="6">
      <tr><td>100 Pack Kopierpapier A4<td align="right">1.000,00 €
      <tr><td>zzgl. 19 % MwSt.<td align="right">190,00 €
      <tr><td><b>Gesamtbetrag</b><td align="right"><b>1.190,00 €</b>
    </table><p style="break-before: page">Unsere Lieferbedingungen gelten.</p>`);
  await page.pdf({ path, format: "A4" });
  await page.close();
  return path;
}

async function signIn(browser, folder, locale) {
  await folder.serve(["--tls"]);
  return Tab.join(browser, await folder.invite("Lea", "lead"), locale);
}

function expectInk(tab) {
  const darkPixels = (canvas) =>
    canvas
      .getContext("2d")
      .getImageData(0, 0, canvas.width, canvas.height)
      .data.filter((value, at) => at % 4 === 0 && value < 99).length /
    (canvas.width * canvas.height);
  const share = () => tab.page.locator("canvas").last().evaluate(darkPixels);
  // An empty canvas counts as all dark.
  return expect.poll(share).toSatisfy((dark) => dark > 0 && dark < 0.2);
}

test.for(LANGUAGES)(
  "a case shows a PDF and an e-invoice side by side in $locale",
  async ({ locale, text, findings, gross }) => {
    const [browser, folder] = [await launch(), new Folder()];
    await folder.run("import", E_INVOICE, await printed(browser, "Datum: 02.11.2026"));
    const tab = await signIn(browser, folder, locale);
    await tab.go(findings);
    await tab.shows(`${text.documents.gross} ${gross}`);
    await tab.shows("<script>Kopierpapier</script>");
    await expectInk(tab);
    const [left, right] = await Promise.all(
      [0, 1].map((place) => tab.page.locator(".document").nth(place).boundingBox()),
    );
    expect(left.y).toBe(right.y);
    await tab.page.locator("#case-documents").evaluate((heading) => heading.scrollIntoView());
    await tab.look(`documents ${locale}`);
    await tab.page.getByLabel(text.documents.next).click();
    await expect.poll(() => tab.page.textContent("canvas")).toContain("Lieferbedingungen");
    await tab.page
      .locator(".document", { hasText: "invoice-with-lines.xml" })
      .getByText(text.documents.enlarge)
      .click();
    await tab.shows(text.documents.seller, "dialog");
    await tab.look(`document enlarged ${locale}`);
  },
);

test.for(LANGUAGES)(
  "what cannot be read is filled in beside the page in $locale",
  async ({ locale, text, date }) => {
    const [browser, folder] = [await launch(), new Folder()];
    const path = await printed(browser, "Lieferdatum: 28.10.2026");
    const tab = await signIn(browser, folder, locale);
    await tab.go(text.navigation.import);
    const chooser = tab.page.waitForEvent("filechooser");
    await tab.click(text.importing.choose);
    await (await chooser).setFiles(path);
    await tab.shows(text.documents.unsure(text.documents.date));
    await tab.look(`pdf asked ${locale}`);
    await tab.click(text.documents.fillIn);
    await expectInk(tab);
    expect(await tab.page.inputValue("[name=party]")).toBe("Elbe Papier KG");
    await tab.click(text.documents.accept);
    await tab.shows(text.documents.missing);
    await tab.look(`pdf form ${locale}`);
    await tab.page.fill("[name=date]", date);
    await tab.press("Enter");
    await tab.shows(text.documents.check);
    await tab.page.locator("main button.primary:enabled").last().click();
    const stored = async () => (await folder.call("import.list")).imports[0]?.files[0].new;
    await expect.poll(stored).toBe(1);
  },
);
