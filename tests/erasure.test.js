// Erasing a person from the page and the command line, and when that is cut off.

import { cpSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { de } from "../ui/src/i18n/de.ts";
import { launch, Tab } from "./support/browser.js";
import { built, escalation, Folder, run, scratch } from "./support/program.js";

const LINE = "Beispiel, Erika, erika@example.org DE89 3704 0044 0532 0130 00";
const confirming = (preview) => [
  ...["erase", LINE, "--confirm", preview.match(/--confirm (\w+)/)[1]],
  ...["--reason", "Antrag 17", "--despite-retention"],
];
const holdsHer = async ({ path }) => (await run("grep", ["-rqai", "erika", path])).status === 0;

async function furnished(payload) {
  const folder = new Folder();
  const question = "Ist das Erika Beispiels Rechnung?";
  const { case_id } = await folder.call("case.open", { ...escalation("RE-1"), question, payload });
  const reason = "Mail von erika@example.org";
  await folder.call("case.decide", { case_id, version: 1, decision: "discard", reason });
  await folder.run("backup");
  return folder;
}

test("the page takes several terms on a line, and says what goes and what stays", async () => {
  const folder = await furnished();
  await folder.serve();
  const tab = await Tab.join(await launch(), await folder.invite("Ada", "admin"));
  await tab.go(de.navigation.upkeep);
  await tab.page.fill("[name=terms]", LINE);
  await tab.click(de.erasure.preview);
  await tab.shows("„Beispiel, Erika“ · „erika@example.org“ · „DE89 3704 0044 0532 0130 00“");
  await tab.shows(de.erasure.backups);
  await tab.click(de.erasure.despite, "label");
  await tab.look("erasure preview");
  await tab.click(de.erasure.action);
  await tab.page.fill("[name=reason]", "Antrag 17");
  await tab.click(de.erasure.action);
  await tab.shows(de.erasure.backupsReplaced("1"));
  await tab.shows("frühere Exporte");
  await tab.look("erased");
  expect(await holdsHer(folder)).toBe(false);
});

test("wherever an erasure is killed, a good backup remains and a second run finishes it", async () => {
  const original = await furnished();
  const erase = confirming(await original.run("erase", LINE));
  let kills = 0;
  for (const calls of ["fsync,fdatasync", "rename,renameat,renameat2", "unlink,unlinkat"]) {
    for (let step = 1, status = null; status !== 0; step++) {
      const folder = new Folder();
      cpSync(original.path, folder.path, { recursive: true });
      const fault = ["-o", "/dev/null", "-f", "-e", `inject=${calls}:signal=KILL:when=${step}`];
      const program = [built("klaerliste"), "--data", folder.path, ...erase];
      ({ status } = await run("strace", [...fault, ...program]));
      expect([0, null]).toContain(status);
      kills += Number(status === null);
      const backups = join(folder.path, "backups");
      const backup = readdirSync(backups).find((name) => name.endsWith(".backup"));
      await new Folder().run("restore", join(backups, backup));
      const preview = await folder.run("erase", LINE);
      if (!preview.endsWith("Nothing found.")) await folder.run(...confirming(preview));
      expect(await holdsHer(folder), `${calls} ${step}`).toBe(false);
    }
  }
  expect(kills).toBeGreaterThan(5);
}, 240_000);

test("on a full disk it says that it erased exactly if it did", async ({ skip }) => {
  const [folder, disk] = [await furnished("x".repeat(100_000)), join(scratch(), "disk")];
  mkdirSync(disk);
  const erase = confirming(await folder.run("erase", LINE));
  const onSmallDisk = (script) => {
    const mounted = `mount -t tmpfs -o size=12m none "$1" && ${script}`;
    const args = [built("klaerliste"), disk, folder.path, ...erase];
    return run("unshare", ["-rm", "bash", "-c", mounted, ...args]);
  };
  if ((await onSmallDisk("true")).status !== 0) skip("this system allows no private mounts");
  const outcomes = new Set();
  for (const room of [64, 400, 800, 6000]) {
    const { stdout } = await onSmallDisk(
      `disk=$1; k() { "$0" --data "$disk/data" --lang en "$@" 2>&1; }
       cp -r "$2" "$disk/data"; shift 2; k verify > /dev/null
       head -c ${room}k /dev/zero > "$disk/room"; cat /dev/zero > "$disk/ballast"; rm "$disk/room"
       k "$@"; rm "$disk/ballast"; k call case.get '{"case_id": "KL-1"}'; ls "$disk/data/backups"`,
    );
    const isErased = !stdout.includes("Beispiels");
    expect(/^klaerliste: .*The disk is full/m.test(stdout), stdout).toBe(!isErased);
    expect(/Erased\.|is erased/.test(stdout), stdout).toBe(isErased);
    expect(stdout).toMatch(/\.backup\n$/);
    outcomes.add(`${isErased} ${stdout.includes("The disk is full")}`);
  }
  expect([...outcomes]).toEqual(["false true", "true true", "true false"]);
});
