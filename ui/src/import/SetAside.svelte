<!-- The files that are no documents, each with the reason. They hold nothing up. -->
<script lang="ts">
  import { locale } from "../i18n/locale.svelte";
  import Notice from "../parts/Notice.svelte";
  import type { FileTask } from "./file-task.svelte";

  const { task }: { task: FileTask } = $props();
  const text = $derived(locale.text.importing);
  const files = $derived(
    [...(task.preview?.files ?? []).entries()].filter(([, it]) => it.set_aside),
  );

  /** A PDF that was taken for terms and conditions may be an invoice after all. */
  function takeForInvoice(index: number, sha256: string): void {
    task.mappings[index] = { columns: {}, invoice: { sha256, fields: { kind: "invoice" } } };
    void task.refresh();
  }
</script>

{#if files.length > 0}
  {const title = $derived(text.setAside(locale.format.count(files.length)))}
  <section class="card stack" aria-label={title}>
    <h2>{title}</h2>
    {#if files.some(([, file]) => file.problem)}
      <Notice tone="error">{text.noDocuments}</Notice>
    {/if}
    <!-- It scrolls, so the keyboard has to be able to reach it. -->
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <ul tabindex="0">
      {#each files as [index, { file, set_aside, pdf_sha256 }] (index)}
        <li class="line">
          <p class="written">
            <strong>{file}</strong><br /><span class="quiet">{set_aside?.[locale.language]}</span>
          </p>
          {#if task.leftOut.includes(file)}
            <button class="chip push" disabled={task.isWorking} onclick={() => task.takeBack(file)}>
              {text.takeBack}
            </button>
          {:else if pdf_sha256}
            <button
              class="chip push"
              disabled={task.isWorking}
              onclick={() => takeForInvoice(index, pdf_sha256)}
            >
              {text.takeForInvoice}
            </button>
          {/if}
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  ul {
    display: grid;
    gap: 8px;
    max-height: 280px;
    margin: 0;
    padding: 0 20px 0 0;
    overflow-y: auto;
  }

  p {
    flex: 1;
  }
</style>
