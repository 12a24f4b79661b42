//! The log's table and its head, and the decisions that exports list.

use rusqlite::params;

use model::rows::{Decision, Id, Operation, number_in};
use model::selections::LogSelection;
use model::values::Time;
use model::{Error, EventType, Result, Verdict, limits};
use tlog::event::Event;
use tlog::merkle::{Frontier, Hash};
use tlog::proof::Prover;

use crate::conditions::Conditions;
use crate::connection::Connection;
use crate::log_conditions::{of_decisions, of_events};
use crate::packing::{pack, unpack};
use crate::row::Row;
use crate::tenants;

/// A row of the log as it lies in the table, trusted in nothing.
pub struct Stored<'a> {
    pub seq: i64,
    pub bytes: &'a [u8],
    pub hashes: &'a [u8],
    pub columns: Option<Columns>,
}

/// The parts of an event that the table repeats for filtering.
#[derive(PartialEq)]
pub struct Columns {
    at: Time,
    tenant: Option<String>,
    actor: String,
    kind: String,
    operation_id: Option<Id<Operation>>,
}

impl Columns {
    pub fn of(event: &Event) -> Self {
        Self {
            at: event.at,
            tenant: event.tenant.clone(),
            actor: event.actor.clone(),
            kind: event.kind.code().to_owned(),
            operation_id: event.operation_id.as_deref().and_then(number_in),
        }
    }

    fn read(row: &rusqlite::Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            at: row.get(3)?,
            tenant: row.get(4)?,
            actor: row.get(5)?,
            kind: row.get(6)?,
            operation_id: row.get(7)?,
        })
    }
}

pub fn size(db: &Connection) -> Result<i64> {
    Ok(db.prepare_cached("SELECT size FROM head")?.query_row([], |row| row.get(0))?)
}

pub fn head(db: &Connection) -> Result<Frontier> {
    let mut statement = db.prepare_cached("SELECT size, frontier FROM head")?;
    let (size, roots): (i64, Vec<u8>) =
        statement.query_row([], |row| Ok((row.get(0)?, row.get(1)?)))?;
    Frontier::from_stored(size, &roots).ok_or_else(|| Error::corrupt("the log's head is malformed"))
}

pub fn set_head(db: &Connection, head: &Frontier) -> Result<()> {
    let mut statement = db.prepare_cached("UPDATE head SET size = ?, frontier = ?")?;
    statement.execute(params![head.size(), head.stored()])?;
    Ok(())
}

pub fn insert(db: &Connection, event: &Event, bytes: &str, hashes: &[u8]) -> Result<()> {
    let Columns { at, tenant, actor, kind, operation_id } = Columns::of(event);
    db.prepare_cached("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?
        .execute(params![
            event.seq,
            at,
            tenant,
            actor,
            kind,
            operation_id,
            hashes,
            pack(bytes.as_bytes())?
        ])
        .map_err(|error| match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::ConstraintViolation) => {
                Error::corrupt("the log does not end where its head says")
            }
            _ => error.into(),
        })?;
    db.prepare_cached("INSERT OR IGNORE INTO actors VALUES (?)")?.execute([actor])?;
    tenants::note(db, event)?;
    if event.kind == EventType::OperationRepeated && event.facts.verdict == Some(Verdict::Skip) {
        db.prepare_cached("INSERT INTO skipped_repeats VALUES (?, ?, ?, ?)")?.execute(params![
            at,
            event.seq,
            tenant,
            event.facts.source
        ])?;
    }
    Ok(())
}

pub fn count(db: &Connection, selection: &LogSelection) -> Result<i64> {
    let conditions = of_events(selection);
    if conditions.sql().is_empty() {
        return size(db);
    }
    let mut statement =
        db.prepare_cached(&format!("SELECT count(*) FROM events {}", conditions.sql()))?;
    Ok(statement.query_row(conditions.params(), |row| row.get(0))?)
}

fn newest_first(db: &Connection, mut conditions: Conditions, most: u32) -> Result<Vec<Event>> {
    let sql = format!("SELECT bytes FROM events {} ORDER BY seq DESC LIMIT ?", conditions.sql());
    conditions.bind(most);
    let mut statement = db.prepare_cached(&sql)?;
    let read = |row: &rusqlite::Row<'_>| {
        serde_json::from_slice(&unpack(row.get_ref(0)?)).map_err(Error::corrupt)
    };
    statement.query_and_then(conditions.params(), read)?.collect()
}

pub fn page(
    db: &Connection,
    selection: &LogSelection,
    before: Option<i64>,
    most: u32,
) -> Result<Vec<Event>> {
    let mut conditions = of_events(selection);
    conditions.add_if("seq < ?", before);
    newest_first(db, conditions, most)
}

pub fn of_operation(db: &Connection, operation_id: Id<Operation>, most: u32) -> Result<Vec<Event>> {
    let latest = |clause, most| {
        let mut conditions = Conditions::default();
        conditions.add("operation_id = ?", operation_id);
        conditions.always(clause);
        newest_first(db, conditions, most)
    };
    let mut events = latest("type != 'operation.repeated'", most)?;
    events.extend(latest("type = 'operation.repeated'", limits::HISTORY_REPEATS)?);
    events.sort_by_key(|event| -event.seq);
    Ok(events)
}

pub fn find(db: &Connection, seq: i64) -> Result<Option<Event>> {
    let mut conditions = Conditions::default();
    conditions.add("seq = ?", seq);
    Ok(newest_first(db, conditions, 1)?.pop())
}

/// Streams the log in order.
pub fn each(
    db: &Connection,
    selection: &LogSelection,
    mut visit: impl FnMut(Stored<'_>) -> Result<()>,
) -> Result<()> {
    let conditions = of_events(selection);
    let mut statement = db.prepare(&format!(
        "SELECT seq, bytes, hashes, at, tenant, actor, type, operation_id FROM events {} ORDER BY seq",
        conditions.sql(),
    ))?;
    let mut rows = statement.query(conditions.params())?;
    while let Some(row) = rows.next()? {
        let (bytes, hashes) =
            (&unpack(row.get_ref(1)?), row.get_ref(2)?.as_bytes().unwrap_or_default());
        visit(Stored { seq: row.get(0)?, bytes, hashes, columns: Columns::read(row).ok() })?;
    }
    Ok(())
}

fn decision_query(selection: &LogSelection) -> (String, Conditions) {
    let conditions = of_decisions(selection);
    (format!("JOIN cases ON cases.id = case_id {}", conditions.sql()), conditions)
}

pub fn count_decisions(db: &Connection, selection: &LogSelection) -> Result<i64> {
    let (rest, conditions) = decision_query(selection);
    let sql = format!("SELECT count(*) FROM decisions {rest}");
    Ok(db.query_row(&sql, conditions.params(), |row| row.get(0))?)
}

/// Streams the decisions in the order in which they were made.
pub fn each_decision(
    db: &Connection,
    selection: &LogSelection,
    mut visit: impl FnMut(Decision) -> Result<()>,
) -> Result<()> {
    let (rest, conditions) = decision_query(selection);
    let mut statement =
        db.prepare(&format!("{} {rest} ORDER BY decisions.id", Decision::SELECT))?;
    for decision in statement.query_map(conditions.params(), Decision::read)? {
        visit(decision?)?;
    }
    Ok(())
}

/// Streams the ids of the operations that the selected events or decisions are about.
pub fn each_operation(
    db: &Connection,
    selection: &LogSelection,
    mut visit: impl FnMut(Id<Operation>) -> Result<()>,
) -> Result<()> {
    let mut conditions = Conditions::default();
    if !selection.is_everything() {
        conditions.add_nested("id IN (SELECT operation_id FROM events", of_events(selection));
        conditions.add_nested(
            "id IN (SELECT operation_id FROM decisions JOIN cases ON cases.id = case_id",
            of_decisions(selection),
        );
    }
    let mut statement =
        db.prepare(&format!("SELECT id FROM operations {} ORDER BY id", conditions.any_sql()))?;
    statement.query_map(conditions.params(), |row| row.get(0))?.try_for_each(|id| visit(id?))
}

pub fn bytes(db: &Connection, seq: i64) -> Result<Vec<u8>> {
    let mut statement = db.prepare_cached("SELECT bytes FROM events WHERE seq = ?")?;
    Ok(statement.query_row([seq], |row| Ok(unpack(row.get_ref(0)?).into_owned()))?)
}

pub fn last_time(db: &Connection) -> Result<Time> {
    let mut statement = db.prepare_cached("SELECT at FROM events ORDER BY seq DESC LIMIT 1")?;
    Ok(statement.query_row([], |row| row.get(0))?)
}

/// The number of the last event before the first one that is later than this.
pub fn size_at(db: &Connection, time: Time) -> Result<i64> {
    let sql = "SELECT coalesce((SELECT min(seq) - 1 FROM events INDEXED BY events_by_time WHERE at > ?), size) FROM head";
    Ok(db.query_row(sql, [time], |row| row.get(0))?)
}

pub fn has_attempt_after(db: &Connection, operation_id: Id<Operation>, seq: i64) -> Result<bool> {
    let mut statement = db.prepare_cached(
        "SELECT 1 FROM events WHERE operation_id = ? AND seq > ? AND type = 'attempt.started'",
    )?;
    Ok(statement.exists((operation_id, seq))?)
}

pub fn prover(db: &Connection) -> Prover<impl FnMut(u32, i64) -> Result<Hash>> {
    Prover::new(|height, end| {
        let hashes: Vec<u8> = db
            .prepare_cached("SELECT hashes FROM events WHERE seq = ?")?
            .query_row([end], |row| row.get(0))?;
        hashes
            .as_chunks()
            .0
            .get(height as usize)
            .copied()
            .ok_or_else(|| Error::corrupt(format!("event {end} lacks a hash")))
    })
}
