//! The figures for all time, from the running totals that `sql/7/totals.sql` keeps.

use model::selections::Selection;
use model::{Reason, Result};

use super::figures::Figures;
use crate::conditions::Conditions;
use crate::connection::Connection;
use crate::tally::{self, Tally};

fn of_figure(selection: &Selection<'_>, figure: &'static str) -> Conditions {
    let mut conditions = Conditions::of_tenants(selection);
    conditions.add("count != 0 AND figure = ?", figure);
    conditions
}

/// By the figure's label, if it has one.
fn tally(db: &Connection, selection: &Selection<'_>, figure: &'static str) -> Result<Vec<Tally>> {
    let conditions = of_figure(selection, figure);
    let sql = format!(
        "SELECT nullif(label, ''), currency, sum(count), sum(stake_high), sum(stake_low) FROM totals {}
         GROUP BY label, currency ORDER BY label, currency",
        conditions.sql()
    );
    tally::read(db, &sql, &conditions, 1)
}

pub fn figures(db: &Connection, selection: &Selection<'_>) -> Result<Figures> {
    let tally = |figure| tally(db, selection, figure);
    let count = |figure| tally(figure).map(|it| it.iter().map(|it| it.count).sum::<i64>());
    let by_source = |Tally { mut by, count, .. }| (by.pop().flatten().unwrap_or_default(), count);
    let time =
        |&reason: &Reason| Ok(time_to_resolve(db, selection, reason)?.map(|it| (reason, it)));
    let with_case = count("operations_with_case")?;
    Ok(Figures {
        operations: (
            with_case + count("operations_without_case")?,
            with_case - count("cases_that_settled")?,
        ),
        skipped_repeats: tally("skipped_repeats")?.into_iter().map(by_source).collect(),
        held_duplicates: tally("held_duplicates")?,
        deadlines_met: tally("deadlines_met")?.pop(),
        deadlines_missed: tally("deadlines_missed")?.pop(),
        stopped: tally("stopped")?.pop(),
        times_to_resolve: Reason::ALL
            .iter()
            .map(time)
            .filter_map(Result::transpose)
            .collect::<Result<_>>()?,
    })
}

/// How many cases of this reason were resolved, and the median of the seconds that it took.
fn time_to_resolve(
    db: &Connection,
    selection: &Selection<'_>,
    reason: Reason,
) -> Result<Option<(i64, i64)>> {
    let mut conditions = of_figure(selection, "resolved");
    conditions.add("label = ?", reason);
    let sql = format!(
        "SELECT least_seconds, sum(count) FROM totals {} GROUP BY 1 ORDER BY 1",
        conditions.sql()
    );
    let steps: Vec<(i64, i64)> = conditions.pairs(db, &sql)?;
    let count: i64 = steps.iter().map(|(_, count)| count).sum();
    if count == 0 {
        return Ok(None);
    }
    let seconds_at = |mut place: i64| {
        let mut least = 0;
        for &(least_seconds, count) in &steps {
            least = least_seconds;
            if place < count {
                break;
            }
            place -= count;
        }
        // Up to two digits, a step is one second wide.
        if least < 100 { Ok(least) } else { seconds_from(db, selection, reason, least, place) }
    };
    Ok(Some((count, (seconds_at(count / 2)? + seconds_at((count - 1) / 2)?) / 2)))
}

/// The duration that lies so many places after the first one of at least `least` seconds.
fn seconds_from(
    db: &Connection,
    selection: &Selection<'_>,
    reason: Reason,
    least: i64,
    places: i64,
) -> Result<i64> {
    const SECONDS: &str = "max(resolved_at - opened_at, 0) / 1000";
    let mut conditions = Conditions::of_tenants(selection);
    conditions.add(
        "reopened_at IS NULL AND resolved_at IS NOT NULL AND decision IS NOT NULL AND reason = ?",
        reason,
    );
    conditions.add(&format!("{SECONDS} >= ?"), least);
    conditions.bind(places);
    let sql = format!(
        "SELECT {SECONDS} FROM case_endings INDEXED BY endings_by_duration {} ORDER BY 1 LIMIT 1 OFFSET ?",
        conditions.sql()
    );
    Ok(db.prepare_cached(&sql)?.query_row(conditions.params(), |row| row.get(0))?)
}
