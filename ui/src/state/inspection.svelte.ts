// The trail or the decision that is being looked at, above whatever else is open.

export const inspection = $state<{ operationId: string | null; decisionId: string | null }>({
  operationId: null,
  decisionId: null,
});
