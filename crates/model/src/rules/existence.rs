//! Evidence that the target already holds a record which the operation is not known to have made.
//! It outranks every routine hold, since releasing that would make a second record.

use super::cases;
use super::observations::{Moment, observe};
use super::routine_holds::{is_routinely_held, is_unmade};
use crate::codes::{Basis, Presence, Reason};
use crate::gate_codes::{LookupResult, Rule};
use crate::operation_state::OperationState;
use crate::rows::Case;
use crate::values::Time;

/// Whether an export or a lookup has shown a record that may or may not be this one.
pub fn has_likeness(state: &OperationState) -> bool {
    matches!(state.operation.sighting, Some(LookupResult::Alike | LookupResult::Several))
        || state.case.as_ref().is_some_and(|case| case.rule == Some(Rule::MaybeThere))
}

/// Whether all that is known of the record comes from a file, whose numbers may not be the target's.
pub fn rests_on_export(state: &OperationState) -> bool {
    let seen = state.observation().map(|seen| (seen.basis, seen.presence));
    is_unmade(state) && seen == Some((Basis::Export, Presence::Present))
}

/// Whether the record was recognised by its content alone, so that a person may know better.
pub fn may_be_another(state: &OperationState, case: &Case) -> bool {
    rests_on_export(state)
        || is_unmade(state)
            && state.presence() == Presence::Present
            && !state.links.is_empty()
            && matches!(case.rule, Some(Rule::NotExpected | Rule::OpenItem))
}

/// From here on no approval leads to `execute`, unless a person says that the record is another.
pub fn note_record(
    state: &mut OperationState,
    basis: Basis,
    target_id: Option<String>,
    moment: Moment<'_>,
) {
    if state.presence() != Presence::Present {
        observe(state, moment, basis, Presence::Present, target_id);
    }
}

/// In data of format 6, a routine hold may stand in front of what a reconciliation found.
pub fn was_overlooked(state: &OperationState) -> bool {
    use Reason::{ApprovalRequired, NotResumed, PeriodLocked, UnknownParty};
    let hides =
        |reason| matches!(reason, ApprovalRequired | PeriodLocked | UnknownParty | NotResumed);
    state.operation.difference.is_some()
        && is_routinely_held(state)
        && state.attempts.is_empty()
        && state.observations.iter().all(|seen| seen.basis != Basis::Export)
        && state.decisions.iter().all(|decision| hides(decision.cause))
}

/// Runs after every change. Whatever has shown the record since `before` becomes the case's question.
pub fn put_first(state: &mut OperationState, before: &OperationState, now: Time) {
    if !(is_routinely_held(state) || is_unmade(state) && cases::may_retry_unasked(state)) {
        return;
    }
    let seen = |it: &OperationState| (it.presence(), it.target_id());
    let sight = |it: &OperationState| (it.operation.sighting, it.operation.sighted_ids.clone());
    let rule = if state.presence() == Presence::Present && seen(state) != seen(before) {
        Rule::NotExpected
    } else if has_likeness(state) && sight(state) != sight(before) {
        Rule::SeenThere
    } else {
        return;
    };
    cases::raise_by(state, rule, Reason::TargetConflict, state.current(), now);
}
