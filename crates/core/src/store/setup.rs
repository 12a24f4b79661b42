//! What administrators set up: rules, targets and receivers, and the confidential text behind them.

use rusqlite::{Connection, OptionalExtension, params};

use super::conditions::Conditions;
use super::row::select;
use crate::Result;
use crate::access::Scope;
use crate::model::rows::{Receiver, RuleSet, Target};

pub fn rule_set(db: &Connection, tenant: &str, kind: Option<&str>) -> Result<Option<RuleSet>> {
    Ok(select(
        db,
        "WHERE tenant = ? AND coalesce(kind, '') = ?",
        [tenant, kind.unwrap_or_default()],
    )?
    .pop())
}

pub fn tenants_with_rules(db: &Connection) -> Result<Vec<String>> {
    let mut statement = db.prepare_cached("SELECT tenant FROM rule_sets WHERE kind IS NULL")?;
    Ok(statement.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

fn names(db: &Connection, sql: &str, tenant: &str) -> Result<Vec<String>> {
    let mut statement = db.prepare_cached(sql)?;
    Ok(statement.query_map([tenant], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

/// Only the latest operations are looked at, which is where the names in use are.
const RECENT: &str = "FROM operations WHERE tenant = ?1 AND entry_id IS NULL AND kind != '(found)'
    AND id > (SELECT max(id) FROM operations) - 10000";

pub fn kinds(db: &Connection, tenant: &str) -> Result<Vec<String>> {
    let with_rules = "SELECT kind FROM rule_sets WHERE tenant = ?1 AND kind IS NOT NULL";
    names(db, &format!("SELECT kind {RECENT} UNION {with_rules} ORDER BY 1"), tenant)
}

pub fn target_names(db: &Connection, tenant: &str) -> Result<Vec<String>> {
    let described = "SELECT name FROM targets WHERE tenant = ?1 AND removed_at IS NULL";
    let sql = format!("SELECT target {RECENT} AND target IS NOT NULL UNION {described} ORDER BY 1");
    names(db, &sql, tenant)
}

/// In any spelling, and even if it has been removed. One that is in force goes first, and then the
/// one of exactly this name.
pub fn target(db: &Connection, tenant: &str, name: &str) -> Result<Option<Target>> {
    let rest = "WHERE tenant = ?1 AND fold(trim(name)) = fold(trim(?2))
        ORDER BY removed_at IS NOT NULL, name != ?2, id LIMIT 1";
    Ok(select(db, rest, [tenant, name])?.pop())
}

/// How the target was spelled when its record of this id was first reported.
pub fn spelling_of_item(
    db: &Connection,
    tenant: &str,
    target: &str,
    target_id: &str,
) -> Result<Option<String>> {
    let mut statement = db.prepare_cached(
        "SELECT target FROM operations
         WHERE id IN (SELECT operation_id FROM observations WHERE target_id = ?)
         AND tenant = ? AND kind = '(found)' AND fold(trim(target)) = fold(trim(?)) ORDER BY id",
    )?;
    Ok(statement.query_row([target_id, tenant, target], |row| row.get(0)).optional()?)
}

fn in_force<R: super::row::Row>(db: &Connection, scope: &Scope) -> Result<Vec<R>> {
    let mut conditions = Conditions::within(scope, "tenant");
    conditions.always("removed_at IS NULL");
    select(db, &format!("{} ORDER BY tenant, name", conditions.sql()), conditions.params())
}

pub fn targets(db: &Connection, scope: &Scope) -> Result<Vec<Target>> {
    in_force(db, scope)
}

pub fn receivers(db: &Connection, scope: &Scope) -> Result<Vec<Receiver>> {
    in_force(db, scope)
}

pub fn receivers_of(db: &Connection, tenant: &str) -> Result<Vec<Receiver>> {
    select(db, "WHERE tenant = ? AND removed_at IS NULL ORDER BY name", [tenant])
}

pub fn insert_confidential(db: &Connection, body: &str) -> Result<i64> {
    Ok(db.prepare_cached("INSERT INTO confidential (body) VALUES (?)")?.insert([body])?)
}

pub fn confidential(db: &Connection, id: i64) -> Result<Option<String>> {
    let mut statement = db.prepare_cached("SELECT body FROM confidential WHERE id = ?")?;
    Ok(statement.query_row([id], |row| row.get(0)).optional()?)
}

/// The row stays, so that its id is never given out again.
pub fn blank_confidential(db: &Connection, id: i64) -> Result<()> {
    db.execute("UPDATE confidential SET body = '' WHERE id = ?", params![id])?;
    Ok(())
}
