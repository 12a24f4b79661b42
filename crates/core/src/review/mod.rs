//! What people do with cases: list, assign, comment, decide and approve.

pub mod attachments;
pub mod bulk;
mod completion;
pub mod decide;
pub mod documents;
pub mod filters;
pub mod four_eyes;
pub mod numbers;
pub mod queue;
pub(crate) mod receipts;
mod records;
mod remedies;
pub mod requests;
pub mod teamwork;
