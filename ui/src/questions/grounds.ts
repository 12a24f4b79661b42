import type { CaseSummary } from "../api/generated";
import { locale } from "../i18n/locale.svelte";

/** What the findings of one question have in common. */
export function groundsOf({ suspicion }: CaseSummary): string {
  const shared = suspicion?.grounds.filter((ground) => ground !== "rare_amount") ?? [];
  return shared.map((ground) => locale.labels.Ground[ground]).join(", ");
}
