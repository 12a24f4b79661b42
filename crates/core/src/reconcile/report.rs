//! What a reconciliation is asked, and what it answers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::values::{Date, Name, Time};
use model::{Document, Rule};

use crate::reading::options::ImportOptions;
use crate::reading::report::FileReport;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ReconcileOptions {
    /// How the files are read, the tenant, and whether this is a dry run.
    #[serde(default)]
    pub reading: ImportOptions,
    pub target: Name,
    /// Only operations of this kind, if the target gets several of one class.
    pub kind: Option<Name>,
    /// The period of the documents' dates. By default the export's first and last.
    pub from: Option<Date>,
    pub through: Option<Date>,
    /// What succeeded after this is not missed.
    pub exported_at: Option<Time>,
    /// For a target in which people book by hand too: opens no case for a record that is unknown here.
    pub ignore_unknown: Option<bool>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
pub struct Reconciliation {
    pub files: Vec<FileReport>,
    pub from: Option<Date>,
    pub through: Option<Date>,
    /// How many operations were compared.
    pub operations: usize,
    /// How many more lie in the same months, before or after the period.
    pub outside_period: usize,
    pub agreed: usize,
    /// Unknown outcomes with a clear match, which count as succeeded from now on.
    pub settled: usize,
    pub still_unknown: usize,
    pub counts: Vec<DifferenceCount>,
    /// The first 1,000, new ones first.
    pub differences: Vec<Difference>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct DifferenceCount {
    pub rule: Rule,
    pub total: usize,
    /// Those that get, or got, a case in this run.
    pub new: usize,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Difference {
    pub rule: Rule,
    pub is_new: bool,
    pub key: Option<String>,
    pub sent: Option<Document>,
    pub rows: Vec<ExportRow>,
    pub case_id: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct ExportRow {
    pub file: String,
    pub line: Option<u32>,
    pub document: Document,
}
