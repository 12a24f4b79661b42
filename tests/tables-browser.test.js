// The preview of a table: what its columns are taken for, and the question about its currency.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { de } from "../ui/src/i18n/de.ts";
import { en } from "../ui/src/i18n/en.ts";
import { launch, Tab } from "./support/browser.js";
import { Folder, scratch } from "./support/program.js";

const LANGUAGES = [
  { locale: "de-DE", text: de, payer: "Zahlungspflichtiger", question: "Welche Währung gilt" },
  { locale: "en-GB", text: en, payer: "Payer", question: "Which currency applies" },
];

test.for(LANGUAGES)(
  "a missing currency is asked for and chosen beside the columns in $locale",
  async ({ locale, text, payer, question }) => {
    const [browser, folder, path] = [await launch(), new Folder(), join(scratch(), "account.csv")];
    writeFileSync(
      path,
      "Date,From,To,Description,Amount,Status\n30/03/2026,Ida Kranich,Hansa Ltd,Invoice 4711,84.20,Completed\n" +
        "31/03/2026,Hansa Ltd,Elbe Ltd,Paper,-12.00,Declined\n",
    );
    await folder.serve(["--tls"]);
    const tab = await Tab.join(browser, await folder.invite("Lea", "lead"), locale);
    await tab.go(text.navigation.import);
    const chooser = tab.page.waitForEvent("filechooser");
    await tab.click(text.importing.choose);
    await (await chooser).setFiles(path);
    await tab.shows(question);
    await tab.shows(payer, "th");
    await tab.look(`table asked ${locale}`);
    await tab.page.selectOption("details select[name=currency]", "GBP");
    await tab.shows(text.importing.rows("1", "1"));
    await tab.look(`table read ${locale}`);
  },
);
