<!-- Records a refund, an offset or a reversal by hand, in full or in part. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../api/call";
  import { limits, type CaseDetail, type RemedyView, type Way } from "../api/generated";
  import { isSomething } from "../bills/words";
  import { locale } from "../i18n/locale.svelte";
  import { readAmount, readDate, writeAmount, writeDay } from "../i18n/typed";
  import Field from "../parts/Field.svelte";
  import FormDialog from "../parts/FormDialog.svelte";
  import { queue } from "../state/queue.svelte";

  const props: { detail: CaseDetail; onclose: () => void } = $props();
  // The case as it was seen, so that nothing is recorded on top of what someone else just has.
  const { case_id, version, remedies } = untrack(() => props.detail);
  const { language } = locale;
  const text = $derived(locale.text.reclaims);
  const sideOf = (way: Way): RemedyView | undefined =>
    remedies.find(
      (it) => (it.action === "refund") === (way !== "reversal") && isSomething(it.outstanding),
    );
  const ways = (["refund", "offset", "reversal"] as const).filter(sideOf);
  let way = $state<Way>(ways[0] ?? "refund");
  let typedAmount = $derived(writeAmount(sideOf(way)?.outstanding ?? "", language));
  let typedDate = $state(writeDay(Date.now(), language));
  let reference = $state("");
  const amount = $derived(readAmount(typedAmount.trim(), language) ?? undefined);
  const date = $derived(readDate(typedDate.trim()) ?? "");

  async function save(): Promise<void> {
    const more = { way, amount, date, language, reference: reference.trim() || undefined };
    await queue.advance(await call("case.settle", { case_id, version, ...more }));
  }
</script>

<FormDialog
  title={text.settle}
  isValid={Boolean(amount && date)}
  onsubmit={save}
  onclose={props.onclose}
>
  <fieldset>
    <legend>{text.way}</legend>
    {#each ways as value (value)}
      <label class="tick">
        <input type="radio" name="way" {value} bind:group={way} />{text.ways[value]}
      </label>
    {/each}
  </fieldset>
  <Field
    name="amount"
    label="{locale.text.bills.amount} ({sideOf(way)?.currency})"
    inputmode="decimal"
    fault={amount ? undefined : text.badAmount}
    bind:value={typedAmount}
  />
  <Field
    name="date"
    label={locale.text.bills.date}
    fault={date ? undefined : text.badDate}
    bind:value={typedDate}
  />
  <Field label={text.reference} maxlength={limits.nameCharacters} bind:value={reference} />
</FormDialog>
