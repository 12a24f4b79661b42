<!-- The cases for which a step on many does not go through, by cause. -->
<script lang="ts">
  import Failure from "../parts/Failure.svelte";
  import type { Batches } from "./bulk";
  import { locale } from "../i18n/locale.svelte";
  import Notice from "../parts/Notice.svelte";
  import { queue } from "../state/queue.svelte";

  const { bulk }: { bulk: Batches } = $props();
  const left = $derived(
    bulk.results.flatMap(({ case_id, problem }) => (problem ? [{ case_id, problem }] : [])),
  );
  const SHOWN = 10;
  const causes = $derived.by(() => {
    const numbers: Record<string, string[]> = {};
    for (const { case_id, problem } of left) {
      const cause = problem.message[locale.language].replace(`${problem.field}: `, "");
      (numbers[cause] ??= []).push(nameOf(case_id));
    }
    return Object.entries(numbers);
  });

  /** The list shows no numbers, so a marked case is also named as its row names it. */
  function nameOf(caseId: string): string {
    const [number, document] = [caseId.split("-", 2).join("-"), queue.marked.get(caseId)?.document];
    const shown = [document?.party, document?.reference].filter(Boolean).join(" · ");
    return shown ? `${shown} · ${number}` : number;
  }

  function named(numbers: string[]): string {
    const first = numbers.slice(0, SHOWN).join(", ");
    return numbers.length > SHOWN ? `${locale.cases(numbers.length)} (${first} …)` : first;
  }
</script>

<Failure problem={bulk.failure} />
{#if bulk.unsent > 0}<Notice tone="warning">
    {locale.text.teamwork.unsent(locale.cases(bulk.unsent))}
  </Notice>{/if}
{#if left.length > 0}
  <Notice tone="warning">
    <strong>{locale.text.teamwork.leftOut(locale.cases(left.length))}</strong>
    <!-- It scrolls, so the keyboard has to be able to reach it. -->
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <ul tabindex="0">
      {#each causes as [cause, numbers] (cause)}
        <li class="written">
          {cause.includes(named(numbers)) ? cause : `${named(numbers)}: ${cause}`}
        </li>
      {/each}
    </ul>
  </Notice>
{/if}

<style>
  ul {
    max-height: 120px;
    overflow-y: auto;
  }
</style>
