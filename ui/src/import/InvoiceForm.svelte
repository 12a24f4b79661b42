<!-- What was read from a plain PDF, and the way to fill in or correct it. -->
<script lang="ts">
  import type { FileReport, InvoiceAnswer, PlainInvoice } from "../api/generated";
  import InvoiceDialog from "../documents/InvoiceDialog.svelte";
  import { locale } from "../i18n/locale.svelte";
  import Notice from "../parts/Notice.svelte";
  import type { FileTask } from "./file-task.svelte";

  interface Props {
    task: FileTask;
    file: FileReport;
    invoice: PlainInvoice;
    index: number;
  }

  const { task, file, invoice, index }: Props = $props();
  const text = $derived(locale.text.documents);
  const { kind, party, reference, iban, vat_id } = $derived(invoice.fields);
  const labels = $derived<Record<string, string>>({
    kind: text.kind,
    party: text.party,
    reference: text.reference,
    date: text.date,
    amount: text.gross,
    currency: text.currency,
    iban: "IBAN",
  });
  const asked = $derived(
    file.questions.map(({ topic, message }) => {
      const field = topic.replace("invoice.", "");
      return { field, message, isMissing: !(field in invoice.fields) };
    }),
  );
  const missing = $derived(asked.filter(({ isMissing }) => isMissing));
  const isBareScan = $derived(file.format === "scan" && file.rows === 0 && asked.length === 0);
  let isOpen = $state(false);

  function answer(change: Partial<InvoiceAnswer>): void {
    const mapping = task.mappings[index] ?? { columns: {} };
    const earlier = mapping.invoice?.sha256 === invoice.sha256 ? mapping.invoice : { fields: {} };
    task.mappings[index] = {
      ...mapping,
      invoice: { ...earlier, ...change, sha256: invoice.sha256 },
    };
  }

  function change(more: Partial<InvoiceAnswer>): void {
    answer(more);
    void task.refresh();
  }

  function open(): void {
    isOpen = true;
    change({ show_page: 1 });
  }

  function close(): void {
    isOpen = false;
    answer({ show_page: undefined });
  }
</script>

{#if missing.length > 0}
  <Notice tone="warning">
    {text.unsure(missing.map(({ field }) => labels[field]).join(", "))}
  </Notice>
{/if}
{#each asked.filter(({ isMissing }) => !isMissing) as { field, message } (field)}
  <Notice tone="warning"><span class="written">{message[locale.language]}</span></Notice>
{/each}
{#if isBareScan}<Notice tone="info">{text.scan}</Notice>{/if}
<div class="line">
  {#if !isBareScan}
    <span class="written">
      {[kind && locale.labels.PaperKind[kind], party, reference, vat_id, iban]
        .filter(Boolean)
        .join(" · ")}
    </span>
  {/if}
  <button class={["push", { primary: asked.length > 0 }]} onclick={open}>
    {asked.length > 0 || isBareScan ? text.fillIn : text.check}
  </button>
</div>
{#if isOpen}
  <InvoiceDialog
    name={file.file}
    {invoice}
    problem={task.problem}
    onturn={(show_page) => change({ show_page })}
    onclose={close}
    onaccept={(fields) => {
      close();
      change({ fields });
    }}
  />
{/if}
