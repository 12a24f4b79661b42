<!-- One answer for all findings that ask the same question as this one. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../api/call";
  import type { CaseSummary } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { readAmount, writeAmount } from "../i18n/typed";
  import Failure from "../parts/Failure.svelte";
  import Field from "../parts/Field.svelte";
  import ReasonDialog from "../parts/ReasonDialog.svelte";
  import { app } from "../state/app.svelte";
  import { live } from "../state/live.svelte";
  import { groundsOf } from "./grounds";

  const props: { example: CaseSummary; onclose: () => void } = $props();
  const example = untrack(() => props.example);
  const { case_id, version, document } = example;
  const text = $derived(locale.text.questions);
  let typed = $state("");
  const up_to = $derived(readAmount(typed.trim(), locale.language) ?? undefined);
  const isWrong = $derived(typed.trim() !== "" && !up_to);
  const preview = live(
    () => call("question.answer", { case_id, version, up_to, reason: "?", dry_run: true }),
    "settings",
  );

  async function answer(reason: string): Promise<void> {
    if (isWrong) return;
    const { cases } = await call("question.answer", { case_id, version, up_to, reason });
    props.onclose();
    app.say(text.answered(locale.cases(cases)));
    await app.poll();
  }
</script>

<ReasonDialog
  title={text.answer}
  effect={text.effect(document?.party ?? document?.party_number ?? "", groundsOf(example))}
  action={locale.labels.Choice.not_duplicate}
  onsubmit={answer}
  onclose={props.onclose}
>
  <Field
    label="{text.upTo} ({document?.currency})"
    inputmode="decimal"
    placeholder={writeAmount(preview.value?.up_to ?? "", locale.language)}
    fault={isWrong ? locale.text.reclaims.badAmount : undefined}
    bind:value={typed}
  />
  <Failure problem={preview.problem} />
  {#if preview.value && !preview.problem}
    {const { cases, at_risk, left } = $derived(preview.value)}
    <p role="status">
      {text.covers(
        locale.cases(cases),
        locale.format.money({ ...document, amount: at_risk }),
        left,
      )}
    </p>
  {/if}
</ReasonDialog>
