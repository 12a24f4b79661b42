<script lang="ts">
  import { call } from "../api/call";
  import type { TestedTarget } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Dialog from "../parts/Dialog.svelte";
  import Failure from "../parts/Failure.svelte";
  import Field from "../parts/Field.svelte";
  import Notice from "../parts/Notice.svelte";
  import { Task } from "../state/task.svelte";

  const { tenant, name, onclose }: { tenant: string; name: string; onclose: () => void } = $props();
  const text = $derived(locale.text.targets);
  const task = new Task();
  let key = $state("");
  let sight = $state.raw<TestedTarget | null>(null);

  function test(event: Event): void {
    event.preventDefault();
    sight = null;
    void task.run(async () => (sight = await call("target.test", { tenant, name, key })));
  }
</script>

<Dialog title="{text.test}: {name}" {onclose}>
  <form class="stack" onsubmit={test}>
    <Field name="key" label={text.testKey} hint={text.testHint} required bind:value={key} />
    <Failure problem={task.problem} />
    {#if sight?.missed_target_id}<Notice tone="error">
        {text.missed(sight.missed_target_id)}
      </Notice>{:else if sight}
      <Notice tone={sight.failure ? "error" : sight.sighting === "agrees" ? "success" : "warning"}>
        {locale.sight(sight)}
        {#if sight.failure?.trouble === "incomplete"}<p>{text.checkKey}</p>{/if}
        {#if sight.differing_pointers.length > 0}<p class="written">
            {text.differing(sight.differing_pointers.join(", "))}
          </p>{/if}
        {#if sight.lacks_party}<p>{text.lacksParty}</p>{/if}
        {#if sight.lacks_status}<p>{text.lacksStatus}</p>{/if}
        {#if sight.has_learned}<p>{text.learned}</p>{/if}
      </Notice>
      {#if sight.learning_failure}<Notice tone="warning">
          {text.notLearned(locale.failure(sight.learning_failure))}
        </Notice>{/if}
    {/if}
    <div>
      <button class="primary">{task.isRunning ? locale.text.gate.checking : text.test}</button>
    </div>
  </form>
</Dialog>
