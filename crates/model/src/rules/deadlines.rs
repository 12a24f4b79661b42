//! What happens when a lease, an approval or the wait for a workflow runs out.

use super::gate::{self, end_of};
use super::observations::Moment;
use super::{cases, decisions, readback, reports};
use crate::codes::{Basis, Choice, EventType, Outcome, Progress, Reason, State, Status};
use crate::limits;
use crate::operation_state::OperationState;
use crate::values::Time;

enum Deadline {
    Attempt(usize),
    Approval(usize),
    Resumption,
    Readback,
    Due,
    FollowUp,
    Reclaim,
}

fn earliest(state: &OperationState) -> Option<(Time, Deadline)> {
    let attempts = state.attempts.iter().enumerate();
    let attempts =
        attempts.filter_map(|(index, attempt)| Some((end_of(attempt)?, Deadline::Attempt(index))));
    let approval = state
        .unused_approval()
        .and_then(|index| Some((state.decisions[index].expires_at?, Deadline::Approval(index))));
    let resumption = gate::backoff_end(state)
        .map(|end| (end.plus_seconds(limits::RESUME_SECONDS), Deadline::Resumption));
    let readback = state.operation.readback_until.map(|end| (end, Deadline::Readback));
    let case = state.case.as_ref().filter(|_| state.is_undecided());
    let due = case
        .and_then(|case| Some((case.due_at.filter(|_| case.overdue_at.is_none())?, Deadline::Due)));
    let follow_up =
        state.case.as_ref().and_then(|case| Some((case.follow_up_at?, Deadline::FollowUp)));
    let awaited = state
        .case
        .as_ref()
        .filter(|it| it.status == Status::AwaitingOutcome && it.reclaim_overdue_at.is_none());
    attempts
        .chain(awaited.and_then(|case| Some((case.reclaim_due_at?, Deadline::Reclaim))))
        .chain(due)
        .chain(follow_up)
        .chain(approval)
        .chain(resumption)
        .chain(readback)
        .min_by_key(|(time, _)| *time)
}

pub fn next(state: &OperationState) -> Option<Time> {
    earliest(state).map(|(time, _)| time)
}

/// Acts on the earliest deadline if it has passed, and returns what to log.
pub fn expire(state: &mut OperationState, moment: Moment<'_>) -> Option<EventType> {
    let now = moment.now;
    match earliest(state).filter(|(time, _)| *time <= now)?.1 {
        Deadline::Attempt(index) => {
            reports::record(state, index, Outcome::Unknown, None, Basis::Attempt, moment);
            Some(EventType::AttemptLapsed)
        }
        Deadline::Approval(index) => {
            // A look into the target that is days old has to be repeated.
            if state.decisions[index].choice != Choice::NotDuplicate {
                decisions::retract_observations(state, index, now);
            }
            cases::end_ruling(state, index, Progress::Expired, now);
            cases::raise(state, Reason::NotResumed, state.decisions[index].version_id, now);
            Some(EventType::ApprovalExpired)
        }
        Deadline::Due => {
            let case = state.case.as_mut()?;
            (case.overdue_at, case.follow_up_at) = (Some(now), None);
            Some(EventType::CaseOverdue)
        }
        Deadline::FollowUp => {
            let case = state.case.as_mut()?;
            case.follow_up_at = None;
            // A decided case has no queue to come back to but that of the cases to chase.
            if case.status == Status::AwaitingOutcome {
                case.reclaim_overdue_at.get_or_insert(now);
            }
            Some(EventType::CaseRecalled)
        }
        Deadline::Reclaim => {
            state.case.as_mut()?.reclaim_overdue_at = Some(now);
            Some(EventType::ReclaimOverdue)
        }
        Deadline::Readback => {
            readback::stop(state);
            Some(EventType::ReadbackLapsed)
        }
        Deadline::Resumption => {
            cases::raise(state, Reason::NotResumed, state.current(), now);
            Some(EventType::OperationOverdue)
        }
    }
}

/// None for an operation with an open case or an outcome that is not settled.
pub fn key_expiry(state: &OperationState, days: i64) -> Option<Time> {
    let is_settled = matches!(
        state.version_state(state.current()),
        State::Succeeded | State::Discarded | State::Compensated
    ) && state.in_flight().is_none()
        && state.case.as_ref().is_none_or(|case| case.status == Status::Resolved);
    let changes = (state.versions.iter().map(|version| version.created_at))
        .chain(state.attempts.iter().filter_map(|attempt| attempt.ended_at))
        .chain(state.case.iter().map(|case| case.changed_at));
    changes.max().filter(|_| is_settled).map(|last| last.plus_seconds(days * 24 * 3600))
}
