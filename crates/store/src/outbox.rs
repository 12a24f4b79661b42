//! Notices, and their deliveries to receivers.

use rusqlite::{Params, params};

use model::access::Scope;
use model::network_failure::Failure;
use model::rows::{Callback, Id, Operation, Receiver};
use model::values::Time;
use model::{DeliveryStatus, Result, limits};

use crate::conditions::Conditions;
use crate::connection::Connection;
use crate::row::select;

#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    pub id: Id<Delivery>,
    pub seq: i64,
    pub operation_id: Id<Operation>,
    pub receiver_id: Id<Receiver>,
    pub callback_id: Option<Id<Callback>>,
    pub status: DeliveryStatus,
    pub tries: i64,
    pub at: Time,
    pub failure: Option<Failure>,
}

fn deliveries(db: &Connection, rest: &str, params: impl Params) -> Result<Vec<Delivery>> {
    let mut statement =
        db.prepare_cached(&format!("SELECT deliveries.* FROM deliveries {rest}"))?;
    let rows = statement.query_map(params, |row| {
        Ok(Delivery {
            id: row.get(0)?,
            seq: row.get(1)?,
            operation_id: row.get(2)?,
            receiver_id: row.get(3)?,
            callback_id: row.get(4)?,
            status: row.get(5)?,
            tries: row.get(6)?,
            at: row.get(7)?,
            failure: row.get::<_, Option<String>>(8)?.as_deref().and_then(Failure::read),
        })
    })?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

pub fn save(db: &Connection, delivery: &Delivery) -> Result<()> {
    let Delivery { id, seq, operation_id, receiver_id, callback_id, status, tries, at, failure } =
        delivery;
    let failure = failure.map(Failure::stored);
    db.prepare_cached("REPLACE INTO deliveries VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?)")?
        .execute(params![
            id,
            seq,
            operation_id,
            receiver_id,
            callback_id,
            status,
            tries,
            at,
            failure
        ])?;
    Ok(())
}

pub fn find(db: &Connection, id: Id<Delivery>) -> Result<Option<Delivery>> {
    Ok(deliveries(db, "WHERE id = ?", [id])?.pop())
}

pub fn of_operation(db: &Connection, operation_id: Id<Operation>) -> Result<Vec<Delivery>> {
    deliveries(db, "WHERE operation_id = ? ORDER BY id", [operation_id])
}

/// What is still to go from one operation to one address, in its order.
pub fn line_of(db: &Connection, delivery: &Delivery) -> Result<Vec<Delivery>> {
    let rest = "INDEXED BY deliveries_of_operation
        WHERE operation_id = ? AND receiver_id = ? AND callback_id IS ? AND status != 'delivered' ORDER BY id";
    deliveries(db, rest, params![delivery.operation_id, delivery.receiver_id, delivery.callback_id])
}

/// Each is the first of its line.
pub fn due(
    db: &Connection,
    receiver_id: Id<Receiver>,
    now: Time,
    most: usize,
) -> Result<Vec<Delivery>> {
    let rest = "WHERE status != 'delivered' AND status = 'pending' AND receiver_id = ? AND at <= ?
        AND NOT EXISTS (SELECT 1 FROM deliveries earlier INDEXED BY deliveries_of_operation
            WHERE earlier.operation_id = deliveries.operation_id AND earlier.id < deliveries.id
            AND earlier.receiver_id = deliveries.receiver_id
            AND earlier.callback_id IS deliveries.callback_id AND earlier.status != 'delivered')
        ORDER BY at LIMIT ?";
    deliveries(db, rest, params![receiver_id, now, most as i64])
}

pub fn of_receiver(
    db: &Connection,
    receiver_id: Id<Receiver>,
    status: DeliveryStatus,
) -> Result<Vec<Delivery>> {
    let rest = "WHERE status != 'delivered' AND status = ? AND receiver_id = ? ORDER BY id";
    deliveries(db, rest, params![status, receiver_id])
}

pub fn postpone(db: &Connection, receiver_id: Id<Receiver>, until: Time) -> Result<()> {
    db.prepare_cached(
        "UPDATE deliveries SET at = ?2 WHERE status != 'delivered' AND status = 'pending' AND receiver_id = ?1 AND at < ?2",
    )?
    .execute(params![receiver_id, until])?;
    Ok(())
}

fn unfinished(
    scope: &Scope,
    status: DeliveryStatus,
    receiver_id: Option<Id<Receiver>>,
) -> (String, Conditions) {
    let mut conditions = Conditions::within(scope, "tenant");
    conditions.always("status != 'delivered' AND removed_at IS NULL");
    conditions.add("status = ?", status);
    conditions.add_if("receiver_id = ?", receiver_id);
    (format!("JOIN receivers ON receivers.id = receiver_id {}", conditions.sql()), conditions)
}

pub fn count(
    db: &Connection,
    scope: &Scope,
    status: DeliveryStatus,
    receiver_id: Option<Id<Receiver>>,
) -> Result<i64> {
    let (rest, conditions) = unfinished(scope, status, receiver_id);
    let mut statement = db.prepare_cached(&format!("SELECT count(*) FROM deliveries {rest}"))?;
    Ok(statement.query_row(conditions.params(), |row| row.get(0))?)
}

pub fn latest(
    db: &Connection,
    scope: &Scope,
    status: DeliveryStatus,
    most: u32,
) -> Result<Vec<Delivery>> {
    let (rest, mut conditions) = unfinished(scope, status, None);
    conditions.bind(most);
    deliveries(db, &format!("{rest} ORDER BY deliveries.id DESC LIMIT ?"), conditions.params())
}

/// The latest few. Older runs of the workflow have long given up.
pub fn callbacks(db: &Connection, operation_id: Id<Operation>) -> Result<Vec<Callback>> {
    let most = limits::CALLBACKS_PER_OPERATION;
    select(
        db,
        "WHERE operation_id = ? AND retired_at IS NULL ORDER BY id DESC LIMIT ?",
        params![operation_id, most],
    )
}

pub fn insert_notice(
    db: &Connection,
    seq: i64,
    tenant: &str,
    operation_id: Id<Operation>,
) -> Result<()> {
    db.prepare_cached("INSERT INTO notices VALUES (?, ?, ?)")?.execute(params![
        seq,
        tenant,
        operation_id
    ])?;
    Ok(())
}

const TRIGGERED: &str =
    "SELECT 1 FROM versions JOIN triggers ON version_id = versions.id WHERE versions.operation_id";

pub fn has_source(db: &Connection, operation_id: Id<Operation>, source: &str) -> Result<bool> {
    Ok(db
        .prepare_cached(&format!("{TRIGGERED} = ? AND source = ?"))?
        .exists(params![operation_id, source])?)
}

/// The events to tell of after `seq`, for operations with a trigger from this source and sender.
pub fn notices_after(
    db: &Connection,
    scope: &Scope,
    seq: i64,
    [source, sender]: [Option<String>; 2],
    most: u32,
) -> Result<Vec<i64>> {
    let mut conditions = Conditions::within(scope, "tenant");
    conditions.add("seq > ?", seq);
    conditions
        .add_if(&format!("EXISTS ({TRIGGERED} = notices.operation_id AND source = ?)"), source);
    conditions
        .add_if(&format!("EXISTS ({TRIGGERED} = notices.operation_id AND sent_by = ?)"), sender);
    let mut statement = db.prepare_cached(&format!(
        "SELECT seq FROM notices {} ORDER BY seq LIMIT ?",
        conditions.sql()
    ))?;
    conditions.bind(most);
    Ok(statement
        .query_map(conditions.params(), |row| row.get(0))?
        .collect::<rusqlite::Result<_>>()?)
}
