//! All SQL. Nothing here decides anything.

pub mod accounts;
pub mod cases;
mod conditions;
pub mod contents;
pub mod copies;
pub mod dossiers;
pub mod entries;
pub mod erasure;
pub mod events;
pub mod folder;
pub mod imports;
mod log_conditions;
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
