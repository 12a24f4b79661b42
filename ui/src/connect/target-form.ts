// A target's description as a form has it.

import { limits, type Scheme, type SetTarget, type TargetView } from "../api/generated";

export const POINTED_FIELDS = ["reference", "amount", "date", "party", "currency"];

/** As core compares the names of targets, and as a phone book does: `Bücher` is `BUECHER`. */
export function isSameName(one: string, other: string): boolean {
  return one.trim().localeCompare(other.trim(), "de-u-co-phonebk", { sensitivity: "base" }) === 0;
}

export function formOf(target: TargetView | undefined, usualTenant: string) {
  const readback = target?.readback;
  return {
    tenant: target?.tenant.replace(/^default$/, "") ?? usualTenant,
    name: target?.name ?? "",
    record_url: target?.record_url ?? "",
    idempotency_seconds: String(target?.idempotency_seconds ?? ""),
    lookup_url: target?.lookup_url ?? "",
    // After a restore elsewhere the scheme is not known, and "none" must not pass unnoticed.
    scheme: (target?.auth?.scheme ?? (target?.needs_access ? "bearer" : "")) as Scheme | "",
    user: target?.auth?.name ?? "",
    secret: "",
    records_pointer: readback?.records_pointer ?? "",
    id_pointer: readback?.id_pointer ?? "/id",
    key_pointer: readback?.key_pointer ?? "",
    status_pointer: readback?.status_pointer ?? "",
    valid_statuses: readback?.valid_statuses.join(", ") ?? "",
    more_pointer: readback?.more_pointer ?? "",
    pointers: {
      ...Object.fromEntries(POINTED_FIELDS.map((field) => [field, ""])),
      ...readback?.field_pointers,
    },
    not_found_is_404: readback?.not_found_is_404 ?? false,
    authoritative: readback?.authoritative ?? false,
    settling_seconds: String(readback?.settling_seconds ?? limits.settlingSeconds),
    check_first: readback?.check_first ?? false,
  };
}

export function requestOf(form: ReturnType<typeof formOf>): SetTarget {
  const given = (text: string): string | null => text.trim() || null;
  const { scheme, not_found_is_404, authoritative, check_first } = form;
  const lookup_url = given(form.lookup_url);
  const pointers = Object.entries(form.pointers).filter(([, pointer]) => given(pointer));
  const readback = {
    records_pointer: form.records_pointer.trim(),
    id_pointer: form.id_pointer.trim(),
    key_pointer: given(form.key_pointer),
    status_pointer: given(form.status_pointer),
    valid_statuses: form.valid_statuses.split(",").flatMap((status) => given(status) ?? []),
    more_pointer: given(form.more_pointer),
    field_pointers: Object.fromEntries(pointers.map(([field, pointer]) => [field, pointer.trim()])),
    settling_seconds: Number(form.settling_seconds),
    not_found_is_404,
    authoritative,
    check_first,
  };
  return {
    tenant: given(form.tenant),
    name: form.name.trim(),
    record_url: given(form.record_url),
    idempotency_seconds: form.idempotency_seconds ? Number(form.idempotency_seconds) : null,
    lookup_url,
    auth:
      lookup_url && scheme ? { scheme, name: given(form.user), secret: form.secret || null } : null,
    readback: lookup_url ? readback : null,
  };
}
