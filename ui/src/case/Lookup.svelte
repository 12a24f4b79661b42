<!-- What the target said when it was last asked, the button that asks again, and links to its records. -->
<script lang="ts">
  import ExternalLink from "@lucide/svelte/icons/external-link";
  import { call } from "../api/call";
  import type { CaseDetail } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Failure from "../parts/Failure.svelte";
  import { app } from "../state/app.svelte";
  import { Task } from "../state/task.svelte";

  const { detail, isPast }: { detail: CaseDetail; isPast: boolean } = $props();
  const text = $derived(locale.text.gate);
  const {
    case_id,
    can_check,
    record_urls,
    target_state: { readback },
  } = $derived(detail);
  const lacksLookup = $derived(
    !isPast && !can_check && detail.status === "open" && detail.reason === "outcome_unknown",
  );
  const task = new Task();
  const check = (): Promise<void> => call("case.check", { case_id }).then(() => app.poll());
</script>

{#if readback}
  <p role="status">
    {detail.target_state.state === "present" && readback.target_ids.length === 0
      ? text.earlierLookup
      : ""}
    {locale.sight(readback)}
    <span class="quiet figure" title={locale.format.time(readback.at)}>
      · {locale.format.age(readback.at, app.now)}
    </span>
  </p>
{/if}
{#if detail.target && lacksLookup && app.may("administer", detail.tenant)}<p class="quiet written">
    {text.noLookup(detail.target)}
  </p>{/if}
{#if can_check || Object.keys(record_urls).length > 0}
  <div class="line">
    {#if can_check && app.may("decide", detail.tenant)}
      <button id="check" class="chip" aria-keyshortcuts="p" onclick={() => task.run(check)}>
        {task.isRunning ? text.checking : text.check}<kbd aria-hidden="true">p</kbd>
      </button>
    {/if}
    {#each Object.keys(record_urls) as target_id (target_id)}
      <button
        class="chip"
        onclick={() => task.run(() => call("desktop.record", { case_id, id: target_id }))}
      >
        {text.openRecord(target_id)}<ExternalLink size={12} aria-hidden="true" />
      </button>
    {/each}
  </div>
{/if}
<Failure problem={task.problem} />
