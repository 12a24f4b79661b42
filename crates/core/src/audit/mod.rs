//! What auditors call: the log, its status and verification, trails and samples.

pub mod inspection;
pub mod log;
pub mod status;
