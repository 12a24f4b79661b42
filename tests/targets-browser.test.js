// Trying a target's lookup in the page, against a target on loopback.

import { expect, test } from "vitest";
import { de } from "../ui/src/i18n/de.ts";
import { launch, Tab } from "./support/browser.js";
import { listener } from "./support/outside.js";
import { Folder, invoice } from "./support/program.js";

test("a test shows that the lookup works, after which a failure is not taken for absence", async () => {
  const record = { id: "ER-1", number: "RE-1", gross: 1190, from: "Nordlicht", state: "open" };
  let isFailing = false;
  const erp = await listener((response, { url }, count) => {
    const items = !isFailing && url.endsWith("=RE-1") ? [record] : [];
    response.end(JSON.stringify({ items, success: isFailing ? 0 : 1, request: `r${count}` }));
  });
  const folder = new Folder();
  const { attempt_id } = await folder.call("operation.begin", invoice("RE-1"));
  await folder.call("operation.report", { attempt_id, outcome: "succeeded", target_id: "ER-1" });
  await folder.serve(["--tls"]);
  const tab = await Tab.join(await launch(), await folder.invite("Lea", "lead", "admin"));
  await tab.go(de.navigation.connect);
  await tab.click(de.setup.tabs.targets);
  await tab.click(de.targets.add);
  for (const [name, value] of Object.entries({
    name: "erp",
    lookup_url: `${erp.url}/b?number={reference}`,
    records_pointer: "/items",
    reference: "/number",
    amount: "/gross",
    status_pointer: "/state",
    valid_statuses: "open, paid",
  })) {
    await tab.page.fill(`[name=${name}]`, value);
  }
  await tab.page.check("[name=check_first]");
  await tab.look("target form");
  await tab.click(de.rules.save);
  await tab.shows(de.targets.unproved);

  await tab.click(de.targets.test);
  await tab.page.fill("[name=key]", "invoice:RE-1");
  await tab.press("Enter");
  await tab.shows(de.targets.learned, "dialog");
  await tab.shows(de.targets.proved);
  await tab.look("target tested");

  const begin = (reference, amount) =>
    folder.call("operation.begin", invoice(reference, { amount }));
  expect(await begin("RE-200", "2.00")).toMatchObject({ verdict: "execute" });
  isFailing = true;
  expect(await begin("RE-333", "3.00")).toMatchObject({ verdict: "escalated" });
  await tab.press("Escape");
  await tab.go(de.navigation.open);
  await tab.shows("das System antwortet anders als sonst");
  await tab.look("unfamiliar reply");
});
