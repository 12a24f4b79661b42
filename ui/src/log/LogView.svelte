<!-- The audit log, newest first, with its filters, its check and its export. -->
<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import ShieldCheck from "@lucide/svelte/icons/shield-check";
  import { untrack } from "svelte";
  import { call } from "../api/call";
  import type { LogEntry } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Failure from "../parts/Failure.svelte";
  import Notice from "../parts/Notice.svelte";
  import Placeholder from "../parts/Placeholder.svelte";
  import { app } from "../state/app.svelte";
  import { Pages } from "../state/loaded.svelte";
  import LastChecks from "./LastChecks.svelte";
  import Exceptions from "./Exceptions.svelte";
  import ExportDialog from "./ExportDialog.svelte";
  import { logFilters as filters } from "../state/log-filters.svelte";
  import LogFilterBar from "./LogFilterBar.svelte";
  import LogTable from "./LogTable.svelte";
  import SampleDialog from "./SampleDialog.svelte";
  import { follow } from "../state/live.svelte";

  const text = $derived(locale.text.log);

  const pages = new Pages<LogEntry>();
  const total = $derived(pages.value?.total);
  const request = $derived(JSON.stringify([filters.filter, filters.search]));
  const onclose = (): null => (app.dialog = null);

  follow(
    () => {
      void request;
      return untrack(show);
    },
    // A search is too much work to repeat with every event.
    () => filters.search || pages.refresh(),
  );

  async function show(): Promise<void> {
    const { filter, search } = filters;
    if (!filter) return pages.forget();
    await pages.show(async (limit, cursor) => {
      const { entries, ...page } = await call("log.list", { filter, search, limit, cursor });
      return { ...page, items: entries };
    });
  }
</script>

<div class="head stack">
  <div class="line">
    <h1>{locale.text.navigation.log}</h1>
    {#if total !== undefined}<span class="quiet" role="status">
        {text.count(locale.format.count(total), total === 1)}
      </span>{/if}
    <button class="push" disabled={!filters.filter} onclick={() => (app.dialog = "sample")}>
      {locale.text.audit.sample}
    </button>{#if app.mayVerify}<button onclick={() => (app.dialog = "verify")}>
        <ShieldCheck size={15} aria-hidden="true" />{text.verify}
      </button>{/if}{#if app.may("export")}
      <button class="primary" disabled={!filters.filter} onclick={() => (app.dialog = "export")}>
        <Download size={15} aria-hidden="true" />{locale.text.export.action}
      </button>{/if}
  </div>
  <LastChecks /><LogFilterBar {filters} />{#if filters.filter}<Exceptions {filters} />{/if}
  {#if !filters.filter}<Notice tone="info">{text.badDate}</Notice>{/if}
  <Failure problem={pages.problem} onretry={() => pages.refresh()} />
</div>
{#if pages.items.length > 0}
  {#key pages.generation}<LogTable {pages} />{/key}
{:else if pages.value}
  <Placeholder>
    {text.empty}
    <button onclick={() => filters.reset()}>{locale.text.common.resetFilters}</button>
  </Placeholder>
{:else if !pages.problem && filters.filter}
  <Placeholder />
{/if}

{#if app.dialog === "export"}
  <ExportDialog {filters} {onclose} />
{:else if app.dialog === "sample"}<SampleDialog {filters} {onclose} />
{/if}

<style>
  .head {
    padding: 14px 24px 12px;
  }
</style>
