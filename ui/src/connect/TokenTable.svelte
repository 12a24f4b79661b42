<script lang="ts">
  import { call } from "../api/call";
  import type { TokenView } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Confirm from "../parts/Confirm.svelte";
  import Failure from "../parts/Failure.svelte";
  import { connection } from "./connection.svelte";
  import { live } from "../state/live.svelte";

  const text = $derived(locale.text.connect);
  const tokens = live(() => call("token.list", {}), "team");
  let chosen = $state.raw<TokenView | null>(null);

  async function revoke(token_id: string): Promise<void> {
    await call("token.revoke", { token_id });
    if (connection.access?.tokenId === token_id) connection.access = null;
  }
</script>

<h2 class="section">{text.tokens}</h2>
<Failure problem={tokens.problem} onretry={() => tokens.refresh()} />
{#if tokens.value?.tokens.length}
  <table>
    <thead>
      <tr>
        {#each [text.account, text.role, locale.text.common.tenant, text.created, text.status] as heading (heading)}<th
            scope="col"
          >
            {heading}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each tokens.value.tokens as token (token.token_id)}
        <tr class={{ quiet: token.revoked_at }}>
          <td class="written">{token.name}</td>
          <td>{locale.labels.Role[token.role]}</td>
          <td class="written">{token.tenant ?? locale.text.common.allTenants}</td>
          <td class="figure">{locale.format.time(token.created_at)}</td>
          <td>
            {#if token.revoked_at}
              {text.revoked(locale.format.time(token.revoked_at))}
            {:else}
              <button class="chip" onclick={() => (chosen = token)}>{text.revoke}</button>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{:else if !tokens.problem}
  <p class="quiet">{tokens.value ? text.noTokens : locale.text.common.loading}</p>
{/if}

{#if chosen}
  {const { token_id, name } = $derived(chosen)}
  <Confirm
    title={text.revokeTitle(name)}
    effect={text.revokeEffect}
    action={text.revoke}
    onconfirm={() => revoke(token_id)}
    onclose={() => (chosen = null)}
  />
{/if}
