//! The cases behind a period's figures, as they stood at the period's end. What is reopened later
//! still counts there, and counts again in the period in which it is decided anew.

use model::case_filter::{Counted, PastFigure};
use model::rows::Decision;
use model::selections::Selection;
use model::{Progress, Reason, Result};

use super::figures::Figures;
use crate::conditions::Conditions;
use crate::connection::Connection;
use crate::row::select;
use crate::tally::{self, Tally};

const DECISIONS: &str =
    "(SELECT case_id, tenant, cause AS reason, choice, progress, progress_at, reopened_at
    FROM decisions JOIN cases ON cases.id = case_id)";

/// That of a correction follows a version of its original.
const FIRST_VERSIONS: &str =
    "SELECT operation_id, created_at FROM versions WHERE previous_id IS NULL
    UNION ALL SELECT operation_id, created_at FROM operations CROSS JOIN versions
    ON versions.id = (SELECT min(id) FROM versions WHERE operation_id = operations.id)
    WHERE corrects_digest > '' AND +previous_id IS NOT NULL";

/// The table or join that has a row for each case, and which of its rows count.
pub(crate) fn rows(selection: &Selection<'_>, counted: &Counted) -> (&'static str, Conditions) {
    let (table, time, clause) = match counted.figure {
        PastFigure::DeadlinesMet => ("case_endings", "decided_at", "was_overdue = 0"),
        PastFigure::DeadlinesMissed => ("case_endings", "decided_at", "was_overdue = 1"),
        PastFigure::Resolved => {
            ("case_endings", "resolved_at", "resolved_at IS NOT NULL AND decision IS NOT NULL")
        }
        PastFigure::Stopped => (
            "case_endings",
            "resolved_at",
            "resolved_at IS NOT NULL AND reason = 'suspected_duplicate' AND NOT is_imported
             AND decision IN ('confirm_existing', 'discard')",
        ),
        PastFigure::Recovered => {
            (DECISIONS, "progress_at", "choice = 'compensate' AND progress = 'done'")
        }
        PastFigure::ToRecover => {
            (DECISIONS, "progress_at", "choice = 'compensate' AND progress = 'pending'")
        }
        PastFigure::HeldDuplicates => (
            "(SELECT *, 'suspected_duplicate' AS reason, NULL AS reopened_at FROM held_duplicates)",
            "opened_at",
            "1",
        ),
    };
    let (mut conditions, filter) = (Conditions::of_tenants(selection), &selection.request);
    conditions.always(clause);
    conditions.add_if("reason = ?", filter.reason);
    if counted.figure == PastFigure::HeldDuplicates {
        conditions.add_if("source = ?", filter.source.clone().map(String::from));
    }
    conditions.add_if(&format!("{time} >= ?"), counted.from);
    conditions.add_if(&format!("{time} < ?"), counted.until);
    conditions.add("(reopened_at IS NULL OR reopened_at >= ?)", counted.until);
    (table, conditions)
}

/// How many of the selection's tenants count, and what was at stake in them. Held duplicates come by source.
fn tally(db: &Connection, selection: &Selection<'_>, counted: &Counted) -> Result<Vec<Tally>> {
    let (table, conditions) = rows(selection, counted);
    let by = if counted.figure == PastFigure::HeldDuplicates { "source" } else { "NULL" };
    let sql = format!(
        "SELECT {by}, currency, count(*), sum(stake >> 24), sum(stake & 0xffffff) FROM {table} {}
         GROUP BY 1, currency ORDER BY 1, currency",
        conditions.sql()
    );
    tally::read(db, &sql, &conditions, 1)
}

fn times_to_resolve(
    db: &Connection,
    selection: &Selection<'_>,
    counted: &Counted,
) -> Result<Vec<(Reason, (i64, i64))>> {
    let (table, conditions) = rows(selection, counted);
    let sql = format!(
        "SELECT reason, max(resolved_at - opened_at, 0) / 1000 FROM {table} {} ORDER BY 2",
        conditions.sql()
    );
    let durations: Vec<(Reason, i64)> = conditions.pairs(db, &sql)?;
    let of_reason = |&reason: &Reason| {
        let seconds: Vec<_> =
            durations.iter().filter(|(own, _)| *own == reason).map(|it| it.1).collect();
        let count = seconds.len();
        (count > 0)
            .then(|| (reason, (count as i64, (seconds[count / 2] + seconds[(count - 1) / 2]) / 2)))
    };
    Ok(Reason::ALL.iter().filter_map(of_reason).collect())
}

/// The selection's tenants, and its period of change applied to another column.
fn within(selection: &Selection<'_>, time: &str) -> Conditions {
    let mut conditions = Conditions::of_tenants(selection);
    conditions.add_if(&format!("{time} >= ?"), selection.request.changed_from);
    conditions.add_if(&format!("{time} < ?"), selection.request.changed_until);
    conditions
}

fn operations(db: &Connection, selection: &Selection<'_>) -> Result<(i64, i64)> {
    let mut conditions = Conditions::default();
    conditions.bind(selection.request.changed_until);
    let mut begun = within(selection, "created_at");
    begun.always("entry_id IS NULL AND kind NOT IN ('(found)', '(transfer)')");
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

pub fn figures(db: &Connection, selection: &Selection<'_>) -> Result<Figures> {
    let (from, until) = (selection.request.changed_from, selection.request.changed_until);
    let counted = |figure| Counted { figure, from, until };
    let tally = |figure| tally(db, selection, &counted(figure));
    let repeats = within(selection, "at");
    let by_source =
        format!("SELECT source, count(*) FROM skipped_repeats {} GROUP BY 1", repeats.sql());
    Ok(Figures {
        operations: operations(db, selection)?,
        skipped_repeats: repeats.pairs(db, &by_source)?,
        held_duplicates: tally(PastFigure::HeldDuplicates)?,
        deadlines_met: tally(PastFigure::DeadlinesMet)?.pop(),
        deadlines_missed: tally(PastFigure::DeadlinesMissed)?.pop(),
        stopped: tally(PastFigure::Stopped)?.pop(),
        times_to_resolve: times_to_resolve(db, selection, &counted(PastFigure::Resolved))?,
    })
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
