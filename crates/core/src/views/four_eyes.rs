//! Whether ending a case takes two people.

use model::operation_state::OperationState;
use model::rules::{decisions, second_person};
use model::{Choice, Result};
use store::{Read, operations};

use super::evidence;
use crate::settings::tenants::Tenants;

/// Whether ending the case as one of these decisions would is a matter for two people. Whatever
/// else can end a case on one person's word asks this first.
pub fn covers(read: &Read<'_>, state: &OperationState, choices: &[Choice]) -> Result<bool> {
    let is_in_two_hands = state.proposal().is_some()
        || state
            .decisions
            .iter()
            .any(|it| it.progress.is_outstanding() && it.approved_by.is_some());
    let operation = &state.operation;
    let policy = read.policy(&operation.tenant, Some(&operation.kind))?;
    if is_in_two_hands || policy.four_eyes_from.is_none() && policy.four_eyes_decisions.is_none() {
        return Ok(is_in_two_hands);
    }
    let amounts = match &state.case {
        Some(case) => evidence::amounts(&evidence::records(read.db, state, case)?),
        None => vec![operations::content(read.db, state.current())?.money()],
    };
    Ok(choices.iter().any(|&it| second_person::is_needed(&policy, state, &amounts, it)))
}

/// Whether `case.complete` needs a second person. A booking by hand is as good as a confirmed record.
pub fn covers_completion(read: &Read<'_>, state: &OperationState) -> Result<bool> {
    let Some(index) = decisions::outstanding(state) else { return Ok(false) };
    match state.decisions[index].choice {
        Choice::Compensate => covers(read, state, &[Choice::Compensate]),
        _ => covers(read, state, &[Choice::ConfirmExisting]),
    }
}
