// The one way to the program behind the page.

import { invoke, isTauri } from "@tauri-apps/api/core";
import { endPage, whileAlive } from "./sign-in";
import { browser, changePassword } from "./browser";
import { post } from "./http";
import { readJson } from "./json";
import type { DesktopCommands } from "./desktop";
import type { Commands } from "./generated";
import { asProblem } from "./problem";

type All = Commands & DesktopCommands;
export type CommandName = keyof All;
export type Request<Name extends CommandName> = All[Name]["request"];
export type Answer<Name extends CommandName> = All[Name]["answer"];

export const inBrowser = !isTauri();

let hasShownData = false;

/** Rejects with a `Problem`. Once the sign-in has ended, it ends the page and never answers. */
export async function call<Name extends CommandName>(
  name: Name,
  request: Request<Name>,
): Promise<Answer<Name>> {
  await whileAlive();
  try {
    const answer = await send(name, request);
    hasShownData ||= !name.startsWith("desktop.");
    return answer;
  } catch (error) {
    const hasEnded = asProblem(error).code === "unauthenticated" && name !== "desktop.sign_in";
    if (hasEnded && hasShownData) await endPage({ wasAsked: false });
    throw error;
  } finally {
    await whileAlive();
  }
}

async function send<Name extends CommandName>(
  name: Name,
  request: Request<Name>,
): Promise<Answer<Name>> {
  if (!inBrowser)
    return readJson(
      await invoke<string>("call", { name, request: JSON.stringify(request) }),
    ) as Answer<Name>;
  if (name === "session.password") return (await changePassword(request)) as Answer<Name>;
  const own = (browser as Record<string, (request: never) => unknown>)[name];
  return (await (own ? own(request as never) : post(name, request))) as Answer<Name>;
}
