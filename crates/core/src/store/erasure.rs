//! What only an erasure asks of the database and of its backups.

use rusqlite::Connection;

use crate::Result;

/// Until then the index keeps the words that were taken out of it, and so would a backup.
pub fn merge_search_index(db: &Connection) -> Result<()> {
    Ok(db.execute_batch("INSERT INTO case_search (case_search) VALUES ('optimize')")?)
}
