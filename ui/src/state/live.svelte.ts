import { untrack } from "svelte";
import { app } from "./app.svelte";
import { Loaded } from "./loaded.svelte";

/** Runs `show` now and whenever what it reads changes, and `refresh` whenever only the log has grown. */
export function follow(show: () => unknown, refresh: () => unknown): void {
  let shownAt = "";
  $effect(() => {
    shownAt = untrack(() => app.stamp);
    show();
  });
  $effect(() => {
    if (app.stamp === shownAt) return;
    shownAt = app.stamp;
    untrack(refresh);
  });
}

/** The one way in which a view keeps an answer current, for as long as the calling component is shown. */
export function live<Value>(read: () => Promise<Value>): Loaded<Value> {
  const loaded = new Loaded<Value>();
  follow(
    () => loaded.load(read),
    () => loaded.refresh(),
  );
  return loaded;
}
