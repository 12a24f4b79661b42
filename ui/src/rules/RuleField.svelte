<script lang="ts">
  import { locale } from "../i18n/locale.svelte";
  import Field from "../parts/Field.svelte";
  import { entries, LAYOUT, NO_ENTRIES, type RuleName } from "./form";
  import RuleRows from "./RuleRows.svelte";

  interface Props {
    rule: RuleName;
    value: string;
    inherited: string;
    fault?: string;
    /** What holds instead of this value, or what this value replaces. */
    note: string;
    people: string[];
  }

  let { rule, value = $bindable(), inherited, fault, note, people }: Props = $props();
  const text = $derived(locale.text.rules);
  const [label, hint] = $derived(text.names[rule]);
  const [, shape] = $derived(LAYOUT[rule]);
  const chosen = $derived(entries(value || inherited));
  const isOfDocument = (field: string): boolean => field in text.fields;
  const paths = $derived(chosen.filter((field) => !isOfDocument(field)).join(", "));
  const choose = (fields: string[]): string => (value = fields.join("\n") || NO_ENTRIES);
</script>

{#snippet remark()}
  {#if note}<p class="hint note written">{note}</p>{/if}
{/snippet}

{#if shape === "rows"}
  <fieldset class="wide" name={rule} tabindex="-1">
    <legend>{label}</legend>
    <RuleRows {inherited} people={rule === "routes" ? people : undefined} bind:value />
    <p class={["hint", { fault }]} role={fault ? "alert" : undefined}>{fault || hint}</p>
    {@render remark()}
  </fieldset>
{:else if shape === "fields" || shape === "ticks"}
  <fieldset class="wide">
    <legend>{label}</legend>
    <div class="line fields">
      {#each Object.entries(shape === "fields" ? text.fields : locale.labels[rule === "business_days" ? "Weekday" : "Choice"]) as [field, name] (field)}
        {#if rule !== "protected_fields" || field !== "amount"}
          <label class="tick">
            <input
              type="checkbox"
              name={rule}
              value={field}
              checked={chosen.includes(field)}
              onchange={() =>
                choose(
                  chosen.includes(field)
                    ? chosen.filter((other) => other !== field)
                    : [...chosen, field],
                )}
            />{name}
          </label>
        {/if}
      {/each}
    </div>
    <div class="line">
      {#if shape === "fields"}<input
          class="paths"
          aria-label="{label}: {text.payloadFields}"
          placeholder={text.payloadFields}
          value={paths}
          onchange={({ currentTarget }) =>
            choose([...chosen.filter(isOfDocument), ...currentTarget.value.split(",")])}
        />{/if}
      {#if value}<button type="button" class="chip" onclick={() => (value = "")}>
          {text.reset}
        </button>{/if}
    </div>
    <p class={["hint", { fault }]} role={fault ? "alert" : undefined}>{fault || hint}</p>
    {@render remark()}
  </fieldset>
{:else if shape === "switch" || shape === "region"}
  {const options = $derived<Record<string, string>>(
    shape === "region" ? locale.labels.Region : { true: text.yes, false: text.no },
  )}
  <div>
    <label class="field">
      {label}
      <select name={rule} bind:value>
        <option value="">{text.inherit(options[inherited] ?? "")}</option>
        {#each Object.entries(options) as [value, label] (value)}<option {value}>
            {label}
          </option>{/each}
      </select>
    </label>
    <p class="hint">{hint}</p>
    {@render remark()}
  </div>
{:else}
  <div>
    <Field
      name={rule}
      {label}
      {hint}
      {fault}
      suggestions={rule === "lead" ? people : undefined}
      rows={shape === "lines" || shape === "dates" ? 3 : undefined}
      placeholder={inherited || (shape === "date" ? locale.text.log.datePattern : text.notSet)}
      bind:value
    />
    {@render remark()}
  </div>
{/if}

<style>
  .fields {
    gap: 0 14px;
    margin-bottom: 4px;
  }

  .note {
    color: var(--text);
    font-weight: 550;
  }

  .paths {
    width: min(100%, 440px);
  }
</style>
