// Data that goes back in time, with real processes, signals and the window.

import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "vitest";
import { de } from "../ui/src/i18n/de.ts";
import { en } from "../ui/src/i18n/en.ts";
import { built, client, Folder, invoice, run, scratch, start, times } from "./support/program.js";
import { desktopSession, Window } from "./support/window.js";

const request = (number) => ({ ...invoice(`RE-${number}`), kind: `kind-${number}` });

/** How many events a copy of the database file alone holds. */
async function eventsInFileAlone(folder) {
  const copy = new Folder(scratch());
  copyFileSync(join(folder.path, "klaerliste.db"), join(copy.path, "klaerliste.db"));
  const env = { ...process.env, KLAERLISTE_HEADS: scratch() };
  const { stdout } = await copy.attempt(["call", "log.head"], { env });
  return stdout && JSON.parse(stdout).seq;
}

async function serveAndBegin(folder) {
  const token = await folder.token("flow", "automation");
  const server = await folder.serve();
  await times(100, (number) => client(server.url, token)("operation.begin", request(number)));
  return server;
}

test.each(["SIGTERM", "SIGINT"])("after %s the database file holds everything", async (signal) => {
  const folder = new Folder();
  expect(await (await serveAndBegin(folder)).stop(signal)).toBe(0);
  expect(await eventsInFileAlone(folder)).toBe(104);
});

test("an idle server moves its commits into the database file", async () => {
  const folder = new Folder();
  await serveAndBegin(folder);
  await expect.poll(() => eventsInFileAlone(folder)).toBe(104);
});

test.each(["closed", "SIGTERM"])("the window leaves an empty WAL when %s", async (ending) => {
  const [folder, env] = [new Folder(), await desktopSession("en_GB")];
  await folder.call("operation.begin", request(0));
  const { child } = start(built("klaerliste-desktop"), ["--data", folder.path], { env });
  const ended = once(child, "exit");
  const xdotool = async (...args) => (await run("xdotool", args, { env })).stdout;
  await expect.poll(() => xdotool("getactivewindow", "getwindowname")).toBe("Klärliste\n");
  const wal = () => statSync(join(folder.path, "klaerliste.db-wal"), { throwIfNoEntry: false });
  await expect.poll(wal).toBeDefined();
  await folder.call("operation.begin", request(1));
  if (ending === "closed") await xdotool("key", "alt+F4");
  else child.kill(ending);
  expect(await ended).toEqual([0, null]);
  expect([wal()?.size ?? 0, await eventsInFileAlone(folder)]).toEqual([0, 4]);
});

test("a folder that is copied back after kill -9 is noticed with nothing set up", async () => {
  const [folder, copy, home] = [new Folder(), scratch(), scratch()];
  const env = { PATH: process.env.PATH, HOME: home };
  const begin = async (number) => {
    const args = ["call", "operation.begin", JSON.stringify(request(number))];
    return JSON.parse((await folder.attempt(args, { env })).stdout).verdict;
  };
  await begin(0);
  const token = (await folder.attempt(["token", "create", "f", "--role", "automation"], { env }))
    .stdout;
  cpSync(folder.path, copy, { recursive: true });
  const args = ["--data", folder.path, "serve", "--listen", "127.0.0.1:0"];
  const { child, stop } = start(built("klaerliste"), args, { env });
  const url = String((await once(child.stderr, "data"))[0]).match(/http:\S+/)[0];
  expect((await client(url, token.trim())("operation.begin", request(1))).verdict).toBe("execute");
  await stop("SIGKILL");
  rmSync(folder.path, { recursive: true });
  cpSync(copy, folder.path, { recursive: true });
  expect(await begin(1)).toBe("escalated");
});

test("where no head can be remembered, the folder works and the status says so", async () => {
  const folder = new Folder();
  const env = { ...process.env, KLAERLISTE_HEADS: join(folder.path, "heads") };
  const { stdout } = await folder.attempt(["call", "log.status"], { env });
  expect(JSON.parse(stdout).last_head.failure.en).toContain("outside the data folder");
  expect((await folder.call("log.status")).last_head).toBeNull();
});

test("the health check fails while the disk is full, and recovers", async ({ skip }) => {
  const disk = join(scratch(), "disk");
  mkdirSync(disk);
  const onSmallDisk = (script) => {
    const mounted = `mount -t tmpfs -o size=4m none "$1" && ${script}`;
    return run("unshare", ["-rm", "bash", "-c", mounted, built("klaerliste"), disk]);
  };
  if ((await onSmallDisk("true")).status !== 0) skip("this system allows no private mounts");
  const log = join(scratch(), "log");
  const { stdout } = await onSmallDisk(
    `token=$("$0" --data "$1/data" token create flow --role automation)
     "$0" --data "$1/data" serve --listen 127.0.0.1:0 2> ${log} & server=$!
     until url=$(grep -o 'http://[0-9.:]*' ${log}); do sleep 0.1; done
     status() { curl -s --noproxy '*' -o /dev/null -w '%{http_code} ' "$@"; }
     begin() { status "$url/v1/operation.begin" -H "Authorization: Bearer $token" -d '${JSON.stringify(request(1))}'; }
     status "$url/healthz"
     cat /dev/zero > "$1/ballast" 2> /dev/null
     begin; status "$url/healthz"
     rm "$1/ballast"
     status "$url/healthz"; begin
     kill $server; wait $server`,
  );
  expect(stdout, readFileSync(log, "utf8")).toBe("200 507 503 200 200 ");
});

test.each([
  ["de_DE", de],
  ["en_GB", en],
])("an administrator enters credentials again and reports lost data, in %s", async (name, text) => {
  const [first, folder] = [new Folder(), new Folder()];
  await first.call("receiver.set", { name: "n8n", mode: "webhook", url: "http://127.0.0.1:9/x" });
  await first.call("operation.begin", request(1));
  expect(await folder.run("restore", await first.run("backup"))).toMatch(/entered again: .*n8n/);
  const window = await Window.open(folder, name);
  await window.shows(text.upkeep.missingSecrets("").slice(0, -1));
  await window.look(`missing secrets ${name}`);
  await folder.call("receiver.remove", { name: "n8n" });
  await folder.call("gap.close", { reason: "Test" });

  // The banner's going moves the tabs.
  await expect.poll(() => window.text()).not.toContain(text.upkeep.closeGap);
  await window.go(text.navigation.upkeep);
  await window.click(text.upkeep.openGap);
  await window.fill({ reason: "Reset", since: "1.3.2020" });
  await window.look(`open gap ${name}`);
  await window.click(text.upkeep.openGap);
  await window.shows(text.upkeep.closeGap);
  expect((await folder.call("queue.summary")).gap.from).toBe("2020-02-29T23:00:00.000Z");
});
