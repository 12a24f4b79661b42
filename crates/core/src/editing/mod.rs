//! Changing an operation, and all that goes with a change: routing, notices, the search index, the
//! duplicate check and deadlines.

pub mod after_success;
mod clock_changes;
pub mod corrections;
pub mod deadlines;
pub mod duplicate_check;
pub mod edit;
pub mod intake;
pub mod outbox;
pub mod routing;
pub mod search_index;
pub mod target_records;
pub mod waiting;
