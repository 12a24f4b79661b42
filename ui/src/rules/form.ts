// The rules as a form has them: all text, and empty where a rule is not set.

import type { DueTime, Language, Policy, Reason, Route } from "../api/generated";
import type { Catalogue } from "../i18n/de";
import { locale } from "../i18n/locale.svelte";
import { readAmount, readDate, writeAmount, writeDate } from "../i18n/typed";

/** The two rules of the matching have their place beside the imports. */
export type RuleName = Exclude<keyof Policy, "sensitivity" | "strict_matching">;
export type Form = Record<RuleName, string>;
type Shape =
  | "date"
  | "amount"
  | "number"
  | "text"
  | "lines"
  | "fields"
  | "switch"
  | "dates"
  | "ticks"
  | "region"
  | "rows";
type Section = keyof Catalogue["rules"]["sections"];

/** Stands for a list that is set, and empty. */
export const NO_ENTRIES = "–";

export const LAYOUT: Record<RuleName, [Section, Shape]> = {
  locked_through: ["hold", "date"],
  closing_through: ["hold", "date"],
  approval_required_from: ["hold", "amount"],
  party_list: ["hold", "lines"],
  master_data_is_party_list: ["hold", "switch"],
  currency: ["hold", "text"],
  required_fields: ["hold", "fields"],
  amount_threshold: ["changes", "amount"],
  ignored_fields: ["changes", "lines"],
  source_precedence: ["changes", "lines"],
  protected_fields: ["changes", "fields"],
  lease_seconds: ["attempts", "number"],
  max_attempts: ["attempts", "number"],
  backoff_seconds: ["attempts", "number"],
  side_effects: ["attempts", "lines"],
  key_expiry_days: ["attempts", "number"],
  compare_group_amounts: ["monitors", "switch"],
  monitor_equal_amounts: ["monitors", "switch"],
  four_eyes_from: ["fourEyes", "amount"],
  four_eyes_decisions: ["fourEyes", "ticks"],
  routes: ["routing", "rows"],
  due_times: ["routing", "rows"],
  lead: ["routing", "text"],
  business_hours: ["calendar", "text"],
  time_zone: ["calendar", "text"],
  holiday_region: ["calendar", "region"],
  holidays: ["calendar", "dates"],
  business_days: ["calendar", "ticks"],
};
export const RULES = Object.keys(LAYOUT) as RuleName[];

/** A line of the routes or the due times. `then` is the assignee or the hours. */
export interface Row {
  reason: Reason | "";
  from: string;
  then: string;
}

export const rowsOf = (text: string): Row[] => JSON.parse(text || "[]") as Row[];

export function write(rule: RuleName, value: unknown, language = locale.language): string {
  if (value === null) return "";
  const [, shape] = LAYOUT[rule];
  if (shape === "rows") {
    const row = ({ reason, from_amount, assignee, hours }: Route & DueTime): Row => ({
      reason: reason ?? "",
      from: from_amount ? writeAmount(from_amount, language) : "",
      then: assignee ?? String(hours),
    });
    return JSON.stringify((value as (Route & DueTime)[]).map(row));
  }
  const spell = shape.startsWith("date") ? writeDate : shape === "amount" ? writeAmount : String;
  const texts = [value].flat().map((item) => spell(String(item), language));
  return texts.join("\n") || NO_ENTRIES;
}

function readRows(rule: RuleName, text: string, language: Language): Policy[RuleName] | undefined {
  const rows = rowsOf(text).map(({ reason, from, then }) => {
    const from_amount = from.trim() ? readAmount(from.trim(), language) : undefined;
    if (from_amount === null || !(rule === "routes" ? /./ : /^\d{1,9}$/).test(then.trim()))
      return null;
    return {
      reason: reason || null,
      from_amount,
      ...(rule === "routes" ? { assignee: then } : { hours: Number(then) }),
    };
  });
  return rows.includes(null) ? undefined : (rows as Route[] | DueTime[]);
}

export function formOf(policy: Policy): Form {
  return Object.fromEntries(RULES.map((rule) => [rule, write(rule, policy[rule])])) as Form;
}

export function entries(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line && line !== NO_ENTRIES);
}

/** Undefined where the text cannot be read. */
export function read(
  rule: RuleName,
  typed: string,
  language = locale.language,
): Policy[RuleName] | undefined {
  const text = typed.trim();
  if (!text) return null;
  switch (LAYOUT[rule][1]) {
    case "date":
      return readDate(text) ?? undefined;
    case "amount":
      return readAmount(text, language) ?? undefined;
    case "rows":
      return readRows(rule, text, language);
    case "dates": {
      const days = entries(text).flatMap((day) => readDate(day) ?? []);
      return days.length === entries(text).length ? days : undefined;
    }
    case "number":
      return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
    case "switch":
      return text === "true";
    case "text":
    case "region":
      return text;
    default:
      return entries(text);
  }
}

/** Such as `Freigabe ab Betrag: 1.000,00 (vorher: nicht gesetzt)`. */
export function describeChange(name: string, value: unknown, previous: unknown): string {
  const { rules, upkeep } = locale.text;
  const rule = RULES.find((known) => known === name);
  const label = rule ? rules.names[rule][0] : (upkeep.names as Record<string, string>)[name];
  if (!label) return name;
  const describe = (it: unknown): string =>
    typeof it === "boolean"
      ? rules[it ? "yes" : "no"]
      : (rule ? describeValue(rule, it) : String(it)) || rules.notSet;
  const before = previous === undefined ? "" : ` ${rules.before(describe(previous))}`;
  return `${label}: ${describe(value)}${before}`;
}

export function describeValue(rule: (typeof RULES)[number], value: unknown): string {
  const words: Record<string, string> = {
    ...locale.labels.Choice,
    ...locale.labels.Weekday,
    ...locale.labels.Region,
  };
  const line = ({ reason, from, then }: Row): string =>
    [
      reason ? locale.labels.Reason[reason] : locale.text.queue.allReasons,
      from && `≥ ${from}`,
      "→",
      then,
      rule === "due_times" && locale.text.rules.hours,
    ]
      .filter(Boolean)
      .join(" ");
  const written = write(rule, value);
  return (
    LAYOUT[rule][1] === "rows"
      ? rowsOf(written).map(line)
      : entries(written).map((entry) => words[entry] ?? locale.field(entry))
  ).join(", ");
}
