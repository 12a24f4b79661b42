// What has been typed and would be lost by leaving.

import { onMount } from "svelte";

class Unsaved {
  /** What the person was about to do, while she is being asked. */
  pending = $state.raw<(() => void) | null>(null);
  #forms: (() => boolean)[] = [];

  get exists(): boolean {
    return this.#forms.some((isChanged) => isChanged());
  }

  /** For as long as the calling component is shown. */
  watch(isChanged: () => boolean): void {
    onMount(() => {
      this.#forms.push(isChanged);
      return () => (this.#forms = this.#forms.filter((it) => it !== isChanged));
    });
  }

  askBefore(leave: () => void): void {
    if (this.exists) this.pending = leave;
    else leave();
  }
}

export const unsaved = new Unsaved();
