//! Finds records that look like one. Pure functions; `docs/matching.md` gives the reasoning.

mod amounts;
mod block;
mod calendar;
mod forms;
mod groups;
mod item;
mod judge;
mod pairs;
pub mod parties;
pub mod references;
pub mod related;
mod restated;
mod returns;
mod reversals;
mod sets;
mod successors;

pub use groups::{Group, groups};
pub use pairs::{Pair, pairs};
