//! The filters that a person keeps under a name.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use model::case_filter::NamedFilter;
use model::facts::Facts;
use model::requests::Nothing;
use model::rows::{Id, SavedFilter};
use model::{Error, EventType, Result, limits, phrase};
use store::{Read, Topic, Write, accounts, contents};
use tlog::event::Sealed;

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Filters {
    pub filters: Vec<NamedFilter>,
}

fn own(read: &Read<'_>) -> Result<Vec<(SavedFilter, NamedFilter)>> {
    let with_settings = |row: SavedFilter| {
        let named = serde_json::from_str(&contents::text(read.db, row.settings)?)
            .map_err(Error::corrupt)?;
        Ok((row, named))
    };
    accounts::filters_of(read.db, &read.actor.name)?.into_iter().map(with_settings).collect()
}

pub fn list(read: &Read<'_>, _: Nothing) -> Result<Filters> {
    Ok(Filters { filters: own(read)?.into_iter().map(|(_, named)| named).collect() })
}

pub fn set(write: &mut Write<'_>, request: NamedFilter) -> Result<Filters> {
    let (saved, most) = (own(write)?, limits::SAVED_FILTERS);
    let id = saved
        .iter()
        .find(|(_, named)| named.name == request.name)
        .map_or(Id::NEW, |(row, _)| row.id);
    if id == Id::NEW && request.filter.is_some() && saved.len() >= most {
        return Err(Error::invalid(
            "name",
            phrase!(
                "mehr als {most} Filter lassen sich nicht speichern",
                "no more than {most} filters can be saved"
            ),
        ));
    }
    if id != Id::NEW || request.filter.is_some() {
        let settings = write.seal(Sealed::Settings, &serde_json::to_string(&request)?)?;
        let removed_at = request.filter.is_none().then_some(write.now);
        write.insert(SavedFilter {
            id,
            account: write.actor.name.clone(),
            settings,
            removed_at,
        })?;
        write.log(EventType::FilterChanged, Topic::default(), Facts::default())?;
    }
    list(write, Nothing {})
}
