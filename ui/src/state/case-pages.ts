// Reads a queue page by page.

import { call } from "../api/call";
import type { CaseSummary, ListCases } from "../api/generated";
import type { Page } from "./loaded.svelte";

/** Marks a cursor among the findings. */
const FINDINGS = "findings:";

async function read(request: ListCases): Promise<Page<CaseSummary>> {
  const { cases, ...page } = await call("case.list", request);
  return { ...page, items: cases };
}

/**
 * Without an order, what holds up a workflow or a payment comes first, since a year of findings must
 * never bury today's cases. The findings follow by the money that is likely to come back.
 */
export async function readCases(
  request: ListCases,
  limit: number,
  cursor?: string,
): Promise<Page<CaseSummary>> {
  if (request.sort || request.imported !== undefined)
    return read({
      ...request,
      sort: request.sort ?? (request.imported ? "risk" : "oldest"),
      limit,
      cursor,
    });
  const later = cursor?.startsWith(FINDINGS) ? cursor.slice(FINDINGS.length) : undefined;
  const [stopped, findings] = await Promise.all([
    read({
      ...request,
      imported: false,
      sort: "oldest",
      ...(later ? { limit: 1 } : { limit, cursor }),
    }),
    read({ ...request, imported: true, sort: "risk", limit, cursor: later }),
  ]);
  const total = stopped.total + findings.total;
  const counts = { total, is_total_capped: stopped.is_total_capped || findings.is_total_capped };
  if (!later && stopped.next_cursor) return { ...stopped, ...counts };
  return {
    ...counts,
    items: [...(later ? [] : stopped.items), ...findings.items],
    next_cursor: findings.next_cursor && FINDINGS + findings.next_cursor,
  };
}
