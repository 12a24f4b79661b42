//! The progress of long tasks, which their callers can follow and cancel.

use std::collections::HashMap;
use std::sync::Mutex;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::{Result, vocabulary};

vocabulary! {
    Phase {
        Reading = "reading", "Dateien werden gelesen", "Reading the files";
        Matching = "matching", "Dubletten werden gesucht", "Looking for duplicates";
        Storing = "storing", "Zeilen werden gespeichert", "Storing the rows";
        Opening = "opening", "Klärfälle werden angelegt", "Opening the cases";
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ImportProgress {
    pub phase: Phase,
    pub done: usize,
    pub total: usize,
}

/// An error from it, such as [`crate::Error::cancelled`], stops the import and leaves nothing behind.
pub type Watcher<'a> = &'a mut dyn FnMut(ImportProgress) -> Result<()>;

/// All zero for a task that is not running.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
pub struct TaskProgress {
    /// Null for an export.
    pub phase: Option<Phase>,
    pub done: usize,
    pub total: usize,
    pub is_cancelled: bool,
}

/// By account and the id that its caller chose.
pub type Tasks = Mutex<HashMap<(String, String), TaskProgress>>;

/// Told how many rows of how many are written. An error, such as `Error::cancelled`, stops the work.
pub type Progress<'a> = &'a mut dyn FnMut(i64, i64) -> Result<()>;
