//! Who acts and when, and noting what they saw in the target.

use crate::codes::{Basis, Presence};
use crate::operation_state::OperationState;
use crate::rows::{Id, Observation};
use crate::values::Time;

/// Who acts, and when.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub actor: &'a str,
    pub now: Time,
}

pub fn observe<'a>(
    state: &'a mut OperationState,
    moment: Moment<'_>,
    basis: Basis,
    presence: Presence,
    target_id: Option<String>,
) -> &'a mut Observation {
    let index = state.observations.len();
    state.observations.push(Observation {
        id: Id::NEW,
        operation_id: state.operation.id,
        presence,
        target_id,
        basis,
        observer: moment.actor.to_owned(),
        observed_at: moment.now,
        decision_id: None,
        retracted_at: None,
        condition: None,
    });
    &mut state.observations[index]
}
