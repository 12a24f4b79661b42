//! The rows of the state tables, and their ids.

mod fresh;
mod ids;
mod tables;

pub use ids::{import_id, number_in, operation_id, record_id};
pub use tables::*;
