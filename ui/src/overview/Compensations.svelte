<!-- What is still to be reversed or claimed back, as a list to work through. -->
<script lang="ts">
  import { call } from "../api/call";
  import type { Compensations } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { saveExport } from "../state/save-export";
  import Copy from "../parts/Copy.svelte";
  import Failure from "../parts/Failure.svelte";
  import { app } from "../state/app.svelte";
  import { live } from "../state/live.svelte";
  import { queue } from "../state/queue.svelte";
  import { Task } from "../state/task.svelte";

  const { tenant }: { tenant: string | undefined } = $props();
  const SHOWN = 200;
  const {
    text: { overview: text, case: words, decide, reconciling },
    format,
  } = $derived(locale);
  const loaded = live<Compensations>(() => call("compensation.list", { tenant }));
  const lines = $derived(loaded.value?.compensations ?? []);
  const exporting = new Task();

  const save = (): Promise<void> => saveExport({ format: "worklist", filter: { tenant } });
  const showsTenant = $derived(!tenant && (app.summary.value?.tenants.length ?? 0) > 1);
</script>

<div class="line section">
  <h2>{text.compensations}</h2>
  <span class="push"></span>
  {#if lines.some(({ action }) => action === "reversal")}<button
      onclick={() => (app.dialog = "reversals")}
    >
      {locale.text.reclaims.batches}
    </button>{/if}
  {#if lines.length > 0 && app.may("export", tenant)}<button onclick={() => exporting.run(save)}>
      {text.exportList}
    </button>{/if}
</div>
<Failure problem={exporting.problem ?? loaded.problem} />
{#if lines.length > 0}
  <table>
    <thead>
      <tr>
        {#each [words.label, decide.action, words.targetId, words.party, words.reference] as heading (heading)}<th
            scope="col"
          >
            {heading}
          </th>{/each}
        <th scope="col" class="right">{words.amount}</th>
      </tr>
    </thead>
    <tbody>
      {#each lines.slice(0, SHOWN) as { case_id, number, action, target_id, key, document, outstanding, tenant: own }, index (index)}
        <tr>
          <td>
            <button class="chip figure" onclick={() => queue.reveal(case_id)}>
              {number}
            </button>{#if showsTenant}<p class="quiet written">{locale.tenant(own)}</p>{/if}
          </td>
          <td>{action && locale.labels.Action[action]}</td>
          <td class="written">
            {#if target_id}<Copy
                value={target_id}
                what={words.targetId}
              />{:else if !document}{key}{/if}
          </td>
          <td class="written">{document?.party}</td>
          <td class="written">{document?.reference}</td>
          <td class="figure right">{format.money({ ...document, amount: outstanding })}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if lines.length > SHOWN}<p class="quiet">
      {reconciling.more(format.count(lines.length - SHOWN))}
    </p>{/if}
{:else if loaded.value}
  <p class="quiet">{text.noCompensations}</p>
{/if}
