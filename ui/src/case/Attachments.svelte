<script lang="ts">
  import Paperclip from "@lucide/svelte/icons/paperclip";
  import { call } from "../api/call";
  import type { CaseDetail } from "../api/generated";
  import DocumentView from "../documents/DocumentView.svelte";
  import { locale } from "../i18n/locale.svelte";
  import Dialog from "../parts/Dialog.svelte";
  import Failure from "../parts/Failure.svelte";
  import { app } from "../state/app.svelte";
  import { Task } from "../state/task.svelte";

  const { detail }: { detail: CaseDetail } = $props();
  const text = $derived(locale.text.teamwork);
  const task = new Task();
  const mayAttach = $derived(app.may("decide", detail.tenant));
  const wouldVoid = $derived(
    detail.decisions.some(({ progress }) => ["proposed", "approved"].includes(progress)),
  );
  const attach = (): Promise<void> =>
    call("desktop.attach", { case_id: detail.case_id }).then(() => app.poll());
  const fetchFile = (id: string, name: string): unknown =>
    task.run(() => call("desktop.attachment", { id, name }));
  let shownId = $state<string | null>(null);
  const shown = $derived(detail.attachments.find((it) => it.attachment_id === shownId));
</script>

{#if mayAttach || detail.attachments.length > 0}
  <div class="line" role="group" aria-label={text.attachments}>
    {#each detail.attachments as { attachment_id: id, name, added_by, added_at } (id)}
      <button
        class="chip"
        title="{added_by}, {locale.format.time(added_at)}"
        onclick={() => (/\.(pdf|xml)$/i.test(name) ? (shownId = id) : fetchFile(id, name))}
      >
        <Paperclip size={12} aria-hidden="true" /><span class="written">{name}</span>
      </button>
    {/each}
    {#if mayAttach}
      <button class="chip" onclick={() => task.run(attach)}>{text.attach}</button>
      {#if wouldVoid}<span class="hint">{text.attachVoids}</span>{/if}
    {/if}
  </div>
  <Failure problem={task.problem} />
{/if}
{#if shown}
  <Dialog title={shown.name} isWide onclose={() => (shownId = null)}>
    <div>
      <button class="chip" onclick={() => fetchFile(shown.attachment_id, shown.name)}>
        {locale.text.documents.save}
      </button>
    </div>
    <DocumentView id={shown.attachment_id} />
  </Dialog>
{/if}
