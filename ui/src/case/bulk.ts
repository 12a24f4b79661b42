import { limits, type Bulk, type Problem } from "../api/generated";
import { asProblem } from "../api/problem";
import { totals } from "../i18n/formats";

export interface Batches extends Bulk {
  /** How many items came after a stop or a failure. Those of the failed call may have arrived all the same. */
  unsent: number;
  failure: Problem | null;
}

/** Sends any number of items in as many calls as it takes, and adds the answers up. */
export async function inBatches<Item>(
  items: Item[],
  send: (batch: Item[]) => Promise<Bulk>,
  goesOn: (sent: number) => boolean = () => true,
): Promise<Batches> {
  const size = Math.min(100, limits.bulkCases);
  const answers: Bulk[] = [];
  let failure: Problem | null = null;
  for (let start = 0; start < items.length && !failure && goesOn(start); start += size) {
    try {
      answers.push(await send(items.slice(start, start + size)));
    } catch (error) {
      if (start === 0) throw error;
      failure = asProblem(error);
    }
  }
  const amounts = answers.flatMap(({ sums }) =>
    Object.entries(sums).map(([currency, amount]) => ({ currency, amount })),
  );
  return {
    unsent: Math.max(items.length - answers.length * size, 0),
    failure,
    results: answers.flatMap(({ results }) => results),
    done: answers.reduce((sum, { done }) => sum + done, 0),
    awaiting_approval: answers.reduce((sum, { awaiting_approval }) => sum + awaiting_approval, 0),
    sums: Object.fromEntries(totals(amounts).map(({ currency, amount }) => [currency, amount])),
  };
}
