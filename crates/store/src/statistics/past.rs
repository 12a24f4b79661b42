//! The cases behind a period's figures, as they stood at the period's end. What is reopened later
//! still counts there, and counts again in the period in which it is decided anew.

use model::case_filter::{Counted, PastFigure};
use model::selections::Selection;
use model::values::Money;
use model::{Reason, Result};

use crate::conditions::Conditions;
use crate::connection::Connection;
use crate::statistics;
use crate::tally::Tally;

const DECISIONS: &str =
    "(SELECT case_id, tenant, cause AS reason, choice, progress, progress_at, reopened_at
    FROM decisions JOIN cases ON cases.id = case_id)";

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
    let (mut conditions, filter) =
        (Conditions::within(selection.scope, "tenant"), &selection.request);
    conditions.always(clause);
    conditions.add_if("tenant = ?", filter.tenant.clone().map(String::from));
    conditions.add_if("reason = ?", filter.reason);
    if counted.figure == PastFigure::HeldDuplicates {
        conditions.add_if("source = ?", filter.source.clone().map(String::from));
    }
    conditions.add_if(&format!("{time} >= ?"), counted.from);
    conditions.add_if(&format!("{time} < ?"), counted.until);
    conditions.add("(reopened_at IS NULL OR reopened_at >= ?)", counted.until);
    (table, conditions)
}

/// How many count and what was at stake in them, for each value of the SQL expression `by`.
pub fn tally(
    db: &Connection,
    selection: &Selection<'_>,
    counted: &Counted,
    by: &'static str,
) -> Result<Vec<Tally>> {
    let (table, conditions) = rows(selection, counted);
    // In two halves, since the whole could overflow.
    let mut statement = db.prepare_cached(&format!(
        "SELECT {by}, count(*), currency, sum(stake >> 24), sum(stake & 0xffffff) FROM {table} {}
         GROUP BY 1, currency ORDER BY 1, currency",
        conditions.sql()
    ))?;
    let (mut rows, mut tallies) = (statement.query(conditions.params())?, Vec::<Tally>::new());
    while let Some(row) = rows.next()? {
        let by = vec![row.get::<_, Option<String>>(0)?];
        if tallies.last().is_none_or(|last| last.by != by) {
            tallies.push(Tally { by, ..Tally::default() });
        }
        let last = tallies.len() - 1;
        tallies[last].count += row.get::<_, i64>(1)?;
        if let Some(currency) = row.get::<_, Option<String>>(2)?.and_then(|it| it.parse().ok()) {
            let minor = row.get::<_, i64>(3)?.saturating_mul(1 << 24).saturating_add(row.get(4)?);
            tallies[last].sums.extend([Money { minor, currency }]);
        }
    }
    Ok(tallies)
}

/// Each case's reason, and the seconds from its first opening until it was resolved, shortest first.
pub fn durations(
    db: &Connection,
    selection: &Selection<'_>,
    counted: &Counted,
) -> Result<Vec<(Reason, i64)>> {
    let (table, conditions) = rows(selection, counted);
    let sql = format!(
        "SELECT reason, max(resolved_at - opened_at, 0) / 1000 FROM {table} {} ORDER BY 2",
        conditions.sql()
    );
    statistics::pairs(db, &sql, &conditions)
}
