<!-- Holding a target's export against what workflows have sent there. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../api/call";
  import type { Rules } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { readDate, writeDate } from "../i18n/typed";
  import DropZone from "../parts/DropZone.svelte";
  import Preview from "../import/Preview.svelte";
  import Field from "../parts/Field.svelte";
  import Notice from "../parts/Notice.svelte";
  import { app } from "../state/app.svelte";
  import { live } from "../state/live.svelte";
  import Differences from "./Differences.svelte";
  import { reconciler } from "./reconciler.svelte";

  const { reconciling: text, rules, log } = $derived(locale.text);
  if (reconciler.files.length === 0) reconciler.tenant ||= untrack(() => app.usualTenant);
  const known = live<Rules>(() =>
    call("rules.get", { tenant: reconciler.tenant.trim() || undefined }),
  );
  const onchange = (): Promise<void> => reconciler.refresh();

  function widen(): void {
    const { from, through } = reconciler.preview ?? {};
    if (!from || !through) return;
    const last = new Date(Date.UTC(Number(through.slice(0, 4)), Number(through.slice(5, 7)), 0));
    reconciler.from = writeDate(`${from.slice(0, 8)}01`, locale.language);
    reconciler.through = writeDate(last.toISOString().slice(0, 10), locale.language);
    void onchange();
  }

  $effect(() => {
    const [only, ...others] = known.value?.targets ?? [];
    const isOfTenant = known.value?.tenant === (reconciler.tenant || "default");
    if (isOfTenant && only && others.length === 0 && !untrack(() => reconciler.target)) {
      reconciler.target = only;
      untrack(onchange);
    }
  });
</script>

<div class="page">
  <div class="stack">
    <h1>{text.title}</h1>
    {#if reconciler.files.length > 0}
      <Preview task={reconciler} action={text.run}>
        {#snippet fields()}
          <Field
            name="target"
            label={text.target}
            fault={reconciler.target.trim() ? "" : text.needsTarget}
            suggestions={known.value?.targets}
            {onchange}
            bind:value={reconciler.target}
          />
          {#each ["from", "through"] as const as end (end)}
            {const [typed, found] = $derived([reconciler[end].trim(), reconciler.preview?.[end]])}
            <Field
              name={end}
              label="{locale.text.case.date} {(end === 'from' ? log.from : log.to).toLowerCase()}"
              placeholder={found ? writeDate(found, locale.language) : log.datePattern}
              fault={typed && !readDate(typed) ? rules.expects.date : ""}
              {onchange}
              bind:value={reconciler[end]}
            />
          {/each}
          <Field
            name="kind"
            label={rules.kind}
            placeholder={rules.allKinds}
            suggestions={known.value?.kinds}
            {onchange}
            bind:value={reconciler.kind}
          />
          <label class="tick wide">
            <input
              type="checkbox"
              bind:checked={reconciler.ignoreUnknown}
              {onchange}
            />{text.ignoreUnknown}
          </label>
        {/snippet}
        {#if reconciler.preview}<Differences report={reconciler.preview} onwiden={widen} />{/if}
      </Preview>
    {:else}
      <p class="quiet">{text.lead}</p>
      {#if reconciler.result}
        <Notice tone="success">{text.done}</Notice>
        <Differences report={reconciler.result} />
      {/if}
      <DropZone text={locale.text.importing} onchoose={() => reconciler.choose()} />
    {/if}
  </div>
</div>
