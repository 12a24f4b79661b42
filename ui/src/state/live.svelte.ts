import { untrack } from "svelte";
import { app } from "./app.svelte";
import { Loaded } from "./loaded.svelte";
import type { Topic } from "./topics";

/** Runs `show` now and whenever what it reads changes, and `refresh` whenever only the topic has news. */
export function follow(show: () => unknown, refresh: () => unknown, topic: Topic = "log"): void {
  let shownAt = "";
  $effect(() => {
    shownAt = untrack(() => app.stamp(topic));
    show();
  });
  $effect(() => {
    if (app.stamp(topic) === shownAt) return;
    shownAt = app.stamp(topic);
    untrack(refresh);
  });
}

/** The one way in which a view keeps an answer current, for as long as the calling component is shown. */
export function live<Value>(read: () => Promise<Value>, topic?: Topic): Loaded<Value> {
  const loaded = new Loaded<Value>();
  follow(
    () => loaded.load(read),
    () => loaded.refresh(),
    topic,
  );
  return loaded;
}
