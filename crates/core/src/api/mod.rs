//! The tables of commands and jobs, and their descriptions in OpenAPI and TypeScript.

mod calls;
pub mod commands;
pub mod describe;
pub mod engine;
pub mod jobs;
mod shape;
mod table;
pub mod tasks;

pub use table::Command;
