//! Counts and sums over many operations, decisions and events.

mod all_time;
mod figures;
pub(crate) mod past;

use model::Result;
use model::selections::Selection;

use crate::connection::Connection;

pub use figures::Figures;
pub use past::compensations;

/// For the selection's tenants and its period of change. Without one, running totals spare reading the rows.
pub fn figures(db: &Connection, selection: &Selection<'_>) -> Result<Figures> {
    match selection.request.changed_from.or(selection.request.changed_until) {
        None => all_time::figures(db, selection),
        Some(_) => past::figures(db, selection),
    }
}
