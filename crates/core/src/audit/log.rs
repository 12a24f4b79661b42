//! Reading the log.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::Result;
use model::log_entry::LogEntry;
use model::log_filter::LogFilter;
use model::requests::{Nothing, foreign_cursor, page_size};
use model::selections::LogSelection;
use store::{Read, events, last_changes};

use crate::views::{self, selections};

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ListLog {
    pub filter: Option<LogFilter>,
    /// Words that must all occur, in the event or anywhere in its operation.
    pub search: Option<String>,
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct LogPage {
    pub entries: Vec<LogEntry>,
    pub total: i64,
    pub next_cursor: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct LogHead {
    pub seq: i64,
    pub topics: Topics,
}

/// For each topic, the latest event that concerned it.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Topics {
    /// Accounts, roles and tokens.
    pub team: i64,
    /// Rules, master data, targets, receivers, upkeep and saved filters.
    pub settings: i64,
    /// Imports and their cases.
    pub imports: i64,
}

pub fn list(read: &Read<'_>, request: ListLog) -> Result<LogPage> {
    let (search, size) = (request.search.unwrap_or_default(), page_size(request.limit)?);
    let selection = LogSelection {
        search,
        ..selections::select_events(read, &request.filter.unwrap_or_default())?
    };
    let before =
        request.cursor.map(|cursor| cursor.parse().map_err(|_| foreign_cursor())).transpose()?;
    let mut page = events::page(read.db, &selection, before, size + 1)?;
    let has_more = page.len() > size as usize;
    page.truncate(size as usize);
    Ok(LogPage {
        next_cursor: page.last().filter(|_| has_more).map(|event| event.seq.to_string()),
        entries: page
            .into_iter()
            .map(|event| views::log_entry(read.db, event))
            .collect::<Result<_>>()?,
        total: events::count(read.db, &selection)?,
    })
}

pub fn head(read: &Read<'_>, _: Nothing) -> Result<LogHead> {
    let topics = Topics {
        team: last_changes::of(read.db, last_changes::TEAM)?,
        settings: last_changes::of(read.db, last_changes::SETTINGS)?,
        imports: last_changes::of(read.db, last_changes::IMPORTS)?,
    };
    Ok(LogHead { seq: events::size(read.db)?, topics })
}
