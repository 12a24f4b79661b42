//! All SQL. Nothing here decides anything.

pub mod accounts;
pub mod candidates;
pub mod cases;
pub mod clock_changes;
mod conditions;
pub mod contents;
pub mod copies;
pub mod documents;
pub mod dossiers;
pub mod entries;
pub mod erasure;
pub mod events;
pub mod folder;
pub mod folder_key;
pub mod imports;
pub mod last_head;
mod log_conditions;
pub mod marks;
mod network_drive;
pub mod outbox;
pub mod queue;
pub mod readers;
pub mod row;
pub mod setup;
pub mod statistics;
pub mod tenants;
pub mod upkeep;
pub mod writer;

pub use rusqlite::Connection;
