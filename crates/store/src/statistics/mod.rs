//! Counts and sums over many operations, decisions and events.

mod all_time;
pub mod past;

use model::rows::Decision;
use model::selections::Selection;
use model::{Progress, Result};

use crate::conditions::Conditions;
use crate::connection::Connection;
use crate::row::select;
use crate::tally::Tally;

/// That of a correction follows a version of its original.
const FIRST_VERSIONS: &str =
    "SELECT operation_id, created_at FROM versions WHERE previous_id IS NULL
    UNION ALL SELECT operation_id, created_at FROM operations CROSS JOIN versions
    ON versions.id = (SELECT min(id) FROM versions WHERE operation_id = operations.id)
    WHERE corrects_digest > '' AND +previous_id IS NOT NULL";

/// The selection's tenants, and its period of change applied to another column.
fn within(selection: &Selection<'_>, time: &str) -> Conditions {
    let mut conditions = Conditions::of_tenants(selection);
    conditions.add_if(&format!("{time} >= ?"), selection.request.changed_from);
    conditions.add_if(&format!("{time} < ?"), selection.request.changed_until);
    conditions
}

fn is_all_time(selection: &Selection<'_>) -> bool {
    selection.request.changed_from.or(selection.request.changed_until).is_none()
}

/// How many operations workflows began, and for how many of them a person had been needed by the
/// period's end. What was still running or retrying then had neither been settled nor needed anyone.
pub fn operations(db: &Connection, selection: &Selection<'_>) -> Result<(i64, i64)> {
    if is_all_time(selection) {
        let count = |figure| all_time::count(db, selection, figure);
        let with_case = count("operations_with_case")?;
        return Ok((
            with_case + count("operations_without_case")?,
            with_case - count("cases_that_settled")?,
        ));
    }
    let mut conditions = Conditions::default();
    conditions.bind(selection.request.changed_until);
    let mut begun = within(selection, "created_at");
    begun.always("entry_id IS NULL AND kind != '(found)'");
    // The OFFSET keeps SQLite from working `needed` out once for each use.
    let sql = format!(
        "SELECT count(needed), coalesce(sum(needed), 0) FROM (SELECT coalesce(
            (SELECT NOT EXISTS (
                SELECT 1 FROM case_endings INDEXED BY endings_of_case WHERE case_id = cases.id AND decision IS NULL
                AND resolved_at < period_end AND coalesce(reopened_at, period_end) >= period_end)
             FROM cases WHERE cases.operation_id = operations.id AND opened_at < period_end),
            (SELECT 0 FROM observations WHERE observations.operation_id = operations.id
             AND presence = 'present' AND observed_at < period_end)) AS needed
         FROM (SELECT coalesce(?, 1 << 62) AS period_end) CROSS JOIN ({FIRST_VERSIONS}) AS versions
         CROSS JOIN operations ON operations.id = versions.operation_id {} LIMIT -1 OFFSET 0)",
        begun.sql()
    );
    conditions.bind_all(begun);
    Ok(conditions.pairs(db, &sql)?.pop().unwrap_or_default())
}

/// By source, how many requests got `skip` as repeats.
pub fn skipped_repeats(db: &Connection, selection: &Selection<'_>) -> Result<Vec<(String, i64)>> {
    if is_all_time(selection) {
        let by_source =
            |Tally { mut by, count, .. }| (by.pop().flatten().unwrap_or_default(), count);
        return Ok(all_time::tally(db, selection, "skipped_repeats")?
            .into_iter()
            .map(by_source)
            .collect());
    }
    let conditions = within(selection, "at");
    conditions.pairs(
        db,
        &format!("SELECT source, count(*) FROM skipped_repeats {} GROUP BY 1", conditions.sql()),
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
