//! Everything Klärliste knows and decides. The command line, the HTTP server and the window are
//! transports around [`Engine::call`].

pub mod access;
pub mod audit;
pub mod commands;
mod convoy;
pub mod describe;
mod engine;
pub mod erasure;
mod error;
pub mod export;
pub mod import;
pub mod language;
pub mod limits;
mod lockers;
pub mod matching;
mod memory;
pub mod model;
pub mod outside;
pub mod reconcile;
mod rules;
pub mod samples;
mod store;
pub mod tenants;
mod transaction;
pub mod upkeep;
pub mod values;
pub mod views;

pub use engine::{Engine, default_folder};
pub use error::{Code, Error, Problem, Result};
pub use store::copies::BACKUPS;
pub use store::folder::create_private as create_folder;
