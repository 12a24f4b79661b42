<script lang="ts">
  import { call, inBrowser } from "../api/call";
  import type { Exported, TaskProgress, ExportFormat, Language } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Dialog from "../parts/Dialog.svelte";
  import Failure from "../parts/Failure.svelte";
  import Notice from "../parts/Notice.svelte";
  import { Task } from "../state/task.svelte";
  import { reloadStatus } from "../upkeep/status.svelte";
  import type { LogFilters } from "../state/log-filters.svelte";
  import { describeExported } from "../state/save-export";

  const { filters, onclose }: { filters: LogFilters; onclose: () => void } = $props();
  const FORMATS: ExportFormat[] = ["xlsx", "csv", "bundle", "gobd", "jsonl"];
  const PROGRESS_MILLISECONDS = 150;
  const text = $derived(locale.text.export);
  const exporting = new Task();
  let format = $state<ExportFormat>("xlsx");
  let with_dtd = $state(false);
  const listsEvents = $derived(format !== "csv" && format !== "xlsx");
  let language = $state<Language>(locale.language);
  let progress = $state.raw<TaskProgress | null>(null);
  let exported = $state.raw<Exported | null>(null);
  const narrowedTo = $derived(filters.describe(listsEvents));

  function save(event: Event): void {
    event.preventDefault();
    const { filter } = filters;
    if (!filter) return;
    void exporting.run(async () => {
      exported = progress = null;
      const watch = setInterval(
        async () => (progress = await call("desktop.progress", {}).catch(() => null)),
        PROGRESS_MILLISECONDS,
      );
      try {
        const type = listsEvents ? filter.type : undefined;
        exported = await call("desktop.export", {
          export: {
            format,
            language: format === "csv" ? language : locale.language,
            filter: { ...filter, type },
          },
          with_dtd: with_dtd && format === "gobd",
        });
        reloadStatus();
      } finally {
        clearInterval(watch);
      }
    });
  }

  function leave(): void {
    if (exporting.isRunning) void call("desktop.cancel", {});
    else onclose();
  }
</script>

<Dialog title={text.action} onclose={leave}>
  <form class="stack" onsubmit={save}>
    <fieldset>
      <legend>{text.what}</legend>
      {#each FORMATS as choice (choice)}
        <label class="tick">
          <input
            type="radio"
            name="format"
            value={choice}
            bind:group={format}
            onchange={() => (exported = null)}
          />
          <span>
            {locale.labels.ExportFormat[choice]}<br /><span class="quiet">
              {text.hints[choice]}
            </span>
          </span>
        </label>
      {/each}
    </fieldset>
    {#if format === "csv"}
      <label class="field">
        {text.excel}
        <select bind:value={language}>
          {#each Object.entries(text.excels) as [value, label] (value)}<option {value}>
              {label}
            </option>{/each}
        </select>
      </label>
    {:else if format === "gobd"}
      <p class="hint">{locale.text.audit.dtdHint}</p>
      {#if !inBrowser}<label class="tick">
          <input type="checkbox" bind:checked={with_dtd} />{locale.text.audit.withDtd}
        </label>{/if}
    {:else if format === "bundle" && narrowedTo}<p class="hint">
        {locale.text.audit.becomesExtract}
      </p>
    {/if}
    <p class="written">
      {filters.filter
        ? narrowedTo
          ? text.filtered(narrowedTo)
          : text.everything
        : locale.text.log.badDate}
    </p>
    {#if filters.search}<p>{locale.text.audit.searchNotApplied}</p>{/if}
    {#if exporting.isRunning && progress?.total}
      <progress aria-label={text.running} value={progress.done} max={progress.total}></progress>
    {/if}
    <Failure problem={exporting.problem} />
    {#if exported}
      <Notice tone="success">
        {describeExported(exported)}
      </Notice>
    {/if}
    <div class="line">
      <button class="primary" data-first>{text.save}</button>
      <button type="button" onclick={leave}>
        {exported ? locale.text.common.close : locale.text.common.cancel}
      </button>
    </div>
  </form>
</Dialog>

<style>
  .tick {
    margin: 4px 0;
  }
</style>
