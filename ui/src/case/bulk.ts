import { limits, type Bulk } from "../api/generated";
import { totals } from "../i18n/formats";

/** Sends any number of items in as many calls as it takes, and adds the answers up. */
export async function inBatches<Item>(
  items: Item[],
  send: (batch: Item[]) => Promise<Bulk>,
  goesOn: (sent: number) => boolean = () => true,
): Promise<Bulk> {
  const size = Math.min(100, limits.bulkCases);
  const answers: Bulk[] = [];
  for (let start = 0; start < items.length && goesOn(start); start += size) {
    answers.push(await send(items.slice(start, start + size)));
  }
  const amounts = answers.flatMap(({ sums }) =>
    Object.entries(sums).map(([currency, amount]) => ({ currency, amount })),
  );
  return {
    results: answers.flatMap(({ results }) => results),
    done: answers.reduce((sum, { done }) => sum + done, 0),
    awaiting_approval: answers.reduce((sum, { awaiting_approval }) => sum + awaiting_approval, 0),
    sums: Object.fromEntries(totals(amounts).map(({ currency, amount }) => [currency, amount])),
  };
}
