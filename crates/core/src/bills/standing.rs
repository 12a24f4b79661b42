//! How records and cases stand, as far as bills depend on it.

use std::collections::HashSet;

use model::entry::{Entry, Party};
use model::matching::parties;
use model::rows::{Case, Decision, Id, Version};
use model::{Choice, Presence, Reason, Result, State};
use store::bills::findings;
use store::{Connection, contents, operations, row, tenants};

/// The state of a workflow's version, or None if other content has taken its place.
pub fn state_of(db: &Connection, version_id: Id<Version>) -> Result<Option<State>> {
    let state = operations::by_id(db, row::get::<Version>(db, version_id)?.operation_id)?;
    let is_gone = !state.operation.is_from_workflow() && state.presence() == Presence::Absent;
    let counts = !is_gone && [state.current(), state.in_question()].contains(&version_id);
    Ok(counts.then(|| state.version_state(version_id)))
}

/// Whether the version has made a record of its own, and not merely been pointed to another's.
pub fn has_own_record(db: &Connection, version_id: Id<Version>) -> Result<bool> {
    let state = operations::by_id(db, row::get::<Version>(db, version_id)?.operation_id)?;
    let is_pointed = state.ruling(version_id).is_some_and(|it| {
        it.choice == Choice::ConfirmExisting && it.cause == Reason::SuspectedDuplicate
    });
    Ok(!is_pointed && state_of(db, version_id)? == Some(State::Succeeded))
}

/// The decision in force, unless it still waits for its second person.
pub fn ruling(db: &Connection, case: &Case) -> Result<Option<Decision>> {
    if case.decision.is_none() {
        return Ok(None);
    }
    Ok(findings::decisions_of(db, case.id)?.into_iter().rfind(Decision::governs))
}

/// The parties that a tenant has taken out of the matching.
pub struct ExceptedParties(HashSet<String>);

impl ExceptedParties {
    pub fn of(db: &Connection, tenant: &str) -> Result<Self> {
        let mut keys = HashSet::new();
        for exception in tenants::exceptions(db, tenant)? {
            let name = contents::text(db, exception.party)?;
            keys.extend(parties::keys(&Party { name, ..Party::default() }));
        }
        Ok(Self(keys))
    }

    pub fn has(&self, entry: &Entry) -> bool {
        !self.0.is_empty() && parties::keys(&entry.party).iter().any(|key| self.0.contains(key))
    }

    pub fn cover(&self, first: &Entry, second: &Entry) -> bool {
        self.has(first) && self.has(second)
    }
}
