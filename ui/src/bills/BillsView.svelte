<!-- Looks bills and suppliers up among all records. -->
<script lang="ts">
  import { limits } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Failure from "../parts/Failure.svelte";
  import { bills } from "../state/bills.svelte";
  import BillPage from "./BillPage.svelte";
  import BillTable from "./BillTable.svelte";
  import { findBills } from "./search.svelte";
  import SupplierPage from "./SupplierPage.svelte";

  const text = $derived(locale.text.bills);
  const found = findBills(() => ({ text: bills.search }));
</script>

<div class="page">
  <div class="stack">
    {#if bills.billId || bills.supplierId}
      <div><button class="chip" onclick={() => bills.back()}>← {text.back}</button></div>
      {#if bills.billId}
        {#key bills.billId}<BillPage entry_id={bills.billId} />{/key}
      {:else if bills.supplierId}
        {#key bills.supplierId}<SupplierPage entry_id={bills.supplierId} />{/key}
      {/if}
    {:else}
      <h1>{text.title}</h1>
      <label class="field">
        {text.search}
        <input
          id="search"
          type="search"
          autocomplete="off"
          spellcheck="false"
          maxlength={limits.nameCharacters}
          placeholder={text.searchHint}
          {@attach (input) => input.focus()}
          bind:value={bills.search}
        />
      </label>
      <Failure problem={found.problem} />
      {#if found.value?.bills.length}
        <BillTable lines={found.value.bills} showsSupplier />
        {#if found.value.has_more}<p class="quiet">{text.more}</p>{/if}
      {:else}
        <p class="quiet" role="status">{found.value ? text.none : text.lead}</p>
      {/if}
    {/if}
  </div>
</div>
