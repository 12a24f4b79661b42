import { expect, test } from "vitest";
import type { Bulk } from "../api/generated";
import { inBatches } from "./bulk";

const items = Array.from({ length: 250 }, (_, index) => index);
const send = (batch: number[]): Promise<Bulk> =>
  Promise.resolve({ results: [], done: batch.length, awaiting_approval: 1, sums: { EUR: "0.10" } });

test("the answers of all batches are added up, and money exactly", async () => {
  expect(await inBatches(items, send)).toMatchObject({
    done: 250,
    awaiting_approval: 3,
    sums: { EUR: "0.30" },
  });
});

test("after a stop, no further batch is sent and what was done is reported", async () => {
  expect(await inBatches(items, send, (sent) => sent < 100)).toMatchObject({
    done: 100,
    unsent: 150,
  });
});

test("a failure halfway keeps what was saved before it", async () => {
  const failing = (batch: number[]): Promise<Bulk> =>
    batch[0] === 200 ? Promise.reject(new Error("gone")) : send(batch);
  expect(await inBatches(items, failing)).toMatchObject({
    done: 200,
    unsent: 50,
    failure: expect.anything(),
  });
});
