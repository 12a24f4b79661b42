//! The rows of the state tables, and their ids.

mod fresh;
mod id;
mod origin;
mod public_ids;
mod tables;

pub use id::{ContentId, EntryId, Id};
pub use origin::*;
pub use public_ids::{entry_id, import_id, number_in, operation_id, record_id};
pub use tables::*;
