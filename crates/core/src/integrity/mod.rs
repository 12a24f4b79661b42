//! Keeping the log provable: verifying it, signing and anchoring checkpoints, and noticing lost events.

pub mod anchor;
pub mod checkpoints;
mod ended_access;
pub mod gap;
pub mod lost;
pub mod older_copy;
pub mod opening;
pub mod publish;
pub mod schedule;
pub mod signing_keys;
pub mod verify;
mod verify_imports;
