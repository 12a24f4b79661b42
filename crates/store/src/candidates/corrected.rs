//! The operations and cases of records that an import has corrected.

use model::Result;
use model::rows::{Case, EntryId, Id, Import, Operation};

use crate::connection::Connection;
use crate::row::select;

/// The operations of the records that the import's rows replace.
pub fn replaced_operations(db: &Connection, import_id: Id<Import>) -> Result<Vec<Operation>> {
    let rest = "WHERE entry_id IN (SELECT replaces FROM entries WHERE replaces IS NOT NULL AND import_id = ?) ORDER BY id";
    select(db, rest, [import_id])
}

/// The operations of those of the import's rows that replace another.
pub fn replacing_operations(db: &Connection, import_id: Id<Import>) -> Result<Vec<Operation>> {
    let rest = "WHERE entry_id IN (SELECT id FROM entries WHERE replaces IS NOT NULL AND import_id = ?) ORDER BY id";
    select(db, rest, [import_id])
}

pub fn undecided_cases_of(db: &Connection, entry_id: EntryId) -> Result<Vec<Case>> {
    let rest = "WHERE id IN (
        SELECT case_id FROM operations JOIN links USING (version_id) WHERE entry_id = ?1
        UNION SELECT cases.id FROM operations JOIN cases ON operation_id = operations.id WHERE entry_id = ?1)
        AND +status IN ('open', 'awaiting_approval')";
    select(db, rest, [entry_id])
}
