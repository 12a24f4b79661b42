<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../api/call";
  import type { AccountView } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { writeDay } from "../i18n/typed";
  import { typedPeriod } from "../state/periods";
  import Field from "../parts/Field.svelte";
  import FormDialog from "../parts/FormDialog.svelte";

  const {
    account,
    others,
    onclose,
  }: { account: AccountView; others: AccountView[]; onclose: () => void } = $props();
  const { people: text, log } = $derived(locale.text);
  const { name, absence } = untrack(() => account);
  let first = $state(writeDay(absence?.from ?? Date.now(), locale.language));
  let last = $state(absence ? writeDay(absence.until, locale.language, -1) : "");
  let stand_in = $state(absence?.stand_in ?? null);
  const { from, until } = $derived(typedPeriod(first, last) ?? {});
  const tenantsOf = ({ roles }: AccountView): (string | null | undefined)[] =>
    roles.filter(({ role }) => role === "reviewer" || role === "lead").map(({ tenant }) => tenant);
  const covered = $derived(others.filter((it) => it.name === stand_in).flatMap(tenantsOf));
  const uncovered = $derived(
    covered.length > 0 &&
      covered.every(Boolean) &&
      tenantsOf(account).some((tenant) => !covered.includes(tenant)),
  );
  const save = (): Promise<unknown> =>
    call("account.absence", { name, absence: from && until ? { from, until, stand_in } : null });
</script>

<FormDialog
  title="{text.absence}: {name}"
  isValid={Boolean(from && until)}
  other={absence && {
    label: text.endAbsence,
    run: () => call("account.absence", { name, absence: null }),
  }}
  onsubmit={save}
  {onclose}
>
  <p>{text.absenceLead}</p>
  <Field name="from" label={log.from} required bind:value={first} />
  <Field
    name="through"
    label={log.to}
    placeholder={log.datePattern}
    fault={last && !until ? log.badDate : ""}
    required
    bind:value={last}
  />
  <label class="field">
    {text.standIn}
    <select name="stand_in" bind:value={stand_in}>
      <option value={null}>{locale.text.targets.noAuth}</option>
      {#each others as { name: other } (other)}<option value={other}>{other}</option>{/each}
    </select>
  </label>{#if uncovered}<p role="status">{text.notEverywhere}</p>{/if}
</FormDialog>
