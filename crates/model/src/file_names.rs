//! The names of the files that hold the data.

pub const DATABASE: &str = "klaerliste.db";
pub const BACKUPS: &str = "backups";
pub const EXTENSION: &str = "backup";
