<!-- A run that repeats an earlier one is either a mistake or its corrected version, and only she knows which. -->
<script lang="ts">
  import { call } from "../api/call";
  import type { RunView, Runs, TransferView } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Confirm from "../parts/Confirm.svelte";
  import Notice from "../parts/Notice.svelte";
  import { app } from "../state/app.svelte";
  import { live } from "../state/live.svelte";
  import { proposal } from "./proposal.svelte";

  const { run, held }: { run: RunView; held: TransferView[] } = $props();
  const text = $derived(locale.text.runs);
  const listed = live<Runs>(() => call("run.list", {}));
  const repeated = $derived(
    held.flatMap(({ evidence }) => evidence.repeats).filter(({ how }) => how === "in_earlier_run"),
  );
  const earlier = $derived(
    listed.value?.runs.filter(({ run_id }) => repeated.some((it) => it.run_id === run_id)) ?? [],
  );
  const isAtHand = $derived(proposal.checkedId === run.run_id);
  let chosen = $state.raw<{ run_id: string; file: string } | null>(null);

  async function replace(run_id: string): Promise<void> {
    await call("run.withdraw", { run_id, reason: text.replacedBy(run.file) });
    if (isAtHand) await proposal.checkAgain();
  }
</script>

{#each earlier as { run_id, file, status } (run_id)}
  <Notice tone="warning">
    <p class="written">{status === "released" ? text.repeats(file) : text.checkAnew(file)}</p>
    {#if status === "released" && app.may("decide", run.tenant)}
      <button onclick={() => (chosen = { run_id, file })}>{text.replace}</button>
    {/if}
  </Notice>
{/each}
{#if chosen}
  {const { run_id, file } = $derived(chosen)}
  <Confirm
    title="{text.withdrawTitle}: {file}"
    effect={text.withdrawEffect}
    action={text.withdrawTitle}
    onconfirm={() => replace(run_id)}
    onclose={() => (chosen = null)}
  />
{/if}
