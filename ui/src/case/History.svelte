<!-- Triggers, attempts and people's actions, in the order in which they happened. -->
<script lang="ts">
  import { limits, type LogEntry } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { inspection } from "../state/inspection.svelte";
  import { particulars } from "./particulars";

  /** `isWhole` where nothing stands above it. */
  const { entries, isWhole = false }: { entries: LogEntry[]; isWhole?: boolean } = $props();
  const text = $derived(locale.text.case);
  // A workflow's question and details stand above already.
  const isByPerson = ({ type }: LogEntry): boolean =>
    !["case.opened", "attempt.reported"].includes(type);
</script>

<h3>{text.history}</h3>
{#if !isWhole && entries.length >= limits.historyEntries}<p class="quiet">{text.historyCut}</p>{/if}
<ol>
  {#each entries as entry (entry.seq)}
    <li>
      <time class="quiet figure" datetime={entry.at} title={locale.format.exactTime(entry.at)}>
        {locale.format.time(entry.at)}
      </time>
      <div>
        <p class="written">
          {locale.labels.EventType[entry.type]}<span class="quiet">
            {["", ...particulars(entry), text.by(locale.actor(entry))].join(" · ")}
          </span>
        </p>
        {#if entry.text && (isWhole || isByPerson(entry))}<p class="text written">
            {entry.text}
          </p>{/if}
        {#if ["case.decided", "case.proposed"].includes(entry.type)}<button
            class="chip"
            onclick={() => (inspection.decisionId = entry.decision_id)}
          >
            {locale.text.audit.asDecided}
          </button>{/if}
      </div>
    </li>
  {/each}
</ol>

<style>
  ol {
    display: grid;
    gap: 5px;
    margin-top: -6px;
    font-size: 12.5px;
  }

  li {
    display: grid;
    grid-template-columns: 138px minmax(0, 1fr);
    gap: 12px;
  }

  .text {
    width: fit-content;
    margin: 3px 0;
    padding: 5px 10px;
    border-radius: 6px;
    background: var(--hover);
    font-size: 13.5px;
  }
</style>
