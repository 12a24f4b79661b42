<!-- Opens the findings that an import's thresholds left out. -->
<script lang="ts">
  import { call } from "../api/call";
  import type { Searched, Sensitivity } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Failure from "../parts/Failure.svelte";
  import { app } from "../state/app.svelte";
  import { Task } from "../state/task.svelte";

  const { tenant }: { tenant: string } = $props();
  const LEAST_AMOUNTS = [0, 10, 100, 1000, 10_000];
  const { importing, questions: text } = $derived(locale.text);
  const task = new Task();
  let sensitivity = $state<Sensitivity>("normal");
  let least_amount = $state(0);
  const request = $derived({ tenant, sensitivity, least_amount });
  let counted = $state.raw<{ request: unknown; found: Searched } | null>(null);
  const found = $derived(counted?.request === request ? counted.found : null);

  async function count(): Promise<void> {
    counted = { request, found: await call("finding.search", { ...request, dry_run: true }) };
  }

  async function open(): Promise<void> {
    await call("finding.search", request);
    await app.poll();
    app.go("open");
  }
</script>

<h3>{text.searchAgain}</h3>
<p class="quiet">{text.searchAgainLead}</p>
<div class="line">
  <select aria-label={importing.expected} bind:value={sensitivity}>
    {#each Object.entries(locale.labels.Sensitivity) as [value, label] (value)}<option {value}>
        {label}
      </option>{/each}
  </select>
  <select aria-label={text.leastAmount} bind:value={least_amount}>
    {#each LEAST_AMOUNTS as value (value)}<option {value}>
        {value ? importing.leastAmount(locale.format.count(value)) : importing.anyAmount}
      </option>{/each}
  </select>
  <button disabled={task.isRunning} onclick={() => task.run(count)}>{text.count}</button>
  <span role="status">
    {#if task.isRunning}{locale.text.common.loading}{:else if found?.cases}
      {text.found(locale.cases(found.cases), locale.format.sums(found.at_risk))}
    {:else if found}{text.nothingLeftOut}{/if}
  </span>
  {#if found?.cases}<button class="primary" onclick={() => task.run(open)}>{text.open}</button>{/if}
</div>
<Failure problem={task.problem} />
