// Runs the built `klaerliste` on scratch folders. Whatever a test starts ends with that test.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished } from "vitest";

export const TARGET = process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "../../target");

/** `KLAERLISTE_PROGRAMS` names another folder, such as that of a release build or an installation. */
export const built = (name) =>
  resolve(process.env.KLAERLISTE_PROGRAMS ?? join(TARGET, "debug"), name);

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "klaerliste-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function start(program, args, options = {}) {
  const child = spawn(program, args, options);
  const ended = once(child, "exit");
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    return (await ended)[0];
  };
  onTestFinished(() => {
    // A window manager whose last client is just going can ignore the request.
    const insist = setTimeout(() => child.kill("SIGKILL"), 10_000);
    return stop().finally(() => clearTimeout(insist));
  });
  return { child, stop };
}

export async function run(program, args, { input, ...options } = {}) {
  const child = spawn(program, args, options);
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) {
    child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  }
  child.stdin.on("error", () => {}).end(input);
  const [status] = await once(child, "close");
  return { status, ...output };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}

export class Folder {
  constructor(path = join(scratch(), "data"), program = built("klaerliste")) {
    this.path = path;
    this.program = program;
  }

  attempt(args, options) {
    // Without a session bus, no test reaches the keyring of whoever runs it.
    const env = { ...process.env, LANGUAGE: "en", DBUS_SESSION_BUS_ADDRESS: "disabled:" };
    return run(this.program, ["--data", this.path, ...args], { env, ...options });
  }

  async run(...args) {
    const { status, stdout, stderr } = await this.attempt(args);
    expect(status, stdout + stderr).toBe(0);
    return stdout.trimEnd();
  }

  async call(name, request = {}) {
    return JSON.parse(await this.run("call", name, JSON.stringify(request)));
  }

  token(name, role) {
    return this.run("token", "create", name, "--role", role);
  }

  async serve(flags = [], listen = "127.0.0.1:0") {
    const args = ["--data", this.path, "serve", "--listen", listen, ...flags];
    const { child, stop } = start(this.program, args);
    let said = "";
    child.stderr.on("data", (text) => (said += text));
    await expect.poll(() => said).toMatch(/https?:\S+\n/);
    return { url: said.match(/https?:\S+/)[0], stop, pid: child.pid };
  }

  invite(name, ...roles) {
    return this.run("account", "invite", name, ...roles.flatMap((role) => ["--role", role]));
  }
}

export function client(url, token) {
  return async (name, request = {}) => {
    const response = await fetch(`${url}/v1/${name}`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: typeof request === "string" ? request : JSON.stringify(request),
    });
    return { http: response.status, headers: response.headers, ...(await response.json()) };
  };
}

export function invoice(reference, document = {}) {
  return {
    key: `invoice:${reference}`,
    kind: "book_invoice",
    target: "ERP",
    trigger: { source: "DMS", id: "evt_81" },
    document: {
      party: "Nordlicht GmbH",
      reference,
      date: "2026-11-02",
      amount: "1190.00",
      currency: "EUR",
      ...document,
    },
  };
}

export function escalation(reference, document) {
  const attempts = [{ at: "2026-11-03T09:14:00Z", outcome: "unknown", detail: "Timeout" }];
  return { ...invoice(reference, document), reason: "outcome_unknown", attempts };
}

export const times = (count, work) =>
  Promise.all(Array.from({ length: count }, (_, index) => work(index)));
