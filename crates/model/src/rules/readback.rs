//! When the target is asked, and what its answer proves.

use super::observations::{Moment, observe};
use super::{cases, gate, reports};
use crate::codes::{Basis, Outcome, Presence, Reason, State, Verdict};
use crate::gate_codes::LookupResult;
use crate::limits;
use crate::network_failure::Failure;
use crate::operation_state::OperationState;
use crate::rows::{Attempt, Id, Version};
use crate::values::Time;

const SHORTEST_WAIT_SECONDS: i64 = 1;

/// What one lookup gave.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub sighting: LookupResult,
    pub ids: Vec<String>,
    pub failure: Option<Failure>,
    /// Until when the target has asked to be left alone.
    pub pause_end: Option<Time>,
    /// When the lookup was begun.
    pub at: Time,
}

/// The attempt from the gate whose outcome a lookup could settle.
fn open_attempt(state: &OperationState, version_id: Id<Version>) -> Option<usize> {
    state.attempts.iter().rposition(|attempt| {
        attempt.version_id == version_id
            && attempt.verdict.is_some()
            && matches!(attempt.outcome, Some(Outcome::Unknown | Outcome::Accepted))
    })
}

fn plan(state: &mut OperationState, at: Time) {
    let operation = &mut state.operation;
    operation.readback_at = Some(at);
    operation.readback_until = Some(at.plus_seconds(limits::READBACK_GRACE_SECONDS));
}

pub fn stop(state: &mut OperationState) {
    (state.operation.readback_at, state.operation.readback_until) = (None, None);
}

pub fn is_called_for(state: &OperationState) -> bool {
    let current = state.current();
    let is_latest = |index: usize| index + 1 == state.attempts.len();
    matches!(state.version_state(current), State::Unknown | State::Accepted)
        && open_attempt(state, current).is_some_and(is_latest)
        && !state.is_undecided()
}

pub fn start(state: &mut OperationState, now: Time) {
    plan(state, now);
}

/// From when "not found" proves that nothing will arrive. Never, while an attempt is under way, or
/// where the target is known to have held the record.
pub fn absence_counts_from(state: &OperationState, settling_seconds: i64) -> Option<Time> {
    if state.in_flight().is_some() || state.presence() == Presence::Present {
        return None;
    }
    let end = |attempt: &Attempt| attempt.lease_expires_at.max(attempt.ended_at);
    let unclear = || state.attempts.iter().filter(|attempt| !attempt.had_no_effect());
    // Nothing tells how long an attempt outside the gate was allowed, so its telling counts.
    let is_told = unclear().any(|attempt| attempt.verdict.is_none())
        || state.versions.iter().any(|version| version.presumed == State::Unknown);
    let is_undated = unclear().any(|attempt| end(attempt).is_none());
    let case = state.case.as_ref().filter(|_| is_told);
    let told_at = case.map(|case| if is_undated { case.changed_at } else { case.opened_at });
    let latest = unclear().filter_map(end).max().max(told_at);
    latest
        .map(|end| end.plus_seconds(settling_seconds))
        .or(Some(state.versions.first()?.created_at))
}

pub fn note(state: &mut OperationState, sight: &Sight) {
    let operation = &mut state.operation;
    (operation.sighting, operation.sighted_at) = (Some(sight.sighting), Some(sight.at));
    operation.sighted_ids = (!sight.ids.is_empty()).then(|| sight.ids.join("\n"));
    operation.sighting_failure = sight.failure.map(Failure::stored);
}

/// `absence_from` is [`absence_counts_from`], if the target is authoritative.
pub fn apply(
    state: &mut OperationState,
    version_id: Id<Version>,
    sight: &Sight,
    absence_from: Option<Time>,
    moment: Moment<'_>,
) {
    let was_planned = state.operation.readback_at.is_some();
    note(state, sight);
    stop(state);
    match sight.sighting {
        LookupResult::Agrees => {
            prove_success(state, version_id, sight.ids.first().cloned(), Basis::Readback, moment);
        }
        LookupResult::Absent => prove_absence(state, version_id, moment),
        LookupResult::Alike | LookupResult::Several => cases::note_new_evidence(state, moment.now),
        LookupResult::NotFound | LookupResult::Failed => {}
    }
    let attempt = open_attempt(state, version_id).map(|index| &state.attempts[index]);
    let Some(attempt) = attempt.filter(|_| was_planned && is_called_for(state)) else { return };
    let since = attempt.ended_at.unwrap_or(moment.now);
    if let Some(pause_end) = sight.pause_end {
        let due = absence_from.or(gate::end_of(attempt)).unwrap_or(since);
        // A target that keeps asking for a moment more is asked ever less often.
        let next = pause_end.max(moment.now.plus_seconds(since.seconds_until(moment.now) / 4));
        if next <= due.plus_seconds(limits::PAUSE_PATIENCE_SECONDS) {
            plan(state, next);
        }
        return;
    }
    let last = match sight.sighting {
        _ if attempt.is_in_flight() => gate::end_of(attempt),
        LookupResult::NotFound if absence_from.is_some() => absence_from,
        LookupResult::NotFound | LookupResult::Failed => {
            Some(since.plus_seconds(limits::READBACK_PATIENCE_SECONDS))
        }
        _ => None,
    };
    if let Some(last) = last.filter(|&last| last > sight.at) {
        // Waiting as long again as has passed finds a slow arrival early, with few lookups.
        let wait = since.seconds_until(moment.now).max(SHORTEST_WAIT_SECONDS);
        plan(state, moment.now.plus_seconds(wait).min(last));
    }
}

/// The target holds this version's content, as a lookup or an export has shown.
pub fn prove_success(
    state: &mut OperationState,
    version_id: Id<Version>,
    target_id: Option<String>,
    basis: Basis,
    moment: Moment<'_>,
) {
    let is_unknown = state.version_state(version_id) == State::Unknown;
    let is_known = state.presence() == Presence::Present
        && (target_id.is_none() || state.target_id() == target_id);
    let told = state.attempts.iter().rposition(|attempt| {
        attempt.version_id == version_id && attempt.verdict.is_none() && !attempt.had_no_effect()
    });
    // The record may be that of an attempt still running, which its own report will settle.
    let is_running = state.in_flight().is_some_and(|attempt| attempt.outcome.is_none());
    let is_open = !is_running && (is_unknown || state.version_state(version_id) == State::Accepted);
    match open_attempt(state, version_id).or(told).filter(|_| is_open) {
        Some(index) => {
            reports::record(state, index, Outcome::Succeeded, target_id, basis, moment);
        }
        None if is_known && !is_unknown || is_running => {}
        None => {
            observe(state, moment, basis, Presence::Present, target_id);
            cases::note_new_evidence(state, moment.now);
            let asks_this = state.case.as_ref().is_some_and(|case| {
                (case.subject_id, case.reason) == (version_id, Reason::OutcomeUnknown)
            });
            if is_unknown && asks_this {
                presume_success(state, version_id);
            }
        }
    }
}

pub fn presume_success(state: &mut OperationState, version_id: Id<Version>) {
    let versions = state.versions.iter_mut().filter(|version| version.id == version_id);
    versions.for_each(|version| version.presumed = State::Succeeded);
    cases::close(state);
}

fn prove_absence(state: &mut OperationState, version_id: Id<Version>, moment: Moment<'_>) {
    let creates = |index: &usize| state.attempts[*index].verdict == Some(Verdict::Execute);
    let has_ruling = state.ruling(version_id).is_some();
    if let Some(index) = open_attempt(state, version_id).filter(creates).filter(|_| !has_ruling) {
        reports::record(state, index, Outcome::Failed, None, Basis::Readback, moment);
    }
    if state.presence() != Presence::Absent {
        observe(state, moment, Basis::Readback, Presence::Absent, None);
    }
}
