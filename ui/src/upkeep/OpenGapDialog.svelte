<!-- For data that has gone back in time unnoticed. -->
<script lang="ts">
  import { call } from "../api/call";
  import { locale } from "../i18n/locale.svelte";
  import { startOfDay } from "../i18n/typed";
  import Field from "../parts/Field.svelte";
  import ReasonDialog from "../parts/ReasonDialog.svelte";
  import { app } from "../state/app.svelte";

  const { onclose }: { onclose: () => void } = $props();
  const { upkeep: text, log } = $derived(locale.text);
  let day = $state("");
  const since = $derived(startOfDay(day) ?? undefined);
  const isUnreadable = $derived(day.trim() !== "" && !(Date.parse(since ?? "") <= Date.now()));

  async function open(reason: string): Promise<void> {
    if (isUnreadable) return;
    await call("gap.open", { reason, since });
    onclose();
    await app.poll();
  }
</script>

<ReasonDialog
  title={text.openGap}
  effect={text.openGapEffect}
  action={text.openGap}
  onsubmit={open}
  {onclose}
>
  <Field
    name="since"
    label={text.wholeUntil}
    hint={text.wholeUntilHint}
    placeholder={log.datePattern}
    fault={isUnreadable ? log.badDate : ""}
    bind:value={day}
  />
</ReasonDialog>
