<!-- Why something failed, if it did. -->
<script lang="ts">
  import type { Problem } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Notice from "./Notice.svelte";

  const { problem, onretry }: { problem: Problem | null; onretry?: () => unknown } = $props();

  function labelOf(field: string): string | undefined {
    const within = document.querySelector("dialog[open]") ?? document;
    const name = CSS.escape(field.split(".").at(-1) ?? "");
    const label = within.querySelector(`label.field > [name="${name}"]`)?.parentElement;
    const texts = [...(label?.childNodes ?? [])].filter((it) => it.nodeType === Node.TEXT_NODE);
    return (
      texts
        .map((it) => it.textContent)
        .join("")
        .trim() || undefined
    );
  }

  // A field's path is for programs, so its label takes its place.
  const message = $derived.by(() => {
    const text = problem?.message[locale.language] ?? "";
    const path = `${problem?.field}: `;
    return text.startsWith(path)
      ? `${labelOf(problem?.field ?? "") ?? locale.labels.Code.invalid_field}: ${text.slice(path.length)}`
      : text;
  });
</script>

{#if problem}
  <Notice tone={problem.code === "cancelled" ? "info" : "error"}>
    <p class="written">{message}</p>
    {#if onretry}<button type="button" onclick={() => onretry()}>
        {locale.text.common.retry}
      </button>{/if}
  </Notice>
{/if}
