//! What the outcome of an attempt means for its operation.

use super::observations::{Moment, observe};
use super::{cases, existence};
use crate::codes::{Basis, Choice, Outcome, Presence, Progress, Reason, State, Verdict};
use crate::operation_state::OperationState;
use crate::rows::Attempt;

/// Reports may arrive twice and out of order, so an outcome only ever gives way to a firmer one.
fn firmness(outcome: Option<Outcome>) -> u8 {
    match outcome {
        None => 0,
        Some(Outcome::Accepted) => 1,
        Some(Outcome::Unknown) => 2,
        Some(Outcome::Failed | Outcome::Rejected) => 3,
        Some(Outcome::Succeeded) => 4,
    }
}

pub fn is_news(
    state: &OperationState,
    index: usize,
    outcome: Outcome,
    target_id: Option<&str>,
) -> bool {
    let attempt = &state.attempts[index];
    let is_new_id = |id| {
        attempt.target_id.as_deref() != Some(id)
            && !state
                .observations
                .iter()
                .any(|seen| seen.basis == Basis::Attempt && seen.target_id.as_deref() == Some(id))
    };
    firmness(Some(outcome)) > firmness(attempt.outcome)
        || (outcome == Outcome::Succeeded && target_id.is_some_and(is_new_id))
}

pub fn record(
    state: &mut OperationState,
    index: usize,
    outcome: Outcome,
    target_id: Option<String>,
    basis: Basis,
    moment: Moment<'_>,
) {
    let is_latest = index + 1 == state.attempts.len();
    // An export may number its records differently from the interface that the workflow uses.
    let is_from_export = state.observation().is_some_and(|seen| seen.basis == Basis::Export);
    let attempt = &mut state.attempts[index];
    let names_a_second_record =
        attempt.succeeded() && attempt.target_id.is_some() && !is_from_export;
    if !names_a_second_record {
        attempt.overtaken |= outcome == Outcome::Succeeded && !attempt.succeeded() && !is_latest;
        attempt.target_id = target_id.clone().or(attempt.target_id.take());
        (attempt.outcome, attempt.ended_at) = (Some(outcome), Some(moment.now));
    }
    let target_id = target_id.or_else(|| attempt.target_id.clone());
    if outcome == Outcome::Accepted {
        return;
    }
    let names_a_second_record = names_a_second_record || was_there_already(state, index);
    note_target_state(state, index, target_id, basis, moment);
    conclude_approval(state, index, moment);
    if names_a_second_record || ran_twice(state, index) {
        let version_id = state.attempts[index].version_id;
        return cases::raise(state, Reason::ExecutedTwice, version_id, moment.now);
    }
    cases::note_new_evidence(state, moment.now);
    if answers_the_question(state, index) {
        cases::close(state);
    }
}

fn note_target_state(
    state: &mut OperationState,
    index: usize,
    target_id: Option<String>,
    basis: Basis,
    moment: Moment<'_>,
) {
    let attempt = &state.attempts[index];
    let known = state.presence();
    let presence = if attempt.succeeded() {
        Presence::Present
    } else if state.had_no_effect() {
        Presence::Absent
    } else if known == Presence::Absent && !attempt.had_no_effect() {
        Presence::Unknown
    } else {
        return;
    };
    if presence == Presence::Present {
        let target_id = target_id.or_else(|| state.target_id());
        observe(state, moment, basis, presence, target_id);
    } else if presence != known {
        observe(state, moment, basis, presence, None);
    }
}

/// An approval is for one attempt. If that did not succeed, the question is open again.
fn conclude_approval(state: &mut OperationState, index: usize, moment: Moment<'_>) {
    let attempt = &state.attempts[index];
    let Some(used) =
        state.decisions.iter().position(|decision| Some(decision.id) == attempt.decision_id)
    else {
        return;
    };
    let progress = match attempt {
        _ if attempt.succeeded() => Progress::Done,
        _ if attempt.had_no_effect() => Progress::Failed,
        _ => Progress::Unclear,
    };
    let decision = &mut state.decisions[used];
    // A person may have recorded it as carried out already.
    if decision.progress == Progress::Done && progress == Progress::Unclear {
        return;
    }
    (decision.progress, decision.progress_at) = (progress, moment.now);
    if progress != Progress::Done && decision.reopened_at.is_none() {
        cases::end_ruling(state, used, progress, moment.now);
    }
}

fn name_one_record(first: Option<&String>, second: Option<&String>) -> bool {
    first.is_some() && first == second
}

/// Whether an attempt that began after `late` may have made a second record.
fn has_twin(state: &OperationState, late: &Attempt) -> bool {
    late.overtaken
        && state.attempts.iter().any(|later| {
            later.id > late.id
                && later.verdict != Some(Verdict::Update)
                && !later.had_no_effect()
                && !name_one_record(later.target_id.as_ref(), late.target_id.as_ref())
        })
}

/// Whether a workflow found another record in the target while this attempt was creating one.
fn was_there_already(state: &OperationState, index: usize) -> bool {
    let attempt = &state.attempts[index];
    let found = state
        .observation()
        .filter(|seen| (seen.basis, seen.presence) == (Basis::Workflow, Presence::Present));
    let ids = found.and_then(|seen| seen.target_id.as_ref()).zip(attempt.target_id.as_ref());
    attempt.succeeded()
        && attempt.verdict == Some(Verdict::Execute)
        && ids.is_some_and(|(found, made)| found != made)
}

fn ran_twice(state: &OperationState, index: usize) -> bool {
    let attempt = &state.attempts[index];
    // A record confirmed for later content was meant as the operation's only one.
    let mut rulings = state.decisions.iter().filter(|decision| {
        let is_later =
            decision.version_id > attempt.version_id && decision.choice == Choice::ConfirmExisting;
        decision.governs() && (decision.version_id == attempt.version_id || is_later)
    });
    let contradicts_ruling = rulings.any(|decision| {
        let is_the_named_record =
            name_one_record(decision.target_id.as_ref(), attempt.target_id.as_ref());
        match decision.choice {
            Choice::Discard => true,
            Choice::Compensate if decision.cause == Reason::ExecutedTwice => false,
            Choice::ConfirmExisting | Choice::Compensate => !is_the_named_record,
            // Someone recorded the approved step as done by hand, and then this attempt succeeded.
            _ => {
                decision.reference.is_some()
                    && !state.observations.iter().any(|seen| {
                        seen.decision_id == Some(decision.id)
                            && name_one_record(seen.target_id.as_ref(), attempt.target_id.as_ref())
                    })
            }
        }
    });
    attempt.succeeded() && (contradicts_ruling || has_twin(state, attempt))
}

fn answers_the_question(state: &OperationState, index: usize) -> bool {
    let attempt = &state.attempts[index];
    let Some(case) = state.case.as_ref().filter(|case| case.subject_id == attempt.version_id)
    else {
        return false;
    };
    let mut overtaken = state.attempts.iter().filter(|attempt| attempt.overtaken).peekable();
    match case.reason {
        Reason::ExecutedTwice => {
            !attempt.overtaken
                && overtaken.peek().is_some()
                && !overtaken.any(|late| has_twin(state, late))
        }
        // That this attempt made no record does not explain the one that was seen.
        Reason::OutcomeUnknown if existence::has_likeness(state) => attempt.succeeded(),
        Reason::OutcomeUnknown if state.version_state(attempt.version_id) == State::Failed => {
            state.decisions.iter().all(|decision| decision.version_id != attempt.version_id)
        }
        Reason::OutcomeUnknown if state.had_no_effect() => state.decisions.is_empty(),
        Reason::OutcomeUnknown
        | Reason::NotResumed
        | Reason::RetriesExhausted
        | Reason::Rejected => attempt.succeeded(),
        _ => false,
    }
}

/// The target state after a workflow has told of attempts that did not come through the gate.
pub fn note_told_attempts(state: &mut OperationState, first_new: usize, moment: Moment<'_>) {
    for index in first_new..state.attempts.len() {
        note_target_state(state, index, None, Basis::Attempt, moment);
    }
}
