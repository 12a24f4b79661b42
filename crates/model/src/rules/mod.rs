//! What follows from what, as pure functions over an operation's state: no SQL, and the time is passed in.

pub mod calendar;
pub mod cases;
pub mod changes;
pub mod deadlines;
pub mod decisions;
pub mod existence;
pub mod gate;
pub mod guards;
pub mod observations;
mod payload_amounts;
pub mod readback;
pub mod reports;
pub mod routine_holds;
pub mod second_person;
