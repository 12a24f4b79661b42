<script lang="ts">
  import { call } from "../api/call";
  import { locale } from "../i18n/locale.svelte";
  import TenantSelect from "../parts/TenantSelect.svelte";
  import { focus } from "../parts/focus";
  import { app, type QueueName } from "../state/app.svelte";
  import { queue } from "../state/queue.svelte";

  const { name }: { name: QueueName } = $props();
  const MANY = 5;
  const text = $derived(locale.text.queue);
  const total = $derived(queue.pages.value?.total);

  const teamwork = $derived(locale.text.teamwork);
  const covered = $derived(app.summary.value?.standing_in_for.join(", "));
  const isSaved = $derived(name === "filtered" && queue.selection.isSaved);
  const maySave = $derived(queue.isFiltered || (name === "filtered" && !isSaved));
  const mayGroup = $derived(
    (total ?? 0) >= MANY && app.may("decide") && !["findings", "waiting", "done"].includes(name),
  );

  async function removeFilter(): Promise<void> {
    await call("filter.set", { name: queue.selection.name, filter: null });
    app.go("open");
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === "Enter" || event.key === "ArrowDown") {
      event.preventDefault();
      focus("cases");
    }
  }
</script>

<div class="filters">
  <div class={["title", { isLong: name === "filtered" }]}>
    <h1 class="clip">
      {name === "filtered" ? queue.selection.name : locale.text.navigation[name]}
    </h1>
    {#if total !== undefined}
      <span class="quiet clip" role="status">
        {queue.pages.value?.is_total_capped
          ? text.moreThan(locale.format.count(total))
          : text.count(locale.format.count(total), total === 1)}
      </span>
    {/if}
    <select class="push quiet" aria-label={text.sort} bind:value={queue.sorts[name]}>
      {#each Object.entries(locale.labels.Sort) as [sort, label] (sort)}<option value={sort}>
          {label}
        </option>{/each}
    </select>
  </div>
  <input
    id="search"
    type="search"
    aria-label={text.search}
    placeholder={text.searchHint}
    autocomplete="off"
    spellcheck="false"
    bind:value={queue.search}
    {onkeydown}
  />
  <div class="narrow">
    {#if name === "findings"}
      <select aria-label={locale.text.findings.confidence} bind:value={queue.confidence}>
        <option value="">{locale.text.findings.anyConfidence}</option>
        {#each ["high", "medium", "low"] as const as level (level)}<option value={level}>
            {locale.labels.Confidence[level]}
          </option>{/each}
      </select>
      <select aria-label={text.reason} bind:value={queue.incident}>
        <option value="">{locale.text.bills.anyIncident}</option>
        {#each Object.entries(locale.labels.Incident) as [value, label] (value)}<option {value}>
            {label}
          </option>{/each}
      </select>
    {:else}<select aria-label={text.reason} bind:value={queue.reason}>
        <option value="">{text.allReasons}</option>
        {#each Object.entries(locale.labels.Reason).sort( (a, b) => a[1].localeCompare(b[1]) ) as [reason, label] (reason)}
          <option value={reason}>{label}</option>
        {/each}
      </select>{/if}
    <TenantSelect bind:value={queue.tenant} />
  </div>
  {#if name === "mine" && covered}<p class="quiet">{teamwork.standingIn(covered)}</p>{/if}
  {#if mayGroup || isSaved || maySave || name === "findings"}
    <div class="line">
      {#if name === "findings"}<button class="chip" onclick={() => (app.dialog = "questions")}>
          {locale.text.questions.title}
        </button>{/if}
      {#if mayGroup}<button class="chip" onclick={() => (app.dialog = "groups")}>
          {teamwork.groups}
        </button>{/if}
      {#if maySave}<button class="chip" onclick={() => (app.dialog = "saveFilter")}>
          {teamwork.saveFilter}
        </button>{/if}
      {#if isSaved}<button class="chip" onclick={() => app.switching.run(removeFilter)}>
          {teamwork.removeFilter}
        </button>{/if}
    </div>
  {/if}
</div>

<style>
  .filters {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding: 10px 12px 10px 14px;
    border-bottom: 1px solid var(--line);
  }

  .title {
    display: flex;
    align-items: baseline;
    gap: 8px;
    font-size: 12.5px;
  }

  h1 {
    font-size: 16px;
  }

  .isLong {
    flex-wrap: wrap;
    row-gap: 0;
  }

  .isLong h1 {
    width: 100%;
  }

  .title select {
    flex: none;
    border-color: transparent;
  }

  @media (width < 1000px) {
    .title span {
      display: none;
    }
  }

  .narrow {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 6px;
  }
</style>
