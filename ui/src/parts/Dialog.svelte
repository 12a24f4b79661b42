<!-- A modal dialog that is open for as long as it is mounted. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { onMount, type Snippet } from "svelte";
  import { locale } from "../i18n/locale.svelte";

  interface Props {
    title: string;
    isWide?: boolean;
    /** For pages that have to be read. */
    isFull?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  const { title, isWide = false, isFull = false, onclose, children }: Props = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  onMount(() => {
    const before = document.activeElement;
    dialog.showModal();
    (
      dialog.querySelector<HTMLElement>("[data-first]") ?? dialog.querySelector("input:read-write")
    )?.focus();
    return () => {
      if (before instanceof HTMLElement) queueMicrotask(() => before.focus());
    };
  });

  function cancel(event: Event): void {
    event.preventDefault();
    onclose();
  }
</script>

<dialog class={{ isWide, isFull }} bind:this={dialog} aria-labelledby={id} oncancel={cancel}>
  <div class="stack">
    <div class="title">
      <h2 {id} class="written">{title}</h2>
      <button class="plain push" aria-label={locale.text.common.close} onclick={onclose}>
        <X size={16} />
      </button>
    </div>
    {@render children()}
  </div>
</dialog>

<style>
  dialog {
    width: min(520px, 92vw);
    max-height: 82vh;
    margin-top: 10vh;
    padding: 16px 20px 20px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--raised);
    color: inherit;
    box-shadow: var(--shadow);
  }

  dialog::backdrop {
    background: rgb(10 18 22 / 0.4);
  }

  .title {
    display: flex;
    align-items: center;
  }

  .isWide {
    width: min(880px, calc(100vw - 32px));
  }

  .isFull {
    width: min(1800px, calc(100vw - 32px));
    max-width: none;
  }
</style>
