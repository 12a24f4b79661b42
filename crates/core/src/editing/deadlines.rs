//! Acting on deadlines that have passed.

use std::collections::BTreeMap;
use std::sync::Mutex;

use model::facts::Facts;
use model::jobs::Job;
use model::language::Phrase;
use model::rows::{Id, Operation, operation_id};
use model::rules::deadlines;
use model::sync::lock;
use model::values::Clock;
use model::{Error, EventType, Result, limits, phrase};
use store::{Connection, Database, Write, operations, upkeep};

use super::after_success::LogChange;
use super::clock_changes::{self, ClockWatch};
use super::edit::Edit;
use super::routing;

/// What a process knows of deadlines beyond the database.
pub struct Deadlines {
    clock: Clock,
    watch: Mutex<ClockWatch>,
    /// The operations whose deadline could not be acted on, with the steady second of the next try.
    stuck: Mutex<BTreeMap<Id<Operation>, i64>>,
}

impl Deadlines {
    pub fn new(db: &Connection, clock: &Clock) -> Self {
        Self {
            clock: clock.clone(),
            watch: ClockWatch::new(db, clock).into(),
            stuck: Mutex::default(),
        }
    }

    fn due(&self, db: &Connection, most: u32) -> Result<Vec<Id<Operation>>> {
        let (stuck, now) = (lock(&self.stuck).clone(), self.clock.steady_seconds());
        let resting: Vec<_> =
            stuck.into_iter().filter(|(_, next)| now < *next).map(|(id, _)| id).collect();
        operations::due(db, self.clock.now(), &resting, most)
    }

    pub fn is_any_due(&self, db: &Connection) -> Result<bool> {
        let change = lock(&self.watch).change(db, &self.clock)?;
        Ok(change.is_some() || !self.due(db, 1)?.is_empty())
    }

    /// Ends the leases, approvals and waits whose time has run out.
    pub fn expire_due(&self, database: &Database) -> Result<()> {
        if !database.as_it_stands(|read| self.is_any_due(read.db))? {
            return Ok(());
        }
        self.follow_clock(database)?;
        let due = |db: &Connection| self.due(db, limits::EXPIRIES_PER_COMMIT);
        loop {
            let ids = database.as_it_stands(|read| due(read.db))?;
            if ids.is_empty() {
                return Ok(());
            }
            if self.expire(database, &ids)?.is_some() {
                ids.into_iter().try_for_each(|id| self.expire_or_set_aside(database, id))?;
            }
        }
    }

    /// The watch is set under the writer's lock, so that no other thread corrects the same change again.
    fn follow_clock(&self, database: &Database) -> Result<()> {
        database.as_system(|write| {
            let Some(change) = lock(&self.watch).change(write.db, &self.clock)? else {
                return Ok(());
            };
            clock_changes::correct(write, change)?;
            lock(&self.watch).accept(&self.clock);
            Ok(())
        })
    }

    /// Returns the failure, if it lies with one of these operations and not with the disk.
    fn expire(&self, database: &Database, ids: &[Id<Operation>]) -> Result<Option<Error>> {
        let expired = database.as_system(|write| {
            ids.iter().try_for_each(|&id| expire_one(write, id))?;
            let mut stuck = lock(&self.stuck);
            stuck.retain(|id, _| !ids.contains(id));
            if stuck.is_empty() { upkeep::forget_run(write.db, Job::Deadlines) } else { Ok(()) }
        });
        match expired {
            Err(error) if error.code.is_of_storage() => Err(error),
            outcome => Ok(outcome.err()),
        }
    }

    /// One damaged operation must not stop the gate for all. Its own requests get `wait`.
    fn expire_or_set_aside(&self, database: &Database, id: Id<Operation>) -> Result<()> {
        let Some(Error { message: Phrase { de, en }, .. }) = self.expire(database, &[id])? else {
            return Ok(());
        };
        lock(&self.stuck).insert(id, self.clock.steady_seconds() + limits::JOB_RETRY_SECONDS);
        let name = operation_id(id);
        let failure = phrase!(
            "Eine abgelaufene Frist lässt sich nicht verarbeiten ({name}). {de}",
            "A deadline that has passed cannot be acted on ({name}). {en}"
        );
        database.note_run(Job::Deadlines, Err(&failure))
    }
}

fn expire_one(write: &mut Write<'_>, id: Id<Operation>) -> Result<()> {
    let state = operations::by_id(write.db, id)?;
    // Another thread or program may have been first.
    if state.operation.deadline_at.is_none_or(|at| at > write.now) {
        return Ok(());
    }
    let mut edit = Edit::new(write, state);
    let moment = edit.moment();
    let kind = deadlines::expire(&mut edit.state, moment)
        .ok_or_else(|| Error::corrupt(format!("operation {id} has a deadline for nothing")))?;
    if kind == EventType::CaseOverdue {
        routing::to_lead(edit.write, &mut edit.state)?;
    }
    let is_about_case = matches!(kind, EventType::CaseOverdue | EventType::CaseRecalled);
    let case = edit.state.case.as_ref().filter(|_| is_about_case);
    let account = case.and_then(|case| case.assignee.clone());
    edit.log(kind, Facts { account, ..Facts::default() })
}
