<!-- The switch that lets a team work on this computer's data. -->
<script lang="ts" module>
  import { call } from "../api/call";
  import { app } from "../state/app.svelte";

  export async function share(share: boolean): Promise<void> {
    app.adopt(await call("desktop.share", { share }));
  }
</script>

<script lang="ts">
  import { locale } from "../i18n/locale.svelte";
  import Confirm from "../parts/Confirm.svelte";
  import Failure from "../parts/Failure.svelte";
  import Notice from "../parts/Notice.svelte";

  const text = $derived(locale.text.people.sharing);
  const url = $derived(app.desktop?.shared_url);
  let isAsking = $state(false);
</script>

<Notice tone={url ? "success" : "info"}>
  <div class="line">
    {url ? text.on(url) : text.off}
    <button class="chip" onclick={() => (isAsking = true)}>{url ? text.stop : text.start} …</button>
  </div>
</Notice>
<Failure problem={app.desktop?.sharing_problem ?? null} />
{#if isAsking}
  {const action = $derived(url ? text.stop : text.start)}
  <Confirm
    title={action}
    effect={url ? text.stopEffect : text.startEffect}
    {action}
    onconfirm={() => share(!url)}
    onclose={() => (isAsking = false)}
  />
{/if}
