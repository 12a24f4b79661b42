//! What hangs on a case: its search words and its attachments.

use std::collections::BTreeSet;

use rusqlite::params;

use model::Result;
use model::access::DEFAULT_TENANT;
use model::rows::{Attachment, Case, Id};

use crate::connection::Connection;
use crate::{events, row};

pub fn open_findings(db: &Connection, tenant: &str) -> Result<Vec<Case>> {
    row::select(db, "WHERE status = 'open' AND tenant = ? AND import_id IS NOT NULL", [tenant])
}

/// The default tenant is among them only once it is in use.
pub fn tenants(db: &Connection) -> Result<Vec<String>> {
    let mut statement = db.prepare_cached(
        "SELECT tenant FROM case_groups UNION SELECT tenant FROM imports UNION SELECT tenant FROM rule_sets
         UNION SELECT tenant FROM targets UNION SELECT tenant FROM receivers
         UNION SELECT tenant FROM grants WHERE tenant IS NOT NULL AND revoked_at IS NULL
         UNION SELECT ?1 WHERE EXISTS (SELECT 1 FROM operations WHERE tenant = ?1 AND entry_id IS NULL)",
    )?;
    let mut tenants: BTreeSet<String> = statement
        .query_map([DEFAULT_TENANT], |row| row.get(0))?
        .collect::<rusqlite::Result<_>>()?;
    tenants.extend(events::tenants(db)?.into_iter().filter(|it| it != DEFAULT_TENANT));
    Ok(Vec::from_iter(tenants))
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
