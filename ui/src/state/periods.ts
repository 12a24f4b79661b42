// Periods of whole days: as instants in this computer's time zone, or as the days themselves.

import type { LogFilter } from "../api/generated";
import type { Catalogue } from "../i18n/de";
import { startOfDay, writeDay } from "../i18n/typed";

export type PeriodName = keyof Catalogue["log"]["periods"];
export type Period = Pick<LogFilter, "from" | "until">;

function between(from: Date | undefined, until: Date | undefined): Period {
  return { from: from?.toISOString(), until: until?.toISOString() };
}

export function namedPeriod(name: Exclude<PeriodName, "custom">, now: number): Period {
  const today = new Date(now);
  const [year, month, day] = [today.getFullYear(), today.getMonth(), today.getDate()];
  if (name === "all") return {};
  if (name === "today") return between(new Date(year, month, day), new Date(year, month, day + 1));
  const months = name.endsWith("Month") ? 1 : name.endsWith("Quarter") ? 3 : 12;
  const first = month - (month % months) - (name.startsWith("last") ? months : 0);
  return between(new Date(year, first, 1), new Date(year, first + months, 1));
}

/** Both days count, and either may be left empty. Null if that is no period. */
export function typedPeriod(first: string, last: string): Period | null {
  const from = first.trim() ? startOfDay(first) : undefined;
  const until = last.trim() ? startOfDay(last, 1) : undefined;
  return from === null || until === null || (from && until && from >= until)
    ? null
    : { from, until };
}

/** The server places these in each tenant's time zone. */
export function daysOf({ from, until }: Period): Pick<LogFilter, "first_day" | "last_day"> {
  return { first_day: from && writeDay(from, "en"), last_day: until && writeDay(until, "en", -1) };
}
