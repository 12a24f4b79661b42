//! Small questions about cases, and what hangs on them: their search words and attachments.

use rusqlite::params;

use model::Result;
use model::rows::{Attachment, Case, Id};

use crate::connection::Connection;
use crate::row;

pub fn open_findings(db: &Connection, tenant: &str) -> Result<Vec<Case>> {
    row::select(db, "WHERE status = 'open' AND tenant = ? AND import_id IS NOT NULL", [tenant])
}

pub fn attachments(db: &Connection, case_id: Id<Case>) -> Result<Vec<Attachment>> {
    row::select(db, "WHERE case_id = ? AND erased_at IS NULL ORDER BY id", [case_id])
}

pub fn all_attachments(db: &Connection) -> Result<Vec<Attachment>> {
    row::select(db, "ORDER BY id", [])
}

pub fn set_words(db: &Connection, case_id: Id<Case>, words: &str) -> Result<()> {
    let mut statement =
        db.prepare_cached("REPLACE INTO case_search (rowid, words) VALUES (?, ?)")?;
    statement.execute(params![case_id, words])?;
    Ok(())
}

/// For cases that have none yet. One statement is far quicker, since each makes FTS5 write a segment.
pub fn add_words(db: &Connection, words_by_case: &[(Id<Case>, String)]) -> Result<()> {
    let sql =
        "INSERT INTO case_search (rowid, words) SELECT value ->> 0, value ->> 1 FROM json_each(?)";
    Ok(db.prepare_cached(sql)?.execute([serde_json::to_string(words_by_case)?]).map(drop)?)
}

pub fn each_words(db: &Connection, mut visit: impl FnMut(Id<Case>, &str)) -> Result<()> {
    row::each_text(db, "SELECT rowid, words FROM case_search", |id, words| {
        visit(id, words);
        Ok(())
    })
}

pub fn unresolved_of(db: &Connection, assignee: &str) -> Result<Vec<Case>> {
    row::select(db, "WHERE assignee = ? AND status != 'resolved' ORDER BY id", [assignee])
}

/// One of the same tenant, whose compensation in force names this document of its execution.
pub fn other_with_reference(db: &Connection, own: &Case, reference: &str) -> Result<Option<Case>> {
    let rest = "WHERE tenant = ? AND id != ? AND id IN (SELECT case_id FROM decisions
        WHERE action IS NOT NULL AND reopened_at IS NULL
        AND (SELECT body FROM contents WHERE id = reference) = ? COLLATE NOCASE) LIMIT 1";
    Ok(row::select(db, rest, params![own.tenant, own.id, reference])?.pop())
}
