<!-- A queue beside its selected case. -->
<script lang="ts">
  import { untrack } from "svelte";
  import CasePane from "../case/CasePane.svelte";
  import { locale } from "../i18n/locale.svelte";
  import Failure from "../parts/Failure.svelte";
  import Placeholder from "../parts/Placeholder.svelte";
  import { type QueueName } from "../state/places";
  import { queue } from "../state/queue.svelte";
  import CaseList from "./CaseList.svelte";
  import MarkedBar from "./MarkedBar.svelte";
  import QueueFilters from "./QueueFilters.svelte";
  import QueueTabs from "./QueueTabs.svelte";
  import QueueTools from "./QueueTools.svelte";
  import { follow } from "../state/live.svelte";

  const { name }: { name: QueueName } = $props();
  const text = $derived(locale.text.queue);
  // As text, so that the list starts afresh only when the request really is another.
  const request = $derived(JSON.stringify(queue.request(name)));

  const isCaseInFront = $derived(queue.isCaseInFront && queue.selectedId !== null);

  follow(
    () => {
      void request;
      return untrack(() => queue.show(queue.request(name)));
    },
    () => queue.refresh(),
  );
</script>

<div class={["line top", { isCaseInFront }]}><QueueTabs /><QueueTools {name} /></div>
<div class={["view", { isCaseInFront }]}>
  <section class="queue" aria-label={text.label}>
    <QueueFilters {name} />
    <Failure problem={queue.pages.problem} onretry={() => queue.refresh()} />
    {#if queue.pages.items.length > 0}
      <CaseList />
    {:else if !queue.pages.value}
      {#if !queue.pages.problem}<Placeholder />{/if}
    {:else if queue.isFiltered}
      <Placeholder>
        {text.noMatch}
        <button onclick={() => queue.resetFilters()}>{locale.text.common.resetFilters}</button>
      </Placeholder>
    {:else}
      <Placeholder>{text.empty[name]}</Placeholder>
    {/if}
    {#if queue.marked.size > 0}<MarkedBar request={queue.request(name)} />{/if}
  </section>
  <section class="case" aria-label={locale.text.case.label}>
    <button class="link back" onclick={() => (queue.isCaseInFront = false)}>← {text.label}</button>
    <Failure problem={queue.detail.problem} onretry={() => queue.loadDetail()} />
    {#if queue.detail.value && (queue.current || !queue.detail.problem)}
      {#key queue.detail.value.case_id}<CasePane detail={queue.detail.value} />{/key}
    {:else if !queue.selectedId}
      <Placeholder>{text.nothingSelected}</Placeholder>
    {:else if !queue.detail.problem}
      <Placeholder />
    {/if}
  </section>
</div>

<style>
  .top {
    flex: none;
    gap: 2px 12px;
    padding: 6px 14px;
    border-bottom: 1px solid var(--line);
  }

  .view {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / clamp(260px, 34%, 420px) minmax(0, 1fr);
    min-height: 0;
  }

  section {
    display: flex;
    flex-direction: column;
  }

  .queue {
    border-right: 1px solid var(--line);
  }

  .back {
    display: none;
  }

  @media (width < 640px) {
    .view {
      grid-template-columns: minmax(0, 1fr);
    }

    .top.isCaseInFront,
    .view:not(.isCaseInFront) > .case,
    .isCaseInFront > .queue {
      display: none;
    }

    button.back {
      display: block;
      flex: none;
      min-height: 40px;
      padding: 0 14px;
    }
  }
</style>
