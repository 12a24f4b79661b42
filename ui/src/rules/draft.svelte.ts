// Rules that are typed and not yet saved. They wait while the person looks at something else.

import type { Language } from "../api/generated";
import { locale } from "../i18n/locale.svelte";
import { read, RULES, write, type Form } from "./form";

export const draft = $state<{ tenant: string | null; kind: string; typed: Partial<Form> }>({
  tenant: null,
  kind: "",
  typed: {},
});

/** What was typed belongs to one tenant and kind, and does not come along. */
export function turnTo(tenant: string | null, kind: string): void {
  Object.assign(draft, { tenant, kind, typed: {} });
}

export function forgetRules(): void {
  turnTo(null, "");
}

let typedIn: Language | undefined;

/** `1.000` is another amount in the other language, so what was typed is written anew. */
export function followLanguage(): void {
  for (const rule of RULES) {
    const typed = draft.typed[rule];
    if (typed !== undefined && typedIn !== locale.language)
      draft.typed[rule] = write(rule, read(rule, typed, typedIn) ?? null);
  }
  typedIn = locale.language;
}
