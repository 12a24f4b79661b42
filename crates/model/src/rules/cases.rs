//! When a case opens, comes back and ends.

use super::routine_holds;
use crate::codes::{Outcome, Presence, Progress, Reason, State, Status};
use crate::gate_codes::{Condition, Rule};
use crate::limits;
use crate::operation_state::OperationState;
use crate::rows::{Case, Id, Origin, Version};
use crate::values::Time;

/// Puts a version before a person, in a new case or by reopening the operation's case.
pub fn raise(state: &mut OperationState, reason: Reason, subject_id: Id<Version>, now: Time) {
    raise_weighed(state, (reason, None), subject_id, now);
}

fn raise_weighed(
    state: &mut OperationState,
    (mut reason, rule): (Reason, Option<Rule>),
    subject_id: Id<Version>,
    now: Time,
) {
    // The question that such a case asked has been answered, so it is not set aside.
    if state.proposed_completion().is_some() {
        end_proposal(state, Progress::Voided, now);
    }
    let undecided = state.case.as_ref().filter(|_| state.is_undecided());
    let asked_by = undecided.filter(|it| it.subject_id == subject_id).and_then(|it| it.rule);
    let undecided = undecided.map(|case| (case.subject_id, case.reason));
    for version in &mut state.versions {
        let asked = undecided.filter(|(id, _)| *id == version.id).map(|(_, reason)| reason);
        let asked = asked.or(version.set_aside.take());
        if version.id != subject_id {
            version.set_aside = asked;
        } else if let Some(asked) =
            asked.filter(|&asked| weight(asked, asked_by) > weight(reason, rule))
        {
            reason = asked;
        }
    }
    end_proposal(state, Progress::Voided, now);
    void_unused_approval(state, now);
    if let Some(index) = state.ruling_index(subject_id) {
        end_ruling(state, index, Progress::Voided, now);
    }
    let case = state.case.get_or_insert_with(|| {
        Case::new(&state.operation.tenant, state.operation.id, subject_id, reason, now)
    });
    if (case.reason, case.subject_id) != (reason, subject_id) {
        case.rule = None;
    }
    if case.subject_id != subject_id {
        case.holds = None;
    }
    (case.answer_id, case.reclaim_due_at, case.reclaim_overdue_at) = (None, None, None);
    (case.status, case.reason, case.subject_id) = (Status::Open, reason, subject_id);
}

/// As [`raise`], and names the rule unless a weightier question stays in front.
pub fn raise_by(
    state: &mut OperationState,
    rule: Rule,
    reason: Reason,
    subject_id: Id<Version>,
    now: Time,
) {
    let asked_by_workflow = state.is_undecided()
        && state.case.as_ref().is_some_and(|case| case.rule.is_none() && case.reason == reason);
    raise_weighed(state, (reason, Some(rule)), subject_id, now);
    if let Some(case) = state.case.as_mut().filter(|case| case.reason == reason) {
        case.rule = (!asked_by_workflow || rule.row().is_none()).then_some(rule);
    }
}

/// A case shows one reason, and a lighter one must not hide what puts money at stake. Whatever says
/// that a record exists weighs more than any hold.
fn weight(reason: Reason, rule: Option<Rule>) -> u8 {
    match reason {
        Reason::ExecutedTwice => 4,
        Reason::SuspectedDuplicate => 3,
        Reason::TargetConflict => 2,
        Reason::OutcomeUnknown if rule == Some(Rule::MaybeThere) => 2,
        Reason::ApprovalRequired | Reason::PeriodLocked | Reason::UnknownParty => 1,
        _ => 0,
    }
}

/// Whether an escalation with this reason asks something weighty that the case never has.
pub fn is_new_question(state: &OperationState, reason: Reason) -> bool {
    let is_covered = |case: &Case| {
        case.reason == reason
            || state.is_undecided() && weight(case.reason, case.rule) >= weight(reason, None)
    };
    weight(reason, None) > 0
        && (reason != Reason::TargetConflict || routine_holds::is_routinely_held(state))
        && !state.case.as_ref().is_some_and(is_covered)
        && state.decisions.iter().all(|decision| decision.cause != reason)
        && state.versions.iter().all(|version| version.set_aside != Some(reason))
}

/// Asks the same question again.
pub fn reopen(state: &mut OperationState, now: Time) {
    if let Some(case) = &state.case {
        raise(state, case.reason, case.subject_id, now);
    }
}

/// An approval is for what the person saw. Whatever is learnt after it has to be seen too.
pub fn note_new_evidence(state: &mut OperationState, now: Time) {
    if state.unused_approval().is_some() {
        reopen(state, now);
    }
}

/// The decision that waited for a second person never takes effect, and the case is open again.
/// Where it only recorded another as carried out, the case goes back to waiting for that.
pub fn end_proposal(state: &mut OperationState, ending: Progress, now: Time) {
    let completed = state.proposed_completion().and_then(|index| {
        state.ruling(state.decisions[index].version_id).map(|it| (it.choice, it.progress))
    });
    if let Some(index) = state.proposal() {
        let decision = &mut state.decisions[index];
        (decision.progress, decision.progress_at, decision.reopened_at) = (ending, now, Some(now));
    }
    if let Some(case) = state.case.as_mut().filter(|case| case.status == Status::AwaitingApproval) {
        case.answer_id = None;
        case.status = match completed {
            None => Status::Open,
            Some((_, progress)) if progress.is_outstanding() => Status::AwaitingOutcome,
            Some(_) => Status::Resolved,
        };
        case.decision = completed.map(|(choice, _)| choice).or(case.decision);
    }
}

pub fn void_unused_approval(state: &mut OperationState, now: Time) {
    if let Some(index) = state.unused_approval() {
        end_ruling(state, index, Progress::Voided, now);
    }
}

/// The decision stops governing its version. If it was still waiting, `ending` is what became of it.
pub fn end_ruling(state: &mut OperationState, index: usize, ending: Progress, now: Time) {
    let was_attempted = state.attempts_of(state.decisions[index].version_id).next().is_some();
    let decision = &mut state.decisions[index];
    decision.reopened_at = Some(now);
    if matches!(decision.progress, Progress::Approved | Progress::Pending) {
        (decision.progress, decision.progress_at) = (ending, now);
    }
    if let Some(replaced_id) = decision.replaced_id.filter(|_| !was_attempted) {
        state.operation.version_id = replaced_id;
    }
    let version_id = state.decisions[index].version_id;
    for completion in &mut state.decisions {
        if (completion.progress, completion.version_id) == (Progress::Confirmed, version_id) {
            completion.reopened_at.get_or_insert(now);
        }
    }
}

/// Marks the question as answered. [`settle`] decides whether anything is still outstanding.
pub fn close(state: &mut OperationState) {
    if let Some(case) = &mut state.case {
        case.status = Status::Resolved;
    }
}

/// Runs after every change, so that nothing unfinished is ever without a case or a deadline.
pub fn settle(state: &mut OperationState, now: Time) {
    if state.is_undecided() {
        return;
    }
    if let Some((version_id, reason)) = question_set_aside(state) {
        return raise(state, reason, version_id, now);
    }
    if let Some(reason) = unanswered_question(state) {
        return raise(state, reason, state.current(), now);
    }
    let is_outstanding = state.decisions.iter().any(|decision| decision.progress.is_outstanding())
        || is_read_back(state)
            && state.attempts.last().is_some_and(|last| last.decision_id.is_some());
    if let Some(case) = &mut state.case {
        case.status = if is_outstanding { Status::AwaitingOutcome } else { Status::Resolved };
    }
}

/// A later version that was accepted answers for the earlier ones, unless one of them is booked twice.
fn question_set_aside(state: &OperationState) -> Option<(Id<Version>, Reason)> {
    if state.unused_approval().is_some() || state.in_flight().is_some() || is_read_back(state) {
        return None;
    }
    state.versions.iter().rev().find_map(|version| {
        let reason = version.set_aside?;
        let has_succeeded = state.version_state(version.id) == State::Succeeded;
        let stands = if has_succeeded {
            matches!(reason, Reason::ExecutedTwice | Reason::SuspectedDuplicate)
        } else {
            version.id >= state.current()
        };
        stands.then_some((version.id, reason))
    })
}

fn unanswered_question(state: &OperationState) -> Option<Reason> {
    let current = state.current();
    let version_state = state.version_state(current);
    if state.ruling(current).is_some()
        || state.operation.origin() == Origin::Transfer
        || !matches!(version_state, State::Unknown | State::Rejected | State::Failed | State::Held)
        || may_retry_unasked(state)
        || is_read_back(state)
    {
        return None;
    }
    let last = state.attempts_of(current).next_back();
    Some(match (version_state, last.and_then(|attempt| attempt.outcome)) {
        (State::Held, _) => Reason::NotResumed,
        (_, Some(Outcome::Rejected)) => Reason::Rejected,
        (_, Some(Outcome::Failed)) => Reason::RetriesExhausted,
        _ => Reason::OutcomeUnknown,
    })
}

/// Whether the target is being asked about an unknown outcome.
pub fn is_read_back(state: &OperationState) -> bool {
    state.operation.readback_until.is_some()
        && state.version_state(state.current()) == State::Unknown
}

/// Promise 1: without a person, only what provably had no effect is tried again.
pub fn may_retry_unasked(state: &OperationState) -> bool {
    let current = state.current();
    let budget =
        state.operation.max_attempts.map_or(limits::AUTOMATIC_ATTEMPTS, |most| most as usize);
    let updates_untouched_record = || {
        state.succeeded_before(current).is_some()
            && state.presence() == Presence::Present
            && !state.is_edited()
            && state.condition() != Some(Condition::Closed)
    };
    state.version_state(current) == State::Failed
        && (state.had_no_effect() || updates_untouched_record())
        && state.attempts_of(current).count() < budget
        && !state.is_undecided()
        && state.decisions.iter().all(|decision| decision.version_id != current)
}
