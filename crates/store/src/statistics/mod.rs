//! Counts and sums over many operations, decisions and events.

pub mod past;

use rusqlite::types::FromSql;

use model::rows::Decision;
use model::selections::Selection;
use model::{Progress, Result};

use crate::conditions::Conditions;
use crate::connection::Connection;
use crate::row::select;

pub fn pairs<A: FromSql, B: FromSql>(
    db: &Connection,
    sql: &str,
    conditions: &Conditions,
) -> Result<Vec<(A, B)>> {
    let mut statement = db.prepare_cached(sql)?;
    let rows = statement.query_map(conditions.params(), |row| Ok((row.get(0)?, row.get(1)?)))?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

/// The selection's tenants, and its period of change applied to another column.
fn within(selection: &Selection<'_>, time: &str) -> Conditions {
    let mut conditions = Conditions::within(selection.scope, "tenant");
    conditions.add_if("tenant = ?", selection.request.tenant.clone().map(String::from));
    conditions.add_if(&format!("{time} >= ?"), selection.request.changed_from);
    conditions.add_if(&format!("{time} < ?"), selection.request.changed_until);
    conditions
}

/// How many operations workflows began, and for how many of them a person had been needed by the
/// period's end. What was still running or retrying then had neither been settled nor needed anyone.
pub fn operations(db: &Connection, selection: &Selection<'_>) -> Result<(i64, i64)> {
    let mut conditions = Conditions::default();
    conditions.bind(selection.request.changed_until);
    let mut begun = within(selection, "created_at");
    begun.always("previous_id IS NULL AND entry_id IS NULL AND kind != '(found)'");
    // The OFFSET keeps SQLite from working `needed` out once for each use.
    let sql = format!(
        "SELECT count(needed), coalesce(sum(needed), 0) FROM (SELECT coalesce(
            (SELECT NOT EXISTS (
                SELECT 1 FROM case_endings INDEXED BY endings_of_case WHERE case_id = cases.id AND decision IS NULL
                AND resolved_at < period_end AND coalesce(reopened_at, period_end) >= period_end)
             FROM cases WHERE cases.operation_id = operations.id AND opened_at < period_end),
            (SELECT 0 FROM observations WHERE observations.operation_id = operations.id
             AND presence = 'present' AND observed_at < period_end)) AS needed
         FROM (SELECT coalesce(?, 1 << 62) AS period_end) CROSS JOIN versions
         CROSS JOIN operations ON operations.id = versions.operation_id {} LIMIT -1 OFFSET 0)",
        begun.sql()
    );
    conditions.bind_all(begun);
    Ok(pairs(db, &sql, &conditions)?.pop().unwrap_or_default())
}

/// By source, how many requests got `skip` as repeats.
pub fn skipped_repeats(db: &Connection, selection: &Selection<'_>) -> Result<Vec<(String, i64)>> {
    let mut conditions = within(selection, "at");
    conditions.always("type = 'operation.repeated' AND bytes ->> '$.facts.verdict' = 'skip'");
    pairs(
        db,
        &format!(
            "SELECT bytes ->> '$.facts.source', count(*) FROM events {} GROUP BY 1",
            conditions.sql()
        ),
        &conditions,
    )
}

/// Those that stood at the period's end, the oldest first.
pub fn compensations(
    db: &Connection,
    selection: &Selection<'_>,
    progress: Progress,
) -> Result<Vec<Decision>> {
    let mut conditions = within(selection, "progress_at");
    conditions.add("choice = 'compensate' AND progress = ?", progress);
    conditions.add("(reopened_at IS NULL OR reopened_at >= ?)", selection.request.changed_until);
    select(
        db,
        &format!("JOIN cases ON cases.id = case_id {} ORDER BY decisions.id", conditions.sql()),
        conditions.params(),
    )
}
