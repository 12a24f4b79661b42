// What the form says where a tenant and one of its kinds both set a rule.

import type { Rules } from "../api/generated";
import { locale } from "../i18n/locale.svelte";
import { describeValue, LAYOUT, type RuleName } from "./form";

const SHOWN_CHARACTERS = 80;

export function otherLevels(rule: RuleName, rules: Rules): string {
  const text = locale.text.rules;
  const shown = (value: unknown): string => {
    const words = describeValue(rule, value) || text.nothing;
    const whole = typeof value === "boolean" ? text[value ? "yes" : "no"] : words;
    return whole.length > SHOWN_CHARACTERS ? `${whole.slice(0, SHOWN_CHARACTERS)} …` : whole;
  };
  const own = rules.own[rule];
  /** Of two locks the later holds. */
  const prevails = (ofKind: unknown, ofTenant: unknown): boolean =>
    LAYOUT[rule][1] === "date" && ofTenant !== null
      ? String(ofKind) > String(ofTenant)
      : JSON.stringify(ofKind) !== JSON.stringify(ofTenant);

  if (rules.kind === null) {
    const kinds = Object.entries(rules.rules_of_kinds)
      .filter(([, set]) => set[rule] !== null && prevails(set[rule], rules[rule]))
      .map(([kind, set]) => `${kind} (${shown(set[rule])})`);
    if (kinds.length === 0) return "";
    const yields = rule === "approval_required_from" || rule === "four_eyes_from";
    return `${text.otherForKinds(kinds.join(", "))}${yields ? `. ${text.endsExceptions}` : ""}`;
  }
  const ofTenant = rules.inherited[rule];
  if (own === null || ofTenant === null || JSON.stringify(own) === JSON.stringify(ofTenant))
    return "";
  return (prevails(own, ofTenant) ? text.replaces : text.laterLock)(shown(ofTenant));
}

const MONTH_MILLISECONDS = 31 * 24 * 3600 * 1000;

/** A lock that reaches past the present month is most likely a mistyped year. */
export function isFarLock(rule: RuleName, value: unknown, now: number): boolean {
  const isLock = rule === "locked_through" || rule === "closing_through";
  return isLock && typeof value === "string" && Date.parse(value) > now + MONTH_MILLISECONDS;
}
