//! The gap: a time of which the log knows nothing, after a restore or an older copy of the folder.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use model::access::Actor;
use model::facts::Facts;
use model::jobs::{Gap, Job};
use model::policy::Policy;
use model::requests::Nothing;
use model::rows::{Case, LogOrigin, RuleSet};
use model::rules::cases;
use model::rules::observations::observe;
use model::values::{Note, Time};
use model::{Basis, Code, Error, EventType, Presence, Reason, Result, Rule, phrase};
use store::gap::{gap, gap_of};
use store::{Topic, Write, copies, events, marks, operations, setup, tenants, upkeep};
use tlog::event::Sealed;
use tlog::note::PrivateKey;

use super::lost::Lost;
use super::{checkpoints, ended_access};
use crate::editing::after_success::LogChange;
use crate::editing::edit::Edit;
use crate::settings::rules;

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct OpenGap {
    /// What has happened to the data.
    pub reason: Note,
    /// Up to when the data is known to be whole. The log's beginning, if not given.
    pub since: Option<Time>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct CloseGap {
    /// How the gap was reconciled with the targets.
    pub reason: Note,
}

pub fn close(write: &mut Write<'_>, CloseGap { reason }: CloseGap) -> Result<Nothing> {
    write.scope.require(None)?;
    gap(write.db)?.ok_or_else(|| {
        Error::new(
            Code::WrongStatus,
            phrase!("Es gibt keine offene Lücke.", "There is no open gap."),
        )
    })?;
    write.seal(Sealed::Reason, &reason)?;
    write.insert(LogOrigin { reconciled_at: Some(write.now), ..upkeep::origin(write.db)? })?;
    write.log(EventType::GapClosed, Topic::default(), Facts::default()).map(|()| Nothing {})
}

/// For a loss that nothing could notice, as when a whole computer was reset to an earlier state.
pub fn open(write: &mut Write<'_>, OpenGap { reason, since }: OpenGap) -> Result<Gap> {
    write.scope.require(None)?;
    if since > Some(write.now) {
        return Err(Error::invalid("since", phrase!("liegt in der Zukunft", "is in the future")));
    }
    let founded_at = events::find(write.db, 1)?.map_or(write.now, |event| event.at);
    let size = since.map_or(Ok(1), |since| events::size_at(write.db, since))?.max(1);
    write.seal(Sealed::Reason, &reason)?;
    continue_after(write, (since.unwrap_or(founded_at), size), Lost::default(), None)
}

/// For a database that is a backup, or that has lost its last events in another way.
pub fn open_after_loss(write: &mut Write<'_>, lost: Lost, by: Option<&Actor>) -> Result<Gap> {
    let (marked_at, size) = (copies::marked_at(write.db)?, checkpoints::sign(write)?.size);
    if let Some(marked_at) = marked_at {
        copies::unmark(write.db)?;
        // A backup is noted only after it was made, so the copy does not know of itself.
        upkeep::note_run(write.db, Job::Backup, marked_at, Ok(size))?;
    }
    continue_after(write, (marked_at.unwrap_or(events::last_time(write.db)?), size), lost, by)
}

/// The log goes on under a new origin. Up to that time and size it is whole.
fn continue_after(
    write: &mut Write<'_>,
    (whole_until, size): (Time, i64),
    lost: Lost,
    by: Option<&Actor>,
) -> Result<Gap> {
    let (db, until, earlier) = (write.db, write.now, upkeep::origin(write.db)?);
    let from = gap_of(&earlier).map_or(whole_until, |gap| gap.from.min(whole_until)).min(until);
    let sign = |origin: &str, size, root| {
        PrivateKey::new(origin, &write.folder_key.signing_seed).sign(size, &root)
    };
    let beyond = lost.head.as_ref().map(|head| head.size - size).filter(|events| *events > 0);
    let lost_events = lost.losses.map(|it| it.events).max(beyond);
    let origin = LogOrigin {
        continues: Some(sign(&earlier.name, size, events::prover(db).root(0..size)?)),
        replaces: lost.head.map(|head| sign(&head.origin, head.size, head.root)),
        lost_events,
        backup_at: Some(from),
        restored_at: Some(until),
        ..LogOrigin::new(earlier.secret_hash)?
    };
    write.insert(origin)?;
    let mut lost_marks = HashSet::new();
    for marked in lost.marks {
        if marks::record_if_lost(db, marked, (write.next_seq(), until))? {
            lost_marks.insert(marked.1);
        }
    }
    let facts = Facts { since: Some(from), ..Facts::default() };
    let restored = Facts {
        rows: Some(size),
        account: by.map(|it| it.name.clone()),
        undone_erasures: lost.losses.map(|it| it.erasures),
        ..facts.clone()
    };
    write.log(EventType::LogRestored, Topic::default(), restored)?;
    // So that an auditor of one tenant, and that tenant's extract, learn of it too.
    for tenant in tenants::all(db)? {
        write.log(EventType::GapOpened, Topic::of_tenant(&tenant), facts.clone())?;
    }
    keep_locks(write, lost.rules)?;
    ended_access::end(write, &lost_marks)?;
    for operation_id in upkeep::with_unused_approval(db)? {
        let mut edit = Edit::new(write, operations::by_id(db, operation_id)?);
        cases::reopen(&mut edit.state, until);
        edit.log(EventType::ApprovalVoided, Facts::default())?;
    }
    for operation_id in upkeep::unfinished_operations(db)? {
        doubt(&mut Edit::new(write, operations::by_id(db, operation_id)?), &lost_marks)?;
    }
    Ok(Gap { from, until, lost_events })
}

/// A period that was locked in the gap stays locked.
fn keep_locks(write: &mut Write<'_>, rules: Vec<(RuleSet, Policy)>) -> Result<()> {
    for (RuleSet { tenant, kind, .. }, lost) in rules {
        let own = setup::own_policy(write.db, &tenant, kind.as_deref())?;
        let (locked, closing) = (
            own.locked_through.max(lost.locked_through),
            own.closing_through.max(lost.closing_through),
        );
        if (locked, closing) != (own.locked_through, own.closing_through) {
            let later = Policy { locked_through: locked, closing_through: closing, ..own.clone() };
            rules::store(write, &tenant, kind.as_deref(), [&own, &later])?;
        }
    }
    Ok(())
}

/// What was missing from a target then may have been put there since, and what was held may have been released.
fn doubt(edit: &mut Edit<'_, '_>, lost_marks: &HashSet<marks::Mark>) -> Result<()> {
    let (moment, state) = (edit.moment(), &mut edit.state);
    if state.has_succeeded() {
        return Ok(());
    }
    if state.presence() == Presence::Absent {
        observe(state, moment, Basis::Restore, Presence::Unknown, None);
    }
    let has_moved_on =
        marks::read(&state.operation.key_digest).is_some_and(|it| lost_marks.contains(&it));
    let is_about_running = state.is_undecided() && state.subject() == state.current();
    let is_routine = |case: &&mut Case| {
        !matches!(
            case.reason,
            Reason::OutcomeUnknown
                | Reason::SuspectedDuplicate
                | Reason::ExecutedTwice
                | Reason::TargetConflict
        )
    };
    // That it may have run outranks a routine hold, which stays among the case's cautions.
    if let Some(case) =
        state.case.as_mut().filter(|_| has_moved_on && is_about_running).filter(is_routine)
    {
        (case.reason, case.rule) = (Reason::OutcomeUnknown, Some(Rule::Restored));
    }
    if !edit.has_changed() {
        return Ok(());
    }
    let facts = Facts { presence: Some(edit.state.presence()), ..Facts::default() };
    edit.log(EventType::OperationObserved, facts)
}
