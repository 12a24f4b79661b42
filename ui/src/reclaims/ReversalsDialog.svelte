<!-- The reversals that are still to be made, as files for DATEV. -->
<script lang="ts">
  import { call } from "../api/call";
  import type { BatchView } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Dialog from "../parts/Dialog.svelte";
  import Failure from "../parts/Failure.svelte";
  import { app } from "../state/app.svelte";
  import { live } from "../state/live.svelte";
  import { Task } from "../state/task.svelte";

  const { onclose }: { onclose: () => void } = $props();
  const { format } = $derived(locale);
  const text = $derived(locale.text.reclaims);
  const loaded = live(() => call("reversal.list", {}));
  const saving = new Task();

  async function save({ tenant, name }: BatchView): Promise<void> {
    const path = await call("desktop.reversals", { tenant, name });
    if (path) app.say(locale.text.export.saved(path));
    await app.poll();
  }
</script>

<Dialog title={text.batches} isWide {onclose}>
  <p>{text.batchesLead}</p>
  <Failure problem={saving.problem ?? loaded.problem} />
  {#each loaded.value?.batches ?? [] as batch, index (index)}
    <div class="card line">
      <div>
        <strong>{format.date(batch.first_day)} – {format.date(batch.last_day)}</strong>
        · {text.bookings(batch.rows)} · <span class="figure">{format.sums(batch.sums)}</span>
        <p class="quiet written">
          {[
            batch.tenant !== "default" && batch.tenant,
            batch.case_numbers.join(", "),
            batch.was_saved && text.wasSaved,
          ]
            .filter(Boolean)
            .join(" · ")}
        </p>
      </div>
      {#if app.may("decide", batch.tenant)}<button
          class={["push", { primary: !batch.was_saved }]}
          onclick={() => saving.run(() => save(batch))}
        >
          {batch.was_saved ? text.saveAgain : text.saveBatch}
        </button>{/if}
    </div>
  {/each}
  {#if loaded.value?.left_out.length}
    <h3>{text.byHand}</h3>
    {#each loaded.value.left_out as { case_id, case_number, why } (case_id)}
      <p><strong>{case_number}</strong>: {why[locale.language]}</p>
    {/each}
  {:else if loaded.value?.batches.length === 0}
    <p class="quiet">{text.noBatches}</p>
  {/if}
</Dialog>
