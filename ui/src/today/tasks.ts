// What there is to do, the most pressing first.

import type { Document, Figure, Today } from "../api/generated";
import { totals } from "../i18n/formats";
import type { Catalogue } from "../i18n/de";
import type { QueueName } from "../state/places";

export interface Chore {
  name: keyof Catalogue["today"]["tasks"];
  figure: Figure;
  /** The queue that shows it. Without one, the figure's own filter does. */
  place?: QueueName;
}

function without(whole: Figure, part: Figure): Figure {
  const amounts = ({ sums }: Figure, sign: string): Document[] =>
    Object.entries(sums).map(([currency, amount]) => ({ currency, amount: `${sign}${amount}` }));
  const left = totals([...amounts(whole, ""), ...amounts(part, "-")]);
  const sums = left
    .filter(({ amount }) => Number(amount) !== 0)
    .map((it) => [it.currency, it.amount]);
  return { ...whole, count: whole.count - part.count, sums: Object.fromEntries(sums) };
}

export function tasksOf(today: Today): Chore[] {
  const { findings } = today;
  const all: Chore[] = [
    { name: "held", figure: today.held_transfers },
    { name: "overdue", figure: today.overdue, place: "overdue" },
    { name: "approval", figure: today.awaiting_approval, place: "approval" },
    { name: "workflows", figure: without(today.stopped, today.held_transfers), place: "open" },
    { name: "arrived", figure: today.arrived },
    { name: "chase", figure: today.to_chase, place: "reclaims" },
    { name: "findings", figure: { ...findings, filter: { ...findings.filter, sort: "risk" } } },
    { name: "outstanding", figure: today.to_recover, place: "waiting" },
  ];
  return all.filter(({ figure }) => figure.count > 0);
}
