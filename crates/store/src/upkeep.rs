//! Origins, checkpoints, and when each job was last tried.

use rusqlite::{OptionalExtension, params};

use model::jobs::{Job, LastRun};
use model::language::Phrase;
use model::rows::{Id, LogOrigin, Operation, SignIn};
use model::values::Time;
use model::{Error, EventType, Result, limits};
use tlog::key_chain::KeyRecord;

use crate::connection::Connection;
use crate::row::select;

pub fn origins(db: &Connection) -> Result<Vec<LogOrigin>> {
    select(db, "ORDER BY id", [])
}

pub fn origin(db: &Connection) -> Result<LogOrigin> {
    select(db, "ORDER BY id DESC LIMIT 1", [])?
        .pop()
        .ok_or_else(|| Error::corrupt("the log has no origin"))
}

/// When each was made and its note, newest first.
pub fn latest_checkpoints(db: &Connection, most: u32) -> Result<Vec<(Time, String)>> {
    let mut statement =
        db.prepare_cached("SELECT at, note FROM checkpoints ORDER BY size DESC LIMIT ?")?;
    Ok(statement.query_map([most], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
}

pub fn insert_checkpoint(db: &Connection, size: i64, at: Time, note: &str) -> Result<()> {
    db.execute("INSERT OR IGNORE INTO checkpoints VALUES (?, ?, ?)", params![size, at, note])?;
    Ok(())
}

pub fn last_run(db: &Connection, job: Job) -> Result<Option<LastRun>> {
    let mut statement =
        db.prepare_cached("SELECT tried_at, done_at, size, failure FROM chores WHERE name = ?")?;
    let read = |row: &rusqlite::Row<'_>| {
        let failure =
            row.get::<_, Option<String>>(3)?.and_then(|it| serde_json::from_str(&it).ok());
        Ok(LastRun { tried_at: row.get(0)?, done_at: row.get(1)?, size: row.get(2)?, failure })
    };
    Ok(statement.query_row([job], read).optional()?)
}

/// `outcome` is the size of the log that was covered, or why the job failed.
pub fn note_run(
    db: &Connection,
    job: Job,
    at: Time,
    outcome: std::result::Result<i64, &Phrase>,
) -> Result<()> {
    let failure = outcome.err().map(serde_json::to_string).transpose()?;
    db.execute(
        "INSERT INTO chores VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE
         SET tried_at = ?2, done_at = coalesce(?3, done_at), size = coalesce(?4, size), failure = ?5",
        params![job, at, outcome.is_ok().then_some(at), outcome.ok(), failure],
    )?;
    Ok(())
}

pub fn forget_run(db: &Connection, job: Job) -> Result<()> {
    Ok(db.prepare_cached("DELETE FROM chores WHERE name = ?")?.execute([job]).map(drop)?)
}

/// The operations with a decision that could still let something run.
pub fn with_unused_approval(db: &Connection) -> Result<Vec<Id<Operation>>> {
    let mut statement = db.prepare("SELECT operation_id FROM decisions JOIN cases ON cases.id = case_id WHERE progress IN ('approved', 'proposed')")?;
    Ok(statement.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

/// Those that wait for a person or a workflow.
pub fn unfinished_operations(db: &Connection) -> Result<Vec<Id<Operation>>> {
    let mut statement = db.prepare(
        "SELECT operation_id FROM cases WHERE status != 'resolved'
         UNION SELECT id FROM operations WHERE deadline_at IS NOT NULL",
    )?;
    Ok(statement.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

pub fn running_sign_ins(db: &Connection, now: Time) -> Result<Vec<SignIn>> {
    select(db, "WHERE ended_at IS NULL AND expires_at > ?", [now])
}

pub fn holds_work(db: &Connection) -> Result<bool> {
    Ok(db.prepare("SELECT 1 FROM operations UNION ALL SELECT 1 FROM imports")?.exists([])?)
}

/// Reads every format.
pub fn origin_name(db: &Connection) -> Result<String> {
    Ok(db.query_row("SELECT name FROM origins ORDER BY id DESC LIMIT 1", [], |row| row.get(0))?)
}

/// One erasure logs an event in each tenant, all with the same time.
pub fn erasures_after(db: &Connection, seq: i64) -> Result<i64> {
    let sql = "SELECT count(DISTINCT at) FROM events WHERE seq > ? AND type = ?";
    Ok(db.query_row(sql, params![seq, EventType::DataErased], |row| row.get(0))?)
}

/// The oldest first.
pub fn signing_keys(db: &Connection) -> Result<Vec<KeyRecord>> {
    let mut statement =
        db.prepare_cached("SELECT key, consent, retired_at_size FROM signing_keys ORDER BY id")?;
    let read = |row: &rusqlite::Row<'_>| {
        Ok(KeyRecord { key: row.get(0)?, consent: row.get(1)?, retired_at_size: row.get(2)? })
    };
    Ok(statement.query_map([], read)?.collect::<rusqlite::Result<_>>()?)
}

/// The key before it is retired at the log's present size.
pub fn add_signing_key(db: &Connection, key: &str, consent: &str) -> Result<()> {
    db.execute_batch(
        "UPDATE signing_keys SET retired_at_size = (SELECT size FROM head) WHERE retired_at_size IS NULL",
    )?;
    Ok(db
        .execute("INSERT INTO signing_keys (key, consent) VALUES (?, ?)", [key, consent])
        .map(drop)?)
}

pub fn write_probe(db: &Connection) -> Result<()> {
    Ok(db
        .execute("REPLACE INTO probe VALUES (1, randomblob(?))", [limits::PROBE_BYTES])
        .map(drop)?)
}
