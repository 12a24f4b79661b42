<!-- The documents behind a case's records, side by side. -->
<script lang="ts">
  import type { CaseDetail } from "../api/generated";
  import { ordered, placeOf } from "../case/origin";
  import { locale } from "../i18n/locale.svelte";
  import Dialog from "../parts/Dialog.svelte";
  import DocumentView from "./DocumentView.svelte";

  const { detail }: { detail: CaseDetail } = $props();
  const AT_FIRST = 4;
  const text = $derived(locale.text.documents);
  const files = $derived.by(() => {
    const all = [...ordered(detail), ...detail.related].flatMap(({ file }) =>
      file?.has_original ? [file] : [],
    );
    return [...new Map(all.map((file) => [file.file_id, file])).values()];
  });
  let showsAllOf = $state<string | null>(null);
  const shown = $derived(showsAllOf === detail.case_id ? files : files.slice(0, AT_FIRST));
  let enlargedId = $state<string | null>(null);
  const enlarged = $derived(files.find(({ file_id }) => file_id === enlargedId));
</script>

{#if files.length > 0}
  <section class="stack" aria-labelledby="case-documents">
    <h3 id="case-documents">{text.title}</h3>
    <div class="documents">
      {#each shown as file (file.file_id)}
        <div class="document" role="group" aria-label={placeOf(file)}>
          <div class="name">
            <span class="clip" title={file.name}>{placeOf(file)}</span>
            <button class="chip push" onclick={() => (enlargedId = file.file_id)}>
              {text.enlarge}
            </button>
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
{#if enlarged}
  <Dialog title={placeOf(enlarged)} isWide onclose={() => (enlargedId = null)}>
    <DocumentView id={enlarged.file_id} />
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

  .name button {
    flex: none;
  }
</style>
