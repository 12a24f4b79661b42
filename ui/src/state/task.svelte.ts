// Something that the person has asked for: whether it is under way, and why it failed.

import { asProblem } from "../api/problem";
import type { Problem } from "../api/generated";
import { locale } from "../i18n/locale.svelte";

export class Task {
  isRunning = $state(false);
  problem = $state.raw<Problem | null>(null);

  /** What is wrong with this field, without the field's path in front. */
  faultAt(field: string): string | undefined {
    const { problem } = this;
    if (!problem?.field?.startsWith(field)) return undefined;
    return problem.message[locale.language].replace(`${problem.field}: `, "");
  }

  /** A second click while the first is under way does nothing. */
  async run(work: () => Promise<unknown>): Promise<void> {
    if (this.isRunning) return;
    this.isRunning = true;
    this.problem = null;
    try {
      await work();
    } catch (error) {
      this.problem = asProblem(error);
    } finally {
      this.isRunning = false;
    }
  }
}
