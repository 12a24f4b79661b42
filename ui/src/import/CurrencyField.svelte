<!-- The currency of a table that names none. -->
<script lang="ts">
  import { locale } from "../i18n/locale.svelte";
  import { CURRENCIES } from "../i18n/typed";
  import type { FileTask } from "./file-task.svelte";

  const { task }: { task: FileTask } = $props();
  const text = $derived(locale.text.importing);
  const names = $derived(new Intl.DisplayNames(locale.language, { type: "currency" }));
</script>

<label class="field">
  {text.currency}
  <select bind:value={task.currency} onchange={() => task.refresh()}>
    <option value="">{text.noCurrency}</option>
    {#each CURRENCIES as currency (currency)}
      <option value={currency}>{currency} – {names.of(currency)}</option>
    {/each}
  </select>
</label>
