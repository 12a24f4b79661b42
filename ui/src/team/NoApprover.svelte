<!-- Warns that a decision would wait for a second approval which nobody can give. -->
<script lang="ts">
  import { call } from "../api/call";
  import type { Accounts } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Notice from "../parts/Notice.svelte";
  import { app } from "../state/app.svelte";
  import { live } from "../state/live.svelte";

  const { tenant }: { tenant: string | undefined } = $props();
  const loaded = live<Accounts>(() => call("account.list", { tenant }), "team");
  const isAlone = $derived(
    loaded.value?.accounts.every(
      ({ name, may_approve }) => !may_approve || name === app.summary.value?.me,
    ),
  );
</script>

{#if isAlone}<Notice tone="warning">{locale.text.teamwork.noApprover}</Notice>{/if}
