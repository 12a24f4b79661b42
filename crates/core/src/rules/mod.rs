//! What follows from what, as pure functions over a dossier: no SQL, and the time is passed in.

pub mod calendar;
pub mod cases;
pub mod changes;
pub mod deadlines;
pub mod decisions;
pub mod existence;
pub mod gate;
pub mod guards;
mod payload_amounts;
pub mod readback;
pub mod reports;
pub mod second_person;

use crate::model::dossier::Dossier;
use crate::model::rows::{NEW, Observation};
use crate::model::{Basis, Presence};
use crate::values::Time;

/// Who acts, and when.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub actor: &'a str,
    pub now: Time,
}

pub fn observe<'a>(
    dossier: &'a mut Dossier,
    moment: Moment<'_>,
    basis: Basis,
    presence: Presence,
    target_id: Option<String>,
) -> &'a mut Observation {
    let index = dossier.observations.len();
    dossier.observations.push(Observation {
        id: NEW,
        operation_id: dossier.operation.id,
        presence,
        target_id,
        basis,
        observer: moment.actor.to_owned(),
        observed_at: moment.now,
        decision_id: None,
        retracted_at: None,
        condition: None,
    });
    &mut dossier.observations[index]
}
