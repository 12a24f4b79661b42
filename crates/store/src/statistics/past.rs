//! The cases behind a period's figures, as they stood at the period's end. What is reopened later
//! still counts there, and counts again in the period in which it is decided anew.

use model::case_filter::{Counted, PastFigure};
use model::selections::Selection;
use model::{Reason, Result};

use super::all_time;
use crate::conditions::Conditions;
use crate::connection::Connection;
use crate::tally::{self, Tally};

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
pub fn tally(db: &Connection, selection: &Selection<'_>, counted: &Counted) -> Result<Vec<Tally>> {
    let total = match counted.figure {
        PastFigure::DeadlinesMet => Some("deadlines_met"),
        PastFigure::DeadlinesMissed => Some("deadlines_missed"),
        PastFigure::Stopped => Some("stopped"),
        PastFigure::HeldDuplicates => Some("held_duplicates"),
        _ => None,
    };
    if let Some(figure) = total.filter(|_| is_all_time(counted)) {
        return all_time::tally(db, selection, figure);
    }
    let (table, conditions) = rows(selection, counted);
    let by = if counted.figure == PastFigure::HeldDuplicates { "source" } else { "NULL" };
    let sql = format!(
        "SELECT {by}, currency, count(*), sum(stake >> 24), sum(stake & 0xffffff) FROM {table} {}
         GROUP BY 1, currency ORDER BY 1, currency",
        conditions.sql()
    );
    tally::read(db, &sql, &conditions, 1)
}

fn is_all_time(counted: &Counted) -> bool {
    counted.from.or(counted.until).is_none()
}

/// How many cases of this reason were resolved, and the median of the seconds from their first opening.
pub fn times_to_resolve(
    db: &Connection,
    selection: &Selection<'_>,
    counted: &Counted,
) -> Result<Vec<(Reason, (i64, i64))>> {
    let (table, conditions) = rows(selection, counted);
    let sql = format!(
        "SELECT reason, max(resolved_at - opened_at, 0) / 1000 FROM {table} {} ORDER BY 2",
        conditions.sql()
    );
    let durations: Vec<(Reason, i64)> =
        if is_all_time(counted) { Vec::new() } else { conditions.pairs(db, &sql)? };
    let of_reason = |reason: Reason| {
        if is_all_time(counted) {
            return all_time::time_to_resolve(db, selection, reason);
        }
        let seconds: Vec<_> =
            durations.iter().filter(|(own, _)| *own == reason).map(|it| it.1).collect();
        let count = seconds.len();
        Ok((count > 0).then(|| (count as i64, (seconds[count / 2] + seconds[(count - 1) / 2]) / 2)))
    };
    let times = Reason::ALL.iter().map(|&reason| Ok(of_reason(reason)?.map(|time| (reason, time))));
    times.filter_map(Result::transpose).collect()
}
