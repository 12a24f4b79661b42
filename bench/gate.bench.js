// The gate under load, and the log at a million events.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { built, client, Folder, scratch, times } from "../tests/support/program.js";
import { ledger } from "./ledger.js";
import { gate, waitsBeside } from "./load.js";
import {
  filled,
  median,
  megabytes,
  peakOf,
  quantile,
  report,
  scaled,
  succeed,
  timed,
} from "./support.js";

const ROUNDS = 3;
const SECONDS = 8;

/** The largest size that the WAL had while `work` ran. */
async function watchingWal(folder, work) {
  let wal = 0;
  const watch = setInterval(
    () => (wal = Math.max(wal, megabytes(join(folder.path, "klaerliste.db-wal")))),
    100,
  );
  return { ...(await work().finally(() => clearInterval(watch))), wal };
}

test("new operations, with none and with two million stored", async () => {
  const count = scaled(2_000_000);
  const full = await filled("operations", count / 4, (count * 3) / 4);
  const [bare, whenEmpty, whenFull] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(
      Number(
        (await succeed(built("examples/bench_data"), ["sqlite", scratch(), String(SECONDS)]))
          .stdout,
      ),
    );
    for (const [folder, rates] of [
      [new Folder(), whenEmpty],
      [full, whenFull],
    ]) {
      const server = await gate(folder);
      const { rate, refused, lost, p99 } = await server.load(SECONDS);
      expect([refused, lost]).toEqual([0, 0]);
      rates.push(rate);
      report(
        `  round ${round + 1}, ${folder === full ? "full" : "empty"}`,
        rate,
        "/s, p99",
        p99,
        "ms; bare",
        bare[round],
        "/s",
      );
      await server.stop();
    }
  }
  report("Bare SQLite, a row a commit", median(bare), "/s");
  report("operation.begin, empty", median(whenEmpty), "/s", median(whenEmpty) / median(bare), "×");
  report(
    `operation.begin, ${count} stored`,
    median(whenFull),
    "/s",
    median(whenFull) / median(whenEmpty),
    "×",
  );
});

test("a soak, and overload", async () => {
  const folder = new Folder();
  const server = await gate(folder);
  const reader = client(server.url, await folder.token("lead", "lead"));
  let isRunning = true;
  const windows = times(6, async () => {
    while (isRunning) {
      for (const name of ["log.head", "queue.summary", "case.list"]) await reader(name);
      await new Promise((done) => setTimeout(done, 400));
    }
  });
  const { answered, refused, lost, wal } = await watchingWal(folder, () =>
    server.load(Math.max(scaled(120), 5)),
  );
  isRunning = false;
  await windows;
  report(
    "Soak, with six windows reading",
    String(answered),
    "requests,",
    String(refused + lost),
    "failed; peak",
    peakOf(server.pid),
    "MB, WAL",
    wal,
    "MB",
  );
  const flood = await server.load(5, 1000);
  report(
    "1,000 connections",
    flood.rate,
    "/s,",
    String(flood.refused),
    "refused,",
    String(flood.lost),
    "lost; p99",
    flood.p99,
    "ms, peak",
    peakOf(server.pid),
    "MB",
  );
});

test("a million events", async () => {
  const [folder, out] = [await filled("operations", scaled(500_000)), scratch()];
  const own = (...args) => timed(built("klaerliste"), ["--data", folder.path, ...args]);
  const [log, bundle] = [join(out, "log.jsonl"), join(out, "bundle")];
  report(
    "Per booked operation",
    (megabytes(join(folder.path, "klaerliste.db")) * 1e6) / scaled(500_000),
    "bytes",
  );
  const exported = await own("export", "--format", "jsonl", "--out", log);
  report(
    `Export of ${(await folder.call("log.head")).seq} events (${megabytes(log).toFixed()} MB)`,
    exported.seconds,
    "s, peak",
    exported.peak,
    "MB",
  );
  const baseline = median(
    [
      await timed("sha256sum", [log]),
      await timed("sha256sum", [log]),
      await timed("sha256sum", [log]),
    ].map((it) => it.seconds),
  );
  report("sha256sum", baseline, "s");
  report("openssl sha256", (await timed("openssl", ["sha256", log])).seconds, "s");
  for (const [what, args] of [
    ["verify", ["verify"]],
    ["Export of the bundle", ["export", "--format", "bundle", "--out", bundle]],
    ["verify BUNDLE", ["verify", bundle]],
  ]) {
    const { seconds, cpu, peak } = await own(...args);
    report(what, seconds, "s", seconds / baseline, "×, CPU", cpu, "s, peak", peak, "MB");
  }
});

test("the gate beside an export, a backup and an import", async () => {
  const [source, folder, out] = [
    await filled("operations", scaled(500_000)),
    new Folder(),
    scratch(),
  ];
  await succeed("cp", ["-r", source.path, folder.path]);
  const server = await gate(folder);
  writeFileSync(join(out, "ledger.csv"), ledger(scaled(500_000)));
  for (const args of [
    ["export", "--format", "bundle", "--out", join(out, "made")],
    ["export", "--format", "gobd", "--out", join(out, "made")],
    ["backup", "--out", join(out, "made")],
    ["import", join(out, "ledger.csv"), "--currency", "USD"],
  ]) {
    const { seconds, peak, wal, waits, failed } = await waitsBeside(server, () =>
      watchingWal(folder, () => timed(built("klaerliste"), ["--data", folder.path, ...args])),
    );
    report(
      `Beside ${args[0]} ${args[0] === "export" ? args[2] : ""} (${seconds} s, peak ${peak.toFixed()} MB)`,
      `${failed} of ${waits.length} failed; median`,
      median(waits),
      "ms, longest",
      quantile(waits, 1),
      "ms; WAL",
      wal,
      "MB",
    );
    rmSync(join(out, "made"), { recursive: true, force: true });
  }
});
