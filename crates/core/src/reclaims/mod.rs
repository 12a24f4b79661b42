//! Getting the money back and the books right: letters, reversals for DATEV, and what has come of them.

pub mod letter;
mod letter_text;
pub mod reversals;
pub mod settling;
