<!-- The ways to look at the one queue. Those that someone may never need appear once they have a case. -->
<script lang="ts">
  import { call } from "../api/call";
  import type { Filters } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { app } from "../state/app.svelte";
  import { live } from "../state/live.svelte";
  import type { QueueName } from "../state/places";
  import { queue } from "../state/queue.svelte";

  const text = $derived(locale.text.navigation);
  const summary = $derived(app.summary.value);
  const saved = live<Filters>(() => call("filter.list", {}), "settings");
</script>

{#snippet tab(name: QueueName, count = 0, isAlwaysShown = false)}
  {#if app.mayVisit(name) && (isAlwaysShown || count > 0 || app.place === name)}
    <button
      class="chip"
      aria-current={app.place === name ? "page" : undefined}
      onclick={() => app.go(name)}
    >
      {text[name]}
      {#if count > 0}<span class="figure quiet">{locale.format.count(count)}</span>{/if}
    </button>
  {/if}
{/snippet}

<nav class="line" aria-label={text.cases}>
  {@render tab("open", summary ? summary.open + summary.findings : 0, true)}
  {@render tab("mine", summary?.mine, Boolean(app.desktop?.team))}
  {@render tab("overdue", summary?.overdue)}
  {@render tab("approval", summary?.awaiting_approval)}
  {@render tab("postponed", summary?.postponed)}
  {@render tab("reclaims", summary?.reclaims_overdue)}
  {@render tab("waiting", summary?.awaiting_outcome, true)}
  {@render tab("done", 0, true)}
  {#each saved.value?.filters ?? [] as { name, filter } (name)}
    <button
      class="chip"
      title={name}
      aria-current={app.place === "filtered" && queue.selection.name === name ? "page" : undefined}
      onclick={() => queue.open({ name, filter: filter ?? {}, isSaved: true })}
    >
      <span class="clip">{name}</span>
    </button>
  {/each}
</nav>

<style>
  nav {
    gap: 4px;
  }

  button.chip {
    gap: 5px;
    max-width: 100%;
    padding: 1px 8px;
  }

  button[aria-current] {
    border-color: var(--accent);
    background: var(--accent-wash);
    font-weight: 620;
  }
</style>
