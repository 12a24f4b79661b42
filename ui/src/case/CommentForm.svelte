<script lang="ts">
  import { call } from "../api/call";
  import { limits } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Failure from "../parts/Failure.svelte";
  import { focus } from "../parts/focus";
  import { app } from "../state/app.svelte";
  import { queue } from "../state/queue.svelte";
  import { Task } from "../state/task.svelte";

  const { caseId }: { caseId: string } = $props();
  const text = $derived(locale.text.case);
  const typed = $derived(queue.comments.get(caseId) ?? "");
  const saving = new Task();

  function submit(event: Event): void {
    event.preventDefault();
    const case_id = caseId;
    if (!typed.trim()) return;
    void saving.run(async () => {
      await call("case.comment", { case_id, text: typed.trim() });
      queue.comments.delete(case_id);
      focus("cases");
      await app.poll();
    });
  }
</script>

<form class="stack" onsubmit={submit}>
  <textarea
    id="comment"
    rows={typed ? 3 : 1}
    maxlength={limits.noteCharacters}
    aria-label={text.comment}
    placeholder={text.commentHint}
    bind:value={() => typed, (value) => queue.comments.set(caseId, value)}
    onkeydown={(event) =>
      event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)}></textarea>
  <Failure problem={saving.problem} />
  {#if typed.trim()}<div><button disabled={saving.isRunning}>{text.addComment}</button></div>{/if}
</form>
