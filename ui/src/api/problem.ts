import type { Problem } from "./generated";

export function asProblem(error: unknown): Problem {
  if (typeof error === "object" && error !== null && "code" in error && "status" in error) {
    return error as Problem;
  }
  const detail = String(error);
  const message = { de: `Interner Fehler: ${detail}`, en: `Internal error: ${detail}` };
  return { type: "about:blank", title: "", status: 500, code: "internal", detail, message };
}
