//! The things Klärliste keeps, and the words for them.

mod content;
mod detail;
pub(crate) mod dossier;
pub mod entry;
mod field;
mod gate_words;
pub mod policy;
pub(crate) mod rows;
pub mod team;
mod words;

pub use content::{Content, Document};
pub use field::Field;
pub use gate_words::*;
pub use words::*;
