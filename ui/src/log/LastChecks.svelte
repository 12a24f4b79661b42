<!-- When the log was last verified and anchored. -->
<script lang="ts">
  import type { LastRun } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Notice from "../parts/Notice.svelte";
  import { followStatus } from "../upkeep/status.svelte";

  const {
    text: { audit: text, upkeep },
    format,
    language,
  } = $derived(locale);
  const loaded = followStatus();

  function latest(...runs: (LastRun | null)[]): string {
    const time = runs
      .flatMap((run) => run?.done_at ?? [])
      .sort()
      .at(-1);
    return time ? format.time(time) : text.never;
  }
</script>

{#if loaded.value}
  {const status = $derived(loaded.value)}
  <p class="quiet">
    {text.verifiedAt(latest(status.verification))} · {text.anchoredAt(
      latest(status.folder_anchor, status.webhook_anchor),
    )}
  </p>
  {#each ["verification", "checkpoint", "folder_anchor", "webhook_anchor"] as const as name (name)}
    {const run = $derived(status[name])}
    {#if run?.failure}
      <Notice tone="warning">
        {upkeep.last[name]} · {text.failed(format.time(run.tried_at), run.failure[language])}
      </Notice>
    {/if}
  {/each}
{/if}
