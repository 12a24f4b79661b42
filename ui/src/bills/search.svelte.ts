import { call } from "../api/call";
import type { FindBills, FoundBills } from "../api/generated";
import { live } from "../state/live.svelte";
import type { Loaded } from "../state/loaded.svelte";

const TYPING_MILLISECONDS = 180;

/** Searches once the person pauses. The answer is null while nothing is typed. */
export function findBills(typed: () => FindBills): Loaded<FoundBills | null> {
  let request = $state.raw(typed());
  $effect(() => {
    const next = typed();
    const timer = setTimeout(() => (request = next), TYPING_MILLISECONDS);
    return () => clearTimeout(timer);
  });
  return live(async () => (request.text.trim() ? call("bill.find", request) : null));
}
