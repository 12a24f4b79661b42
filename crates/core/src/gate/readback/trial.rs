//! `target.test`: an administrator tries a lookup, and Klärliste learns how the target says "none".

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use connect::record::{LookupMatch, Wanted};
use model::network_failure::Failure;
use model::values::{Key, Name};
use model::{Content, Document, LookupResult, Result};
use store::{Read, operations};

use super::asking::{Care, Fetched, Question, no_lookup};
use crate::runtime::Stages;
use crate::settings::targets;
use crate::settings::tenants::Tenants;
use crate::views::SightView;

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct TestTarget {
    pub tenant: Option<Name>,
    pub name: Name,
    /// If it is a known operation's, that one's content is looked for.
    pub key: Key,
    pub document: Option<Document>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct TestedTarget {
    #[serde(flatten)]
    pub sight: SightView,
    /// The record that the operation is known to have, where the lookup found none.
    pub missed_target_id: Option<String>,
    /// The pointers at which the one record that was found lacks what was expected.
    pub differing_pointers: Vec<String>,
    /// The record has no key and does not name the party, so it could be another supplier's.
    pub lacks_party: bool,
    /// The record has no key and no described status, so it could be a voided one.
    pub lacks_status: bool,
    /// The record was found, and so the target's reply for one that is not there has been learned.
    pub has_learned: bool,
    /// Why that reply could not be learned, though the record was found.
    pub learning_failure: Option<Failure>,
}

/// With the id of the record that the operation is known to have.
fn question(read: &Read<'_>, request: TestTarget) -> Result<(Question, Option<String>)> {
    let tenant = read.tenant(request.tenant.as_ref())?;
    targets::described(read, &tenant, Some(&request.name))?
        .ok_or_else(|| targets::not_described(&request.name))?;
    let known = read.operation_of_key(&tenant, &request.key)?;
    let content = match &known {
        Some(state) if request.document.is_none() => operations::content(read.db, state.current())?,
        _ => Content::new(request.document, None, "document")?,
    };
    // The id is left out, since it will not be known when a reply has been lost.
    let wanted = Wanted::new(request.key.into(), content);
    let kind = known.as_ref().map(|state| &*state.operation.kind);
    let question = Question::new(read, &tenant, Some(&request.name), kind, wanted)?;
    let mut question = question.ok_or_else(no_lookup)?;
    question.care = Care::Trial;
    Ok((question, known.and_then(|state| state.target_id())))
}

pub fn test(stages: &Stages<'_>, request: TestTarget) -> Result<TestedTarget> {
    let at = stages.runtime.now();
    let (question, target_id) = stages.read(|read| question(read, request))?;
    let looked = question.converse(stages, |asking| match asking.fetch(&question.wanted)? {
        Fetched::Empty(_) if target_id.is_some() => {
            Ok((LookupMatch::of(LookupResult::NotFound, Vec::new()), None))
        }
        fetched => Ok((asking.judge(&fetched)?, Some(fetched))),
    })?;
    let failure = looked.as_ref().err().copied();
    let (found, fetched) =
        looked.unwrap_or_else(|_| (LookupMatch::of(LookupResult::Failed, Vec::new()), None));
    let wanted = Wanted { target_id: target_id.clone(), ..question.wanted.clone() };
    let learned = match fetched {
        Some(Fetched::Records(listing))
            if listing.records.iter().any(|it| wanted.is_met_by(&question.readback, it)) =>
        {
            Some(question.converse(stages, |asking| asking.learn(&listing))?)
        }
        _ => None,
    };
    Ok(TestedTarget {
        missed_target_id: target_id.filter(|_| found.sighting == LookupResult::NotFound),
        sight: SightView { sighting: found.sighting, target_ids: found.ids, failure, at },
        differing_pointers: found.differing,
        lacks_party: found.lacks_party,
        lacks_status: !found.doubts.is_empty(),
        has_learned: matches!(learned, Some(Ok(_))),
        learning_failure: learned.and_then(std::result::Result::err),
    })
}
