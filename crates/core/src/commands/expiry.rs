//! Acting on deadlines that have passed.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::clock_changes::{self, ClockWatch};
use super::edit::Edit;
use super::intake::Delivery;
use crate::audit::event::Facts;
use crate::engine::lock;
use crate::language::Phrase;
use crate::model::EventType;
use crate::model::dossier::Dossier;
use crate::model::rows::operation_id;
use crate::rules::deadlines;
use crate::store::{Connection, dossiers, upkeep};
use crate::transaction::Write;
use crate::upkeep::Chore;
use crate::values::Clock;
use crate::{Engine, Error, Result, limits, phrase};

/// What a process knows of deadlines beyond the database.
pub struct Deadlines {
    clock: Mutex<ClockWatch>,
    /// The operations whose deadline could not be acted on, with the steady second of the next try.
    stuck: Mutex<BTreeMap<i64, i64>>,
}

impl Deadlines {
    pub fn new(db: &Connection, clock: &Clock) -> Self {
        Self { clock: ClockWatch::new(db, clock).into(), stuck: Mutex::default() }
    }
}

impl Engine {
    fn due(&self, db: &Connection, most: u32) -> Result<Vec<i64>> {
        let (stuck, now) = (lock(&self.deadlines.stuck).clone(), self.steady_seconds());
        let resting: Vec<_> =
            stuck.into_iter().filter(|(_, next)| now < *next).map(|(id, _)| id).collect();
        dossiers::due(db, self.now(), &resting, most)
    }

    pub(crate) fn is_anything_due(&self, db: &Connection) -> Result<bool> {
        let change = lock(&self.deadlines.clock).change(db, &self.clock)?;
        Ok(change.is_some() || !self.due(db, 1)?.is_empty())
    }

    /// Ends the leases, approvals and waits whose time has run out.
    pub fn expire_due(&self) -> Result<()> {
        if !self.as_it_stands(|read| self.is_anything_due(read.db))? {
            return Ok(());
        }
        self.follow_clock()?;
        let due = |db: &Connection| self.due(db, limits::EXPIRIES_PER_COMMIT);
        loop {
            let ids = self.as_it_stands(|read| due(read.db))?;
            if ids.is_empty() {
                return Ok(());
            }
            if self.expire(&ids)?.is_some() {
                ids.into_iter().try_for_each(|id| self.expire_or_set_aside(id))?;
            }
        }
    }

    /// The watch is set under the writer's lock, so that no other thread corrects the same change again.
    fn follow_clock(&self) -> Result<()> {
        self.as_system(|write| {
            let Some(change) = lock(&self.deadlines.clock).change(write.db, &self.clock)? else {
                return Ok(());
            };
            clock_changes::correct(write, change)?;
            lock(&self.deadlines.clock).accept(&self.clock);
            Ok(())
        })
    }

    /// Returns the failure, if it lies with one of these operations and not with the disk.
    fn expire(&self, ids: &[i64]) -> Result<Option<Error>> {
        let expired = self.as_system(|write| {
            ids.iter().try_for_each(|&id| expire_one(write, id))?;
            let mut stuck = lock(&self.deadlines.stuck);
            stuck.retain(|id, _| !ids.contains(id));
            if stuck.is_empty() { upkeep::forget_chore(write.db, Chore::Deadlines) } else { Ok(()) }
        });
        match expired {
            Err(error) if error.code.is_of_storage() => Err(error),
            outcome => Ok(outcome.err()),
        }
    }

    /// One damaged operation must not stop the gate for all. Its own requests get `wait`.
    fn expire_or_set_aside(&self, id: i64) -> Result<()> {
        let Some(Error { message: Phrase { de, en }, .. }) = self.expire(&[id])? else {
            return Ok(());
        };
        lock(&self.deadlines.stuck).insert(id, self.steady_seconds() + limits::CHORE_RETRY_SECONDS);
        let name = operation_id(id);
        let failure = phrase!(
            "Eine abgelaufene Frist lässt sich nicht verarbeiten ({name}). {de}",
            "A deadline that has passed cannot be acted on ({name}). {en}"
        );
        self.note_chore(Chore::Deadlines, Err(&failure))
    }
}

fn expire_one(write: &mut Write<'_>, id: i64) -> Result<()> {
    let dossier = dossiers::by_id(write.db, id)?;
    // Another thread or program may have been first.
    if dossier.operation.deadline_at.is_none_or(|at| at > write.now) {
        return Ok(());
    }
    let mut edit = Edit::new(write, dossier);
    let moment = edit.moment();
    let kind = deadlines::expire(&mut edit.dossier, moment)
        .ok_or_else(|| Error::corrupt(format!("operation {id} has a deadline for nothing")))?;
    if kind == EventType::CaseOverdue {
        super::dispatch::to_lead(edit.write, &mut edit.dossier)?;
    }
    let is_about_case = matches!(kind, EventType::CaseOverdue | EventType::CaseRecalled);
    let case = edit.dossier.case.as_ref().filter(|_| is_about_case);
    let account = case.and_then(|case| case.assignee.clone());
    edit.log(kind, Facts { account, ..Facts::default() })
}

/// The key's operation, unless the rules have let the key expire, which this then records.
pub(super) fn unless_key_expired(
    write: &mut Write<'_>,
    delivery: &Delivery<'_>,
) -> Result<Option<Dossier>> {
    let Some(dossier) = write.dossier_of_key(delivery.tenant, delivery.key)? else {
        return Ok(None);
    };
    let days = delivery.policy.key_expiry_days.filter(|_| dossier.operation.kind == delivery.kind);
    let end = days.and_then(|days| deadlines::key_expiry(&dossier, days.into()));
    if end.is_none_or(|end| end > write.now) {
        return Ok(Some(dossier));
    }
    let mut edit = Edit::new(write, dossier);
    let operation = &mut edit.dossier.operation;
    (operation.key_digest, operation.expired_at) =
        (format!("expired-{}", operation.id), Some(edit.write.now));
    edit.log(EventType::KeyExpired, Facts::default())?;
    Ok(None)
}
