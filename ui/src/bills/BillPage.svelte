<script lang="ts">
  import { call } from "../api/call";
  import { locale } from "../i18n/locale.svelte";
  import Failure from "../parts/Failure.svelte";
  import { live } from "../state/live.svelte";
  import { queue } from "../state/queue.svelte";
  import Bill from "./Bill.svelte";
  import { standingOf } from "./words";

  const { entry_id }: { entry_id: string } = $props();
  const loaded = live(() => call("bill.get", { entry_id }));
</script>

<Failure problem={loaded.problem} />
{#if loaded.value}
  {const { document, cases } = $derived(loaded.value)}
  <h1 class="line">
    <span class="written">{[document.party, document.reference].filter(Boolean).join(" · ")}</span>
    <span class="figure push">{locale.format.money(document)}</span>
  </h1>
  <p class="line">
    <strong>{standingOf(loaded.value, locale)}</strong>
    {#each cases as { case_id, case_number, status } (case_id)}
      <button class="chip" onclick={() => queue.reveal(case_id)}>
        {case_number} · {locale.labels.Status[status]}
      </button>
    {/each}
  </p>
  <Bill bill={loaded.value} />
{/if}
