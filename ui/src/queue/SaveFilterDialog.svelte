<script lang="ts">
  import { call } from "../api/call";
  import { limits, type Filters, type ListCases } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Field from "../parts/Field.svelte";
  import FormDialog from "../parts/FormDialog.svelte";
  import { live } from "../state/live.svelte";
  import { queue } from "../state/queue.svelte";

  const { request, onclose }: { request: ListCases; onclose: () => void } = $props();
  let name = $state("");
  const saved = live<Filters>(() => call("filter.list", {}), "settings");
  const isTaken = $derived(saved.value?.filters.some((filter) => filter.name === name.trim()));

  async function save(): Promise<void> {
    const chosen = { name: name.trim(), filter: request };
    await call("filter.set", chosen);
    queue.open({ ...chosen, isSaved: true });
  }
</script>

<FormDialog title={locale.text.teamwork.saveFilter} onsubmit={save} {onclose}>
  <Field
    name="name"
    label={locale.text.setup.name}
    hint={isTaken ? locale.text.teamwork.replacesFilter : ""}
    required
    maxlength={limits.nameCharacters}
    bind:value={name}
  />
</FormDialog>
