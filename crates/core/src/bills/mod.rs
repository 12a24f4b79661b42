//! Reading what bills are derived from: the records around some others, and what is known of them.

pub mod context;
pub mod sent;
pub mod standing;
pub mod survey;
