//! The matcher's place in the commands: holding a workflow's document against what is stored, and
//! giving an imported record the operation that it needs to be part of a case.

use std::collections::HashMap;

use model::entry::{Entry, Source};
use model::grounds::{Ground, Grounds, Score};
use model::matching::references::Reference;
use model::matching::{self, parties};
use model::operation_state::OperationState;
use model::rows::{ContentId, IMPORT_KIND, Id, Import, ImportFile, Operation, Version};
use model::rules::{cases, routine_holds};
use model::{Choice, Condition, Content, Presence, Reason, Result, Rule, State, limits};
use store::keys::Keys;
use store::{Connection, Write, candidates, contents, events, imports, operations, tenants};
use store::{row, setup};

use super::edit::Edit;
use crate::bills::standing::{ExceptedParties, state_of};
use crate::views::record_place::RecordPlace;

/// Makes the operation and version of an imported record when it first joins a case.
#[derive(Default)]
pub struct Records {
    file_names: HashMap<Id<ImportFile>, (ContentId, String)>,
}

impl Records {
    fn file_name(
        &mut self,
        db: &Connection,
        file_id: Id<ImportFile>,
    ) -> Result<&(ContentId, String)> {
        Ok(match self.file_names.entry(file_id) {
            std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
            std::collections::hash_map::Entry::Vacant(unknown) => {
                let name = row::get::<ImportFile>(db, file_id)?.name;
                unknown.insert((name, contents::text(db, name)?))
            }
        })
    }

    /// The ids of the record's operation and version.
    pub fn of(
        &mut self,
        write: &mut Write<'_>,
        tenant: &str,
        entry: &Entry,
    ) -> Result<(Id<Operation>, Id<Version>)> {
        let file_id = match entry.source {
            Source::Workflow { version_id, .. } => {
                return Ok((row::get::<Version>(write.db, version_id)?.operation_id, version_id));
            }
            Source::File { file_id, .. } => file_id,
        };
        if let Some(operation) = imports::operation_of_entry(write.db, entry.id)? {
            return Ok((operation.id, operation.version_id));
        }
        let name = self.file_name(write.db, file_id)?.0;
        let operation = Operation {
            version_id: row::next_id::<Version>(write.db)?,
            entry_id: Some(entry.id),
            ..Operation::new(tenant, name, format!("entry-{}", entry.id), IMPORT_KIND)
        };
        let operation = write.insert(operation)?;
        write.insert(Version::only(&operation, State::Succeeded, write.now))?;
        Ok((operation.id, operation.version_id))
    }

    pub fn place(&mut self, db: &Connection, entry: &Entry) -> Result<RecordPlace> {
        Ok(match entry.source {
            Source::File { file_id, line } => {
                RecordPlace { file: Some(self.file_name(db, file_id)?.1.clone()), line, key: None }
            }
            Source::Workflow { version_id, .. } => {
                let operation: Operation =
                    row::get(db, row::get::<Version>(db, version_id)?.operation_id)?;
                RecordPlace {
                    key: Some(contents::text(db, operation.key)?),
                    ..RecordPlace::default()
                }
            }
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Against {
    All,
    /// For a request without a key or an amount, equal content under another trigger is enough.
    AllAndSameContent,
    /// Before a retry or an approved attempt: what has come into the target since the request was judged.
    Newcomers,
}

/// Whether the record is the operation's original, or another correction of that.
fn is_original_or_sibling(db: &Connection, own: &Operation, other: &Entry) -> Result<bool> {
    let (Some(original), Source::Workflow { version_id, .. }) =
        (&own.corrects_digest, &other.source)
    else {
        return Ok(false);
    };
    let theirs: Operation = row::get(db, row::get::<Version>(db, *version_id)?.operation_id)?;
    Ok(theirs.key_digest == *original || theirs.corrects_digest.as_ref() == Some(original))
}

/// Order comes from the log, since the clock may have been set back.
fn is_newcomer(db: &Connection, own: &OperationState, other: &Entry) -> Result<bool> {
    let document = own.version(own.current()).and_then(|version| version.document);
    let since = document.map_or(Ok(0), |id| contents::sealed_in(db, id))?;
    let version_id = match other.source {
        Source::Workflow { version_id, .. } => version_id,
        Source::File { file_id, .. } => {
            let import: Import = row::get(db, row::get::<ImportFile>(db, file_id)?.import_id)?;
            let record =
                imports::operation_of_entry(db, other.id)?.map(|operation| operation.version_id);
            return Ok(contents::sealed_in(db, import.salt)? > since
                && own.links.iter().all(|link| Some(link.version_id) != record));
        }
    };
    let theirs = operations::by_id(db, row::get::<Version>(db, version_id)?.operation_id)?;
    // Where a workflow escalated an outcome itself, the person has looked for this very document in the target.
    let was_judged = own
        .attempts
        .first()
        .map_or(own.case.as_ref().is_some_and(|case| case.rule.is_some()), |it| {
            it.verdict.is_some()
        });
    let has_arrived = if theirs.operation.is_from_workflow() {
        let is_under_way =
            theirs.attempts.iter().any(|it| it.verdict.is_some() && !it.had_no_effect())
                && events::has_attempt_after(db, theirs.operation.id, since)?;
        was_judged && is_under_way
            || (was_judged || own.case.as_ref().is_some_and(routine_holds::is_routine))
                && is_in_target(&theirs)
    } else {
        let latest = theirs.observations.last();
        let seen_in = latest.map(|seen| row::last_changed_by(db, seen.id));
        seen_in.transpose()?.flatten() > Some(since)
    };
    Ok(has_arrived && !links(own, &theirs) && !was_told_apart(own, &theirs))
}

fn links(from: &OperationState, to: &OperationState) -> bool {
    from.links.iter().any(|link| to.version(link.version_id).is_some())
}

fn was_told_apart(own: &OperationState, theirs: &OperationState) -> bool {
    links(theirs, own)
        && theirs.decisions.iter().any(|it| it.governs() && it.choice == Choice::NotDuplicate)
}

fn is_in_target(state: &OperationState) -> bool {
    state.has_succeeded() || state.presence() == Presence::Present
}

/// Whether it is another workflow's operation whose record the target is known to hold.
pub fn is_booked_twin(db: &Connection, own: &OperationState, other: &Entry) -> Result<bool> {
    let Source::Workflow { version_id, .. } = other.source else { return Ok(false) };
    let theirs = operations::by_id(db, row::get::<Version>(db, version_id)?.operation_id)?;
    Ok(is_in_target(&theirs)
        && !was_told_apart(own, &theirs)
        && !is_original_or_sibling(db, &own.operation, other)?)
}

/// Rows 4 and 5 of the decision table. Opens a case if this version resembles a known or held record,
/// or meets an open item.
pub fn objection(
    edit: &mut Edit<'_, '_>,
    version_id: Id<Version>,
    content: &Content,
    against: Against,
) -> Result<Option<(Rule, Reason)>> {
    let (db, operation) = (edit.write.db, edit.state.operation.clone());
    let entry = content
        .document
        .as_ref()
        .and_then(|document| Entry::of_document(document, version_id, &operation.kind));
    let at_risk = entry.as_ref().map(|entry| entry.money.minor.abs());
    let mut found = Vec::new();
    for (other, score, grounds) in entry.map_or(Ok(Vec::new()), |entry| {
        look_alikes(db, &operation.tenant, entry, &edit.state.versions)
    })? {
        if is_original_or_sibling(db, &operation, &other)?
            || against == Against::Newcomers && !is_newcomer(db, &edit.state, &other)?
        {
            continue;
        }
        found.push((
            Records::default().of(edit.write, &operation.tenant, &other)?.1,
            score,
            grounds,
        ));
    }
    if let Some(version) = edit
        .state
        .version(version_id)
        .filter(|_| against == Against::AllAndSameContent && found.is_empty())
    {
        for other in operations::with_same_content(
            db,
            &operation,
            &version.fingerprint,
            limits::MATCHES_PER_REQUEST as u32,
        )? {
            if is_live(state_of(db, other)?) {
                found.push((other, 100, Grounds::of(&[Ground::SameContent])));
            }
        }
    }
    if found.is_empty() {
        return Ok(None);
    }
    let mut objection = (Rule::Match, Reason::SuspectedDuplicate);
    for (other, ..) in &found {
        if is_open_item(db, *other)? {
            objection = (Rule::OpenItem, Reason::TargetConflict);
        }
    }
    raise_beside(edit, objection, version_id, &found, at_risk)?;
    Ok(Some(objection))
}

/// Opens a case that shows these other versions, the likeliest first.
pub fn raise_beside(
    edit: &mut Edit<'_, '_>,
    (rule, reason): (Rule, Reason),
    version_id: Id<Version>,
    others: &[(Id<Version>, Score, Grounds)],
    at_risk: Option<i64>,
) -> Result<()> {
    cases::raise_by(&mut edit.state, rule, reason, version_id, edit.write.now);
    edit.link(others.iter().map(|(other, ..)| *other));
    if let Some((_, score, grounds)) = others.first() {
        let case = edit.case()?;
        (case.score, case.grounds) = (Some((*score).into()), Some(grounds.stored()));
        case.at_risk = at_risk;
    }
    Ok(())
}

pub fn is_live(state: Option<State>) -> bool {
    state.is_some_and(|state| state != State::Discarded)
}

pub fn is_open_item(db: &Connection, version_id: Id<Version>) -> Result<bool> {
    let state = operations::by_id(db, row::get::<Version>(db, version_id)?.operation_id)?;
    Ok(!state.operation.is_from_workflow() && state.condition() == Some(Condition::Open))
}

/// An open item under the same party and reference conflicts whatever its amount and date.
fn claims_same_document(item: &Entry, entry: &Entry) -> bool {
    let reference = |entry: &Entry| Reference::new(&entry.reference).map(|it| it.unpadded());
    let keys = parties::keys(&entry.party);
    item.class == entry.class
        && reference(entry).is_some_and(|own| Some(own) == reference(item))
        && parties::keys(&item.party).iter().any(|key| keys.contains(key))
}

/// The likeliest first. It only reads, so it serves any document, stored or not.
pub fn look_alikes(
    db: &Connection,
    tenant: &str,
    entry: Entry,
    own_versions: &[Version],
) -> Result<Vec<(Entry, Score, Grounds)>> {
    let mut entries = candidates::near(db, Keys::of_tenant(tenant), &entry)?;
    entries.retain(|other| match other.source {
        Source::Workflow { version_id, .. } => own_versions.iter().all(|own| own.id != version_id),
        _ => true,
    });
    if entries.is_empty() {
        return Ok(Vec::new());
    }
    let own = entries.len();
    let (sensitivity, is_strict) = setup::own_policy(db, tenant, None)?.matching();
    entries.push(entry);
    tenants::complete_parties(db, tenant, &mut entries)?;
    let mut found = Vec::new();
    for pair in matching::pairs(&entries, own, is_strict) {
        let other = &entries[pair.first];
        let has = |ground| pair.grounds.has(ground);
        let always_matches = has(Ground::NoReference) && has(Ground::SameDate);
        let stands = || match other.source {
            Source::Workflow { version_id, .. } => state_of(db, version_id).map(is_live),
            Source::File { .. } => Ok(true),
        };
        if found.len() < limits::MATCHES_PER_REQUEST
            && (always_matches || pair.score >= sensitivity.least_score())
            && !ExceptedParties::of(db, tenant)?.cover(other, &entries[own])
            && stands()?
        {
            found.push((other.clone(), pair.score, pair.grounds));
        }
    }
    for item in entries[..own].iter().filter(|item| claims_same_document(item, &entries[own])) {
        if let Source::Workflow { version_id, .. } = item.source
            && found.iter().all(|(known, ..)| known.id != item.id)
            && is_open_item(db, version_id)?
            && is_live(state_of(db, version_id)?)
        {
            found.push((
                item.clone(),
                100,
                Grounds::of(&[Ground::SameParty, Ground::SameReference]),
            ));
        }
    }
    Ok(found)
}
