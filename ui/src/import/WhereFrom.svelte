<!-- Where the usual programs keep their export. -->
<script lang="ts">
  import { locale } from "../i18n/locale.svelte";

  const { title, answers } = $derived(locale.text.importing.whereFrom);
</script>

<details>
  <summary>{title}</summary>
  <div class="stack">
    {#each answers as [source, way] (source)}<p><strong>{source}:</strong> {way}</p>{/each}
  </div>
</details>
