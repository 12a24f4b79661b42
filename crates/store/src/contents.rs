//! Text beside the log, and the secret behind the digests.

use rusqlite::{OptionalExtension, params};
use serde::de::DeserializeOwned;

use model::rows::{ContentId, Id};
use model::{Error, Result};

use crate::connection::Connection;
use crate::row;

pub fn insert(db: &Connection, seq: i64, salt: &[u8], body: &str) -> Result<ContentId> {
    let mut statement =
        db.prepare_cached("INSERT INTO contents (seq, salt, body) VALUES (?, ?, ?)")?;
    Ok(Id::of(statement.insert(params![seq, salt, body])?))
}

pub fn text(db: &Connection, id: ContentId) -> Result<String> {
    let mut statement = db.prepare_cached("SELECT body FROM contents WHERE id = ?")?;
    let body = statement.query_row([id], |row| row.get(0)).optional()?;
    body.ok_or_else(|| Error::corrupt(format!("content {id} is missing")))
}

pub fn optional_text(db: &Connection, id: Option<ContentId>) -> Result<Option<String>> {
    id.map(|id| text(db, id)).transpose()
}

pub fn optional_json<T: DeserializeOwned>(
    db: &Connection,
    id: Option<ContentId>,
) -> Result<Option<T>> {
    optional_text(db, id)?
        .map(|body| serde_json::from_str(&body).map_err(Error::corrupt))
        .transpose()
}

/// Hands the sealing event's number, the salt and the body to `read`, as bytes, whatever has been done to them.
pub fn with_sealed<T>(
    db: &Connection,
    id: ContentId,
    read: impl FnOnce(i64, &[u8], &[u8]) -> T,
) -> Result<Option<T>> {
    let mut statement = db.prepare_cached("SELECT salt, body, seq FROM contents WHERE id = ?")?;
    let found = statement.query_row([id], |row| {
        let bytes = |column: usize| row.get_ref_unwrap(column).as_bytes().unwrap_or_default();
        Ok(read(row.get(2)?, bytes(0), bytes(1)))
    });
    Ok(found.optional()?)
}

pub fn sealed_in(db: &Connection, id: ContentId) -> Result<i64> {
    Ok(db
        .prepare_cached("SELECT seq FROM contents WHERE id = ?")?
        .query_row([id], |row| row.get(0))?)
}

pub fn replace(db: &Connection, id: ContentId, seq: i64, salt: &[u8], body: &str) -> Result<()> {
    db.prepare_cached("UPDATE contents SET seq = ?, salt = ?, body = ? WHERE id = ?")?
        .execute(params![seq, salt, body, id])?;
    Ok(())
}

pub fn each(db: &Connection, visit: impl FnMut(ContentId, &str) -> Result<()>) -> Result<()> {
    row::each_text(db, "SELECT id, body FROM contents", visit)
}

pub fn secret(db: &Connection) -> Result<Vec<u8>> {
    Ok(db.query_row("SELECT bytes FROM secret", [], |row| row.get(0))?)
}

pub fn set_secret(db: &Connection, secret: &[u8]) -> Result<()> {
    db.execute("INSERT INTO secret VALUES (1, ?)", [secret])?;
    Ok(())
}
