<!-- What an auditor looks at first, counted within the filters. Each narrows the log to its events. -->
<script lang="ts">
  import { call } from "../api/call";
  import type { Exceptions } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { live } from "../state/live.svelte";
  import type { LogFilters } from "../state/log-filters.svelte";

  const { filters }: { filters: LogFilters } = $props();
  const loaded = live<Exceptions>(() =>
    call("log.exceptions", { filter: filters.filter ?? undefined }),
  );
</script>

<div class="line" role="group" aria-label={locale.text.audit.exceptions}>
  <span class="quiet">{locale.text.audit.exceptions}:</span>
  {#each loaded.value?.exceptions ?? [] as { exception, count } (exception)}
    {const isChosen = $derived(filters.exception === exception)}
    <button
      class="chip"
      aria-pressed={isChosen}
      onclick={() => filters.narrowTo(isChosen ? "" : exception)}
    >
      {locale.labels.Exception[exception]}
      <strong class="figure">{locale.format.count(count)}</strong>
    </button>
  {/each}
</div>
