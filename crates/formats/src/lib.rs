//! Reading and writing files. Nothing here knows the database.

pub mod read;
pub mod write;
