<script lang="ts">
  import type { LogEntry } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import VirtualList from "../parts/VirtualList.svelte";
  import type { Pages } from "../state/loaded.svelte";
  import EntryDialog from "./EntryDialog.svelte";
  import { particulars } from "../case/particulars";

  const { pages }: { pages: Pages<LogEntry> } = $props();
  const text = $derived(locale.text.log);
  let opened = $state.raw<LogEntry | null>(null);
</script>

<div
  class="table"
  role="table"
  aria-label={locale.text.navigation.log}
  aria-rowcount={(pages.value?.total ?? 0) + 1}
>
  <div class="row head quiet" role="row" aria-rowindex="1">
    {#each [text.number, text.time, text.type, text.subject, text.actor, text.details] as heading (heading)}
      <span role="columnheader">{heading}</span>
    {/each}
  </div>
  <VirtualList
    role="rowgroup"
    items={pages.items}
    rowHeight={33}
    keyOf={(entry) => entry.seq}
    onnearend={() => pages.more()}
  >
    {#snippet row(entry, index)}
      <div class="row" role="row" aria-rowindex={index + 2}>
        <span role="cell" class="figure quiet">{entry.seq}</span>
        <span role="cell" class="figure">{locale.format.exactTime(entry.at)}</span>
        <span role="cell">
          <button class="plain" onclick={() => (opened = entry)}>
            <span class="clip">{locale.labels.EventType[entry.type]}</span>
          </button>
        </span>
        <span role="cell" class="clip">{entry.case_number ?? entry.key}</span>
        <span role="cell" class="clip">{locale.actor(entry)}</span>
        <span role="cell" class="clip quiet">
          {[...particulars(entry), entry.text].filter(Boolean).join(" · ")}
        </span>
      </div>
    {/snippet}
  </VirtualList>
</div>
{#if opened}<EntryDialog entry={opened} onclose={() => (opened = null)} />{/if}

<style>
  .table {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    font-size: 13px;
  }

  .row {
    position: relative;
    display: grid;
    grid-template-columns: 56px 156px min(210px, 22%) min(110px, 10%) min(140px, 14%) minmax(
        0,
        1fr
      );
    align-items: center;
    gap: 12px;
    padding: 0 24px 0 8px;
    border-bottom: 1px solid var(--line);
  }

  .row:not(.head):hover {
    background: var(--side);
  }

  .row > :first-child {
    text-align: right;
  }

  .head {
    height: 30px;
    font-size: 12px;
  }

  button.plain {
    max-width: 100%;
    padding: 0;
    border: 0;
    background: none;
    font-weight: 520;
  }

  /* The whole row answers to a click. */
  button::after {
    position: absolute;
    inset: 0;
    content: "";
  }
</style>
