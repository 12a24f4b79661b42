<script lang="ts" module>
  // Its secret is shown only once, so it waits while she looks at something else.
  let saved = $state.raw<ReceiverView | null>(null);
</script>

<script lang="ts">
  import { call } from "../api/call";
  import type { Deliveries, Receivers, ReceiverView, TestedReceiver } from "../api/generated";
  import Delivery from "../case/Delivery.svelte";
  import { locale } from "../i18n/locale.svelte";
  import Confirm from "../parts/Confirm.svelte";
  import Copy from "../parts/Copy.svelte";
  import Failure from "../parts/Failure.svelte";
  import Notice from "../parts/Notice.svelte";
  import { live } from "../state/live.svelte";
  import { queue } from "../state/queue.svelte";
  import { Task } from "../state/task.svelte";
  import ReceiverDialog from "./ReceiverDialog.svelte";

  const { receivers: text, setup, gate, common } = $derived(locale.text);
  const loaded = live<Receivers>(() => call("receiver.list", {}));
  const dead = live<Deliveries>(() => call("delivery.list", {}));
  const waiting = live<Deliveries>(() => call("delivery.list", { status: "pending" }));
  const resending = new Task();
  let doing = $state.raw<{ what: "edit" | "remove"; receiver?: ReceiverView } | null>(null);
  const onclose = (): null => (doing = null);
  let tested = $state.raw<(TestedReceiver & { name: string }) | null>(null);

  async function test({ tenant, name }: ReceiverView): Promise<void> {
    tested = null;
    tested = { ...(await call("receiver.test", { tenant, name })), name };
  }
</script>

<p class="quiet">{text.lead}</p>
<Failure problem={resending.problem ?? loaded.problem ?? dead.problem} />
{#if tested}
  <Notice tone={tested.failure ? "error" : "success"}>
    <p class="written">
      {tested.failure
        ? `${tested.name}: ${locale.failure(tested.failure)}`
        : text.accepted(tested.name)}
    </p>
  </Notice>
{/if}
{#if saved?.secret}
  <Notice tone="success">
    <p class="written">{text.once(saved.name)}</p>
    <Copy value={saved.secret} what={text.secret} />
  </Notice>
{/if}
{#each loaded.value?.receivers ?? [] as receiver (`${receiver.tenant}\n${receiver.name}`)}
  {const { tenant, name, pending, dead } = $derived(receiver)}
  {const delayed = $derived(
    waiting.value?.deliveries.find(
      (it) => it.receiver === name && it.tenant === tenant && it.failure,
    )?.failure,
  )}
  <section class="card line">
    <div>
      <h2 class="written">{name}</h2>
      <p class="quiet written">
        {[
          locale.tenant(tenant),
          locale.labels.Mode[receiver.mode],
          receiver.address,
          receiver.source,
        ]
          .filter(Boolean)
          .join(" · ")}
      </p>
      <p>
        {[
          dead && gate.deadDeliveries(locale.format.count(dead)),
          pending && text.pending(locale.format.count(pending)),
          delayed && locale.failure(delayed),
          receiver.disabled_at && text.disabled,
          receiver.needs_access && setup.needsAccess,
        ]
          .filter(Boolean)
          .join(" · ")}
      </p>
    </div>
    <span class="push"></span>
    {#if dead + pending > 0 && !receiver.disabled_at}
      <button
        onclick={() => resending.run(() => call("delivery.resend", { tenant, receiver: name }))}
      >
        {gate.resend}
      </button>
    {/if}
    {#if receiver.mode === "webhook"}<button onclick={() => resending.run(() => test(receiver))}>
        {text.test}
      </button>{/if}
    <button onclick={() => (doing = { what: "edit", receiver })}>{setup.edit}</button>
    <button onclick={() => (doing = { what: "remove", receiver })}>{setup.remove}</button>
  </section>
{:else}
  <p>{loaded.value ? text.none : common.loading}</p>
{/each}
<div><button class="primary" onclick={() => (doing = { what: "edit" })}>{text.add}</button></div>

{#if dead.value?.total}
  <h2 class="section">{text.dead} ({locale.format.count(dead.value.total)})</h2>
  {#each dead.value.deliveries as delivery (delivery.delivery_id)}
    {const { case_id, case_number, key, notice } = $derived(delivery)}
    <div class="line">
      {#if case_id}<button class="chip" onclick={() => queue.reveal(case_id)}>
          {case_number}
        </button>{/if}
      <span class="written">{key} · {locale.labels.Notice[notice]}</span>
      <Delivery {delivery} />
    </div>
  {/each}
{/if}

{#if doing?.what === "edit"}
  <ReceiverDialog
    receiver={doing.receiver}
    others={loaded.value?.receivers ?? []}
    onsaved={(receiver) => (saved = receiver)}
    {onclose}
  />
{:else if doing?.receiver}
  {const { tenant, name } = $derived(doing.receiver)}
  <Confirm
    title={setup.removeTitle(name)}
    effect={text.removeEffect}
    action={setup.remove}
    onconfirm={() => call("receiver.remove", { tenant, name })}
    {onclose}
  />
{/if}
