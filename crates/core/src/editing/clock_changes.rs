//! Keeping leases, waits and sign-ins at their true length when someone sets the clock.

use model::facts::Facts;
use model::limits::{CLOCK_TOLERANCE_SECONDS, LEASE_SECONDS, SETTLING_SECONDS};
use model::operation_state::OperationState;
use model::rows::{Account, Attempt, SignIn};
use model::values::{Clock, Time};
use model::{EventType, Result};
use store::clock_changes::{self, written_at};
use store::{Connection, Topic, Write, events, operations, upkeep};

use super::after_success::LogChange;
use super::edit::Edit;

#[derive(Clone, Copy)]
pub enum Change {
    /// The log holds times that are yet to come.
    Back,
    /// Only a process that runs meanwhile can tell this from time that has passed.
    Forward { from: Time, seconds: i64 },
}

/// Holds the time of day against the time that has passed.
pub struct ClockWatch {
    time: Time,
    steady_seconds: i64,
    /// Further back in the log than its last event.
    has_future_events: bool,
}

impl ClockWatch {
    pub fn new(db: &Connection, clock: &Clock) -> Self {
        let (time, steady_seconds) = (clock.now(), clock.steady_seconds());
        let future = clock_changes::has_uncorrected_event_after(
            db,
            time.plus_seconds(CLOCK_TOLERANCE_SECONDS),
        );
        Self { time, steady_seconds, has_future_events: future.unwrap_or(false) }
    }

    pub fn accept(&mut self, clock: &Clock) {
        *self = Self {
            time: clock.now(),
            steady_seconds: clock.steady_seconds(),
            has_future_events: false,
        };
    }

    /// A change stays until it is accepted.
    pub fn change(&mut self, db: &Connection, clock: &Clock) -> Result<Option<Change>> {
        let last = events::last_time(db)?;
        let (now, passed) = (clock.now(), clock.steady_seconds() - self.steady_seconds);
        let from = self.time.plus_seconds(passed);
        Ok(if self.has_future_events || last > now.plus_seconds(CLOCK_TOLERANCE_SECONDS) {
            Some(Change::Back)
        } else if now > from.plus_seconds(CLOCK_TOLERANCE_SECONDS) {
            Some(Change::Forward { from, seconds: from.seconds_until(now) })
        } else {
            self.accept(clock);
            None
        })
    }
}

pub fn correct(write: &mut Write<'_>, change: Change) -> Result<()> {
    let (db, now) = (write.db, write.now);
    let ids = match change {
        Change::Back => clock_changes::unfinished_operations_written_after(db, now)?,
        Change::Forward { from, .. } => clock_changes::operations_under_way_at(db, from)?,
    };
    for id in ids {
        // A damaged operation is reported when its deadline comes.
        let Ok(state) = operations::by_id(db, id) else { continue };
        let mut edit = Edit::new(write, state);
        match change {
            Change::Back => move_back(db, &mut edit.state, now)?,
            Change::Forward { from, seconds } => extend_leases(db, &mut edit.state, from, seconds)?,
        }
        if edit.has_changed() {
            edit.log(EventType::ClockCorrected, Facts::default())?;
        }
    }
    if let Change::Forward { from, .. } = change {
        // Waking from sleep looks like this too, and is logged only while the wait after a restore runs.
        let longest_wait = LEASE_SECONDS + SETTLING_SECONDS;
        if upkeep::origin(db)?.restored_at <= Some(from.plus_seconds(-longest_wait)) {
            return Ok(());
        }
    } else {
        shorten_access(write)?;
        clock_changes::make_deliveries_due(db, now)?;
    }
    write.log(EventType::ClockCorrected, Topic::default(), Facts::default())
}

/// A worker must not be overtaken by a second one because the clock says that its lease is over.
fn extend_leases(
    db: &Connection,
    state: &mut OperationState,
    from: Time,
    seconds: i64,
) -> Result<()> {
    let is_unsettled = |it: &&mut Attempt| !it.had_no_effect() && !it.succeeded();
    for attempt in state.attempts.iter_mut().filter(is_unsettled) {
        // One that was written later has been extended by another process.
        if written_at(db, attempt)? <= from.plus_seconds(CLOCK_TOLERANCE_SECONDS) {
            attempt.lease_expires_at =
                attempt.lease_expires_at.map(|end| end.plus_seconds(seconds));
        }
    }
    Ok(())
}

/// Leaves a deadline as much time from now as it had when it was written.
fn bring_near(deadline: &mut Option<Time>, written: Time, now: Time) {
    if let Some(deadline) = deadline.as_mut().filter(|_| written > now) {
        *deadline = now.plus_seconds(written.seconds_until(*deadline));
    }
}

fn move_back(db: &Connection, state: &mut OperationState, now: Time) -> Result<()> {
    for attempt in state.attempts.iter_mut().filter(|it| it.verdict.is_some()) {
        let (started, end) = (attempt.started_at.unwrap_or(now), attempt.lease_expires_at);
        let written = written_at(db, attempt)?.max(started);
        // A lease that was over when its row was written may still be one of the right clock.
        if end > Some(written) || started > now || end > Some(now.plus_seconds(LEASE_SECONDS)) {
            bring_near(&mut attempt.lease_expires_at, written, now);
        }
        attempt.started_at = attempt.started_at.min(Some(now));
        attempt.ended_at = attempt.ended_at.min(Some(now));
    }
    if let Some(index) = state.unused_approval() {
        let decision = &mut state.decisions[index];
        let written = written_at(db, decision)?;
        bring_near(&mut decision.expires_at, written, now);
    }
    if let Some(case) = state.case.as_mut().filter(|case| case.overdue_at.is_none()) {
        let written = written_at(db, case)?.max(case.changed_at);
        bring_near(&mut case.due_at, written, now);
    }
    let written = written_at(db, &state.operation)?;
    bring_near(&mut state.operation.readback_at, written, now);
    bring_near(&mut state.operation.readback_until, written, now);
    Ok(())
}

fn shorten_access(write: &mut Write<'_>) -> Result<()> {
    let (db, now) = (write.db, write.now);
    for sign_in in clock_changes::sign_ins_written_after(db, now)? {
        let left = written_at(db, &sign_in)?.seconds_until(sign_in.expires_at);
        write.insert(SignIn { expires_at: now.plus_seconds(left), ..sign_in })?;
    }
    for account in clock_changes::invited_accounts_written_after(db, now)? {
        let mut invited_until = account.invited_until;
        bring_near(&mut invited_until, written_at(db, &account)?, now);
        write.insert(Account { invited_until, ..account })?;
    }
    Ok(())
}
