<!-- Chooses a tenant that exists, so that a slip makes no new one. Empty means the default tenant. -->
<script lang="ts">
  import { locale } from "../i18n/locale.svelte";
  import { app } from "../state/app.svelte";
  import NewTenant from "./NewTenant.svelte";

  interface Props {
    value: string;
    readonly?: boolean;
    /** It then shows no tenant, whatever the value. */
    isUnchosen?: boolean;
  }

  let { value = $bindable(), readonly = false, isUnchosen = false }: Props = $props();
  const tenants = $derived(
    new Set([
      ...(app.mayEverywhere("read") ? ["default"] : []),
      ...(app.summary.value?.tenants ?? []),
      value || "default",
    ]),
  );

  function choose(tenant: string): void {
    value = tenant === "default" ? "" : tenant;
  }
</script>

<div>
  <label class="field">
    {locale.text.common.tenant}
    <select
      name="tenant"
      disabled={readonly}
      aria-invalid={isUnchosen}
      bind:value={() => (isUnchosen ? "" : value || "default"), choose}
    >
      {#if isUnchosen}<option value="" disabled>{locale.text.importing.pleaseChoose}</option>{/if}
      {#each tenants as tenant (tenant)}<option value={tenant}>
          {locale.tenant(tenant)}
        </option>{/each}
    </select>
  </label>
  {#if app.mayEverywhere("administer")}<NewTenant disabled={readonly} oncreated={choose} />{/if}
</div>
