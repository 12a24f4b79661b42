//! Which events a workflow is told of. A notice is queued in the transaction that makes its event.

use model::network_failure::{Failure, NetworkFailure};
use model::operation_state::OperationState;
use model::rows::{Callback, Id, Operation};
use model::{DeliveryStatus, EventType, Mode, Notice, Result, Status};
use store::outbox::{self, Delivery};
use store::{Write, setup};

pub fn notice_of(kind: EventType, state: &OperationState) -> Option<Notice> {
    use EventType::*;
    let case = state.case.as_ref()?;
    match (kind, case.status) {
        (CaseOpened | CaseReopened | CaseWithdrawn, _) => Some(Notice::Escalated),
        (CaseDecided | CaseApproved, _) => Some(Notice::Decided),
        (CaseResolved | CaseCompleted, Status::Resolved) => Some(Notice::Resolved),
        (CaseAssigned | CaseReturned, _) if case.assignee.is_some() => Some(Notice::Assigned),
        (CaseOverdue, _) => Some(Notice::Overdue),
        (CaseProposed, _) => Some(Notice::Proposed),
        (CaseRecalled | ReclaimOverdue, _) => Some(Notice::Recalled),
        _ => None,
    }
}

/// Queues the notice of the event that is logged next.
pub fn post(write: &mut Write<'_>, state: &OperationState, notice: Notice) -> Result<()> {
    let (db, seq, operation) = (write.db, write.next_seq(), &state.operation);
    outbox::insert_notice(db, seq, &operation.tenant, operation.id)?;
    let receivers = setup::receivers_of(db, &operation.tenant)?;
    // A callback wakes a workflow that waits for a person, so it gets only what ends that wait.
    let wakes = notice == Notice::Decided
        || notice == Notice::Resolved && state.ruling(state.subject()).is_none();
    let callbacks = if wakes { outbox::callbacks(db, operation.id)? } else { Vec::new() };
    for receiver in receivers {
        let is_for_it = |source: &String| {
            outbox::has_source(db, operation.id, source).map(|has| has && !notice.is_for_team())
        };
        let callback_ids: Vec<_> = match receiver.mode {
            Mode::Webhook if receiver.source.as_ref().map_or(Ok(true), is_for_it)? => vec![None],
            _ => callbacks
                .iter()
                .filter(|it| it.receiver_id == receiver.id)
                .map(|it| Some(it.id))
                .collect(),
        };
        for callback_id in callback_ids {
            let mut delivery = Delivery {
                id: Id::NEW,
                seq,
                operation_id: operation.id,
                receiver_id: receiver.id,
                callback_id,
                status: DeliveryStatus::Pending,
                tries: 0,
                at: write.now,
                failure: None,
            };
            if receiver.disabled_at.is_some() {
                (delivery.status, delivery.failure) =
                    (DeliveryStatus::Dead, Some(NetworkFailure::Gone.into()));
            } else {
                // Order is kept, so what died before it gets another chance.
                let mut line = outbox::line_of(db, &delivery)?;
                line.retain(|earlier| earlier.status == DeliveryStatus::Dead);
                revive(write, line)?;
            }
            outbox::save(db, &delivery)?;
        }
    }
    Ok(())
}

/// For an operation that has succeeded while no run was waiting for a person.
pub fn retire_callbacks(write: &mut Write<'_>, operation_id: Id<Operation>) -> Result<()> {
    let (callbacks, retired_at) = (outbox::callbacks(write.db, operation_id)?, Some(write.now));
    callbacks.into_iter().try_for_each(|it| write.insert(Callback { retired_at, ..it }).map(drop))
}

pub fn revive(write: &Write<'_>, deliveries: Vec<Delivery>) -> Result<()> {
    let (status, at) = (DeliveryStatus::Pending, write.now);
    deliveries
        .into_iter()
        .try_for_each(|it| outbox::save(write.db, &Delivery { status, tries: 0, at, ..it }))
}

pub fn give_up(write: &Write<'_>, deliveries: Vec<Delivery>, failure: Failure) -> Result<()> {
    let (status, at, failure) = (DeliveryStatus::Dead, write.now, Some(failure));
    deliveries
        .into_iter()
        .try_for_each(|it| outbox::save(write.db, &Delivery { status, at, failure, ..it }))
}
