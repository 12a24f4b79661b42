//! What workflows call: asking before they act, reporting, and opening a case.

pub mod attempts;
pub mod begin;
mod callbacks;
mod decision_table;
pub mod escalate;
mod gap;
mod key_expiry;
pub mod observe;
pub mod readback;
