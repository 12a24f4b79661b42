//! What was written by a clock that has since been changed.

use rusqlite::{OptionalExtension, params};

use model::Result;
use model::rows::{Account, Id, Operation, SignIn};
use model::values::Time;

use crate::connection::Connection;
use crate::row::{Row, select};

fn ids(db: &Connection, sql: &str, time: Time) -> Result<Vec<Id<Operation>>> {
    Ok(db.prepare(sql)?.query_map([time], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

/// The time of the event that last changed the row.
pub fn written_at<R: Row>(db: &Connection, row: &R) -> Result<Time> {
    let sql =
        format!("SELECT at FROM events WHERE seq = (SELECT seq FROM {} WHERE id = ?)", R::TABLE);
    Ok(db.prepare_cached(&sql)?.query_row([row.id()], |row| row.get(0))?)
}

const LAST_CORRECTION: &str =
    "SELECT coalesce(max(seq), 0) FROM events INDEXED BY events_out_of_the_ordinary
    WHERE type NOT IN ('attempt.started', 'attempt.reported', 'operation.repeated', 'delivery.made')
    AND type = 'clock.corrected' AND operation_id IS NULL";

/// Whether an event is later than this, and no correction has followed it.
pub fn has_uncorrected_event_after(db: &Connection, time: Time) -> Result<bool> {
    let sql = format!(
        "SELECT 1 FROM events INDEXED BY events_by_time WHERE at > ? AND seq > ({LAST_CORRECTION})"
    );
    Ok(db.prepare(&sql)?.exists([time])?)
}

/// When the clock was last found changed, if that was after this event.
pub fn corrected_after(db: &Connection, seq: i64) -> Result<Option<Time>> {
    let sql = format!("SELECT at FROM events WHERE seq = ({LAST_CORRECTION}) AND seq > ?");
    Ok(db.prepare_cached(&sql)?.query_row([seq], |row| row.get(0)).optional()?)
}

pub fn unfinished_operations_written_after(
    db: &Connection,
    time: Time,
) -> Result<Vec<Id<Operation>>> {
    let sql = "SELECT id FROM operations
        WHERE id IN (SELECT operation_id FROM events INDEXED BY events_by_time WHERE at > ?)
        AND (deadline_at IS NOT NULL OR EXISTS (SELECT 1 FROM cases WHERE operation_id = operations.id AND status != 'resolved'))";
    ids(db, sql, time)
}

/// Those in which a worker could still act at this time, or whose record could still appear.
pub fn operations_under_way_at(db: &Connection, time: Time) -> Result<Vec<Id<Operation>>> {
    let sql = "SELECT id FROM operations WHERE readback_at IS NOT NULL
        UNION SELECT operation_id FROM attempts
        WHERE lease_expires_at > ? AND coalesce(outcome, 'unknown') IN ('unknown', 'accepted')";
    ids(db, sql, time)
}

const WRITTEN_AFTER: &str =
    "seq IN (SELECT seq FROM events INDEXED BY events_by_time WHERE at > ?1)";

pub fn sign_ins_written_after(db: &Connection, time: Time) -> Result<Vec<SignIn>> {
    select(db, &format!("WHERE ended_at IS NULL AND {WRITTEN_AFTER}"), [time])
}

pub fn invited_accounts_written_after(db: &Connection, time: Time) -> Result<Vec<Account>> {
    select(db, &format!("WHERE invited_until IS NOT NULL AND {WRITTEN_AFTER}"), [time])
}

pub fn make_deliveries_due(db: &Connection, now: Time) -> Result<()> {
    let sql = "UPDATE deliveries SET at = ?1 WHERE status != 'delivered' AND status = 'pending' AND at > ?1";
    Ok(db.execute(sql, params![now]).map(drop)?)
}
