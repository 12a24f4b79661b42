<!-- The places of the section that is shown. -->
<script lang="ts">
  import { locale } from "../i18n/locale.svelte";
  import { app } from "../state/app.svelte";
  import { sectionOf } from "../state/places";

  const text = $derived(locale.text.navigation);
  const section = $derived(sectionOf(app.place));
  const places = $derived(app.placesOf(section));
</script>

{#if places.length > 1 && !app.queueName}
  <nav class="line" aria-label={text[section]}>
    {#each places as place (place)}
      <button
        class="plain"
        aria-current={app.place === place ? "page" : undefined}
        onclick={() => app.go(place)}
      >
        {text[place]}
      </button>
    {/each}
  </nav>
{/if}

<style>
  nav {
    flex: none;
    gap: 0 4px;
    padding: 6px 14px 0;
    border-bottom: 1px solid var(--line);
  }

  button.plain {
    min-height: 32px;
    padding: 2px 10px;
    border-radius: 6px 6px 0 0;
    color: var(--quiet);
  }

  button.plain[aria-current] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--text);
    font-weight: 620;
  }
</style>
