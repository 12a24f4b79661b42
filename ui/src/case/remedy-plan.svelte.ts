// What a compensation on a bill is to achieve: money back, the books set right, or both.

import type { Action, BillView, CaseDetail, Language, PlannedRemedy } from "../api/generated";
import { isSomething } from "../bills/words";
import { totals } from "../i18n/formats";
import { readAmount } from "../i18n/typed";

export type Side = "cash" | "books";
export const SIDES: Side[] = ["cash", "books"];

/** The sides on which the bill shows something to be wrong. */
export function sidesOf({ balance }: BillView): Side[] {
  const isOverpaid = isSomething(balance.overpaid);
  return SIDES.filter((side) =>
    side === "cash" ? isOverpaid : isSomething(balance.overbooked) || !isOverpaid,
  );
}

/** The case's records that its bill takes for too many. */
export function surplusOf({ bill, records }: CaseDetail): string[] {
  const tooMany = bill?.path.filter(({ part }) => part === "surplus" || part === "not_at_bank");
  return records
    .map(({ record_id }) => record_id)
    .filter((id) => tooMany?.some(({ record_id }) => record_id === id));
}

/** The amount that counts unless the person types another. */
export function usualAmount(detail: CaseDetail, side: Side, offset: string[]): string | null {
  const { currency, overpaid = null, overbooked } = detail.balance ?? {};
  if (side === "cash" && overpaid !== null) return isSomething(overpaid) ? overpaid : null;
  const sumOf = (wanted: string): string | undefined =>
    totals(
      detail.records
        .filter(({ record_id, stage }) => offset.includes(record_id) && stage === wanted)
        .map(({ document }) => document),
    )
      .find((sum) => sum.currency === currency)
      ?.amount.replace("-", "");
  return [sumOf("booked"), overbooked, sumOf("received")].find(isSomething) ?? null;
}

export class RemedyPlan {
  sides = $state<Side[]>([]);
  typed = $state<Record<Side, string>>({ cash: "", books: "" });

  /** Null while a side is missing, or lacks a readable amount. */
  read(
    detail: CaseDetail,
    { offset, action }: { offset: string[]; action: Action },
    language: Language,
  ): PlannedRemedy[] | null {
    const remedies = this.sides.map((side) => {
      const typed = this.typed[side].trim();
      const amount = typed ? readAmount(typed, language) : usualAmount(detail, side, offset);
      return { action: side === "cash" ? "refund" : action, amount: amount ?? undefined } as const;
    });
    return remedies.length > 0 && remedies.every(({ amount }) => amount) ? remedies : null;
  }
}
