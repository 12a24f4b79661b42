<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { call } from "../api/call";
  import { locale } from "../i18n/locale.svelte";
  import TenantSelect from "../parts/TenantSelect.svelte";
  import { app } from "../state/app.svelte";
  import type { LogFilters } from "../state/log-filters.svelte";
  import { live } from "../state/live.svelte";

  const { filters }: { filters: LogFilters } = $props();
  const text = $derived(locale.text.log);
  const types = $derived(
    Object.entries(locale.labels.EventType).sort((a, b) => a[1].localeCompare(b[1])),
  );
  const accounts = live(() => call("account.list", {}), "team");
  const PAUSE_MILLISECONDS = 400;
  let typed = $derived(filters.search);
  let timer = 0;

  /** A search reads the whole log, so it waits for a pause in the typing. */
  function search(words: string): void {
    typed = words;
    clearTimeout(timer);
    timer = window.setTimeout(() => (filters.search = words), PAUSE_MILLISECONDS);
  }
</script>

<div class="line">
  <input
    id="search"
    type="search"
    size="28"
    aria-label={locale.text.audit.search}
    placeholder={locale.text.audit.searchHint}
    autocomplete="off"
    spellcheck="false"
    bind:value={() => typed, search}
  />
  <select
    aria-label={text.period}
    bind:value={() => filters.period, (period) => (filters.period = period)}
  >
    {#each Object.entries(text.periods) as [period, label] (period)}<option value={period}>
        {label}
      </option>{/each}
  </select>
  {#if filters.period === "custom"}
    <label class="tick">
      {text.from}<input
        size="10"
        placeholder={text.datePattern}
        bind:value={() => filters.first, (day) => (filters.first = day)}
      />
    </label>
    <label class="tick">
      {text.to}<input
        size="10"
        placeholder={text.datePattern}
        bind:value={() => filters.last, (day) => (filters.last = day)}
      />
    </label>
  {/if}
  <select aria-label={text.type} bind:value={() => filters.type, (type) => (filters.type = type)}>
    <option value="">{text.allTypes}</option>
    {#each types as [type, label] (type)}<option value={type}>{label}</option>{/each}
  </select>
  <select
    aria-label={text.actor}
    bind:value={() => filters.actor, (actor) => (filters.actor = actor)}
  >
    <option value="">{text.allActors}</option>
    {#each accounts.value?.accounts ?? [] as { name } (name)}<option value={name}>
        {name}
      </option>{/each}
    <option value="system">{locale.text.common.automatic}</option>
  </select>
  <select
    aria-label={locale.text.gate.decided}
    bind:value={() => filters.decision, (decision) => (filters.decision = decision)}
  >
    <option value="">{locale.text.audit.allDecisions}</option>
    {#each Object.entries(locale.labels.Choice) as [value, label] (value)}<option {value}>
        {label}
      </option>{/each}
  </select>
  <TenantSelect bind:value={() => filters.tenant, (tenant) => (filters.tenant = tenant)} />
  {#if app.logCase}
    <button class="chip" aria-pressed="true" onclick={() => (app.logCase = null)}>
      {text.onlyCase(app.logCase.number)}<X size={13} aria-hidden="true" />
    </button>
  {/if}
</div>

<style>
  .line :global(select) {
    max-width: 220px;
  }
</style>
