//! Where a record came from, as an import reports it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::evidence::CaseRecord;

/// A file with its line, or the key of a workflow's operation.
#[serde_with::skip_serializing_none]
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct RecordPlace {
    pub file: Option<String>,
    pub line: Option<u32>,
    pub key: Option<String>,
}

impl From<CaseRecord> for RecordPlace {
    fn from(record: CaseRecord) -> Self {
        match record.file {
            Some(file) => Self { file: Some(file.name), line: file.line, key: None },
            None => Self { key: Some(record.key), ..Self::default() },
        }
    }
}
