// What is typed or chosen for one tenant, in one view, stays there.

import { expect, test } from "vitest";
import { de } from "../ui/src/i18n/de.ts";
import { launch, Tab } from "./support/browser.js";
import { Folder, invoice } from "./support/program.js";

async function administratorOf(rules) {
  const folder = new Folder();
  for (const request of rules) await folder.call("rules.set", request);
  await folder.serve(["--tls"]);
  const tab = await Tab.join(await launch(), await folder.invite("Lea", "lead", "admin"));
  return { folder, tab, page: tab.page };
}

async function choose(tab, name) {
  const chooser = tab.page.waitForEvent("filechooser");
  await tab.click(de.importing.choose);
  const rows = `Belegdatum;Rechnungsnummer;Betrag EUR;Kreditor\n02.11.2026;RE-1;1190,00;${name}\n`;
  await (await chooser).setFiles({ name, mimeType: "text/csv", buffer: Buffer.from(rows) });
  await tab.shows(name, "main");
}

test("a tenant is chosen from a list, and a similar one is created only on purpose", async () => {
  const { folder, tab, page } = await administratorOf([{ tenant: "Hansa GmbH", max_attempts: 2 }]);
  const tenants = async () => (await folder.call("queue.summary")).tenants;
  await tab.go(de.navigation.import);
  await choose(tab, "Buchungen.csv");
  expect(await page.inputValue("select[name=tenant]")).toBe("Hansa GmbH");

  await tab.go(de.navigation.rules);
  await tab.click(de.setup.newTenant);
  await page.keyboard.type("Hansa");
  await tab.press("Enter");
  await tab.shows("Es gibt schon den Mandanten „Hansa GmbH“");
  await tab.press("Enter");
  await tab.shows(de.setup.createAnyway);
  await tab.look("new tenant");
  expect(await tenants()).toEqual(["Hansa GmbH"]);
  await tab.click(de.setup.createAnyway);
  await expect.poll(() => page.inputValue("select[name=tenant]")).toBe("Hansa");
  expect(await tenants()).toEqual(["Hansa", "Hansa GmbH"]);
});

test("a value typed for one tenant does not follow into the next", async () => {
  const { folder, tab, page } = await administratorOf([
    { tenant: "Nord", locked_through: "2026-09-30" },
    { tenant: "Süd", locked_through: "2026-11-30" },
  ]);
  await tab.go(de.navigation.rules);
  await page.fill("[name=locked_through]", "31.10.2026");
  expect(await page.isDisabled("[name=tenant]")).toBe(true);
  await page.fill("[name=locked_through]", "30.09.2026");
  await page.selectOption("[name=tenant]", "Süd");
  await expect.poll(() => page.inputValue("[name=locked_through]")).toBe("30.11.2026");
  await page.fill("[name=max_attempts]", "2");
  await tab.click(de.rules.save);
  await tab.shows(de.rules.saved);
  expect(await folder.call("rules.get", { tenant: "Süd" })).toMatchObject({
    locked_through: "2026-11-30",
    max_attempts: 2,
  });
});

test("the rules show which lock holds, and which kinds have an exception", async () => {
  const { tab, page } = await administratorOf([
    { locked_through: "2026-11-30", approval_required_from: "1000.00" },
    { kind: "Zahlung", locked_through: "2026-09-30", approval_required_from: "5000.00" },
  ]);
  await tab.go(de.navigation.rules);
  await tab.shows(`${de.rules.otherForKinds("Zahlung (5.000,00)")}. ${de.rules.endsExceptions}`);
  expect(await page.innerText("main")).not.toContain("30.09.2026");
  await tab.click("Zahlung");
  await tab.shows(de.rules.laterLock("30.11.2026"));
  await tab.shows(de.rules.replaces("1.000,00"));
  await tab.look("rules of a kind");
});

test("Import and Reconcile each have their own files", async () => {
  const { folder, tab, page } = await administratorOf([]);
  await folder.call("operation.begin", invoice("RE-1"));
  await tab.go(de.navigation.import);
  await choose(tab, "Buchungen.csv");
  await tab.go(de.navigation.reconcile);
  await choose(tab, "Export.csv");
  expect(await page.innerText("main")).not.toContain("Buchungen.csv");
  await tab.look("reconcile with its own file");

  await tab.go(de.navigation.import);
  await tab.click(de.importing.run, "main button.primary");
  await tab.shows("Importiert. Neue Zeilen: 1.");
  expect(JSON.stringify(await folder.call("import.list"))).not.toContain("Export.csv");
  await tab.go(de.navigation.reconcile);
  await tab.shows("Export.csv", "main");
});
