<!-- The report for management. Each figure leads to its cases. -->
<script lang="ts" module>
  // Kept while the person looks at the cases behind a figure.
  const chosen = $state<{ tenant: string; period: Exclude<PeriodName, "custom"> }>({
    tenant: "",
    period: "thisYear",
  });
</script>

<script lang="ts">
  import { call } from "../api/call";
  import type { Share } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Failure from "../parts/Failure.svelte";
  import Placeholder from "../parts/Placeholder.svelte";
  import TenantSelect from "../parts/TenantSelect.svelte";
  import { app } from "../state/app.svelte";
  import { live } from "../state/live.svelte";
  import { daysOf, namedPeriod, type PeriodName } from "../state/periods";
  import { saveExport } from "../state/save-export";
  import { Task } from "../state/task.svelte";
  import Bars, { type Bar } from "./Bars.svelte";
  import Compensations from "./Compensations.svelte";
  import MoneyTile from "./MoneyTile.svelte";
  import PeriodSelect from "./PeriodSelect.svelte";

  const FIGURES = [
    "found",
    "undecided",
    "prevented",
    "reversed",
    "recovered",
    "outstanding",
  ] as const;
  const { format } = $derived(locale);
  const text = $derived(locale.text.report);
  const tenant = $derived(chosen.tenant || undefined);
  const filter = $derived({ tenant, ...daysOf(namedPeriod(chosen.period, Date.now())) });
  const loaded = live(() => call("report.get", filter));
  const saving = new Task();

  const bar = ({ label, cases: { sums, filter } }: Share): Bar => ({
    label: label[locale.language],
    size: Math.max(...Object.values(sums).map(Number)),
    text: format.sums(sums),
    filter,
  });
</script>

<div class="page">
  <div class="stack">
    <div class="line">
      <h1>{text.title}</h1>
      <PeriodSelect bind:value={chosen.period} />
      <TenantSelect bind:value={chosen.tenant} />
      {#if app.may("export", tenant)}<button
          class="push"
          onclick={() => saving.run(() => saveExport({ format: "report", filter }))}
        >
          {text.print}
        </button>{/if}
    </div>
    <Failure problem={saving.problem ?? loaded.problem} />
    {#if loaded.value}
      {const report = $derived(loaded.value)}
      <p>
        {text.checked(format.count(report.checked_rows))}
        {#if report.checked_operations > 0}
          {text.checkedOperations(format.count(report.checked_operations))}
        {/if}
      </p>
      <div class="tiles">
        {#each FIGURES as name (name)}<MoneyTile label={text[name]} figure={report[name]} />{/each}
      </div>
      <p class="quiet">{text.once}</p>
      <Bars title={text.causes} empty={text.nothing} bars={report.causes.map(bar)} />
      <Bars title={text.suppliers} empty={text.nothing} bars={report.suppliers.map(bar)} />
      <Compensations {tenant} />
    {:else if !loaded.problem}
      <Placeholder />
    {/if}
  </div>
</div>

<style>
  .tiles {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(230px, 1fr));
    gap: 12px;
  }
</style>
