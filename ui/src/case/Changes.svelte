<!-- What has happened to a case since a given event: who did what, and the latest evidence. -->
<script lang="ts">
  import type { CaseDetail } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { particulars } from "./particulars";

  const { detail, since }: { detail: CaseDetail; since: number } = $props();
  const SHOWN = 4;
  const NO_EVIDENCE = [
    "case.commented",
    "case.assigned",
    "operation.repeated",
    "case.overdue",
    "case.postponed",
    "case.recalled",
  ];
  const entries = $derived(
    detail.history.filter(({ seq, type }) => seq > since && !NO_EVIDENCE.includes(type)),
  );
  const outcome = $derived(detail.attempts.at(-1)?.outcome);
</script>

<ul>
  {#each entries.slice(-SHOWN) as entry (entry.seq)}
    <li class="written">
      <strong>{locale.actor(entry)}</strong>: {[
        locale.labels.EventType[entry.type],
        ...particulars(entry),
        entry.text,
      ]
        .filter(Boolean)
        .join(" · ")}
    </li>
  {/each}
  {#if detail.status === "open"}
    {const { queue } = $derived(locale.text)}
    <li>
      {queue.attempts(detail.attempts.length)}{outcome
        ? ` (${locale.labels.Outcome[outcome]})`
        : ""} ·
      {queue.inSystem(detail.target)}: {locale.labels.Presence[detail.target_state.state]}
    </li>
  {/if}
</ul>
