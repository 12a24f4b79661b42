<!-- The other steps of the same process, and what corrects what. -->
<script lang="ts">
  import type { RelatedOperations } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { queue } from "../state/queue.svelte";

  const { kin }: { kin: RelatedOperations } = $props();
  const text = $derived(locale.text.gate);
  const lists = $derived([
    { title: text.steps(kin.group ?? ""), items: kin.siblings },
    { title: text.corrects, items: kin.corrects ? [kin.corrects] : [] },
    { title: text.corrections, items: kin.corrections },
  ]);
</script>

{#each lists.filter(({ items }) => items.length > 0) as { title, items } (title)}
  <section>
    <h3 class="written">{title}</h3>
    <table>
      <tbody>
        {#each items as { key, kind, state, target_id, document, case_id, case_number }, index (index)}
          <tr>
            <th scope="row" class="written">{kind}</th>
            <td class="written">{document?.reference ?? key}</td>
            <td class="written">
              {[locale.labels.State[state], target_id].filter(Boolean).join(" · ")}
            </td>
            <td>
              {#if case_id}<button class="chip" onclick={() => queue.reveal(case_id)}>
                  {case_number}
                </button>{/if}
            </td>
            <td class="figure right">{locale.format.money(document)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </section>
{/each}
