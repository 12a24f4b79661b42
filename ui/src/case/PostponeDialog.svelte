<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../api/call";
  import type { CaseDetail } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { startOfDay, writeDay } from "../i18n/typed";
  import Field from "../parts/Field.svelte";
  import FormDialog from "../parts/FormDialog.svelte";
  import { queue } from "../state/queue.svelte";

  const { detail, onclose }: { detail: CaseDetail; onclose: () => void } = $props();
  const text = $derived(locale.text.teamwork);
  const inDays = (days: number): string => writeDay(Date.now(), locale.language, days);
  let day = $state(
    untrack(() =>
      detail.follow_up_at ? writeDay(detail.follow_up_at, locale.language) : inDays(1),
    ),
  );
  const until = $derived(startOfDay(day));

  async function postpone(until: string | null): Promise<void> {
    const after = await call("case.postpone", { case_id: detail.case_id, until });
    onclose();
    await queue.advance(after);
  }
</script>

<FormDialog
  title={text.postpone}
  isValid={until !== null}
  other={detail.follow_up_at ? { label: text.recall, run: () => postpone(null) } : null}
  onsubmit={() => postpone(until)}
  {onclose}
>
  <p>{detail.status === "open" ? text.postponeLead : text.chaseLead}</p>
  <Field
    name="day"
    label={text.day}
    fault={until ? "" : locale.text.rules.expects.date}
    bind:value={day}
  />
  {#if until && detail.status === "open" && detail.due_at && !detail.overdue_at && detail.due_at < until}<p
      role="status"
    >
      {text.dueBefore(locale.format.time(detail.due_at))}
    </p>{/if}
  <div class="line">
    {#each Object.entries(text.inDays) as [days, label] (days)}
      <button type="button" class="chip" onclick={() => (day = inDays(Number(days)))}>
        {label}
      </button>
    {/each}
  </div>
</FormDialog>
