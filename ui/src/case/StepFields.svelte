<!-- The fields that only some steps have. -->
<script lang="ts">
  import { limits, type Action, type CaseDetail, type CaseRecord } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import { arrivalOf, ordered, titleOf } from "../documents/origin";
  import type { Draft } from "./draft.svelte";
  import { knownTargetIds, offsettable, type Field, type Step } from "./steps";
  import NumberWarnings from "./NumberWarnings.svelte";
  import RemedyFields from "./RemedyFields.svelte";
  import { storyOf } from "./story";

  interface Props {
    detail: CaseDetail;
    draft: Draft;
    step: Step;
    missing: Field | undefined;
  }

  const { detail, draft, step, missing }: Props = $props();
  const ACTIONS: Action[] = ["reversal", "credit_note", "refund", "delete", "other"];
  const text = $derived(locale.text.decide);
  const known = $derived(knownTargetIds(detail));
  const has = (field: Field): boolean => step.fields.includes(field);

  const checkedLabel = $derived.by(() => {
    const [story, { state, target_id }] = [storyOf(detail, locale), detail.target_state];
    if (step.id === "confirm_existing") return text.checkedNoOther(story);
    return state === "present"
      ? locale.text.gate.checkedOther(story, target_id)
      : text.checked(story);
  });

  function describe(record: CaseRecord): string {
    const { document, target_id, key, file } = record;
    const { format } = locale;
    const parts = [
      titleOf(detail, record),
      detail.records.some(({ stage }) => stage !== record.stage) &&
        record.stage &&
        locale.labels.Stage[record.stage],
      detail.records.some((other) => other.document?.party !== document?.party)
        ? document?.party
        : "",
      target_id,
      document?.reference ?? (file ? "" : key),
      format.date(document?.date),
      format.money(document),
      arrivalOf(record),
    ];
    return parts.filter(Boolean).join(" · ");
  }

  function setOffset(id: string, isOffset: boolean): void {
    draft.offset = isOffset ? [...draft.offset, id] : draft.offset.filter((other) => other !== id);
  }
</script>

{#if has("checked")}
  <label class="tick checked">
    <input
      type="checkbox"
      name="checked"
      aria-invalid={missing === "checked"}
      bind:checked={() => draft.checked, (checked) => (draft.checked = checked)}
    />
    <span class="written">
      {checkedLabel}
    </span>
  </label>
{/if}
{#if has("remedies")}<RemedyFields {detail} {draft} />{/if}
{#snippet offsets()}
  <fieldset>
    <legend>{text.offset}</legend>
    {#each ordered(detail).filter( (record) => offsettable(detail).includes(record) ) as record (record.record_id)}
      <label class="tick">
        <input
          type="checkbox"
          name="offset"
          bind:checked={
            () => draft.offset.includes(record.record_id),
            (isOffset) => setOffset(record.record_id, isOffset)
          }
        />
        <span class="written">{describe(record)}</span>
      </label>
    {/each}
  </fieldset>
{/snippet}
{#if has("offset") && has("remedies")}
  <details open={missing === "offset" || undefined}>
    <summary>{locale.text.reclaims.otherRecords}</summary>
    {@render offsets()}
  </details>
{:else if has("offset")}{@render offsets()}{/if}
{#if has("targetId") || has("action") || has("reference")}
  <div class="columns">
    {#if has("targetId")}
      <div class="record">
        <label class="field">
          {step.decision === "compensate" ? text.offsetId : text.targetId}
          <input
            name="targetId"
            autocomplete="off"
            spellcheck="false"
            maxlength={limits.nameCharacters}
            aria-invalid={missing === "targetId"}
            bind:value={() => draft.targetId, (id) => (draft.targetId = id)}
          />
        </label>
        {#if known.length > 0}
          <div class="line">
            <span class="quiet">{text.known}</span>
            {#each known as id (id)}
              <button
                type="button"
                class="chip"
                aria-pressed={draft.targetId === id}
                onclick={() => (draft.targetId = id)}
              >
                {id}
              </button>
            {/each}
          </div>
        {/if}
      </div>
    {/if}
    {#if has("action")}
      <label class="field">
        {text.action}
        <select name="action" bind:value={() => draft.action, (action) => (draft.action = action)}>
          {#each ACTIONS as action (action)}<option value={action}>
              {locale.labels.Action[action]}
            </option>{/each}
        </select>
      </label>
    {/if}
    {#if has("reference")}
      <label class="field">
        {text.reference}
        <input
          name="reference"
          autocomplete="off"
          spellcheck="false"
          maxlength={limits.nameCharacters}
          aria-invalid={missing === "reference"}
          bind:value={() => draft.reference, (reference) => (draft.reference = reference)}
        />
      </label>
    {/if}
  </div>
{/if}

<NumberWarnings {detail} {draft} {step} />

<style>
  .checked {
    padding: 6px 10px;
    border-radius: 6px;
    background: var(--warn-wash);
  }

  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(250px, 1fr));
    gap: 10px 12px;
  }

  .record {
    display: grid;
    gap: 6px;
    font-size: 12.5px;
  }
</style>
