<!-- Saves a document as it was received. -->
<script lang="ts">
  import { call } from "../api/call";
  import { asProblem } from "../api/problem";
  import type { FilePlace } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { app } from "../state/app.svelte";

  const { file }: { file: FilePlace | null | undefined } = $props();

  function save(file_id: string): void {
    call("desktop.original", { id: file_id }).catch((error) =>
      app.say(asProblem(error).message[locale.language]),
    );
  }
</script>

{#if file?.has_original}<button class="chip" onclick={() => save(file.file_id)}>
    {locale.text.documents.save}
  </button>{/if}
