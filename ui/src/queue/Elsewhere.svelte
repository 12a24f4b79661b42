<!-- What a search finds outside this view of the queue. -->
<script lang="ts">
  import { call } from "../api/call";
  import { locale } from "../i18n/locale.svelte";
  import { app } from "../state/app.svelte";
  import { QUEUES, type QueueName } from "../state/places";
  import { bills } from "../state/bills.svelte";
  import { Loaded } from "../state/loaded.svelte";
  import { queue } from "../state/queue.svelte";

  const { name }: { name: QueueName } = $props();
  const total = $derived(queue.pages.value?.total);
  const hits = new Loaded<{ place: QueueName; total: number }[]>();

  $effect(() => {
    // A case that leaves this list turns up in another.
    void total;
    const others = QUEUES.filter(
      (place) => place !== name && !["mine", "overdue", "reclaims", "filtered"].includes(place),
    );
    const counts = others.map(async (place) => {
      const { total } = await call("case.list", { ...queue.request(place), limit: 1 });
      return { place, total };
    });
    void hits.load(() => Promise.all(counts));
  });

  function searchBills(): void {
    bills.forget();
    bills.search = queue.search;
    app.go("bills");
  }
</script>

<div class="line">
  {#each hits.value?.filter(({ total }) => total > 0) ?? [] as { place, total } (place)}
    {const text = $derived(locale.text.queue)}
    <button class="chip" onclick={() => (app.place = place)}>
      {text.elsewhere(
        text.count(locale.format.count(total), total === 1),
        locale.text.navigation[place],
      )}
    </button>
  {/each}
  <button class="chip" onclick={searchBills}>{locale.text.queue.searchBills}</button>
</div>
