//! What is to be set right in a case, what has been, and what was written to that end.

use model::Result;
use model::access::Scope;
use model::rows::{Case, Decision, Id, Letter, Receipt, Remedy, SavedReversal, Version};
use model::values::{Date, Time};

use crate::conditions::Conditions;
use crate::connection::Connection;
use crate::row::select;

pub fn of_decision(db: &Connection, decision_id: Id<Decision>) -> Result<Vec<Remedy>> {
    select(db, "WHERE decision_id = ? ORDER BY id", [decision_id])
}

pub fn receipts(db: &Connection, case_id: Id<Case>) -> Result<Vec<Receipt>> {
    select(db, "WHERE case_id = ? AND removed_at IS NULL ORDER BY date, id", [case_id])
}

pub fn receipts_between(
    db: &Connection,
    scope: &Scope,
    first: Option<Date>,
    last: Option<Date>,
) -> Result<Vec<Receipt>> {
    let mut conditions = Conditions::within(scope, "tenant");
    conditions.always("removed_at IS NULL");
    conditions.add_if("date >= ?", first);
    conditions.add_if("date <= ?", last);
    select(
        db,
        &format!("JOIN cases ON cases.id = case_id {}", conditions.sql()),
        conditions.params(),
    )
}

pub fn letters(db: &Connection, case_id: Id<Case>) -> Result<Vec<Letter>> {
    select(db, "WHERE case_id = ? ORDER BY id", [case_id])
}

pub fn latest_letter(db: &Connection, tenant: &str) -> Result<Option<Letter>> {
    Ok(select(db, "WHERE tenant = ? ORDER BY id DESC LIMIT 1", [tenant])?.pop())
}

pub fn saved_reversal(db: &Connection, version_id: Id<Version>) -> Result<Option<SavedReversal>> {
    Ok(select(db, "WHERE version_id = ?", [version_id])?.pop())
}

fn within(scope: &Scope, time: &str, [from, until]: [Option<Time>; 2]) -> Conditions {
    let mut conditions = Conditions::within(scope, "tenant");
    conditions.add_if(&format!("{time} >= ?"), from);
    conditions.add_if(&format!("{time} < ?"), until);
    conditions
}

/// The findings that were opened in the period, and have not turned out to be nothing or part of another.
pub fn findings_of(db: &Connection, scope: &Scope, period: [Option<Time>; 2]) -> Result<Vec<Case>> {
    let mut conditions = within(scope, "opened_at", period);
    conditions.always("import_id IS NOT NULL AND joined_to IS NULL AND (status != 'resolved' OR decision = 'compensate')");
    select(db, &conditions.sql(), conditions.params())
}

/// How many rows the period's imports brought.
pub fn imported_rows(db: &Connection, scope: &Scope, period: [Option<Time>; 2]) -> Result<i64> {
    let mut conditions = within(scope, "imported_at", period);
    conditions.always("withdrawn_at IS NULL AND format != 'datev_master_data'");
    let sql = format!(
        "SELECT coalesce(sum(new_count), 0) FROM imports JOIN import_files ON import_id = imports.id {}",
        conditions.sql()
    );
    Ok(db.prepare_cached(&sql)?.query_row(conditions.params(), |row| row.get(0))?)
}
