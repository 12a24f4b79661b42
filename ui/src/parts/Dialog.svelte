<!-- A modal dialog that is open for as long as it is mounted. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { onMount, type Snippet } from "svelte";
  import { locale } from "../i18n/locale.svelte";
  import Notice from "./Notice.svelte";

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
  let isAsking = $state(false);
  const typedIn: (HTMLInputElement | HTMLTextAreaElement)[] = [];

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
    leave();
  }

  /** Escape is easily pressed by a slip, so the first one asks. */
  function leave(): void {
    const holdsText = typedIn.some((field) => field.isConnected && field.value.trim());
    if (holdsText && !isAsking) isAsking = true;
    else onclose();
  }

  function oninput({ target }: Event): void {
    isAsking = false;
    const isText =
      target instanceof HTMLTextAreaElement ||
      (target instanceof HTMLInputElement && target.type === "text");
    if (isText && target.form && !typedIn.includes(target)) typedIn.push(target);
  }
</script>

<dialog
  class={{ isWide, isFull }}
  bind:this={dialog}
  aria-labelledby={id}
  oncancel={cancel}
  {oninput}
  onsubmit={() => typedIn.splice(0)}
>
  <div class="stack">
    <div class="title">
      <h2 {id} class="written">{title}</h2>
      <button class="plain push" aria-label={locale.text.common.close} onclick={leave}>
        <X size={16} />
      </button>
    </div>
    {#if isAsking}
      {const text = $derived(locale.text.unsaved)}
      <Notice tone="warning">
        <div class="line">
          {text.question}<button class="chip" onclick={onclose}>{text.discard}</button>
        </div>
      </Notice>
    {/if}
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
