<!-- One page of a PDF. It is painted onto a canvas, since the page's policy allows no image from data. -->
<script lang="ts">
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { PageImage } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";

  const { page, onturn }: { page: PageImage; onturn: (number: number) => unknown } = $props();
  const text = $derived(locale.text.documents);
  const place = $derived(text.page(page.number, page.pages));

  function paint(canvas: HTMLCanvasElement): () => void {
    const bytes = Uint8Array.from(atob(page.png), (character) => character.charCodeAt(0));
    let isCurrent = true;
    void createImageBitmap(new Blob([bytes], { type: "image/png" })).then((picture) => {
      if (isCurrent) {
        [canvas.width, canvas.height] = [picture.width, picture.height];
        canvas.getContext("2d")?.drawImage(picture, 0, 0);
      }
      picture.close();
    });
    return () => (isCurrent = false);
  }

  function turn(number: number): void {
    if (number >= 1 && number <= page.pages) onturn(number);
  }
</script>

<figure>
  {#if page.pages > 1}
    <div class="line">
      <button
        type="button"
        class="plain"
        aria-label={text.previous}
        aria-disabled={page.number === 1}
        onclick={() => turn(page.number - 1)}
      >
        <ChevronLeft size={16} />
      </button>
      <span class="quiet" aria-live="polite">{place}</span>
      <button
        type="button"
        class="plain"
        aria-label={text.next}
        aria-disabled={page.number === page.pages}
        onclick={() => turn(page.number + 1)}
      >
        <ChevronRight size={16} />
      </button>
    </div>
  {/if}
  <canvas {@attach paint}>{page.text || place}</canvas>
</figure>

<style>
  figure {
    display: grid;
    gap: 4px;
    margin: 0;
  }

  .line {
    justify-content: center;
  }

  [aria-disabled="true"] {
    opacity: 0.4;
  }

  canvas {
    box-sizing: border-box;
    width: 100%;
    border: 1px solid var(--line);
    background: white;
  }
</style>
