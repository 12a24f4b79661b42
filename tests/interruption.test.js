// A kill or a full disk in the middle of an export, a backup, a restore or a migration.

import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { built, escalation, Folder, run, scratch } from "./support/program.js";

const OLD = join(import.meta.dirname, "fixtures/formats/6");
const { cases: OLD_CASES } = JSON.parse(readFileSync(join(OLD, "expected.json"), "utf8"));
const visible = (path) =>
  existsSync(path) ? readdirSync(path).filter((name) => !name.startsWith(".")) : [];

function oldFolder() {
  const folder = new Folder();
  cpSync(join(OLD, "klaerliste.db"), join(folder.path, "klaerliste.db"));
  return folder;
}

/** One case more than its backup holds. */
async function backedUp() {
  const [folder, backup] = [oldFolder(), join(scratch(), "kept.backup")];
  await folder.run("backup", "--out", backup);
  await folder.call("case.open", escalation("RE-LATER"));
  rmSync(join(folder.path, "backups"), { recursive: true });
  return { folder, backup };
}

/** Kills the command at each of its steps on the disk in turn, until it gets through. */
async function killAtEachStep(original, argsFor, check) {
  let kills = 0;
  for (const calls of ["fsync,fdatasync", "rename,renameat,renameat2", "link,linkat"]) {
    for (let step = 1; ; step++) {
      const [folder, out] = [new Folder(), scratch()];
      cpSync(original.path, folder.path, { recursive: true });
      const fault = ["-o", "/dev/null", "-f", "-e", `inject=${calls}:signal=KILL:when=${step}`];
      const { status, stderr } = await run("strace", [
        ...fault,
        built("klaerliste"),
        "--data",
        folder.path,
        ...argsFor(out),
      ]);
      expect([0, null], stderr).toContain(status);
      await folder.run("verify");
      await check(folder, out, status === 0);
      if (status === 0) break;
      kills++;
    }
  }
  expect(kills).toBeGreaterThan(3);
}

test("a killed export leaves a whole, logged bundle or none", async () => {
  const args = (out) => ["export", "--format", "bundle", "--out", join(out, "bundle")];
  await killAtEachStep((await backedUp()).folder, args, async (folder, out, hasEnded) => {
    if (!hasEnded && visible(out).length === 0) return;
    await folder.run("verify", join(out, "bundle"));
    expect((await folder.call("log.list", { filter: { type: "export.created" } })).total).toBe(1);
  });
});

test("a killed backup leaves one that restores or none", async () => {
  const args = (out) => ["backup", "--out", join(out, "new.backup")];
  await killAtEachStep((await backedUp()).folder, args, async (_, out, hasEnded) => {
    if (hasEnded || visible(out).length > 0)
      await new Folder().run("restore", join(out, "new.backup"));
  });
});

test("a killed restore leaves the old data, or the backup with its gap", async () => {
  const { folder, backup } = await backedUp();
  await killAtEachStep(
    folder,
    () => ["restore", backup],
    async (after, _, hasEnded) => {
      const [{ gap }, { total }] = [
        await after.call("queue.summary"),
        await after.call("case.list"),
      ];
      expect(total).toBe(OLD_CASES.length + (gap ? 0 : 1));
      if (hasEnded) expect(gap).not.toBeNull();
    },
  );
});

test("a killed migration is done again, and its backup is whole", async () => {
  await killAtEachStep(
    oldFolder(),
    () => ["call", "log.head"],
    async (folder) => {
      expect((await folder.call("case.list")).total).toBe(OLD_CASES.length);
      const backups = join(folder.path, "backups");
      expect(visible(backups)).toHaveLength(1);
      await new Folder().run("restore", join(backups, visible(backups)[0]));
    },
  );
});

test.for([
  ["export", 'k export --format bundle --out "$disk/out"'],
  ["GoBD export", 'k export --format gobd --out "$disk/out"'],
  ["backup", 'k backup --out "$disk/out"'],
  ["restore", 'k restore "$3"'],
  ["migration", "k call log.head"],
])(
  "a disk that fills during the %s gets a clear message and loses nothing",
  async ([name, command], { skip }) => {
    const [disk, { folder, backup }] = [join(scratch(), "disk"), await backedUp()];
    mkdirSync(disk);
    const source = name === "migration" ? oldFolder() : folder;
    const script = `mount -t tmpfs -o size=8m none "$1" || exit 99
    disk=$1; k() { "$0" --data "$disk/data" --lang en "$@"; }; cp -r "$2" "$disk/data"
    for room in $(seq 40 40 4000); do
      cat /dev/zero > "$disk/ballast" 2> /dev/null; truncate -s "-\${room}K" "$disk/ballast"
      ${command} > /dev/null && break
      rm "$disk/ballast"; echo "left: $(ls -A "$disk")"
    done
    rm -f "$disk/ballast"; k verify | head -n 1; k call case.list | grep -o '"total":[0-9]*'`;
    const { status, stdout, stderr } = await run("unshare", [
      "-rm",
      "bash",
      "-c",
      script,
      built("klaerliste"),
      disk,
      source.path,
      backup,
    ]);
    if (status === 99 || stderr.startsWith("unshare")) skip("this system allows no private mounts");
    const total = OLD_CASES.length + (["restore", "migration"].includes(name) ? 0 : 1);
    expect(stdout).toMatch(new RegExp(`^(left: data\n)+OK: .*\n"total":${total}\n$`));
    const refusals = stderr.split("\n").filter((line) => /^(klaerliste:|\{)/.test(line));
    expect(refusals.filter((line) => !line.includes("The disk is full"))).toEqual([]);
    expect(refusals).toHaveLength(stdout.split("left").length - 1);
  },
);
