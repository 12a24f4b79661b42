<!-- What an erasure would remove, or has removed, and what it cannot reach. -->
<script lang="ts">
  import type { Erasure } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Notice from "../parts/Notice.svelte";

  const { erasure, isDone }: { erasure: Erasure; isDone: boolean } = $props();
  const {
    text: { erasure: text },
    format,
    labels,
    language,
  } = $derived(locale);
  const { counts, parties, namesakes, cases, backups, compaction_failure } = $derived(erasure);
</script>

{#if compaction_failure}
  <Notice tone="warning"><span class="written">{compaction_failure[language]}</span></Notice>
{:else if isDone}
  <Notice tone="success">
    {text.done}
    {#if backups.length > 0}{text.backupsReplaced(format.count(backups.length))}{/if}
  </Notice>
{/if}
{#if !isDone}
  <p class="written">{text.searched(erasure.terms)}</p>
  {#if counts.length > 0}
    <table>
      <tbody>
        {#each counts as { what, count } (what)}
          <tr>
            <th scope="row">{labels.Erasable[what]}</th>
            <td class="figure right">{format.count(count)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {:else if backups.length > 0}
    <p role="status">{text.onlyInBackups}</p>
  {:else if !compaction_failure}
    <p role="status">{text.nothing}</p>
  {/if}
  {#if parties.length > 0}<p class="written">{text.parties(parties.join("; "))}</p>{/if}
  {#if namesakes.length > 0}<p class="written">{text.namesakes(namesakes.join("; "))}</p>{/if}
  {#if cases.length > 0}<p>{text.cases(cases.join(", "))}</p>{/if}
  {#if backups.length > 0 || erasure.is_backup_folder_unreadable}
    <Notice tone="warning">
      <p>{text.backups}</p>
      <ul>
        {#each backups as name, index (index)}<li class="written">{name}</li>{/each}
        {#if erasure.is_backup_folder_unreadable}<li>{text.backupFolderUnreadable}</li>{/if}
      </ul>
    </Notice>
  {/if}
{/if}
<section>
  <h3>{text.outOfReach}</h3>
  <ul>
    {#each erasure.out_of_reach as line, index (index)}
      <li class="written">{line[language]}</li>
    {/each}
  </ul>
</section>

<style>
  ul {
    margin: 4px 0 0;
    padding-left: 20px;
    list-style: disc;
  }
</style>
