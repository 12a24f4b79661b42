//! Payment runs and their transfers.

use rusqlite::params;

use model::Result;
use model::access::Scope;
use model::rows::{Case, EntryId, Id, Run, Transfer};
use model::values::Time;

use crate::conditions::Conditions;
use crate::connection::Connection;
use crate::keys::Keys;
use crate::row::numbers;
use crate::row::select;

const STANDS: &str = "replaced_by IS NULL AND withdrawn_at IS NULL";

/// The newest first.
pub fn latest(db: &Connection, scope: &Scope, most: u32) -> Result<Vec<Run>> {
    let conditions = Conditions::within(scope, "tenant");
    select(db, &format!("{} ORDER BY id DESC LIMIT {most}", conditions.sql()), conditions.params())
}

/// Those that are neither replaced nor withdrawn, the newest first.
pub fn standing(db: &Connection, tenant: &str, since: Time) -> Result<Vec<Run>> {
    select(
        db,
        &format!("WHERE tenant = ? AND checked_at >= ? AND {STANDS} ORDER BY id DESC"),
        params![tenant, since],
    )
}

pub fn of_file(db: &Connection, tenant: &str, sha256: &str) -> Result<Option<Run>> {
    Ok(select(db, "WHERE tenant = ? AND sha256 = ? ORDER BY id", [tenant, sha256])?.pop())
}

pub fn replaced_by(db: &Connection, run_id: Id<Run>) -> Result<Option<Run>> {
    Ok(select(db, "WHERE replaced_by = ? ORDER BY id", [run_id])?.pop())
}

pub fn transfers(db: &Connection, run_id: Id<Run>) -> Result<Vec<Transfer>> {
    select(db, "WHERE run_id = ? ORDER BY position", [run_id])
}

pub fn transfer(db: &Connection, run_id: Id<Run>, position: i64) -> Result<Option<Transfer>> {
    Ok(select(db, "WHERE run_id = ? AND position = ?", params![run_id, position])?.pop())
}

/// How many transfers it has, by currency and with their sum.
pub fn totals(
    db: &Connection,
    run_id: Id<Run>,
) -> Result<Vec<(model::values::Currency, i64, i64)>> {
    let mut statement = db.prepare_cached(
        "SELECT currency, count(*), sum(amount) FROM transfers WHERE run_id = ? GROUP BY 1",
    )?;
    Ok(statement.query_map([run_id], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
}

/// Those that were held, or that a person has decided on.
pub fn questioned(db: &Connection, run_id: Id<Run>) -> Result<Vec<Transfer>> {
    select(
        db,
        "INDEXED BY questioned_transfers WHERE run_id = ? AND (objections IS NOT NULL OR case_id IS NOT NULL)",
        [run_id],
    )
}

/// The latest version of each transfer that has a case and could reach the bank within these days.
pub fn with_case(
    db: &Connection,
    tenant: &str,
    first_day: i32,
    last_day: i32,
) -> Result<Vec<Transfer>> {
    let sql = "WHERE id IN (SELECT max(id) FROM transfers WHERE case_id IS NOT NULL AND tenant = ? AND last_day >= ? AND first_day <= ? GROUP BY case_id)";
    select(db, sql, params![tenant, first_day, last_day])
}

/// Those of standing runs that one movement could be taken for as well.
pub fn rivals(db: &Connection, of: &Transfer) -> Result<Vec<Transfer>> {
    let sql = format!(
        "JOIN runs ON runs.id = run_id WHERE transfers.tenant = ? AND amount = ? AND last_day >= ? AND first_day <= ? AND {STANDS}"
    );
    select(db, &sql, params![of.tenant, of.amount, of.first_day, of.last_day])
}

pub fn of_case(db: &Connection, case_id: Id<Case>) -> Result<Option<Transfer>> {
    Ok(select(db, "WHERE case_id = ? ORDER BY id", [case_id])?.pop())
}

/// Those of standing runs that would pay the case's bill.
pub fn of_bill_case(db: &Connection, case_id: Id<Case>) -> Result<Vec<Transfer>> {
    select(
        db,
        &format!("JOIN runs ON runs.id = run_id WHERE bill_case_id = ? AND {STANDS}"),
        [case_id],
    )
}

pub fn entries_of_size(
    db: &Connection,
    keys: Keys,
    size: i64,
    first_day: i32,
    last_day: i32,
) -> Result<Vec<EntryId>> {
    let sql =
        "SELECT id FROM entries WHERE tenant_key = ? AND abs(amount) = ? AND day BETWEEN ? AND ?";
    numbers(db, sql, params![keys.tenant(), size, first_day, last_day])
}

/// Whether any import has brought statements or invoices, which is where IBANs stand.
pub fn knows_accounts(db: &Connection, tenant: &str) -> Result<bool> {
    let sql = "SELECT 1 FROM imports JOIN import_files ON import_id = imports.id WHERE tenant = ? AND class IN ('payment', 'invoice')";
    Ok(db.prepare_cached(sql)?.exists([tenant])?)
}
