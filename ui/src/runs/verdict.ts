// A run's transfers, sorted by what a person has to do about them.

import type { RunView, TransferView } from "../api/generated";

export interface Sorted {
  held: TransferView[];
  released: TransferView[];
  leftOut: TransferView[];
  /** Not objected to, and on a statement by now. */
  paid: TransferView[];
  inOrder: TransferView[];
}

export function sorted({ transfers }: Pick<RunView, "transfers">): Sorted {
  const inState = (...states: TransferView["state"][]): TransferView[] =>
    transfers.filter(({ state }) => states.includes(state));
  return {
    held: inState("held", "proposed"),
    released: inState("released"),
    leftOut: inState("left_out"),
    paid: inState("in_order").filter((it) => it.paid_on),
    inOrder: inState("in_order").filter((it) => !it.paid_on),
  };
}

/** What becomes of an invoice whose transfer is left out. Reopening a paid one would put it into the next run. */
export function undoOf(reasons: TransferView["reasons"]): "settled" | "open" {
  const isPaidOtherwise = ["already_paid", "in_earlier_run", "twice_in_run"];
  return reasons.some((it) => isPaidOtherwise.includes(it)) ? "settled" : "open";
}
