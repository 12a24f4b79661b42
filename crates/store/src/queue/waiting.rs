//! The workflows' cases that a record from outside may concern.

use rusqlite::params;

use model::Result;
use model::rows::{Case, Id, Version};

use crate::connection::Connection;
use crate::row::select;

/// The unresolved ones that have a document, or only those whose document has no amount.
pub fn of_tenant(db: &Connection, tenant: &str, only_without_amount: bool) -> Result<Vec<Case>> {
    let rest = "WHERE id IN (SELECT case_id FROM case_order WHERE group_id IN (
            SELECT id FROM case_groups WHERE status IN ('open', 'awaiting_approval', 'awaiting_outcome')
            AND tenant = ? AND NOT is_imported AND kind NOT IN ('(found)', '(transfer)') AND (currency IS NULL OR NOT ?)))
        AND (SELECT document FROM versions WHERE versions.id = subject_id) IS NOT NULL ORDER BY id";
    select(db, rest, params![tenant, only_without_amount])
}

/// The unresolved case that asks about this version.
pub fn about(db: &Connection, version_id: Id<Version>) -> Result<Option<Case>> {
    let rest = "WHERE operation_id = (SELECT operation_id FROM versions WHERE versions.id = ?1)
        AND subject_id = ?1 AND +status != 'resolved'";
    Ok(select(db, rest, [version_id])?.pop())
}

/// The latest case that shows this version beside its own.
pub fn showing(db: &Connection, version_id: Id<Version>) -> Result<Option<Case>> {
    let rest = "WHERE id = (SELECT max(case_id) FROM links WHERE version_id = ?)";
    Ok(select(db, rest, [version_id])?.pop())
}
