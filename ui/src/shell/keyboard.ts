// The shortcuts that work anywhere in the window. Forms and dialogs handle their own keys.

import { inBrowser } from "../api/call";
import { focus } from "../parts/focus";
import { app } from "../state/app.svelte";
import { queue } from "../state/queue.svelte";
import { actions } from "./actions";

const ZOOM: Record<string, number> = { "+": 1, "=": 1, "-": -1, "0": 0 };
const ARROWS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };
const LETTERS: Record<string, number> = { j: 1, k: -1 };
const JUMPS: Record<string, number> = { PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity };

/** The keys that wait for a case to load. None of them saves anything, since she has not seen it yet. */
const KEPT = /^[1-9abcfhruvwxz]$/;

export function onKey(event: KeyboardEvent): void {
  const run =
    event.defaultPrevented || app.needsSignIn || app.invitation !== null
      ? undefined
      : shortcut(event);
  if (!run) return;
  event.preventDefault();
  run();
}

function shortcut(event: KeyboardEvent): (() => unknown) | undefined {
  const { key } = event;
  const target = event.target instanceof Element ? event.target : document.body;
  const inDialog = document.querySelector("dialog[open]") !== null;
  if (event.ctrlKey || event.metaKey) {
    const step = ZOOM[key];
    if (step !== undefined && !inBrowser) return () => app.zoom(step);
    return key.toLowerCase() === "k" && !inDialog ? () => (app.dialog = "commands") : undefined;
  }
  if (inDialog || event.altKey) return undefined;
  const isTyping = target.closest("input, textarea, select, form") !== null;
  if (key === "Escape") return isTyping ? () => focus("cases") : () => queue.marked.clear();
  if (isTyping) return undefined;

  const singleKeys = app.desktop?.preferences.single_key_shortcuts ?? true;
  // Within the case, arrows scroll it.
  const step =
    (singleKeys ? LETTERS[key] : undefined) ??
    (target.closest("#evidence") ? undefined : ARROWS[key]) ??
    (target.id === "cases" ? JUMPS[key] : undefined);
  if (step && app.queueName) return () => queue.move(step);
  if (!singleKeys || event.repeat) return undefined;
  const isLoading = app.queueName !== null && queue.selectedId !== null && !queue.current;
  return actionOf(key) ?? (isLoading && KEPT.test(key) ? () => onceLoaded(key) : undefined);
}

const actionOf = (key: string): (() => unknown) | undefined =>
  actions().find((action) => action.keys === key)?.run;

async function onceLoaded(key: string): Promise<void> {
  const caseId = queue.selectedId;
  await queue.detail.refresh();
  if (queue.current?.case_id === caseId) actionOf(key)?.();
}
