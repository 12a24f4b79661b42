//! How many cases share some values, and what is at stake in them.

use model::Result;
use model::values::{Money, Sums};

use crate::conditions::Conditions;
use crate::connection::Connection;

#[derive(Default)]
pub struct Tally {
    pub by: Vec<Option<String>>,
    pub count: i64,
    pub sums: Sums,
}

/// The query gives so many columns to tally by, in their order, and then a currency, a count and a
/// stake. That comes in two halves, since the whole could overflow.
pub(crate) fn read(
    db: &Connection,
    sql: &str,
    conditions: &Conditions,
    columns: usize,
) -> Result<Vec<Tally>> {
    let mut statement = db.prepare_cached(sql)?;
    let (mut rows, mut tallies) = (statement.query(conditions.params())?, Vec::<Tally>::new());
    while let Some(row) = rows.next()? {
        let by =
            (0..columns).map(|column| row.get(column)).collect::<rusqlite::Result<Vec<_>>>()?;
        if tallies.last().is_none_or(|last| last.by != by) {
            tallies.push(Tally { by, ..Tally::default() });
        }
        let last = tallies.len() - 1;
        tallies[last].count += row.get::<_, i64>(columns + 1)?;
        if let Some(currency) =
            row.get::<_, Option<String>>(columns)?.and_then(|code| code.parse().ok())
        {
            let (high, low): (i64, i64) = (row.get(columns + 2)?, row.get(columns + 3)?);
            let minor = high.saturating_mul(1 << 24).saturating_add(low);
            tallies[last].sums.extend([Money { minor, currency }]);
        }
    }
    Ok(tallies)
}
