// Numbers, money and times as each language writes them.

import type { Document, Language } from "../api/generated";

const MINUTE = 60_000;
const AGES: [Intl.RelativeTimeFormatUnit, number][] = [
  ["day", 24 * 60 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
];

export class Formats {
  readonly #locale: string;
  readonly #day: Intl.DateTimeFormat;
  readonly #minute: Intl.DateTimeFormat;
  readonly #weekday: Intl.DateTimeFormat;
  readonly #second: Intl.DateTimeFormat;
  readonly #age: Intl.RelativeTimeFormat;
  readonly #count: Intl.NumberFormat;
  readonly #currencies = new Map<string, Intl.NumberFormat>();

  constructor(language: Language) {
    this.#locale = language === "de" ? "de-DE" : "en-GB";
    // With the month spelled out, no English reader has to guess its place.
    const day = {
      day: "2-digit",
      month: language === "de" ? "2-digit" : "short",
      year: "numeric",
    } as const;
    const minute = { ...day, hour: "2-digit", minute: "2-digit" } as const;
    this.#day = new Intl.DateTimeFormat(this.#locale, { ...day, timeZone: "UTC" });
    this.#weekday = new Intl.DateTimeFormat(this.#locale, {
      ...day,
      year: undefined,
      weekday: "short",
    });
    this.#minute = new Intl.DateTimeFormat(this.#locale, minute);
    this.#second = new Intl.DateTimeFormat(this.#locale, { ...minute, second: "2-digit" });
    this.#count = new Intl.NumberFormat(this.#locale);
    this.#age = new Intl.RelativeTimeFormat(this.#locale, { style: "short" });
  }

  count(count: number): string {
    return this.#count.format(count);
  }

  /** Keeps the amount's own decimals, which are ISO 4217's and not always those of `Intl`. */
  money(document: Pick<Document, "amount" | "currency"> | null): string {
    const { amount, currency } = document ?? {};
    if (!amount || !currency) return "";
    const decimals = amount.split(".")[1]?.length ?? 0;
    const format =
      this.#currencies.get(currency) ??
      new Intl.NumberFormat(this.#locale, {
        style: "currency",
        currency,
        minimumFractionDigits: decimals,
        maximumFractionDigits: decimals,
      });
    this.#currencies.set(currency, format);
    return format.format(amount as Intl.StringNumericLiteral);
  }

  sums(amounts: Partial<Record<string, string>>): string {
    return Object.entries(amounts)
      .map(([currency, amount]) => this.money({ amount, currency }))
      .join(", ");
  }

  date(date: string | null | undefined): string {
    return date ? this.#day.format(new Date(date)) : "";
  }

  time(time: string): string {
    return this.#minute.format(new Date(time));
  }

  exactTime(time: string): string {
    return this.#second.format(new Date(time));
  }

  /** In this computer's time zone. */
  day(time: string | number): string {
    return this.date(new Date(time).toLocaleDateString("sv"));
  }

  percent(part: number, whole: number): string {
    if (whole <= 0) return "–";
    // 100 % means all, and 0 % none.
    const share =
      part > 0 && part < whole ? Math.min(Math.max(part / whole, 0.01), 0.99) : part / whole;
    return share.toLocaleString(this.#locale, { style: "percent" });
  }

  duration(seconds: number): string {
    const [unit, length] = AGES.find(([, length]) => seconds * 1000 >= length) ?? [
      "minute",
      MINUTE,
    ];
    return ((seconds * 1000) / length).toLocaleString(this.#locale, {
      style: "unit",
      unit,
      maximumFractionDigits: 1,
    });
  }

  ahead(time: string, now: number): string {
    const left = Date.parse(time) - now;
    // "In 2 days" would leave open which day is meant.
    if (left >= 24 * 60 * MINUTE) return this.#weekday.format(new Date(time));
    const [unit, length] = AGES.find(([, length]) => left >= length) ?? ["minute", MINUTE];
    return this.#age.format(Math.max(Math.floor(left / length), 1), unit);
  }

  age(time: string, now: number): string {
    const passed = now - Date.parse(time);
    const [unit, length] = AGES.find(([, length]) => passed >= length) ?? [];
    if (unit && length) return this.#age.format(-Math.floor(passed / length), unit);
    return this.#locale === "de-DE" ? "gerade eben" : "just now";
  }
}

/** Exact sums, one per currency. */
export function totals(documents: (Document | null)[]): { amount: string; currency: string }[] {
  const sums = new Map<string, { minor: bigint; decimals: number }>();
  for (const document of documents) {
    if (!document?.amount || !document.currency) continue;
    const minor =
      BigInt(document.amount.replace(".", "")) + (sums.get(document.currency)?.minor ?? 0n);
    sums.set(document.currency, { minor, decimals: document.amount.split(".")[1]?.length ?? 0 });
  }
  return [...sums].map(([currency, { minor, decimals }]) => {
    const digits = (minor < 0n ? -minor : minor).toString().padStart(decimals + 1, "0");
    const fraction = decimals > 0 ? `.${digits.slice(-decimals)}` : "";
    return {
      currency,
      amount: `${minor < 0n ? "-" : ""}${digits.slice(0, digits.length - decimals)}${fraction}`,
    };
  });
}

/** How much more the first is than the second, if they differ in one currency. */
export function difference(
  first: Document | null,
  second: Document | null | undefined,
): Document | null {
  if (
    !first?.amount ||
    !second?.amount ||
    first.currency !== second.currency ||
    first.amount === second.amount
  )
    return null;
  const negated = second.amount.startsWith("-") ? second.amount.slice(1) : `-${second.amount}`;
  return totals([first, { ...second, amount: negated }])[0] ?? null;
}
