<!-- The gate's rules for a tenant, or for one kind within it. Only what was changed is sent. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../api/call";
  import { limits, type Accounts } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Confirm from "../parts/Confirm.svelte";
  import Failure from "../parts/Failure.svelte";
  import Field from "../parts/Field.svelte";
  import Placeholder from "../parts/Placeholder.svelte";
  import TenantField from "../parts/TenantField.svelte";
  import { app } from "../state/app.svelte";
  import { live } from "../state/live.svelte";
  import { Task } from "../state/task.svelte";
  import { draft, followLanguage, turnTo } from "./draft.svelte";
  import { formOf, LAYOUT, read, RULES, type RuleName } from "./form";
  import { isFarLock, otherLevels } from "./levels";
  import RuleField from "./RuleField.svelte";

  const text = $derived(locale.text.rules);
  const loaded = live(() => call("rules.get", about), "settings");
  const saving = new Task();
  let farLock = $state.raw<{ day: string; store: () => Promise<void> } | null>(null);
  let wasSubmitted = $state(false);
  draft.tenant ??= untrack(() => app.usualTenant);
  const about = $derived({
    tenant: draft.tenant?.trim() || undefined,
    kind: draft.kind.trim() || undefined,
  });
  /** Null while what has been loaded is still another tenant's or kind's. */
  const rules = $derived(
    loaded.value?.tenant === (about.tenant ?? "default") &&
      loaded.value.kind === (about.kind ?? null)
      ? loaded.value
      : null,
  );
  const own = $derived(rules && formOf(rules.own));
  const changed = $derived(
    RULES.filter((rule) => (draft.typed[rule] ?? own?.[rule]) !== own?.[rule]),
  );

  $effect.pre(() => {
    void locale.language;
    untrack(followLanguage);
  });

  const accounts = live<Accounts>(
    () => call("account.list", { tenant: about.tenant ?? "default" }),
    "team",
  );
  const people = $derived(
    accounts.value?.accounts.filter((it) => it.may_decide).map((it) => it.name) ?? [],
  );
  const mayChange = $derived(app.may("administer", about.tenant ?? "default"));
  const kinds = $derived(loaded.value?.kinds ?? []);

  function faultOf(rule: RuleName): string | undefined {
    const [, shape] = LAYOUT[rule];
    const isUnreadable = wasSubmitted && read(rule, draft.typed[rule] ?? "") === undefined;
    return isUnreadable ? text.expects[shape as keyof typeof text.expects] : saving.faultAt(rule);
  }

  function discard(): void {
    draft.typed = {};
    wasSubmitted = false;
    saving.problem = null;
  }

  function save(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    wasSubmitted = true;
    const values = changed.map((rule) => [rule, read(rule, draft.typed[rule] ?? "")] as const);
    const [unreadable] = values.find(([, value]) => value === undefined) ?? [];
    if (unreadable)
      return event.currentTarget.querySelector<HTMLElement>(`[name=${unreadable}]`)?.focus();
    const store = async (): Promise<void> => {
      loaded.set(await call("rules.set", { ...about, ...Object.fromEntries(values) }));
      discard();
      app.say(text.saved);
    };
    const [, day] = values.find(([rule, value]) => isFarLock(rule, value, app.now)) ?? [];
    if (day) farLock = { day: String(day), store };
    else void saving.run(store);
  }
</script>

<div class="page">
  <form class="stack" onsubmit={save}>
    <h1>{locale.text.navigation.rules}</h1>
    <p class="quiet">{text.lead}</p>
    {#if !mayChange}<p>{text.onlyAdmins}</p>{/if}
    <div class="form">
      <TenantField
        readonly={changed.length > 0}
        bind:value={() => draft.tenant ?? "", (name) => turnTo(name, "")}
      />
      <Field
        name="kind"
        label={text.kind}
        placeholder={text.allKinds}
        maxlength={limits.nameCharacters}
        readonly={changed.length > 0}
        hint={changed.length > 0 ? text.saveFirst : undefined}
        suggestions={kinds}
        fault={about.kind && !kinds.includes(about.kind) ? text.unknownKind(kinds.join(", ")) : ""}
        bind:value={() => draft.kind, (kind) => turnTo(draft.tenant, kind)}
      />
    </div>
    {#if rules?.kinds_with_rules.length && !about.kind}
      <p class="line">
        {text.kindsWithRules}
        {#each rules.kinds_with_rules as kind (kind)}
          <button
            type="button"
            class="chip"
            disabled={changed.length > 0}
            onclick={() => turnTo(draft.tenant, kind)}
          >
            {kind}
          </button>
        {/each}
      </p>
    {/if}
    <Failure problem={loaded.problem} onretry={() => loaded.refresh()} />
    {#if rules && own}
      {const inherited = $derived(formOf(rules.inherited))}
      {#each Object.entries(text.sections) as [section, title] (section)}
        <section class="card stack">
          <h2>{title}</h2>
          <fieldset class="form" aria-label={title} disabled={!mayChange}>
            {#each RULES.filter((rule) => LAYOUT[rule][0] === section) as rule (rule)}
              <RuleField
                {rule}
                {people}
                inherited={inherited[rule]}
                fault={faultOf(rule)}
                note={otherLevels(rule, rules)}
                bind:value={
                  () => draft.typed[rule] ?? own[rule], (typed) => (draft.typed[rule] = typed)
                }
              />
            {/each}
          </fieldset>
        </section>
      {/each}
      <div class="foot stack">
        <Failure problem={saving.problem} />
        <div class="line">
          {#if mayChange}<button class="primary" disabled={changed.length === 0}>
              {text.save}
            </button>{/if}
          {#if changed.length > 0}
            <button type="button" onclick={discard}>{text.discard}</button>
            <span class="quiet">{text.unsaved}</span>
          {/if}
        </div>
      </div>
    {:else if !loaded.problem}
      <Placeholder />
    {/if}
  </form>
</div>
{#if farLock}
  <Confirm
    title={text.farLock(locale.format.date(farLock.day))}
    effect={text.farLockEffect}
    action={text.lockAnyway}
    onconfirm={farLock.store}
    onclose={() => (farLock = null)}
  />
{/if}
