<!-- One supplier: its IBANs, what recurs, what was decided before, and its bills. -->
<script lang="ts">
  import { call } from "../api/call";
  import { locale } from "../i18n/locale.svelte";
  import { writeIban } from "../i18n/typed";
  import Failure from "../parts/Failure.svelte";
  import Notice from "../parts/Notice.svelte";
  import { live } from "../state/live.svelte";
  import { queue } from "../state/queue.svelte";
  import BillTable from "./BillTable.svelte";

  const { entry_id }: { entry_id: string } = $props();
  const { format, labels } = $derived(locale);
  const text = $derived(locale.text.bills);
  const loaded = live(() => call("supplier.get", { entry_id }));
</script>

<Failure problem={loaded.problem} />
{#if loaded.value}
  {const { names, accounts, ibans, series, cases, bills, has_more, overpaid } = $derived(
    loaded.value,
  )}
  <h1 class="written">{names[0] ?? accounts[0] ?? text.supplier}</h1>
  {#if accounts.length > 0}<p class="written">{text.accounts}: {accounts.join(", ")}</p>{/if}
  {#if names.length > 1}<p class="quiet written">
      {text.alsoKnownAs}: {names.slice(1).join(", ")}
    </p>{/if}
  {#if format.sums(overpaid)}<Notice tone="warning">
      {text.owesYou(format.sums(overpaid))}
    </Notice>{/if}
  {#if ibans.length > 0}
    <h2>{text.ibans}</h2>
    <ul>
      {#each ibans as { iban, payments, first_paid, last_paid } (iban)}
        <li>
          <span class="figure">{writeIban(iban)}</span> ·
          <span class="quiet">
            {payments > 0
              ? text.paidTo(payments, format.date(first_paid), format.date(last_paid))
              : text.neverPaidTo}
          </span>
        </li>
      {/each}
    </ul>
  {/if}
  {#if series.length > 0}
    <h2>{text.series}</h2>
    <ul>
      {#each series as one, index (index)}
        <li>
          <span class="figure">{format.money(one)}</span> ·
          <span class="quiet">
            {text.every(one.every_days, one.count, format.date(one.last_date))}
          </span>
        </li>
      {/each}
    </ul>
  {/if}
  {#if cases.length > 0}
    <h2>{text.decisions}</h2>
    {#each cases as { case: item, reason, decided_at } (item.case_id)}
      <p class="written">
        <button class="chip figure" onclick={() => queue.reveal(item.case_id)}>
          {item.number}
        </button>
        {[
          item.document?.reference,
          item.incident ? labels.Incident[item.incident] : labels.Reason[item.reason],
          item.decision === "not_duplicate" && item.status === "resolved"
            ? labels.Choice.not_duplicate
            : labels.Status[item.status],
          decided_at && `${item.decided_by}, ${format.day(decided_at)}: ${reason}`,
        ]
          .filter(Boolean)
          .join(" · ")}
      </p>
    {/each}
  {/if}
  <h2>{text.allBills}</h2>
  <BillTable lines={bills} />
  {#if has_more}<p class="quiet">{text.more}</p>{/if}
{/if}
