<!-- Cuts a record loose from its bill, or puts it with another. -->
<script lang="ts">
  import { call } from "../api/call";
  import type { BillView, PathRecord } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Field from "../parts/Field.svelte";
  import ReasonDialog from "../parts/ReasonDialog.svelte";
  import { app } from "../state/app.svelte";
  import { findBills } from "./search.svelte";

  const { bill, record, onclose }: { bill: BillView; record: PathRecord; onclose: () => void } =
    $props();
  const SHOWN = 8;
  const { format, labels } = $derived(locale);
  const text = $derived(locale.text.bills);
  let choice = $state<"alone" | "toOther" | "byRules">("alone");
  let search = $state("");
  let chosen = $state("");
  let wasSubmitted = $state(false);
  const found = findBills(() => ({ text: search, tenant: bill.tenant }));
  const others = $derived(
    (found.value?.bills ?? []).filter((it) => it.entry_id !== record.entry_id).slice(0, SHOWN),
  );
  const to = $derived(others.find((it) => it.entry_id === chosen)?.entry_id);
  const described = $derived(
    [labels.Stage[record.stage], format.date(record.document?.date), format.money(record.document)]
      .filter(Boolean)
      .join(" · "),
  );

  async function save(reason: string): Promise<void> {
    wasSubmitted = true;
    if (choice === "toOther" && !to) return;
    await call("bill.link", {
      entry_id: record.entry_id,
      to: choice === "toOther" ? to : undefined,
      by_rules: choice === "byRules",
      reason,
    });
    onclose();
    app.say(text.relinked);
    await app.poll();
  }
</script>

<ReasonDialog
  title={text.relink}
  effect={text.relinkEffect(described)}
  action={text.relink}
  onsubmit={save}
  {onclose}
>
  <div>
    {#each ["alone", "toOther", "byRules"] as const as value (value)}
      <label class="tick">
        <input type="radio" name="link" {value} bind:group={choice} />{text[value]}
      </label>
    {/each}
  </div>
  {#if choice === "toOther"}
    <Field
      label={text.searchHint}
      fault={wasSubmitted && !to ? text.chooseBill : undefined}
      bind:value={search}
    />
    <div>
      {#each others as { entry_id, document }, index (index)}
        <label class="tick">
          <input type="radio" name="bill" value={entry_id} bind:group={chosen} />
          <span class="written">
            {[
              document.party,
              document.reference,
              format.date(document.date),
              format.money(document),
            ]
              .filter(Boolean)
              .join(" · ")}
          </span>
        </label>
      {/each}
    </div>
  {/if}
</ReasonDialog>
