//! The bytes of originals and attachments. Equal bytes are stored once, for all tenants, so they are
//! given out only for a row that still holds them, and go when the last such row lets go.

use rusqlite::OptionalExtension;

use model::rows::{Attachment, ImportFile};
use model::{Error, Result};

use crate::connection::Connection;

/// A row that may hold a document.
pub trait Holder {
    /// None if it never held one, or that has been erased.
    fn held_sha256(&self) -> Option<&str>;
}

impl Holder for ImportFile {
    fn held_sha256(&self) -> Option<&str> {
        self.has_original.then_some(&self.sha256)
    }
}

impl Holder for Attachment {
    fn held_sha256(&self) -> Option<&str> {
        self.erased_at.is_none().then_some(&self.sha256)
    }
}

fn find(db: &Connection, sha256: &str) -> Result<Option<Vec<u8>>> {
    let mut statement = db.prepare_cached("SELECT bytes FROM documents WHERE sha256 = ?")?;
    Ok(statement.query_row([sha256], |row| row.get(0)).optional()?)
}

pub fn of(db: &Connection, holder: &impl Holder) -> Result<Option<Vec<u8>>> {
    holder.held_sha256().map_or(Ok(None), |sha256| find(db, sha256))
}

/// For a row of the same commit. An altered copy is not mended, which would hide it from `verify`.
pub fn keep(db: &Connection, sha256: &str, bytes: &[u8]) -> Result<()> {
    match find(db, sha256)? {
        Some(stored) if stored == bytes => Ok(()),
        Some(_) => Err(Error::corrupt(format!("the document {sha256} was altered"))),
        None => Ok(db
            .prepare_cached("INSERT INTO documents VALUES (NULL, ?, ?)")?
            .execute((sha256, bytes))
            .map(drop)?),
    }
}

/// For a row of a later commit. No erasure in between takes the bytes away from it.
pub fn stage(db: &Connection, sha256: &str, bytes: &[u8]) -> Result<()> {
    db.prepare_cached("INSERT OR IGNORE INTO staged_documents VALUES (?)")?.execute([sha256])?;
    keep(db, sha256, bytes)
}

pub fn remove_unheld(db: &Connection) -> Result<()> {
    Ok(db.execute_batch(
        "DELETE FROM documents WHERE sha256 NOT IN (
            SELECT sha256 FROM import_files WHERE has_original
            UNION SELECT sha256 FROM attachments WHERE erased_at IS NULL
            UNION SELECT sha256 FROM staged_documents)",
    )?)
}
