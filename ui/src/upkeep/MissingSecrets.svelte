<!-- Tells an administrator of all tenants what a restore on another computer could not bring along. -->
<script lang="ts">
  import { call } from "../api/call";
  import type { MissingSecret, UpkeepView } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Notice from "../parts/Notice.svelte";
  import { live } from "../state/live.svelte";

  const loaded = live<UpkeepView>(() => call("upkeep.get", {}), "settings");
  const named = ({ of, name, tenant }: MissingSecret): string =>
    locale.text.upkeep.secretOf[of] + (tenant ? ` ${name} (${locale.tenant(tenant)})` : "");
  const names = $derived(loaded.value?.missing_secrets.map(named).join(", "));
</script>

{#if names}
  <Notice tone="warning">
    <span class="written">{locale.text.upkeep.missingSecrets(names)}</span>
  </Notice>
{/if}
