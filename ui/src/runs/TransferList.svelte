<!-- Transfers, a page at a time, each with the decisions that are left. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { TransferView } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { queue } from "../state/queue.svelte";
  import type { Deciding } from "./DecideDialog.svelte";
  import Transfer from "./Transfer.svelte";

  interface Props {
    title?: string;
    transfers: TransferView[];
    ondecide?: (decision: Deciding["decision"], transfers: TransferView[]) => void;
    children?: Snippet;
  }

  const { title, transfers, ondecide, children }: Props = $props();
  const PAGE = 50;
  const { Choice } = $derived(locale.labels);
  let shown = $state(PAGE);
</script>

{#if transfers.length > 0}
  <section class="stack section">
    {#if title}<div class="line">
        <h2>{title}</h2>
        {@render children?.()}
      </div>{/if}
    {#each transfers.slice(0, shown) as transfer (transfer.position)}
      {const { state, reasons, case_id, case_number } = $derived(transfer)}
      <Transfer {transfer}>
        {#if case_id}<button class="chip figure" onclick={() => queue.reveal(case_id)}>
            {case_number}
          </button>{/if}
        {#if ondecide && state !== "left_out"}
          <button
            class={state === "held" ? "primary" : "chip"}
            onclick={() => ondecide("leave_out", [transfer])}
          >
            {Choice.leave_out} …
          </button>
        {/if}
        {#if ondecide && (state === "held" || state === "left_out")}
          <button
            class={{ chip: state !== "held" || reasons.length === 0 }}
            onclick={() => ondecide("release", [transfer])}
          >
            {Choice.release} …
          </button>
        {/if}
      </Transfer>
    {/each}
    {#if transfers.length > shown}
      <p>
        <button class="chip" onclick={() => (shown += PAGE)}>
          {locale.text.runs.more(locale.format.count(transfers.length - shown))}
        </button>
      </p>
    {/if}
  </section>
{/if}

<style>
  section {
    gap: 8px;
  }
</style>
