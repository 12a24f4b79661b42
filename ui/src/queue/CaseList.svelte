<script lang="ts">
  import { onMount, untrack } from "svelte";
  import type { CaseSummary } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import VirtualList from "../parts/VirtualList.svelte";
  import { focus } from "../parts/focus";
  import { queue } from "../state/queue.svelte";
  import CaseRow from "./CaseRow.svelte";

  let list: VirtualList<CaseSummary>;

  onMount(() => {
    if (document.activeElement === document.body || document.activeElement?.closest("nav"))
      focus("cases");
  });

  $effect(() => {
    void [queue.selectedId, queue.pages.generation];
    const index = untrack(() => queue.index);
    if (index >= 0) void list.scrollTo(index);
  });
</script>

<VirtualList
  bind:this={list}
  id="cases"
  role="listbox"
  tabindex={0}
  aria-label={locale.text.queue.label}
  aria-activedescendant={queue.index >= 0 ? queue.selectedId : undefined}
  items={queue.pages.items}
  rowHeight={74}
  keyOf={(item) => item.case_id}
  onnearend={() => queue.pages.more()}
>
  {#snippet row(item, index)}<CaseRow {item} {index} />{/snippet}
</VirtualList>
