//! What only an erasure asks of the database, and of its backups in whatever format.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rusqlite::{OpenFlags, OptionalExtension, Params, params};

use model::rows::{Case, ContentId, Id, Operation};
use model::{EventType, Result, file_names};

use crate::connection::Connection;
use crate::text_search;

fn all<T>(db: &Connection, sql: &str, params: impl Params) -> Result<Vec<T>>
where
    T: for<'a> TryFrom<&'a rusqlite::Row<'a>, Error = rusqlite::Error>,
{
    let mut statement = db.prepare_cached(sql)?;
    Ok(statement.query_map(params, |row| T::try_from(row))?.collect::<rusqlite::Result<_>>()?)
}

/// Until then the indexes keep the words that were erased, and so would a backup.
pub fn purge_search_indexes(db: &Connection) -> Result<()> {
    text_search::clear(db)?;
    // A name can be guessed from its hash, also from one that a cancelled import has left.
    db.execute_batch(
        "DELETE FROM party_aliases WHERE party_key NOT IN (SELECT party_key FROM entries)",
    )?;
    Ok(db.execute_batch("INSERT INTO case_search (case_search) VALUES ('optimize')")?)
}

/// The operation's own case, and those that link one of its versions.
pub fn cases_showing(db: &Connection, operation_id: Id<Operation>) -> Result<Vec<Id<Case>>> {
    let sql = "SELECT id FROM cases WHERE operation_id = ?1
        UNION SELECT case_id FROM versions JOIN links ON version_id = versions.id WHERE operation_id = ?1";
    Ok(all(db, sql, [operation_id])?.into_iter().map(|(id,)| id).collect())
}

pub fn cases_changed_after(db: &Connection, seq: i64) -> Result<Vec<Id<Case>>> {
    Ok(all(db, "SELECT id FROM cases WHERE seq > ?", [seq])?.into_iter().map(|(id,)| id).collect())
}

/// An erased text names only its erasure, so this reads the whole log.
pub fn first_events_of_erased_texts(db: &Connection) -> Result<HashMap<ContentId, i64>> {
    let sql = "SELECT value ->> 'id', seq FROM events, json_each(unpack(bytes), '$.content') WHERE value ->> 'id' IN (
        SELECT value ->> 'id' FROM events, json_each(unpack(bytes), '$.erased') WHERE events.type = ?)";
    Ok(all::<(ContentId, i64)>(db, sql, [EventType::DataErased])?.into_iter().collect())
}

/// The settings that events of this type stored after event `seq`, each with its event's number.
pub fn settings_of(db: &Connection, kind: EventType, seq: i64) -> Result<Vec<(i64, String)>> {
    let sql = "SELECT events.seq, body FROM events, json_each(unpack(bytes), '$.content')
        JOIN contents ON contents.id = value ->> 'id'
        WHERE events.type = ? AND events.seq > ? AND value ->> 'kind' = 'settings'";
    all(db, sql, params![kind, seq])
}

pub fn wal_of(backup: &Path) -> PathBuf {
    backup.with_extension(format!("{}-wal", file_names::EXTENSION))
}

/// Data that a restore set aside is in WAL mode, where plain reading would leave files beside it.
pub fn open_backup(path: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    // SQLite would delete the WAL of an empty file.
    let has_wal = wal_of(path).exists() && path.metadata()?.len() > 0;
    let uri = url::Url::from_file_path(path).ok().filter(|uri| !has_wal && uri.host().is_none());
    Ok(match uri {
        Some(uri) => Connection::open(format!("{uri}?immutable=1"), flags)?,
        None => Connection::open(path, flags)?,
    })
}

pub fn first_origin(db: &Connection) -> Result<String> {
    Ok(db.query_row("SELECT name FROM origins ORDER BY id LIMIT 1", [], |row| row.get(0))?)
}

pub fn tenants_with_master_data(db: &Connection) -> Result<Vec<String>> {
    if !db.has_table("parties")? {
        return Ok(Vec::new());
    }
    Ok(all(db, "SELECT DISTINCT tenant FROM parties", [])?.into_iter().map(|(it,)| it).collect())
}

/// The tables beside the log that can hold a person, other than the master data and what is derived.
#[derive(Clone, Copy)]
pub enum Place {
    Text,
    Entry,
    Callback,
    Confidential,
    Original,
    Attachment,
}

impl Place {
    pub const ALL: [Self; 6] = [
        Self::Text,
        Self::Entry,
        Self::Callback,
        Self::Confidential,
        Self::Original,
        Self::Attachment,
    ];

    /// A query for its rows' `id` and `bytes`. None if this format lacks the table.
    fn query(self, db: &Connection) -> Result<Option<String>> {
        let (table, column) = match self {
            // What an import has only staged has no file yet, and gets a number that no file has.
            Self::Original if db.has_table("documents")? => {
                let sql = "SELECT import_files.id AS id, bytes FROM import_files JOIN documents USING (sha256) WHERE has_original
                    UNION ALL SELECT -id, bytes FROM staged_documents JOIN documents USING (sha256)";
                return Ok(Some(sql.to_owned()));
            }
            Self::Attachment if db.has_table("documents")? => {
                let sql = "SELECT attachments.id AS id, bytes FROM attachments JOIN documents USING (sha256) WHERE erased_at IS NULL";
                return Ok(Some(sql.to_owned()));
            }
            Self::Text => ("contents", "body"),
            Self::Entry => ("entries", "fields"),
            Self::Callback => ("callbacks", "url"),
            Self::Confidential => ("confidential", "body"),
            Self::Original => ("originals", "bytes"),
            Self::Attachment => ("attached_files", "bytes"),
        };
        // Without `contents` it is no database of Klärliste, which is an error.
        let exists = table == "contents" || db.has_table(table)?;
        Ok(exists.then(|| format!("SELECT rowid AS id, {column} AS bytes FROM {table}")))
    }

    pub fn tenant_of(self, db: &Connection, id: i64) -> Result<Option<String>> {
        let rest = match self {
            Self::Text => "events JOIN contents USING (seq) WHERE id = ?1",
            Self::Entry => {
                "imports JOIN entries ON import_id = imports.id WHERE entries.id = ?1
                UNION SELECT tenant FROM entries JOIN versions ON versions.id = entries.version_id
                JOIN operations ON operations.id = operation_id WHERE entries.id = ?1"
            }
            Self::Callback => {
                "operations JOIN callbacks ON operation_id = operations.id WHERE callbacks.id = ?1"
            }
            Self::Confidential => {
                "operations JOIN callbacks ON operation_id = operations.id WHERE url LIKE ?1 || ':%'"
            }
            Self::Original => {
                "imports JOIN import_files ON import_id = imports.id WHERE import_files.id = ?1"
            }
            Self::Attachment => {
                "cases JOIN attachments ON case_id = cases.id WHERE attachments.id = ?1"
            }
        };
        let mut statement = db.prepare_cached(&format!("SELECT tenant FROM {rest}"))?;
        Ok(statement.query_row([id], |row| row.get(0)).optional()?.flatten())
    }

    /// Streams the rows' ids and bytes until one passes.
    pub fn any(
        self,
        db: &Connection,
        mut passes: impl FnMut(i64, &[u8]) -> Result<bool>,
    ) -> Result<bool> {
        let Some(query) = self.query(db)? else { return Ok(false) };
        let mut statement = db.prepare(&query)?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            if passes(row.get(0)?, row.get_ref(1)?.as_bytes().unwrap_or_default())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn holds(self, db: &Connection, id: i64, bytes: &[u8]) -> Result<bool> {
        let Some(query) = self.query(db)? else { return Ok(false) };
        let sql = format!("SELECT 1 FROM ({query}) WHERE id = ? AND CAST(bytes AS BLOB) = ?");
        Ok(db.prepare_cached(&sql)?.exists(params![id, bytes])?)
    }
}
