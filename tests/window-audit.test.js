// The auditor's and the administrator's work in the real window.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { de } from "../ui/src/i18n/de.ts";
import { en } from "../ui/src/i18n/en.ts";
import { escalation, Folder, invoice, scratch } from "./support/program.js";
import { Window } from "./support/window.js";

async function worked() {
  const folder = new Folder();
  for (const [reference, party] of [
    ["RE-1", "Erika Muster"],
    ["RE-2", "Elbe Papier KG"],
  ]) {
    const { case_id } = await folder.call("case.open", escalation(reference, { party }));
    await folder.call("case.decide", {
      case_id,
      version: 1,
      decision: "approve_retry",
      reason: "Nicht im ERP",
    });
    const { attempt_id } = await folder.call("operation.begin", invoice(reference, { party }));
    await folder.call("operation.report", {
      attempt_id,
      outcome: "succeeded",
      target_id: `E${reference}`,
    });
  }
  return folder;
}

test.each([
  [
    "de_DE",
    de,
    [
      "Export als neuen Ordner speichern",
      "Prüfpaket wählen",
      "Prüfpunkt wählen",
      "Export speichern",
    ],
  ],
  [
    "en_GB",
    en,
    ["Save export as a new folder", "Choose a bundle", "Choose a checkpoint", "Save export"],
  ],
])(
  "an auditor searches, follows, samples, exports and verifies, in %s",
  async (language, text, [saveFolder, chooseBundle, chooseCheckpoint, saveFile]) => {
    const [folder, out] = [await worked(), scratch()];
    writeFileSync(join(out, "kept"), await folder.run("checkpoint"));
    const window = await Window.open(folder, language);
    await window.go(text.navigation.log);
    await window.shows(text.audit.verifiedAt(text.audit.never));
    await window.click("", "[role=group] button:nth-of-type(3)");
    await window.shows(text.log.count("2", false));
    await window.look(`exceptions ${language}`);
    await window.click("", "#search");
    await window.type("elbe");
    await window.shows(text.log.count("1", true));

    await window.click("", "[role=cell] button");
    await window.click(text.audit.follow);
    await window.shows(text.audit.record("ERE-2"));
    await window.look(`trail ${language}`);
    await window.click(text.audit.asDecided);
    await window.shows(`${text.audit.asDecided}: KL-2`);
    expect(await window.text("dialog:last-of-type")).not.toContain("ERE-2");
    await window.look(`as decided ${language}`);
    await window.press("Escape", "Escape", "Escape");

    await window.click(text.audit.sample);
    await window.fill({ seed: "2026", size: "1" });
    await window.press("Enter");
    await window.shows(text.audit.drawn("1", "2"));
    await window.look(`sample ${language}`);
    await window.press("Escape");
    await window.click("", "[role=group] [aria-pressed=true]");

    await window.click(text.export.action);
    await window.click("", "[value=bundle]");
    await window.click(text.export.save);
    await window.chooseFile(saveFolder, join(out, "bundle"));
    await window.shows(join(out, "bundle"));
    await window.look(`export bundle ${language}`);
    await window.press("Escape");
    await window.click(text.log.verify);
    await window.click(text.audit.loadEarlier);
    await window.chooseFile(chooseCheckpoint, join(out, "kept"));
    await expect.poll(() => window.value("[name=checkpoint]")).toContain("klaerliste/");
    const verifyBundle = async () => {
      await window.click(text.audit.verifyBundle);
      await window.chooseFile(chooseBundle, join(out, "bundle/checkpoint"));
    };
    await verifyBundle();
    await window.shows(`${text.audit.bundleVerified("12")} ${text.audit.extends("12")}`);
    await window.look(`verified ${language}`);
    const contents = join(out, "bundle/contents.jsonl");
    writeFileSync(contents, readFileSync(contents, "utf8").replace("Nicht im", "Schon im"));
    await verifyBundle();
    await window.shows(text.audit.bundleNotVerified);
    await window.click(text.audit.verifyOwn);
    await window.shows(text.log.verified("13"));
    await window.press("Escape");
    await expect.poll(() => window.text()).not.toContain(text.audit.verifiedAt(text.audit.never));

    await window.go(text.navigation.done);
    await window.click(text.audit.caseFile);
    await window.chooseFile(saveFile, join(out, "akte.pdf"));
    await expect.poll(() => existsSync(join(out, "akte.pdf"))).toBe(true);
  },
);

test("an administrator anchors, backs up, erases, restores and closes the gap", async () => {
  const [folder, anchor] = [await worked(), scratch()];
  const window = await Window.open(folder);
  await window.go(de.navigation.upkeep);
  await window.fill({ anchor_folder: anchor });
  await window.press("Enter");
  await window.shows(de.upkeep.last.folder_anchor);
  expect(readdirSync(anchor)).toHaveLength(2);
  await window.click(de.upkeep.backUp);
  await window.shows("Gesichert und geprüft");
  await window.look("upkeep");
  // The erasure replaces the backups that Klärliste keeps.
  const elsewhere = join(scratch(), "elsewhere.backup");
  await folder.run("backup", "--out", elsewhere);

  await window.fill({ terms: "Erika Muster" });
  await window.click(de.erasure.preview);
  await window.shows("Die Aufbewahrungsfrist läuft noch");
  await window.click(de.erasure.despite, "label");
  await window.look("erasure");
  await window.click(de.erasure.action);
  await window.fill({ reason: "Antrag 17" });
  await window.click(de.erasure.action);
  await window.shows(de.erasure.done);
  expect((await folder.call("case.list", { search: "Erika" })).total).toBe(0);

  await window.click(de.upkeep.restore);
  await window.click(de.upkeep.chooseBackup);
  await window.chooseFile("Sicherung wählen", elsewhere);
  await window.shows(de.upkeep.undoneErasures("1"));
  await window.look("restore");
  await window.click(de.upkeep.restoreNow);
  await window.shows("auf einen früheren Stand zurückgefallen");
  expect((await folder.call("operation.begin", invoice("RE-9"))).verdict).toBe("escalated");
  await window.go(de.navigation.open);
  await window.shows("kann seitdem schon übertragen worden sein");
  await window.look("gap");
  await window.click(de.upkeep.closeGap);
  await window.fill({ reason: "Mit dem ERP abgeglichen" });
  await window.click(de.upkeep.closeGap);
  await expect.poll(() => folder.call("queue.summary")).toMatchObject({ gap: null });
});

test("a damaged folder is restored from the window that explains it", async () => {
  const folder = await worked();
  const backup = await folder.run("backup");
  writeFileSync(join(folder.path, "klaerliste.db"), "x".repeat(8192));
  const window = await Window.open(folder);
  await window.click(de.upkeep.restore);
  await window.click(de.upkeep.chooseBackup);
  await window.chooseFile("Sicherung wählen", backup);
  await window.shows(de.upkeep.lossesUnknown);
  await window.click(de.upkeep.restoreNow);
  await window.shows("auf einen früheren Stand zurückgefallen");
  expect((await folder.call("case.list")).total).toBe(2);
});
