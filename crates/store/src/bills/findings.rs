//! The cases that records are in, what people have said of records, and the searches that are due.

use rusqlite::params;

use model::Result;
use model::access::Scope;
use model::rows::{Answer, BillLink, Case, Decision, EntryId, Id, Import, Version};

use crate::conditions::Conditions;
use crate::connection::Connection;
use crate::row::numbers;
use crate::row::select;

/// None until an imported record has joined a case.
pub fn version_of(db: &Connection, entry_id: EntryId) -> Result<Option<Id<Version>>> {
    Ok(numbers(db, "SELECT version_id FROM operations WHERE entry_id = ?", [entry_id])?.pop())
}

pub fn cases_with(db: &Connection, version_id: Id<Version>) -> Result<Vec<Id<Case>>> {
    let sql = "SELECT case_id FROM links WHERE version_id = ?1
        UNION SELECT cases.id FROM versions JOIN cases USING (operation_id) WHERE versions.id = ?1 AND subject_id = ?1";
    numbers(db, sql, [version_id])
}

/// The imported records of a case.
pub fn entries_of(db: &Connection, case_id: Id<Case>) -> Result<Vec<EntryId>> {
    let sql = "SELECT entry_id FROM links JOIN versions ON versions.id = links.version_id
            JOIN operations ON operations.id = operation_id WHERE case_id = ?1 AND entry_id IS NOT NULL
        UNION SELECT entry_id FROM cases JOIN operations ON operations.id = operation_id
            WHERE cases.id = ?1 AND entry_id IS NOT NULL";
    numbers(db, sql, [case_id])
}

pub fn decisions_of(db: &Connection, case_id: Id<Case>) -> Result<Vec<Decision>> {
    select(db, "WHERE case_id = ? ORDER BY id", [case_id])
}

/// Each case whose decision on a group stands, with the identity of each of its records.
pub fn decided_identities(db: &Connection, tenant: &str) -> Result<Vec<(Id<Case>, i64)>> {
    let mut statement = db.prepare(
        "SELECT case_id, identity FROM decisions JOIN dispositions ON decision_id = decisions.id
         JOIN versions ON versions.id = dispositions.version_id JOIN operations ON operations.id = versions.operation_id
         JOIN entries ON entries.id = entry_id
         WHERE choice IN ('not_duplicate', 'compensate') AND reopened_at IS NULL AND progress != 'proposed' AND tenant = ?",
    )?;
    Ok(statement.query_map([tenant], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
}

/// The records in question where money is still to come back, with their party keys.
pub fn awaiting_money(db: &Connection, tenant: &str) -> Result<Vec<(Id<Case>, i64)>> {
    let mut statement = db.prepare_cached(
        "SELECT cases.id, party_key FROM cases JOIN operations ON operations.id = operation_id JOIN entries ON entries.id = entry_id
         WHERE cases.tenant = ? AND incident IN ('paid_twice', 'paid_anyway', 'overpaid', 'credit_not_taken')
         AND status IN ('open', 'awaiting_approval', 'awaiting_outcome')",
    )?;
    Ok(statement.query_map([tenant], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
}

pub fn joined_to(db: &Connection, case_id: Id<Case>) -> Result<Vec<Case>> {
    select(db, "WHERE joined_to = ? ORDER BY id", [case_id])
}

pub fn latest_import(db: &Connection, tenant: &str) -> Result<Option<Import>> {
    Ok(select(db, "WHERE tenant = ? ORDER BY id DESC LIMIT 1", [tenant])?.pop())
}

pub fn links_by_hand(db: &Connection, tenant: &str) -> Result<Vec<BillLink>> {
    select(db, "WHERE tenant = ? AND removed_at IS NULL ORDER BY id", [tenant])
}

pub fn open_with_pattern(db: &Connection, pattern: &str) -> Result<Vec<Case>> {
    select(db, "WHERE pattern = ? AND status = 'open' ORDER BY id", [pattern])
}

pub fn count_with_pattern(db: &Connection, pattern: &str) -> Result<i64> {
    let sql = "SELECT count(*) FROM cases WHERE pattern = ? AND status = 'open'";
    Ok(db.prepare_cached(sql)?.query_row([pattern], |row| row.get(0))?)
}

/// For each question that open findings ask: its first case, how many there are, and what is at risk in them.
pub fn questions(db: &Connection, scope: &Scope) -> Result<Vec<(Id<Case>, i64, i64)>> {
    let mut conditions = Conditions::within(scope, "tenant");
    conditions.always("status = 'open' AND import_id IS NOT NULL");
    let mut statement = db.prepare_cached(&format!(
        "SELECT min(id), count(*), CAST(min(total(at_risk), 9e18) AS INTEGER) FROM cases {} GROUP BY coalesce(pattern, id) ORDER BY 2 DESC, 1",
        conditions.sql()
    ))?;
    Ok(statement
        .query_map(conditions.params(), |row| row.try_into())?
        .collect::<rusqlite::Result<_>>()?)
}

/// The one that reaches furthest.
pub fn answer_to(db: &Connection, pattern: &str) -> Result<Option<Answer>> {
    Ok(select(db, "WHERE pattern = ? AND undone_at IS NULL ORDER BY up_to", [pattern])?.pop())
}

pub fn answers(db: &Connection, scope: &Scope) -> Result<Vec<Answer>> {
    let mut conditions = Conditions::within(scope, "tenant");
    conditions.always("undone_at IS NULL");
    select(db, &format!("{} ORDER BY id DESC", conditions.sql()), conditions.params())
}

pub fn answered_by(db: &Connection, answer_id: Id<Answer>) -> Result<Vec<Case>> {
    select(db, "WHERE answer_id = ? ORDER BY id", [answer_id])
}

pub struct SearchDue {
    pub tenant: String,
    pub changes: i64,
    pub has_new_sensitivity: bool,
}

pub fn call_for_search(db: &Connection, tenant: &str, has_new_sensitivity: bool) -> Result<()> {
    let mut statement = db.prepare_cached(
        "INSERT INTO searches_due SELECT ?1, 1, ?2 WHERE EXISTS (SELECT 1 FROM imports WHERE tenant = ?1)
         ON CONFLICT DO UPDATE SET changes = changes + 1, has_new_sensitivity = max(has_new_sensitivity, ?2)",
    )?;
    Ok(statement.execute(params![tenant, has_new_sensitivity]).map(drop)?)
}

pub fn searches_due(db: &Connection) -> Result<Vec<SearchDue>> {
    let mut statement = db.prepare_cached("SELECT * FROM searches_due")?;
    let due = statement.query_map([], |row| {
        let (tenant, changes, has_new_sensitivity) = row.try_into()?;
        Ok(SearchDue { tenant, changes, has_new_sensitivity })
    })?;
    Ok(due.collect::<rusqlite::Result<_>>()?)
}

pub fn end_search(db: &Connection, SearchDue { tenant, changes, .. }: &SearchDue) -> Result<()> {
    let sql = "DELETE FROM searches_due WHERE tenant = ? AND changes = ?";
    Ok(db.execute(sql, params![tenant, changes]).map(drop)?)
}
