<!-- A mistyped number is often that of the booking before or after, so it is held against what is known. -->
<script lang="ts">
  import { call } from "../api/call";
  import type { CaseDetail, CheckedNumbers } from "../api/generated";
  import { locale } from "../i18n/locale.svelte";
  import Notice from "../parts/Notice.svelte";
  import { Loaded } from "../state/loaded.svelte";
  import type { Draft } from "./draft.svelte";
  import { knownTargetIds, type Step } from "./steps";

  const { detail, draft, step }: { detail: CaseDetail; draft: Draft; step: Step } = $props();
  const text = $derived(locale.text.decide);
  const known = $derived(knownTargetIds(detail));
  const typedId = $derived(step.fields.includes("targetId") ? draft.targetId.trim() : "");
  const id = $derived(known.includes(typedId) ? "" : typedId);
  const reference = $derived(step.fields.includes("reference") ? draft.reference.trim() : "");
  const checked = new Loaded<CheckedNumbers>();
  const { holder, reference_used_in: usedIn } = $derived(
    checked.value ?? { holder: null, reference_used_in: null },
  );
  const isUnknown = $derived(
    id &&
      step.decision === "compensate" &&
      known.length > 0 &&
      !known.some((it) => it.startsWith(id)),
  );

  $effect(() => {
    const request = {
      case_id: detail.case_id,
      target_id: id || undefined,
      reference: reference || undefined,
    };
    checked.set(null);
    if (id || reference) void checked.load(() => call("case.check_numbers", request));
  });
</script>

{#if holder}
  {const { case_number, document, key } = $derived(holder)}
  <Notice tone="warning">
    {text.belongsTo(
      id,
      [case_number, document?.party, document?.reference ?? key].filter(Boolean).join(" · "),
    )}
  </Notice>
{:else if isUnknown}
  <Notice tone="warning">{text.unknownId(id, known.join(", "))}</Notice>
{/if}
{#if usedIn}<Notice tone="warning">{text.referenceUsed(reference, usedIn)}</Notice>{/if}
