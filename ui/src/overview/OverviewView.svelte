<!-- The lead's overview: what is waiting now, and what a period has brought. -->
<script lang="ts" module>
  // Kept while the person looks at the cases behind a figure.
  const chosen = $state<{ tenant: string; period: Exclude<PeriodName, "custom"> }>({
    tenant: "",
    period: "thisMonth",
  });
</script>

<script lang="ts">
  import { call } from "../api/call";
  import type { Figure, Overview } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { namedPeriod, type PeriodName } from "../state/periods";
  import Failure from "../parts/Failure.svelte";
  import Placeholder from "../parts/Placeholder.svelte";
  import TenantSelect from "../parts/TenantSelect.svelte";
  import { live } from "../state/live.svelte";
  import Bars, { type Bar } from "./Bars.svelte";
  import Compensations from "./Compensations.svelte";
  import MoneyTile from "./MoneyTile.svelte";
  import PeriodSelect from "./PeriodSelect.svelte";
  import Tile from "./Tile.svelte";

  const {
    text: { overview: text, log, queue, navigation },
    format,
    labels,
  } = $derived(locale);

  const tenant = $derived(chosen.tenant || undefined);
  const loaded = live<Overview>(() =>
    call("overview.get", { tenant, ...namedPeriod(chosen.period, Date.now()) }),
  );

  const bar = (label: string, { count, filter }: Figure, isWarning = false): Bar => ({
    label,
    size: count,
    text: format.count(count),
    filter: count > 0 ? filter : null,
    isWarning,
  });
</script>

<div class="page">
  <div class="stack">
    <div class="line">
      <h1>{navigation.overview}</h1>
      <span class="push"><TenantSelect bind:value={chosen.tenant} /></span>
    </div>
    <Failure problem={loaded.problem} />
    {#if loaded.value}
      {const data = $derived(loaded.value)}
      {const [met, missed] = $derived([data.deadlines_met.count, data.deadlines_missed.count])}
      <h2>{text.now}</h2>
      <div class="tiles">
        <MoneyTile label={text.atRisk} figure={data.backlog} />
        <MoneyTile label={text.overdueNow} figure={data.overdue} />
        <MoneyTile label={text.toRun} figure={data.to_run} />
        <MoneyTile label={text.toRecover} figure={data.to_recover} />
      </div>
      <div class="charts">
        <Bars
          title={text.byAge}
          empty=""
          bars={data.by_age.map((age) => bar(text.age(age.from_days, age.until_days), age.cases))}
        />
        <Bars
          title={text.byPerson}
          empty={queue.empty.open}
          bars={[
            ...data.by_person.map((cases) => bar(cases.filter.assignee ?? queue.unassigned, cases)),
            bar(labels.Status.awaiting_approval, data.awaiting_approval),
          ].filter(({ size }) => size > 0)}
        />
      </div>
      <div class="line section">
        <h2>{log.period}</h2>
        <PeriodSelect bind:value={chosen.period} />
      </div>
      <div class="tiles">
        <Tile
          label={text.automatic}
          values={[format.percent(data.settled_automatically, data.operations)]}
          note={text.ofOperations(
            format.count(data.settled_automatically),
            format.count(data.operations),
          )}
          filter={data.needed_a_person}
          listed={text.withPerson}
        />
        <MoneyTile label={text.stopped} figure={data.stopped} />
        <MoneyTile label={text.recovered} figure={data.recovered} />
      </div>
      <div class="charts">
        <Bars
          title="{text.deadlines}: {format.percent(met, met + missed)}"
          empty="{text.nothing} {text.noDeadlines}"
          bars={met + missed > 0
            ? [bar(text.met, data.deadlines_met), bar(text.missed, data.deadlines_missed, true)]
            : []}
        />
        <Bars
          title={text.timeToResolve}
          empty={text.nothing}
          bars={data.times_to_resolve.map(({ cases: { filter }, median_seconds: size }) => ({
            label: filter.reason ? labels.Reason[filter.reason] : "",
            size,
            text: format.duration(size),
            filter,
          }))}
        />
      </div>
      <Bars
        title={text.repeats}
        empty={text.nothing}
        bars={data.repeats.map(({ source, skipped, duplicates: { count, filter } }) => ({
          label: source,
          size: skipped + count,
          text: text.repeatCounts(format.count(skipped), format.count(count)),
          filter: count > 0 ? filter : null,
        }))}
      />
      <Compensations {tenant} />
    {:else if !loaded.problem}
      <Placeholder />
    {/if}
  </div>
</div>

<style>
  .tiles,
  .charts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(190px, 1fr));
    gap: 12px;
  }

  .charts {
    grid-template-columns: repeat(auto-fit, minmax(320px, 1fr));
  }
</style>
