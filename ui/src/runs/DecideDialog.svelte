<!-- Releases transfers or leaves them out, for the version of the run that the person saw. -->
<script lang="ts" module>
  import type { RunView, TransferView } from "../api/generated";

  export interface Deciding {
    run: RunView;
    decision: "release" | "leave_out";
    transfers: TransferView[];
  }
</script>

<script lang="ts">
  import { call } from "../api/call";
  import { limits } from "../api/generated";
  import { totals } from "../i18n/formats";
  import { locale } from "../i18n/locale.svelte";
  import ReasonDialog from "../parts/ReasonDialog.svelte";
  import { app } from "../state/app.svelte";
  import Transfer from "./Transfer.svelte";

  const {
    run,
    decision,
    transfers,
    ondone,
    onclose,
  }: Deciding & { ondone: (after: RunView) => void; onclose: () => void } = $props();
  const action = $derived(locale.labels.Choice[decision]);
  const [only, ...others] = $derived(transfers);

  async function submit(reason: string): Promise<void> {
    const { run_id, version } = run;
    for (let first = 0; first < transfers.length; first += limits.bulkCases) {
      const positions = transfers.slice(first, first + limits.bulkCases).map((it) => it.position);
      ondone(await call("run.decide", { run_id, version, positions, decision, reason }));
    }
    onclose();
    await app.poll();
  }
</script>

<ReasonDialog
  title={action}
  effect={locale.text.runs.effect[decision]}
  {action}
  reasons={others.length > 0
    ? [locale.text.runs.forObjections]
    : locale.text.decide.reasons[decision]}
  onsubmit={submit}
  {onclose}
>
  {#if only && others.length === 0}
    <Transfer transfer={only} />
  {:else}
    {const sums = $derived(totals(transfers.map((it) => it.document)))}
    <p>
      {locale.text.runs.transfers}: {locale.format.count(transfers.length)} · {sums
        .map((it) => locale.format.money(it))
        .join(", ")}
    </p>
  {/if}
</ReasonDialog>
