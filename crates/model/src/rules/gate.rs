//! Row 1 of the decision table: the answer for content that is known, and the attempt itself.

use super::cases;
use crate::codes::{Choice, Presence, Progress, State, Verdict};
use crate::gate_codes::Rule;
use crate::limits;
use crate::operation_state::OperationState;
use crate::rows::{Attempt, Id, Version};
use crate::values::Time;

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    /// `approval` is the index of the decision that the attempt uses up.
    Attempt {
        approval: Option<usize>,
    },
    Skip {
        target_id: Option<String>,
    },
    Wait {
        seconds: i64,
    },
    Escalated,
}

/// The answer for content that is already a version of the operation.
pub fn answer(state: &OperationState, version_id: Id<Version>, now: Time) -> (Answer, Rule) {
    let version_state = state.version_state(version_id);
    let is_older = version_id < state.current();
    let rule = if is_older { Rule::OlderContent } else { Rule::KnownKey };
    if state.is_undecided() && version_id == state.subject() {
        return (Answer::Escalated, Rule::KnownKey);
    }
    let ruling = state.ruling(version_id);
    match (version_state, ruling) {
        (_, Some(decision)) if decision.choice == Choice::ConfirmExisting => {
            return (Answer::Skip { target_id: decision.target_id.clone() }, rule);
        }
        (State::Succeeded, _) => return (Answer::Skip { target_id: state.target_id() }, rule),
        (State::Discarded | State::Compensated, _) => {
            return (Answer::Skip { target_id: None }, rule);
        }
        _ => {}
    }
    let is_set_aside = state.version(version_id).is_some_and(|version| version.set_aside.is_some());
    let is_passed_over = version_id != state.current();
    let answer = match state.in_flight() {
        _ if is_passed_over && !is_set_aside => None,
        Some(attempt) => {
            // Most attempts end long before their lease, so the wait grows with the time passed.
            let passed = attempt.started_at.unwrap_or(now).seconds_until(now);
            let left = now.seconds_until(end_of(attempt).unwrap_or(now));
            Some(Answer::Wait { seconds: passed.min(left) })
        }
        None => state.is_undecided().then_some(Answer::Escalated),
    };
    if let Some(answer) = answer {
        return (answer, Rule::KnownKey);
    }
    if is_passed_over {
        return (Answer::Skip { target_id: state.target_id() }, Rule::OlderContent);
    }
    if ruling.is_some_and(|decision| decision.progress == Progress::Approved) {
        return (Answer::Attempt { approval: state.unused_approval() }, Rule::Approval);
    }
    if let Some(at) = state.operation.readback_at {
        return (Answer::Wait { seconds: now.seconds_until(at) }, Rule::Readback);
    }
    match backoff_end(state) {
        Some(end) if now < end => (Answer::Wait { seconds: now.seconds_until(end) }, Rule::Retry),
        Some(_) => (Answer::Attempt { approval: None }, Rule::Retry),
        None => (Answer::Escalated, Rule::KnownKey),
    }
}

/// From when a failed operation may be tried again without a person, if it may at all.
pub fn backoff_end(state: &OperationState) -> Option<Time> {
    let attempts = || state.attempts_of(state.current());
    let failed_at = attempts().next_back()?.ended_at.filter(|_| cases::may_retry_unasked(state))?;
    let first = state.operation.backoff_seconds.unwrap_or(limits::FIRST_BACKOFF_SECONDS);
    let doubled = first << (attempts().count() - 1).min(32);
    Some(failed_at.plus_seconds(doubled.min(limits::BACKOFF_SECONDS)))
}

/// Where the target already holds the record, acting must not create a second one.
pub fn permission(state: &OperationState) -> Verdict {
    if state.presence() == Presence::Present { Verdict::Update } else { Verdict::Execute }
}

pub fn start_attempt(
    state: &mut OperationState,
    approval: Option<usize>,
    mark: String,
    lease_seconds: i64,
    now: Time,
) {
    let decision_id = approval.map(|index| {
        let decision = &mut state.decisions[index];
        (decision.progress, decision.progress_at) = (Progress::Running, now);
        decision.id
    });
    state.attempts.push(Attempt {
        id: Id::NEW,
        operation_id: state.operation.id,
        version_id: state.current(),
        mark,
        verdict: Some(permission(state)),
        decision_id,
        started_at: Some(now),
        lease_expires_at: Some(now.plus_seconds(lease_seconds)),
        outcome: None,
        ended_at: None,
        overtaken: false,
        target_id: state.target_id(),
        detail: None,
    });
}

/// Whether a delivery of this version's content is a repeat, and not a return to older content.
pub fn is_repeat(state: &OperationState, version_id: Id<Version>, is_known_trigger: bool) -> bool {
    let was_turned_down =
        |choice| matches!(choice, Choice::Discard | Choice::ConfirmExisting | Choice::Compensate);
    is_known_trigger
        || state.version_state(version_id) == State::Rejected
        || version_id == state.current()
        || version_id == state.subject() && version_id > state.current()
        || version_id == state.subject() && state.is_undecided()
        || state.ruling(version_id).is_some_and(|decision| was_turned_down(decision.choice))
}

pub fn end_of(attempt: &Attempt) -> Option<Time> {
    let accepted_until = attempt.ended_at.map(|at| at.plus_seconds(limits::ACCEPTED_SECONDS));
    attempt.lease_expires_at.max(accepted_until).filter(|_| attempt.is_in_flight())
}
