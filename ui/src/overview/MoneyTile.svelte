<script lang="ts">
  import type { Figure } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Tile from "./Tile.svelte";

  const { label, figure }: { label: string; figure: Figure } = $props();
  const values = $derived(
    Object.entries(figure.sums).map(([currency, amount]) =>
      locale.format.money({ currency, amount }),
    ),
  );
</script>

<Tile {label} {values} note={locale.cases(figure.count)} filter={figure.filter} />
