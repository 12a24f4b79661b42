<!-- One page of a PDF. It is painted onto a canvas, since the page's policy allows no image from data. -->
<script lang="ts">
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { PageImage } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";

  const { page, onturn }: { page: PageImage; onturn: (number: number) => unknown } = $props();
  const text = $derived(locale.text.documents);
  const place = $derived(text.page(page.number, page.pages));

  let shownWidth = $state(0);

  /** Shrunk in one step, as WebKit would do it, a page loses the thin strokes of its letters. */
  function shrunk(
    picture: ImageBitmap | HTMLCanvasElement,
    width: number,
  ): ImageBitmap | HTMLCanvasElement {
    if (picture.width <= width) return picture;
    const smaller = document.createElement("canvas");
    smaller.width = Math.max(width, Math.ceil(picture.width / 2));
    smaller.height = Math.round((picture.height * smaller.width) / picture.width);
    smaller.getContext("2d")?.drawImage(picture, 0, 0, smaller.width, smaller.height);
    return shrunk(smaller, width);
  }

  function paint(canvas: HTMLCanvasElement): () => void {
    const bytes = Uint8Array.from(atob(page.png), (character) => character.charCodeAt(0));
    const width = Math.round(shownWidth * devicePixelRatio);
    let isCurrent = width > 0;
    void createImageBitmap(new Blob([bytes], { type: "image/png" })).then((picture) => {
      if (isCurrent) {
        const fitting = shrunk(picture, width);
        [canvas.width, canvas.height] = [fitting.width, fitting.height];
        canvas.getContext("2d")?.drawImage(fitting, 0, 0);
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
  <canvas bind:clientWidth={shownWidth} {@attach paint}>{page.text || place}</canvas>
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
