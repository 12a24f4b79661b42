// The payment run that is shown.

import type { Phrase } from "../api/generated";
import { app } from "./app.svelte";

class Runs {
  shownId = $state<string | null>(null);
  /** About the file that was just checked. */
  warnings = $state.raw<Phrase[]>([]);

  show(runId: string | null): void {
    [this.shownId, this.warnings] = [runId, []];
    app.go("runs");
  }
}

export const runs = new Runs();
