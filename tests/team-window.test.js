// The real window on a real server over TLS, with a real keyring.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { de } from "../ui/src/i18n/de.ts";
import { PASSWORD } from "./support/browser.js";
import { escalation, Folder, freePort, scratch, start } from "./support/program.js";
import { desktopSession, Window } from "./support/window.js";

async function joined(env) {
  const [server, own, listen] = [new Folder(), new Folder(), `127.0.0.1:${await freePort()}`];
  const { case_id } = await server.call("case.open", escalation("RE-1"));
  const serve = () => server.serve(["--tls"], listen);
  const { stop } = await serve();
  const window = await Window.open(own, "de_DE", env);
  await window.click(de.session.join);
  await window.fill({ invitation: await server.invite("Lea", "lead") });
  await window.fill({ new_password: PASSWORD, repeat: PASSWORD });
  await window.look("team join");
  await window.press("Enter");
  await window.click(de.today.tasks.workflows[0]);
  await window.shows("Nordlicht GmbH", "#case-title");
  return { server, own, window, case_id, serve, stop };
}

test("a lost connection is shown, keeps the typed reason, and decides once", async () => {
  const { server, window, case_id, serve, stop } = await joined();
  await window.click("Verwerfen");
  await window.fill({ reason: "Von Hand geprüft" });
  await stop("SIGKILL");
  await window.shows(de.session.offline);
  await window.press("Control+Enter");
  await window.shows("nicht erreichbar");
  await window.look("team offline");

  await serve();
  await expect.poll(() => window.text()).not.toContain(de.session.offline);
  expect(await window.value("[name=reason]")).toBe("Von Hand geprüft");
  expect((await server.call("case.get", { case_id })).decisions).toEqual([]);
  await window.click("Verwerfen", ".primary");
  await expect
    .poll(() => server.call("case.get", { case_id }))
    .toMatchObject({ decisions: [{ decided_by: "Lea", reason: "Von Hand geprüft" }] });
});

test("it imports and exports there, announces its cases, and stays signed in by the keyring", async () => {
  const env = await desktopSession("de_DE");
  const keyring = ["--foreground", "--unlock", "--components=secrets"];
  start("gnome-keyring-daemon", keyring, { env }).child.stdin.end("login");
  let bus = "";
  const monitor = start("dbus-monitor", ["interface=org.freedesktop.Notifications"], { env });
  monitor.child.stdout.on("data", (text) => (bus += text));
  const { server, own, window, case_id } = await joined(env);
  expect(existsSync(join(own.path, "credential"))).toBe(false);
  expect(await window.x("secret-tool", "search", "service", "Klaerliste")).toContain("secret = ");

  await server.call("case.assign", { case_id, assignee: "Lea" });
  await expect.poll(() => bus).toContain("Ihnen zugewiesen: KL-1");
  expect(bus).not.toContain("Nordlicht");

  const [ledger, exported] = ["journal.csv", "verlauf.jsonl"].map((name) => join(scratch(), name));
  const row = "02.11.2026;Elbe Papier KG;EP-1;84,20\n";
  writeFileSync(ledger, `Datum;Kreditor;Rechnungsnummer;Betrag EUR\n${row}${row}`);
  await window.go(de.navigation.import);
  await window.click(de.importing.choose);
  await window.chooseFile("Dateien importieren", ledger);
  await window.shows("168,40");
  await window.click("mportieren", ".primary");
  await expect.poll(() => server.call("queue.summary")).toMatchObject({ findings: 1 });

  await window.go(de.navigation.log);
  await window.click(de.export.action);
  await window.click("", "[value=jsonl]");
  await window.click(de.export.save);
  await window.chooseFile("Export speichern", exported);
  await window.shows(exported);
  expect(readFileSync(exported, "utf8")).toContain('"actor":"Lea","auth":"password"');

  await window.quit();
  await (await Window.open(own, "de_DE", env)).shows("Nordlicht GmbH", "#case-title");
});

test("when her sign-in ends, the next person at the window gets neither her files nor her draft", async () => {
  const { server, window } = await joined();
  await window.click("Verwerfen");
  await window.fill({ reason: "Leas Entwurf" });
  const ledger = join(scratch(), "leas.csv");
  writeFileSync(ledger, "Datum;Kreditor;Betrag EUR\n22.11.2026;Elbe Papier KG;84,20\n");
  const choose = async (path) => {
    await window.go(de.navigation.import);
    await window.click(de.importing.choose);
    await window.chooseFile("Dateien importieren", path);
  };
  await choose(ledger);
  await window.shows("leas.csv");

  await server.run("account", "deactivate", "Lea");
  await window.shows(de.session.ended);
  await window.click(de.session.useInvitation);
  await window.fill({ invitation: await server.invite("Max", "lead") });
  await window.fill({ new_password: PASSWORD, repeat: PASSWORD });
  await window.press("Enter");
  await window.click(de.today.tasks.workflows[0]);
  await window.shows("Nordlicht GmbH", "#case-title");
  await window.click("Verwerfen");
  expect(await window.value("[name=reason]")).toBe("");
  const own = join(scratch(), "eigene.csv");
  writeFileSync(own, "Datum;Kreditor;Betrag EUR\n23.11.2026;Hansa KG;1,00\n");
  await choose(own);
  await window.shows("eigene.csv");
  expect(await window.text()).not.toContain("leas.csv");
});
