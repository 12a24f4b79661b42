<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../api/call";
  import type { Mode, ReceiverView } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import FormDialog from "../parts/FormDialog.svelte";
  import Field from "../parts/Field.svelte";
  import TenantField from "../parts/TenantField.svelte";
  import { app } from "../state/app.svelte";

  interface Props {
    receiver: ReceiverView | undefined;
    others: ReceiverView[];
    onsaved: (receiver: ReceiverView) => void;
    onclose: () => void;
  }

  const { receiver, others, onsaved, onclose }: Props = $props();
  const { receivers: text, setup } = $derived(locale.text);
  const form = $state(
    untrack(() => ({
      tenant: receiver?.tenant.replace(/^default$/, "") ?? app.usualTenant,
      name: receiver?.name ?? "",
      mode: (receiver?.mode ?? "webhook") as Mode,
      url: receiver?.mode === "callback" ? receiver.address : "",
      source: receiver?.source ?? "",
      new_secret: false,
    })),
  );

  const isTaken = $derived(
    !receiver &&
      others.some(
        ({ tenant, name }) =>
          name === form.name.trim() && tenant === (form.tenant.trim() || "default"),
      ),
  );

  async function save(): Promise<void> {
    const given = (typed: string): string | undefined => typed.trim() || undefined;
    const source = form.mode === "webhook" ? given(form.source) : undefined;
    const request = {
      ...form,
      tenant: given(form.tenant),
      name: form.name.trim(),
      url: given(form.url),
      source,
    };
    onsaved(await call("receiver.set", request));
  }
</script>

<FormDialog
  title={receiver ? `${setup.edit}: ${receiver.name}` : text.add}
  isValid={!isTaken}
  onsubmit={save}
  {onclose}
>
  <Field
    name="name"
    label={setup.name}
    fault={isTaken ? locale.text.people.exists(form.name.trim()) : ""}
    required
    readonly={Boolean(receiver)}
    bind:value={form.name}
  />
  <TenantField readonly={Boolean(receiver)} bind:value={form.tenant} />
  <label class="field">
    {text.mode}
    <select name="mode" disabled={Boolean(receiver)} bind:value={form.mode}>
      {#each ["webhook", "callback"] as const as value (value)}<option {value}>
          {locale.labels.Mode[value]}
        </option>{/each}
    </select>
  </label>
  <Field
    name="url"
    label={text.url}
    hint={text.modes[form.mode]}
    required={!receiver || receiver.needs_access}
    placeholder={receiver?.address && `${receiver.address}/… (${setup.unchanged})`}
    bind:value={form.url}
  />
  {#if form.mode === "webhook"}<Field
      name="source"
      label={text.source}
      hint={text.sourceHint}
      bind:value={form.source}
    />{/if}
  {#if receiver && !receiver.needs_access}<label class="tick">
      <input type="checkbox" bind:checked={form.new_secret} />{text.newSecret}
    </label>{/if}
</FormDialog>
