// The command table over HTTP, for the page in a browser. The sign-in lasts as long as the tab.

import type { Phrase, Problem } from "./generated";
import { readJson } from "./json";

const TOKEN = "klaerliste.token";
const HEARTBEAT_MILLISECONDS = 5000;
/** A server that hangs must be noticed, and must not keep anyone signed in. */
const NEVER_WAITED_FOR = ["log.head", "session.end"];

/** Read once, so that nothing of this page is ever sent under a later sign-in. */
const token = sessionStorage.getItem(TOKEN);

export const hasToken = (): boolean => token !== null;
export const keepTokenForNextPage = (next: string): void => sessionStorage.setItem(TOKEN, next);

const problem = (status: number, code: Problem["code"], message: Phrase): Problem => ({
  type: "about:blank",
  title: "",
  status,
  code,
  detail: message.en,
  message,
});

/** A browser refuses to read a file that has changed since it was chosen, and reports that as a network failure. */
async function requireUnchanged(file: File): Promise<void> {
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() =>
      Promise.reject(
        problem(422, "unreadable_file", {
          de: `„${file.name}“ wurde geändert oder verschoben, nachdem Sie die Datei gewählt haben. Bitte wählen Sie sie noch einmal.`,
          en: `“${file.name}” was changed or moved after you chose it. Please choose it again.`,
        }),
      ),
    );
}

function offline(): Problem {
  const message = {
    de: "Der Server ist nicht erreichbar. Falls Sie gerade gespeichert haben, sehen Sie bitte nach, ob es noch angekommen ist.",
    en: "The server cannot be reached. If you were just saving, please look whether it still arrived.",
  };
  return problem(503, "offline", message);
}

const lost = (): Promise<never> => Promise.reject(offline());

/** Nothing is sent twice: a request whose answer is lost is the person's to repeat. */
async function send(path: string, body: string | FormData): Promise<Response> {
  const response = await fetch(`/v1/${path}`, {
    method: "POST",
    headers: { authorization: `Bearer ${token ?? ""}` },
    body,
    signal: NEVER_WAITED_FOR.includes(path) ? AbortSignal.timeout(HEARTBEAT_MILLISECONDS) : null,
  }).catch(lost);
  if (response.ok) return response;
  const isProblem = response.headers.get("content-type") === "application/problem+json";
  throw isProblem ? await response.json().catch(lost) : offline();
}

export async function post(path: string, request: unknown, files?: File[]): Promise<unknown> {
  await Promise.all(files?.map(requireUnchanged) ?? []);
  const form = new FormData();
  form.append("request", JSON.stringify(request));
  files?.forEach((file) => form.append("file", file));
  const response = await send(path, files ? form : JSON.stringify(request));
  return readJson(await response.text().catch(lost));
}

/** Saves the file under the name that `nameFor` makes of the rest of the answer. */
export async function download<Answer>(
  path: string,
  request: unknown,
  nameFor: (answer: Answer) => string,
): Promise<Answer> {
  const response = await send(path, JSON.stringify(request));
  const answer = JSON.parse(response.headers.get("klaerliste-answer") ?? "{}") as Answer;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob().catch(lost));
  link.download = nameFor(answer);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return answer;
}
