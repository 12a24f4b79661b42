//! What an export is expected to hold of an operation.

use model::entry::Entry;
use model::operation_state::OperationState;
use model::rows::Case;
use model::rules::routine_holds;
use model::{Choice, Error, Reason, Result, State};
use store::{Read, operations};

use super::compare::{Expected, Sent};

/// A workflow that escalates a hold need not say that it has not acted, and its state is then unknown.
pub fn may_have_run(state: &OperationState) -> bool {
    let is_held =
        |case: &Case| routine_holds::is_routine(case) || case.reason == Reason::TargetConflict;
    state.version_state(state.current()) == State::Unknown
        && (state.has_succeeded()
            || !state.attempts.iter().all(|attempt| attempt.had_no_effect())
            || !state.case.as_ref().is_some_and(is_held))
}

/// The content that the target should hold. None for an operation without an amount.
pub fn as_sent(read: &Read<'_>, state: &OperationState) -> Result<Option<Sent>> {
    let current = state.current();
    let is_unrun = matches!(
        state.version_state(current),
        State::Held | State::Failed | State::Rejected | State::Discarded
    );
    let version_id = state.succeeded_before(current).filter(|_| is_unrun).unwrap_or(current);
    let ruling = state.ruling(version_id).map(|decision| decision.choice);
    let is_corrected = || {
        Ok::<_, Error>(
            state.operation.corrects_digest.is_some()
                || !operations::corrections_of(read.db, &state.operation.key_digest)?.is_empty(),
        )
    };
    let is_anothers_record = || {
        let holders =
            state.target_id().map(|id| operations::holders_of(read.db, &state.operation, &id));
        Ok::<_, Error>(
            holders.transpose()?.iter().flatten().any(|it| it.operation.is_from_workflow()),
        )
    };
    let standing = match state.version_state(version_id) {
        _ if ruling == Some(Choice::ConfirmExisting) && is_anothers_record()? => return Ok(None),
        // The record that it resembles is expected in the export.
        State::Held | State::Discarded
            if !state.links.is_empty() && state.operation.difference.is_none() =>
        {
            return Ok(None);
        }
        State::Succeeded if ruling == Some(Choice::Compensate) => Expected::Offset,
        State::Succeeded if !operations::offsetting(read.db, state.operation.id)?.is_empty() => {
            Expected::Offset
        }
        State::Succeeded if is_corrected()? => Expected::Corrected,
        State::Succeeded => Expected::Succeeded,
        State::Compensated => Expected::Offset,
        State::Running => Expected::Running,
        State::Unknown if !may_have_run(state) => Expected::NotRun,
        State::Unknown | State::Accepted => Expected::Unknown,
        State::Held | State::Failed | State::Rejected | State::Discarded => Expected::NotRun,
    };
    let document = operations::content(read.db, version_id)?.document;
    let entry = document.and_then(|it| Entry::of_document(&it, version_id, &state.operation.kind));
    Ok(entry.map(|entry| Sent { entry, target_id: state.target_id(), standing }))
}
