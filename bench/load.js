// A server under wrk's load, and workflows that keep asking it.

import { join } from "node:path";
import { client, invoice, times } from "../tests/support/program.js";
import { succeed } from "./support.js";

export async function gate(folder) {
  const token = await folder.token("flow", "automation");
  const server = await folder.serve();
  const load = async (seconds, connections = 32) => {
    const script = join(import.meta.dirname, "begin.lua");
    const args = [
      "-t1",
      `-c${connections}`,
      `-d${seconds}s`,
      "--timeout",
      "60s",
      "-s",
      script,
      server.url,
    ];
    const { stderr } = await succeed("wrk", [...args, "--", token, String(Date.now() % 1e9)]);
    const result = JSON.parse(stderr);
    return { ...result, rate: (result.answered - result.refused) / result.seconds };
  };
  return { ...server, load, call: client(server.url, token) };
}

let number = 0;

/** How long four workflows wait, in milliseconds, while `work` runs. */
export async function waitsBeside(server, work) {
  const [waits, statuses] = [[], []];
  let isRunning = true;
  const workflows = times(4, async () => {
    while (isRunning) {
      const start = performance.now();
      const request = invoice(`X-${++number}`, { amount: `${number}.37` });
      const { http } = await server.call("operation.begin", { ...request, lease_seconds: 86_400 });
      statuses.push(http);
      waits.push(performance.now() - start);
      await new Promise((done) => setTimeout(done, 40));
    }
  });
  const result = await work().finally(() => (isRunning = false));
  await workflows;
  return { ...result, waits, failed: statuses.filter((status) => status !== 200).length };
}
