//! "Have we paid that already?": looking bills and suppliers up among all records.

pub mod find;
pub mod supplier;
