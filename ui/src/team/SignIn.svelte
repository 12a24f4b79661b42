<!-- Signing in to a team's server, or taking up an invitation to it. -->
<script lang="ts">
  import { untrack } from "svelte";
  import logo from "../../../icons/icon.svg";
  import { inBrowser } from "../api/call";
  import { locale } from "../i18n/locale.svelte";
  import Failure from "../parts/Failure.svelte";
  import Field from "../parts/Field.svelte";
  import Notice from "../parts/Notice.svelte";
  import { app } from "../state/app.svelte";
  import { wasSignedOut } from "../api/sign-in";
  import { Task } from "../state/task.svelte";
  import NewPassword from "./NewPassword.svelte";

  const text = $derived(locale.text.session);
  const task = new Task();
  const team = $derived(app.desktop?.team);
  const isJoining = $derived(app.invitation !== null);
  let hasPassword = $state(false);
  let name = $state(untrack(() => team?.name) ?? "");
  let password = $state("");
  let chosen = $state("");
  const choosesPassword = $derived(isJoining && !hasPassword);

  function submit(event: Event): void {
    event.preventDefault();
    const invitation = app.invitation?.trim();
    if (choosesPassword && !chosen) return;
    void task.run(() =>
      app.signIn(
        choosesPassword
          ? { invitation, password: chosen }
          : { invitation, name: name.trim(), password },
      ),
    );
  }
</script>

<main>
  <form
    class="stack"
    onsubmit={submit}
    {@attach (form) => [...form.querySelectorAll("input")].find((input) => !input.value)?.focus()}
  >
    <h1 class="line">
      <img src={logo} alt="" width="28" height="28" />{isJoining ? text.join : text.signIn}
    </h1>
    <p class="quiet written">{choosesPassword ? text.joinLead : team?.url}</p>
    {#if wasSignedOut}<Notice tone="warning">{text.ended}</Notice>{/if}
    {#if isJoining && !inBrowser}
      <Field
        name="invitation"
        label={text.invitation}
        placeholder="https://…"
        hint={team ? "" : text.ownDataStays}
        required
        bind:value={() => app.invitation ?? "", (typed) => (app.invitation = typed)}
      />
    {/if}
    {#if choosesPassword}
      <NewPassword onchange={(password) => (chosen = password)} />
    {:else}
      <Field name="name" autocomplete="username" label={text.name} required bind:value={name} />
      <Field
        name="password"
        type="password"
        autocomplete="current-password"
        label={text.password}
        hint={text.forgotten}
        required
        bind:value={password}
      />
    {/if}
    {#if isJoining}<label class="tick">
        <input type="checkbox" bind:checked={hasPassword} />{text.hasPassword}
      </label>{/if}
    <Failure problem={task.problem ?? app.switching.problem} />
    <div class="line">
      <button class="primary">{isJoining ? text.join : text.signIn}</button>
      {#if !inBrowser && isJoining}
        <button type="button" onclick={() => (app.invitation = null)}>
          {locale.text.common.cancel}
        </button>
      {:else if !inBrowser}
        <button type="button" onclick={() => (app.invitation = "")}>{text.useInvitation}</button>
        <button type="button" onclick={() => app.switching.run(() => app.signOut(true))}>
          {text.leave}
        </button>
      {/if}
      <button
        type="button"
        class="plain push"
        lang={locale.language === "de" ? "en" : "de"}
        onclick={() => app.prefer({ language: locale.language === "de" ? "en" : "de" })}
      >
        {locale.language === "de" ? "English" : "Deutsch"}
      </button>
    </div>
  </form>
</main>

<style>
  main {
    display: flex;
    height: 100%;
    padding: 24px;
    overflow-y: auto;
  }

  form {
    width: min(100%, 480px);
    margin: auto;
  }
</style>
