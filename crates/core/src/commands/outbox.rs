//! Which events a workflow is told of. A notice is queued in the transaction that makes its event.

use super::edit::Edit;
use super::{deliveries, receivers};
use crate::model::dossier::Dossier;
use crate::model::rows::{Callback, NEW};
use crate::model::{DeliveryStatus, EventType, Mode, Notice, Status};
use crate::outside::{Trouble, address};
use crate::store::outbox::{self, Delivery};
use crate::store::setup;
use crate::transaction::{Read, Write};
use crate::{Error, Result, phrase};

pub fn notice_of(kind: EventType, dossier: &Dossier) -> Option<Notice> {
    use EventType::*;
    let case = dossier.case.as_ref()?;
    match (kind, case.status) {
        (CaseOpened | CaseReopened | CaseWithdrawn, _) => Some(Notice::Escalated),
        (CaseDecided | CaseApproved, _) => Some(Notice::Decided),
        (CaseResolved | CaseCompleted, Status::Resolved) => Some(Notice::Resolved),
        (CaseAssigned | CaseReturned, _) if case.assignee.is_some() => Some(Notice::Assigned),
        (CaseOverdue, _) => Some(Notice::Overdue),
        (CaseProposed, _) => Some(Notice::Proposed),
        (CaseRecalled, _) => Some(Notice::Recalled),
        _ => None,
    }
}

/// Queues the notice of the event that is logged next.
pub fn post(write: &mut Write<'_>, dossier: &Dossier, notice: Notice) -> Result<()> {
    let (db, seq, operation) = (write.db, write.next_seq(), &dossier.operation);
    outbox::insert_notice(db, seq, &operation.tenant, operation.id)?;
    let receivers = setup::receivers_of(db, &operation.tenant)?;
    // A callback wakes a workflow that waits for a person, so it gets only what ends that wait.
    let wakes = notice == Notice::Decided
        || notice == Notice::Resolved && dossier.ruling(dossier.subject()).is_none();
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
                id: NEW,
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
                    (DeliveryStatus::Dead, Some(Trouble::Gone.into()));
            } else {
                // Order is kept, so what died before it gets another chance.
                let mut line = outbox::line_of(db, &delivery)?;
                line.retain(|earlier| earlier.status == DeliveryStatus::Dead);
                deliveries::revive(write, line)?;
            }
            outbox::save(db, &delivery)?;
        }
    }
    Ok(())
}

/// The URL and the id of the receiver that allows it.
pub fn allowed_callback(
    read: &Read<'_>,
    tenant: &str,
    url: Option<&str>,
) -> Result<Option<(String, i64)>> {
    let Some(url) = url.filter(|url| !url.is_empty()) else { return Ok(None) };
    let url = address::parse(url).map_err(|fault| Error::invalid("callback_url", fault))?;
    let mut lacks_access = false;
    for receiver in
        setup::receivers_of(read.db, tenant)?.iter().filter(|it| it.mode == Mode::Callback)
    {
        match receivers::access(read, receiver)? {
            Some((allowed, _)) if address::is_under(&url, &allowed) => {
                return Ok(Some((url.into(), receiver.id)));
            }
            Some(_) => {}
            None => lacks_access = true,
        }
    }
    if lacks_access {
        let fault = phrase!(
            "die erlaubten Rückrufadressen stehen in keiner Sicherung und sind neu einzugeben (Abläufe › Empfänger, oder receiver.set)",
            "the allowed callback addresses are in no backup, and have to be entered again (Workflows › Receivers, or receiver.set)"
        );
        return Err(Error::invalid("callback_url", fault));
    }
    let fault = phrase!(
        "liegt unter keiner Adresse, die die Verwaltung erlaubt hat (Abläufe › Empfänger, oder receiver.set)",
        "is not under an address that an administrator has allowed for callbacks (Workflows › Receivers, or receiver.set)"
    );
    Err(Error::invalid("callback_url", fault))
}

pub fn keep_callback(edit: &mut Edit<'_, '_>, (url, receiver_id): (String, i64)) -> Result<()> {
    let operation_id = edit.dossier.operation.id;
    for known in outbox::callbacks(edit.write.db, operation_id)? {
        if known.receiver_id == receiver_id && edit.write.holds(&known.url, &url)? {
            return Ok(());
        }
    }
    let url = edit.write.lock_away(&url, None)?;
    edit.write
        .insert(Callback { id: NEW, operation_id, receiver_id, url, retired_at: None })
        .map(drop)
}

/// For an operation that has succeeded while no run was waiting for a person.
pub fn retire_callbacks(write: &mut Write<'_>, operation_id: i64) -> Result<()> {
    let (callbacks, retired_at) = (outbox::callbacks(write.db, operation_id)?, Some(write.now));
    callbacks.into_iter().try_for_each(|it| write.insert(Callback { retired_at, ..it }).map(drop))
}
