//! Cases that only wait for a release, as against those that doubt what has happened.

use crate::codes::Reason;
use crate::gate_codes::Rule;
use crate::operation_state::OperationState;
use crate::rows::Case;

/// Whether the case asks something that takes for granted that the record is not there.
pub fn is_routine(case: &Case) -> bool {
    use Reason::*;
    match case.reason {
        ApprovalRequired | PeriodLocked | UnknownParty | MissingField | Rejected
        | RetriesExhausted | NotResumed => true,
        OutcomeUnknown => case.rule == Some(Rule::Restored),
        _ => false,
    }
}

/// Whether a workflow's record is still to be made, and nothing is making it just now.
pub fn is_unmade(state: &OperationState) -> bool {
    state.operation.is_from_workflow() && !state.has_succeeded() && state.in_flight().is_none()
}

/// Whether a person is about to let the record be made, or has just done so.
pub fn awaits_release(state: &OperationState) -> bool {
    is_unmade(state)
        && state.subject() == state.current()
        && (state.is_undecided() || state.unused_approval().is_some())
}

pub fn is_routinely_held(state: &OperationState) -> bool {
    awaits_release(state) && state.case.as_ref().is_some_and(is_routine)
}
