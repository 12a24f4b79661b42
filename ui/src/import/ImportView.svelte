<!-- Choosing files, their preview, and what has been imported so far. -->
<script lang="ts">
  import type { ImportReport } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Notice from "../parts/Notice.svelte";
  import { app } from "../state/app.svelte";
  import { queue } from "../state/queue.svelte";
  import DropZone from "../parts/DropZone.svelte";
  import Expected from "./Expected.svelte";
  import { importer } from "./importer.svelte";
  import WhereFrom from "./WhereFrom.svelte";
  import PastImports from "./PastImports.svelte";
  import Preview from "./Preview.svelte";

  const NAMES_SHOWN = 3;
  const text = $derived(locale.text.importing);
  const result = $derived(importer.result);

  /** Among earlier findings, the new ones would be lost. */
  function showFindings({ import_id, cases, files }: ImportReport): void {
    const { open = 0, findings = 0 } = app.summary.value ?? {};
    if (!import_id || open + findings <= cases.length) return app.go("open");
    const names = files.filter((file) => file.new > 0).map(({ file }) => file);
    const shown = names.length > NAMES_SHOWN ? [...names.slice(0, NAMES_SHOWN), "…"] : names;
    const name = `${text.newFindings}: ${shown.join(", ")}`;
    queue.open({ name, filter: { import_id, status: "open", sort: "risk" } });
  }
</script>

<div class="page">
  <div class="stack">
    <h1>{text.title}</h1>
    {#if importer.files.length > 0}
      <Preview
        task={importer}
        action={importer.changesAnything || !importer.isRemapped ? text.run : text.rememberMapping}
      >
        {#if importer.preview && importer.changesAnything}<Expected
            preview={importer.preview}
          />{:else if importer.preview}<Notice tone="info">{text.nothingNew}</Notice>{/if}
      </Preview>
    {:else}
      <p class="quiet">{text.lead}</p>
      {#if result}
        {const rows = $derived(result.files.reduce((sum, file) => sum + file.new, 0))}
        {const corrected = $derived(result.files.reduce((sum, file) => sum + file.corrected, 0))}
        {const kept = $derived(result.files.filter((file) => file.is_kept))}
        {const setAside = $derived(result.files.filter((file) => file.set_aside))}
        <Notice tone="success">
          <div class="line">
            {text.done(locale.format.count(rows), locale.format.count(result.cases.length))}
            {#if corrected > 0}{text.doneCorrected(locale.format.count(corrected))}{/if}
            {#if result.cases.length > 0}
              <button
                class="primary"
                {@attach (button) => button.focus()}
                onclick={() => showFindings(result)}
              >
                {text.showFindings}
              </button>
            {/if}
          </div>
        </Notice>
        {#if kept.length > 0}
          <Notice tone="warning">
            <span class="written">{text.doneKept(kept.map(({ file }) => file).join(", "))}</span>
          </Notice>
        {/if}
        {#if setAside.length > 0}
          <details>
            <summary>{text.wereSetAside(locale.format.count(setAside.length))}</summary>
            <ul>
              {#each setAside as { file, set_aside }, index (index)}
                <li class="written"><strong>{file}</strong>: {set_aside?.[locale.language]}</li>
              {/each}
            </ul>
          </details>
        {/if}
      {/if}
      <DropZone {text} onchoose={() => importer.choose()} />
      <WhereFrom />
      <PastImports />
    {/if}
  </div>
</div>
