<!-- Reasons that are one key away. -->
<script lang="ts" module>
  export function reasonAt({ altKey, code }: KeyboardEvent, reasons: string[]): string | undefined {
    return altKey ? reasons[Number(code.replace(/^(Digit|Numpad)/, "")) - 1] : undefined;
  }

  /** It takes the place of another common reason, and follows what the person typed. */
  export function withReason(before: string, reason: string, reasons: string[]): string {
    const typed = before.trim();
    return typed && !reasons.includes(typed) ? `${typed} ${reason}` : reason;
  }
</script>

<script lang="ts">
  import { locale } from "../i18n/locale.svelte";

  const { reasons, onpick }: { reasons: string[]; onpick: (reason: string) => void } = $props();
</script>

<div class="line" role="group" aria-label={locale.text.decide.commonReasons}>
  {#each reasons as reason, index (reason)}
    <button
      type="button"
      class="chip"
      aria-keyshortcuts="Alt+{index + 1}"
      onclick={() => onpick(reason)}
    >
      {reason}<span class="quiet" aria-hidden="true">Alt+{index + 1}</span>
    </button>
  {/each}
</div>

<style>
  .quiet {
    font-size: 11px;
  }

  @media (width < 1000px) {
    .quiet {
      display: none;
    }
  }
</style>
