//! Showing a stored document inside the page.

use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use super::attachments;
use crate::Result;
use crate::engine::Stages;
use crate::import::read::show::ShownDocument;
use crate::values::Name;

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ShowDocument {
    /// A record's `file_id`, or an `attachment_id`.
    pub id: Name,
    /// Of a PDF, from 1. The first, if not given.
    pub page: Option<u32>,
}

pub fn show(stages: &Stages<'_>, ShowDocument { id, page }: ShowDocument) -> Result<ShownDocument> {
    let file = if id.starts_with("attachment-") {
        stages.read(|read| attachments::fetch(read, &id))?
    } else {
        stages.engine.original(stages.actor, &id)?.1
    };
    ShownDocument::of(file.bytes, page.unwrap_or(1))
}
