<!-- The questions that many findings ask, and the answers in force. -->
<script lang="ts">
  import { call } from "../api/call";
  import type { AnswerView, CaseSummary } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Dialog from "../parts/Dialog.svelte";
  import Failure from "../parts/Failure.svelte";
  import ReasonDialog from "../parts/ReasonDialog.svelte";
  import { app } from "../state/app.svelte";
  import { live } from "../state/live.svelte";
  import { queue } from "../state/queue.svelte";
  import AnswerDialog from "./AnswerDialog.svelte";
  import { groundsOf } from "./grounds";

  const { onclose }: { onclose: () => void } = $props();
  const { format } = $derived(locale);
  const text = $derived(locale.text.questions);
  const loaded = live(() => call("question.list", { tenant: queue.tenant || undefined }));
  const partyOf = ({ document }: CaseSummary): string =>
    document?.party ?? document?.party_number ?? "";
  let answered = $state.raw<CaseSummary | null>(null);
  let doubted = $state.raw<AnswerView | null>(null);

  function show(example: CaseSummary): void {
    onclose();
    const filter = { same_question_as: example.case_id, status: "open", sort: "risk" } as const;
    queue.open({ name: partyOf(example), filter });
  }

  async function undo({ answer_id }: AnswerView, reason: string): Promise<void> {
    await call("question.undo", { answer_id, reason });
    doubted = null;
    await app.poll();
  }
</script>

<Dialog title={text.title} isWide {onclose}>
  <Failure problem={loaded.problem} />
  {#if loaded.value}
    {const { findings, total, questions, answers } = $derived(loaded.value)}
    <p>{text.lead(format.count(findings), format.count(total))}</p>
    {#if answers.length > 0}
      <details open={questions.length === 0}>
        <summary>{text.answers}: {answers.length}</summary>
        {#each answers as answer (answer.answer_id)}
          {const { example, made_by, made_at, up_to } = $derived(answer)}
          <div class="question">
            <p class="written">
              <strong>{partyOf(example)}</strong>: {answer.reason}<br /><span class="quiet">
                {groundsOf(example)} · {text.given(
                  made_by,
                  format.day(made_at),
                  format.money({ ...example.document, amount: up_to }),
                )}
              </span>
            </p>
            <span class="figure">{locale.cases(answer.cases)}</span>
            {#if app.may("decide", example.tenant)}<button onclick={() => (doubted = answer)}>
                {text.undo}
              </button>{/if}
          </div>
        {/each}
      </details>
    {/if}
    <div>
      {#each questions as { example, count, at_risk } (example.case_id)}
        <div class="question">
          <p class="written">
            <strong>{partyOf(example)}</strong><br /><span class="quiet">{groundsOf(example)}</span>
          </p>
          <p class="figure right">
            {locale.cases(count)}<br />{format.money({ ...example.document, amount: at_risk })}
          </p>
          <button onclick={() => show(example)}>{text.show}</button>
          {#if app.may("decide", example.tenant)}<button onclick={() => (answered = example)}>
              {text.answer}
            </button>{/if}
        </div>
      {:else}
        <p class="quiet">{text.none}</p>
      {/each}
    </div>
  {/if}
</Dialog>
{#if answered}<AnswerDialog example={answered} onclose={() => (answered = null)} />{/if}
{#if doubted}
  {const answer = $derived(doubted)}
  <ReasonDialog
    title={text.undo}
    effect={text.undoEffect(locale.cases(answer.cases))}
    action={text.undo}
    onsubmit={(reason) => undo(answer, reason)}
    onclose={() => (doubted = null)}
  />
{/if}

<style>
  .question {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 6px 0;
    border-top: 1px solid var(--line);
  }

  .written {
    flex: 1;
  }
</style>
