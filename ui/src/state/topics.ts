// Which views a change in the data concerns.

import type { LogHead, Topics } from "../api/generated";

/** `log` is for the views that any event may change. */
export type Topic = keyof Topics | "log";

/** The latest event that concerned the topic. A team's server of an earlier release names no topics. */
export function latestOf(topic: Topic, { seq, topics }: Head): number {
  return topic === "log" ? seq : (topics?.[topic] ?? seq);
}

export type Head = Pick<LogHead, "seq"> & Partial<LogHead>;
