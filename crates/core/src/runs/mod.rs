//! Checking a payment run before the money leaves. A run is a proposal, and never a payment.

pub mod check;
pub mod deciding;
mod holds;
mod judging;
pub mod listing;
pub mod proposal;
mod sheet;
pub mod signing;
mod versions;
