<!-- One event in full. -->
<script lang="ts">
  import type { LogEntry } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Dialog from "../parts/Dialog.svelte";
  import Failure from "../parts/Failure.svelte";
  import { queue } from "../state/queue.svelte";
  import { Task } from "../state/task.svelte";
  import { inspection } from "../state/inspection.svelte";
  import { particulars } from "../case/particulars";

  const { entry, onclose }: { entry: LogEntry; onclose: () => void } = $props();
  const text = $derived(locale.text.log);
  const opening = new Task();

  const rows = $derived(
    [
      [text.type, locale.labels.EventType[entry.type]],
      [text.time, locale.format.exactTime(entry.at)],
      [text.actor, locale.actor(entry)],
      [text.auth, locale.labels.Auth[entry.auth]],
      [locale.text.common.tenant, entry.tenant && locale.tenant(entry.tenant)],
      [locale.text.case.triggerId, entry.trigger_id],
      [locale.text.case.key, entry.key],
      [text.details, [...particulars(entry), entry.text].filter(Boolean).join("\n")],
    ].filter(([, value]) => value),
  );
</script>

<Dialog title={text.entry(entry.seq)} {onclose}>
  <table>
    <tbody>
      {#each rows as [label, value] (label)}
        <tr><th scope="row" class="figure">{label}</th><td class="written">{value}</td></tr>
      {/each}
    </tbody>
  </table>
  <Failure problem={opening.problem} />
  <div class="line">
    {#if entry.case_id && entry.case_number}
      {const case_id = $derived(entry.case_id ?? "")}
      <button data-first onclick={() => opening.run(() => queue.reveal(case_id))}>
        {text.openCase(entry.case_number)}
      </button>
    {/if}
    {#if entry.operation_id}<button onclick={() => (inspection.operationId = entry.operation_id)}>
        {locale.text.audit.follow}
      </button>{/if}
    {#if entry.decision_id}<button onclick={() => (inspection.decisionId = entry.decision_id)}>
        {locale.text.audit.asDecided}
      </button>{/if}
  </div>
</Dialog>
