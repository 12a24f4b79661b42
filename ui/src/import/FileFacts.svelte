<!-- What a file holds, to be compared with where it came from. -->
<script lang="ts">
  import type { FileReport } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { detailText, lineRanges } from "../documents/details";

  const { file, showsNew }: { file: FileReport; showsNew: boolean } = $props();
  const text = $derived(locale.text.importing);
  const format = $derived(locale.format);
  const dates = $derived(
    [...new Set([file.first_date, file.last_date])].map((it) => format.date(it)),
  );
  const counts = $derived.by(() => {
    const [rows, fresh] = [format.count(file.rows), format.count(file.new)];
    if (file.format === "datev_master_data") return text.parties(rows, fresh);
    return showsNew ? text.rows(rows, fresh) : locale.text.log.rows(rows, file.rows === 1);
  });
  const summary = $derived([
    counts,
    file.corrected > 0 && text.corrected(format.count(file.corrected)),
    dates.join(" – "),
  ]);
  const mail = $derived(
    (["mail_sender", "mail_date", "mail_subject"] as const).map((kind) =>
      detailText(file.provenance, kind),
    ),
  );
  const passedOver = $derived(file.passed_over.reduce((sum, { count }) => sum + count, 0));
  const joined = (parts: unknown[]): string => parts.filter(Boolean).join(" · ");
</script>

{#if file.document && !file.invoice}
  <p class="written">
    <strong>{joined([file.document.party, file.document.reference])}</strong>
  </p>
{/if}
{#if file.rows > 0 || file.corrected > 0}
  <p class="line">
    {joined(summary)}
    {#if file.sums.length === 0 || file.format !== "datev"}
      {const total = $derived(format.sums(file.totals))}
      {#if total}<strong class="figure push">{text.total} {total}</strong>{/if}
    {/if}
  </p>
{/if}
{#if file.sums.length > 0}
  <dl>
    {#each file.sums as sum, place (place)}
      <dt>{sum.name[locale.language]}</dt>
      <dd class="figure">{format.money(sum)}</dd>
    {/each}
  </dl>
{/if}
{#if file.provenance.length > 0}<p class="quiet written">{text.mail}: {joined(mail)}</p>{/if}
{#if file.hidden_sheets.length > 0}
  <p class="written">{text.hiddenSheets(file.hidden_sheets.join(", "))}</p>
{/if}
{#if passedOver > 0}
  <details open={file.rows === 0}>
    <summary>
      {text.passedOver(format.count(passedOver))}
      ({file.passed_over.map(({ reason }) => locale.labels.PassedOver[reason]).join("; ")})
    </summary>
    <ul>
      {#each file.passed_over as { reason, count, lines } (reason)}
        <li>
          <strong>{locale.labels.PassedOver[reason]}:</strong>
          {text.lines(lineRanges(lines), count)}{lines.length < count ? ", …" : ""}
        </li>
      {/each}
    </ul>
  </details>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: auto auto;
    justify-content: end;
    gap: 0 16px;
    margin: 0;
  }

  dd {
    margin: 0;
    font-weight: 600;
    text-align: right;
  }
</style>
