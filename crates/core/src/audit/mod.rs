//! The audit log: its format, its hashes and its verification. `docs/audit-log.md` specifies it.

pub mod bundle;
pub mod checkpoints;
pub(crate) mod event;
mod findings;
pub mod hashes;
pub mod merkle;
pub mod note;
pub(crate) mod proof;
pub(crate) mod signing_keys;
pub(crate) mod verify;
mod verify_imports;

pub use findings::{Fault, Finding, Verification};
