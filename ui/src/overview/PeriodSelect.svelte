<script lang="ts">
  import { locale } from "../i18n/locale.svelte";
  import type { PeriodName } from "../state/periods";

  let { value = $bindable() }: { value: Exclude<PeriodName, "custom"> } = $props();
  const { period, periods } = $derived(locale.text.log);
</script>

<select aria-label={period} bind:value>
  {#each Object.entries(periods).filter(([name]) => name !== "custom") as [name, label] (name)}
    <option value={name}>{label}</option>
  {/each}
</select>
