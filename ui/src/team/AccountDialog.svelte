<!-- A person's name and roles. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { untrack } from "svelte";
  import { call } from "../api/call";
  import { limits, type AccountView, type HeldRole } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Field from "../parts/Field.svelte";
  import FormDialog from "../parts/FormDialog.svelte";
  import NewTenant from "../parts/NewTenant.svelte";
  import { app } from "../state/app.svelte";

  interface Props {
    account: AccountView | undefined;
    taken: string[];
    onclose: () => void;
  }

  const { account, taken, onclose }: Props = $props();
  const { people: text, common, setup, connect } = $derived(locale.text);
  const administered = untrack(
    () =>
      app.summary.value?.permitted.find(({ permission }) => permission === "administer")?.tenants,
  );
  const tenants = $derived(
    administered ?? [null, ...new Set([...(app.summary.value?.tenants ?? []), "default"])],
  );
  const blank = (): HeldRole => ({ role: "reviewer", tenant: administered?.[0] ?? null });
  let name = $state(untrack(() => account?.name ?? ""));
  const roles = $state(untrack(() => account?.roles.map((held) => ({ ...held })) ?? [blank()]));
  const isTaken = $derived(!account && taken.includes(name.trim()));

  /** It takes the place of "all tenants" in the last row, or gets a row of its own. */
  function giveRoleIn(tenant: string): void {
    const last = roles.at(-1);
    if (last && !last.tenant && !account) last.tenant = tenant;
    else roles.push({ role: "reviewer", tenant });
  }
</script>

<FormDialog
  title={account ? `${text.roles}: ${name}` : text.add}
  isValid={!isTaken}
  onsubmit={() => call("account.set", { name: account?.name ?? name.trim(), roles })}
  {onclose}
>
  {#if !account}
    <Field
      name="name"
      label={setup.name}
      fault={isTaken ? text.exists(name.trim()) : ""}
      required
      maxlength={limits.nameCharacters}
      bind:value={name}
    />
  {/if}
  {#each roles as held, index (held)}
    <div class="line">
      <select aria-label={connect.role} bind:value={held.role}>
        {#each ["reviewer", "lead", "auditor", "admin"] as const as role (role)}<option
            value={role}
          >
            {locale.labels.Role[role]}
          </option>{/each}
      </select>
      <select aria-label={common.tenant} bind:value={held.tenant}>
        {#each tenants as tenant (tenant)}<option value={tenant}>
            {tenant ? locale.tenant(tenant) : common.allTenants}
          </option>{/each}
      </select>
      <button
        type="button"
        class="plain"
        aria-label={setup.remove}
        onclick={() => roles.splice(index, 1)}
      >
        <X size={16} />
      </button>
    </div>
  {/each}
  <div>
    <button type="button" class="chip" onclick={() => roles.push(blank())}>{text.addRole}</button>
    {#if !administered}<NewTenant disabled={false} oncreated={giveRoleIn} />{/if}
  </div>
  <p class="hint">{text.roleHints}</p>
</FormDialog>
