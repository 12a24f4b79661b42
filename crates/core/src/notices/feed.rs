//! For workflows that cannot be called: the feed of notices, and waiting for a case.

use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::access::{Permission, Scope};
use model::requests::{foreign_cursor, page_size};
use model::values::Name;
use model::{Error, Result, Status, hashes, limits, phrase};
use store::{Read, events, outbox, upkeep};
use tlog::note::Checkpoint;

use crate::runtime::Stages;
use crate::settings::tenants::Tenants;
use crate::views::case::{self, GetCase};
use crate::views::{self, CaseDetail, Message};

/// Another process may be the writer, so there is nothing to be woken by.
const LOOK_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ReadFeed {
    pub tenant: Option<Name>,
    /// Only operations with a trigger from this source.
    pub source: Option<Name>,
    /// The last answer's `next_cursor`. Without one the feed starts at its beginning.
    pub cursor: Option<String>,
    pub limit: Option<u32>,
    pub wait_seconds: Option<u32>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Feed {
    /// The oldest first. A workflow gets those of the operations that its account has asked about.
    pub notices: Vec<Message>,
    pub next_cursor: String,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct WaitForCase {
    pub case_id: Name,
    /// 30 if not given.
    pub wait_seconds: Option<u32>,
}

/// The size up to which no gap has ever given out an event's number a second time.
fn size_before_gaps(read: &Read<'_>) -> Result<Option<i64>> {
    let origins = upkeep::origins(read.db)?;
    Ok(origins.iter().filter_map(|it| Some(Checkpoint::parse(it.continues.as_ref()?)?.size)).min())
}

/// An event's number, and where numbers may have been given out twice, the start of its hash.
fn cursor_at(read: &Read<'_>, seq: i64) -> Result<String> {
    if size_before_gaps(read)?.is_none_or(|size| seq <= size) {
        return Ok(seq.to_string());
    }
    Ok(format!("{seq}-{}", &hashes::plain(&events::bytes(read.db, seq)?)[..12]))
}

/// A cursor from events that the log has lost goes back to before the gap, so that no notice is skipped.
fn place_of(read: &Read<'_>, cursor: &str) -> Result<i64> {
    let number = cursor.split('-').next().and_then(|digits| digits.parse().ok());
    let seq: i64 = number.ok_or_else(foreign_cursor)?;
    if seq <= events::size(read.db)? && cursor_at(read, seq)? == cursor {
        return Ok(seq);
    }
    Ok(size_before_gaps(read)?.ok_or_else(foreign_cursor)?.min(seq))
}

pub fn read(stages: &Stages<'_>, request: ReadFeed) -> Result<Feed> {
    let size = page_size(request.limit)?;
    let mut after =
        stages.read(|read| request.cursor.as_deref().map_or(Ok(0), |it| place_of(read, it)))?;
    let mut notices = Vec::new();
    wait(stages, request.wait_seconds.unwrap_or(0), |read| {
        let head = events::size(read.db)?;
        let scope = match &request.tenant {
            Some(tenant) => Scope::Only(vec![read.tenant(Some(tenant))?]),
            None => read.scope.clone(),
        };
        let reads_all =
            read.actor.scope(Permission::Read).is_ok_and(|readable| readable == read.scope);
        let filter = [
            request.source.clone().map(String::from),
            (!reads_all).then(|| read.actor.name.clone()),
        ];
        let seqs = outbox::notices_after(read.db, &scope, after, filter, size)?;
        after = seqs.last().filter(|_| seqs.len() == size as usize).copied().unwrap_or(head);
        notices = seqs.into_iter().map(|seq| views::message(read, seq)).collect::<Result<_>>()?;
        Ok(!notices.is_empty())
    })?;
    Ok(Feed { notices, next_cursor: stages.read(|read| cursor_at(read, after))? })
}

pub fn wait_for_case(
    stages: &Stages<'_>,
    WaitForCase { case_id, wait_seconds }: WaitForCase,
) -> Result<CaseDetail> {
    wait(stages, wait_seconds.unwrap_or(30), |read| {
        Ok(matches!(read.case(&case_id)?.status, Status::AwaitingOutcome | Status::Resolved))
    })?;
    stages.read(|read| case::get_case(read, GetCase { case_id }))
}

fn wait(
    stages: &Stages<'_>,
    seconds: u32,
    mut is_over: impl FnMut(&Read<'_>) -> Result<bool>,
) -> Result<()> {
    let most = limits::POLL_SECONDS;
    if i64::from(seconds) > most {
        return Err(Error::invalid(
            "wait_seconds",
            phrase!("darf höchstens {most} sein", "must be at most {most}"),
        ));
    }
    let end = Instant::now() + Duration::from_secs(seconds.into());
    if stages.read(&mut is_over)? || seconds == 0 {
        return Ok(());
    }
    let _place = stages.runtime.polls.take(limits::WAITING_POLLS)?;
    while Instant::now() < end && !stages.read(&mut is_over)? {
        std::thread::sleep(LOOK_INTERVAL);
    }
    Ok(())
}
