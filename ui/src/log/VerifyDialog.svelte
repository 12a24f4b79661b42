<!-- Verifies the data or a bundle, and that it extends an earlier checkpoint. -->
<script lang="ts">
  import { call, inBrowser } from "../api/call";
  import type { Verification } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Copy from "../parts/Copy.svelte";
  import Dialog from "../parts/Dialog.svelte";
  import Failure from "../parts/Failure.svelte";
  import Field from "../parts/Field.svelte";
  import Notice from "../parts/Notice.svelte";
  import { app } from "../state/app.svelte";
  import { Task } from "../state/task.svelte";
  import { reloadStatus } from "../upkeep/status.svelte";

  const { onclose }: { onclose: () => void } = $props();
  const {
    text: { audit: text, log, upkeep },
    format,
  } = $derived(locale);
  const task = new Task();
  const mayVerifyOwn = $derived(app.mayEverywhere("verify"));
  let earlier = $state("");
  let result = $state.raw<(Verification & { path?: string }) | null>(null);
  let isOfBundle = $state(false);

  function verify(ofBundle: boolean): void {
    void task.run(async () => {
      [result, isOfBundle] = [null, ofBundle];
      result = await call(ofBundle ? "desktop.verify" : "log.verify", {
        checkpoint: earlier.trim() || undefined,
      });
      reloadStatus();
    });
  }

  async function loadEarlier(): Promise<void> {
    earlier = (await call("desktop.checkpoint", {})) ?? earlier;
    result = null;
  }
</script>

<Dialog title={log.verify} {onclose}>
  <Field
    name="checkpoint"
    label={text.earlier}
    hint={text.earlierHint}
    rows={3}
    onchange={() => (result = null)}
    bind:value={earlier}
  />
  <div><button class="chip" onclick={() => task.run(loadEarlier)}>{text.loadEarlier}</button></div>
  <div class="line">
    {#if mayVerifyOwn}<button class="primary" data-first onclick={() => verify(false)}>
        {text.verifyOwn}
      </button>{/if}
    {#if !inBrowser}<button onclick={() => verify(true)}>{text.verifyBundle}</button>{/if}
  </div>
  {#if !mayVerifyOwn}<p class="hint">{text.onlyAuditors}</p>{/if}
  {#if !inBrowser && !result}<p class="hint">{text.bundleHint}</p>{/if}
  <Failure problem={task.problem} />
  {#if result?.path}<p class="written">{result.path}</p>{/if}
  {#if task.isRunning}
    <progress aria-label={log.verifying}></progress>
  {:else if result?.ok}
    <Notice tone="success">
      {[
        (isOfBundle ? text.bundleVerified : log.verified)(format.count(result.events)),
        result.extends && text.extends(format.count(result.extends)),
        result.erased && text.erased(format.count(result.erased)),
        result.restores && text.restores(format.count(result.restores)),
      ]
        .filter(Boolean)
        .join(" ")}
    </Notice>
    {#if result.earlier_key}<Notice tone="warning">{upkeep.earlierKey}</Notice>{/if}
    {#if result.extract_of}<Notice tone="info">
        {text.extract(format.count(result.extract_of))}
      </Notice>{/if}
    {#each [[log.root, result.root], [text.publicKey, result.public_key]] as const as [what, value] (what)}
      <div>
        <p class="quiet">{what}</p>
        <Copy {value} {what} />
      </div>
    {/each}
  {:else if result}
    <Notice tone="error">
      <strong>{isOfBundle ? text.bundleNotVerified : log.notVerified}</strong>
      <ul>
        {#each result.findings as finding, index (index)}<li class="written">
            {finding.message[locale.language]}
          </li>{/each}
      </ul>
    </Notice>
  {/if}
</Dialog>
