<!-- The documents behind a case's records, side by side. -->
<script lang="ts">
  import type { CaseDetail } from "../api/generated";
  import { ordered, placeOf, titleOf } from "./origin";
  import { locale } from "../i18n/locale.svelte";
  import Dialog from "../parts/Dialog.svelte";
  import DocumentView from "./DocumentView.svelte";
  import Original from "./Original.svelte";

  const { detail }: { detail: CaseDetail } = $props();
  const AT_FIRST = 4;
  const text = $derived(locale.text.documents);
  const files = $derived.by(() => {
    const named = [
      ...ordered(detail).map((record) => ({ file: record.file, name: titleOf(detail, record) })),
      ...detail.related.map(({ file }) => ({ file, name: "" })),
    ];
    const all = named.flatMap(({ file, name }) =>
      file?.has_original
        ? [{ ...file, title: [name, placeOf(file)].filter(Boolean).join(" · ") }]
        : [],
    );
    return [...new Map(all.map((file) => [file.file_id, file])).values()];
  });
  let showsAllOf = $state<string | null>(null);
  const shown = $derived(showsAllOf === detail.case_id ? files : files.slice(0, AT_FIRST));
  let enlargedId = $state<string | null>(null);
  /** The chosen document, and the first of the others to compare it with. */
  const enlarged = $derived.by(() => {
    const other = files.find(({ file_id }) => file_id !== enlargedId);
    const both = files.filter((file) => file.file_id === enlargedId || file === other);
    return both.some(({ file_id }) => file_id === enlargedId) ? both : [];
  });
</script>

{#if files.length > 0}
  <section class="stack" aria-labelledby="case-documents">
    <h3 id="case-documents">{text.title}</h3>
    <div class="documents">
      {#each shown as file (file.file_id)}
        <div class="document" role="group" aria-label={file.title}>
          <div class="name">
            <span class="clip" title={file.name}>{file.title}</span>
            <button class="chip push" onclick={() => (enlargedId = file.file_id)}>
              {text.enlarge}
            </button>
            <Original {file} />
          </div>
          <DocumentView id={file.file_id} />
        </div>
      {/each}
    </div>
    {#if shown.length < files.length}
      <div>
        <button class="chip" onclick={() => (showsAllOf = detail.case_id)}>
          {text.more(locale.format.count(files.length - shown.length))}
        </button>
      </div>
    {/if}
  </section>
{/if}
{#if enlarged.length > 0}
  <Dialog
    title={text.title}
    isWide
    isFull={enlarged.length > 1}
    onclose={() => (enlargedId = null)}
  >
    <div class="documents">
      {#each enlarged as file (file.file_id)}
        <div class="document" role="group" aria-label={file.title}>
          <span class="clip" title={file.name}>{file.title}</span>
          <DocumentView id={file.file_id} />
        </div>
      {/each}
    </div>
  </Dialog>
{/if}

<style>
  .documents {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(max(280px, 40%), 1fr));
    align-items: start;
    gap: 14px;
  }

  .document {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }

  .name {
    display: flex;
    align-items: center;
    gap: 8px;
  }

  .name :global(button) {
    flex: none;
  }
</style>
