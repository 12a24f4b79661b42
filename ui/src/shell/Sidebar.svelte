<script lang="ts">
  import AlarmClock from "@lucide/svelte/icons/alarm-clock";
  import Archive from "@lucide/svelte/icons/archive";
  import Banknote from "@lucide/svelte/icons/banknote";
  import CalendarClock from "@lucide/svelte/icons/calendar-clock";
  import ChartBar from "@lucide/svelte/icons/chart-bar";
  import ListFilter from "@lucide/svelte/icons/list-filter";
  import UserCheck from "@lucide/svelte/icons/user-check";
  import Users from "@lucide/svelte/icons/users";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import Files from "@lucide/svelte/icons/files";
  import FileUp from "@lucide/svelte/icons/file-up";
  import Hourglass from "@lucide/svelte/icons/hourglass";
  import Inbox from "@lucide/svelte/icons/inbox";
  import Keyboard from "@lucide/svelte/icons/keyboard";
  import Plug from "@lucide/svelte/icons/plug";
  import FileText from "@lucide/svelte/icons/file-text";
  import ReceiptText from "@lucide/svelte/icons/receipt-text";
  import Scale from "@lucide/svelte/icons/scale";
  import ScrollText from "@lucide/svelte/icons/scroll-text";
  import Search from "@lucide/svelte/icons/search";
  import Settings from "@lucide/svelte/icons/settings";
  import SlidersHorizontal from "@lucide/svelte/icons/sliders-horizontal";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import User from "@lucide/svelte/icons/user";
  import { MediaQuery } from "svelte/reactivity";
  import logo from "../../../icons/icon.svg";
  import { call } from "../api/call";
  import type { Filters } from "../api/generated";
  import { live } from "../state/live.svelte";
  import { queue } from "../state/queue.svelte";
  import { locale } from "../i18n/locale.svelte";
  import { app, type DialogName, type Place } from "../state/app.svelte";

  const text = $derived(locale.text.navigation);
  const isNarrow = new MediaQuery("max-width: 999px");
  const summary = $derived(app.summary.value);
  const hasSummary = $derived(summary !== null);
  const saved = live<Filters>(
    async () => (hasSummary ? call("filter.list", {}) : { filters: [] }),
    "settings",
  );
  const cannotListen = $derived(Boolean(app.desktop?.listener_problem));
</script>

{#snippet place(name: Place, Icon: typeof Inbox, count?: number)}
  {#if app.mayVisit(name)}
    <button
      class="plain"
      title={isNarrow.current ? text[name] : undefined}
      aria-current={app.place === name ? "page" : undefined}
      onclick={() => app.go(name)}
    >
      <Icon size={16} aria-hidden="true" />
      <span class="name">{text[name]}</span>
      {#if count}<span class="name figure quiet push">{locale.format.count(count)}</span>{/if}
    </button>
  {/if}
{/snippet}

<!-- Someone who works alone may never need these queues. -->
{#snippet whenUsed(name: Place, Icon: typeof Inbox, count?: number)}
  {#if count || app.place === name}{@render place(name, Icon, count)}{/if}
{/snippet}

{#snippet opener(name: DialogName & keyof typeof text, Icon: typeof Inbox)}
  <button
    class="plain quiet"
    title={isNarrow.current ? text[name] : undefined}
    onclick={() => (app.dialog = name)}
  >
    <Icon size={16} aria-hidden="true" />
    <span class="name">{text[name]}</span>
  </button>
{/snippet}

<nav aria-label={text.label}>
  <p class="brand">
    <img src={logo} alt="" width="22" height="22" /><span class="name">Klärliste</span>
  </p>
  {@render place("mine", User, summary?.mine)}
  {@render place("open", Inbox, summary?.open)}
  {@render whenUsed("overdue", AlarmClock, summary?.overdue)}
  {@render whenUsed("approval", UserCheck, summary?.awaiting_approval)}
  {@render place("findings", Files, summary?.findings)}
  {@render whenUsed("postponed", CalendarClock, summary?.postponed)}
  {@render whenUsed("reclaims", AlarmClock, summary?.reclaims_overdue)}
  {@render place("waiting", Hourglass, summary?.awaiting_outcome)}
  {@render place("done", CircleCheck)}
  {#each saved.value?.filters ?? [] as { name, filter } (name)}
    <button
      class="plain"
      title={name}
      aria-current={app.place === "filtered" && queue.selection.name === name ? "page" : undefined}
      onclick={() => queue.open({ name, filter: filter ?? {}, isSaved: true })}
    >
      <ListFilter size={16} aria-hidden="true" /><span class="name clip">{name}</span>
    </button>
  {/each}
  <hr />
  {@render place("runs", Banknote)}
  {@render place("bills", ReceiptText)}
  {@render place("report", FileText)}
  {@render place("overview", ChartBar)}
  {@render place("import", FileUp)}
  {@render place("reconcile", Scale)}
  {@render place("log", ScrollText)}
  {@render place("rules", SlidersHorizontal)}
  {@render place("team", Users)}
  {@render place("upkeep", summary?.has_upkeep_trouble ? TriangleAlert : Archive)}
  {@render place("connect", cannotListen || summary?.dead_deliveries ? TriangleAlert : Plug)}

  {#if summary?.dead_deliveries}<p class="name listener trouble">
      {locale.text.gate.deadDeliveries(locale.format.count(summary.dead_deliveries))}
    </p>{/if}
  {#if app.desktop?.url || cannotListen}
    <p class={["name listener", { trouble: cannotListen }]}>
      {cannotListen ? text.notListening : text.listening}
    </p>
  {/if}
  <span class="gap"></span>
  {#if app.desktop?.team && summary}<p class="name listener clip">{summary.me}</p>{/if}
  {@render opener("commands", Search)}
  {@render opener("help", Keyboard)}
  {@render opener("settings", Settings)}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 2px;
    width: 180px;
    padding: 12px 8px;
    overflow: hidden auto;
    border-right: 1px solid var(--line);
    background: var(--side);
  }

  .brand {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 2px 5px 12px;
    font-size: 15px;
    font-weight: 650;
  }

  nav > :not(.gap) {
    flex: none;
  }

  button.plain {
    gap: 9px;
    min-height: 30px;
    padding: 0 7px;
  }

  button.plain[aria-current] {
    background: var(--accent-wash);
    color: var(--accent);
    font-weight: 620;
  }

  hr {
    width: 100%;
    margin: 8px 0;
    border: 0;
    border-top: 1px solid var(--line);
  }

  .listener {
    padding-left: 33px;
    color: var(--quiet);
    font-size: 12px;
  }

  .trouble {
    color: var(--danger);
  }

  .gap {
    flex: 1;
  }

  @media (width < 1000px) {
    nav {
      width: 49px;
    }

    .name {
      display: none;
    }
  }
</style>
