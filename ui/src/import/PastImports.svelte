<script lang="ts">
  import { call } from "../api/call";
  import type { ImportView } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Failure from "../parts/Failure.svelte";
  import ReasonDialog from "../parts/ReasonDialog.svelte";
  import { app } from "../state/app.svelte";
  import { importer } from "./importer.svelte";
  import { live } from "../state/live.svelte";

  const NAMES_SHOWN = 3;
  const text = $derived(locale.text.importing);
  const imports = live(() => call("import.list", {}), "imports");
  let chosen = $state.raw<ImportView | null>(null);

  function names({ files }: ImportView): string {
    const shown = files
      .slice(0, NAMES_SHOWN)
      .map(({ name }) => name)
      .join(", ");
    return files.length > NAMES_SHOWN ? `${shown} +${files.length - NAMES_SHOWN}` : shown;
  }

  async function withdraw(reason: string): Promise<void> {
    if (chosen) await call("import.withdraw", { import_id: chosen.import_id, reason });
    chosen = importer.result = null;
    await app.poll();
  }
</script>

<h2 class="section">{text.past}</h2>
<Failure problem={imports.problem} onretry={() => imports.refresh()} />
{#if imports.value?.imports.length}
  <table>
    <thead>
      <tr>
        {#each [locale.text.log.time, text.files, locale.text.common.tenant] as heading (heading)}<th
            scope="col"
          >
            {heading}
          </th>{/each}
        <th scope="col" class="number">{text.fresh}</th>
        <th scope="col" class="number">{text.findings}</th>
        <th scope="col">{locale.text.connect.status}</th>
      </tr>
    </thead>
    <tbody>
      {#each imports.value.imports as made (made.import_id)}
        <tr class={{ quiet: made.withdrawn_at }}>
          <td class="figure">{locale.format.time(made.imported_at)}</td>
          <td class="written">{names(made)}</td>
          <td class="written">{locale.tenant(made.tenant)}</td>
          <td class="figure number">
            {locale.format.count(made.files.reduce((sum, file) => sum + file.new, 0))}
          </td>
          <td class="figure number">
            {locale.format.count(made.cases)} ({locale.format.count(made.open_cases)})
          </td>
          <td class="written">
            {#if made.withdrawal_reason}{text.withdrawn(made.withdrawal_reason)}{:else}<button
                class="chip"
                onclick={() => (chosen = made)}
              >
                {text.withdraw}
              </button>{/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{:else if !imports.problem}
  <p class="quiet">{imports.value ? text.none : locale.text.common.loading}</p>
{/if}

{#if chosen}
  <ReasonDialog
    title={text.withdrawTitle}
    effect="{names(chosen)}: {text.withdrawEffect}"
    action={text.withdraw}
    onsubmit={withdraw}
    onclose={() => (chosen = null)}
  />
{/if}

<style>
  .number {
    text-align: right;
    white-space: nowrap;
  }

  td.written {
    min-width: 130px;
  }

  button {
    white-space: nowrap;
  }
</style>
