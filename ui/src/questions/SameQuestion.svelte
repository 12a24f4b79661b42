<!-- In a finding: that others ask the same, or that one answer has decided them all. -->
<script lang="ts">
  import type { CaseDetail } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { app } from "../state/app.svelte";
  import AnswerDialog from "./AnswerDialog.svelte";

  const { detail }: { detail: CaseDetail } = $props();
  const text = $derived(locale.text.questions);
  let isAnswering = $state(false);
</script>

{#if detail.same_questions > 0}
  <p class="line">
    {text.alike(detail.same_questions)}
    {#if app.may("decide", detail.tenant)}<button class="chip" onclick={() => (isAnswering = true)}>
        {text.answer}
      </button>{/if}
  </p>
{:else if detail.answer_id && detail.status !== "open"}
  <p class="line">
    {text.byAnswer}
    <button class="chip" onclick={() => (app.dialog = "questions")}>{text.answers}</button>
  </p>
{/if}
{#if isAnswering}<AnswerDialog example={detail} onclose={() => (isAnswering = false)} />{/if}
