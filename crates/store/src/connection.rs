//! A connection on which only this crate can run SQL.

use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::functions::FunctionFlags;
use rusqlite::{CachedStatement, OpenFlags, Params, Statement, ToSql};

use model::file_names::DATABASE;
use model::{Code, Error, Result, limits, phrase, values};

use crate::migrations::FORMAT;
use crate::packing;

pub struct Connection(pub(crate) rusqlite::Connection);

impl Connection {
    /// The folder in which the database lies.
    pub fn folder(&self) -> Option<&Path> {
        Path::new(self.0.path()?).parent()
    }

    pub(crate) fn open(
        path: impl AsRef<Path>,
        flags: rusqlite::OpenFlags,
    ) -> rusqlite::Result<Self> {
        rusqlite::Connection::open_with_flags(path, flags).map(Self)
    }

    pub(crate) fn prepare(&self, sql: &str) -> rusqlite::Result<Statement<'_>> {
        self.0.prepare(sql)
    }

    pub(crate) fn prepare_cached(&self, sql: &str) -> rusqlite::Result<CachedStatement<'_>> {
        self.0.prepare_cached(sql)
    }

    pub(crate) fn execute(&self, sql: &str, params: impl Params) -> rusqlite::Result<usize> {
        self.0.execute(sql, params)
    }

    pub(crate) fn execute_batch(&self, sql: &str) -> rusqlite::Result<()> {
        self.0.execute_batch(sql)
    }

    pub(crate) fn query_row<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&rusqlite::Row<'_>) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<T> {
        self.0.query_row(sql, params, read)
    }

    pub(crate) fn has_table(&self, name: &str) -> rusqlite::Result<bool> {
        self.0.table_exists(None, name)
    }

    pub(crate) fn set_pragma(&self, name: &str, value: impl ToSql) -> rusqlite::Result<()> {
        self.0.pragma_update(None, name, value)
    }

    pub(crate) fn is_autocommit(&self) -> bool {
        self.0.is_autocommit()
    }
}

pub const APPLICATION_ID: i32 = i32::from_be_bytes(*b"KLAE");
const STATEMENT_CACHE: usize = 384;

/// Moves all commits into the database file. No other connection may be open.
pub fn empty_wal(folder: &Path) -> Result<()> {
    Ok(connect(folder, OpenFlags::empty())?.query_row(
        "PRAGMA wal_checkpoint(TRUNCATE)",
        [],
        |_| Ok(()),
    )?)
}

pub fn open_reader(folder: &Path) -> Result<Connection> {
    let db = connect(folder, OpenFlags::empty())?;
    db.set_pragma("query_only", true)?;
    db.set_pragma("cache_size", -limits::READER_CACHE_KIB)?;
    Ok(db)
}

/// SQLite's own check of pages and indexes. Returns what it finds wrong.
pub fn damage(db: &Connection) -> Result<Vec<String>> {
    let mut statement = db.prepare("PRAGMA integrity_check(20)")?;
    let lines: Vec<String> =
        statement.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
    Ok(lines.into_iter().filter(|line| line != "ok").collect())
}

/// The same check on a connection of its own, while `work` runs.
pub fn damage_beside(db: &Connection, work: impl FnOnce() -> Result<()>) -> Result<Vec<String>> {
    let Some(folder) = db.folder() else {
        return work().and_then(|()| damage(db));
    };
    std::thread::scope(|scope| {
        let check = scope.spawn(|| damage(&open_reader(folder)?));
        work().and(check.join().unwrap_or_else(|_| Err(Error::internal("the check panicked"))))
    })
}

pub fn connect(folder: &Path, flags: OpenFlags) -> Result<Connection> {
    let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open(folder.join(DATABASE), flags)?;
    db.0.busy_timeout(Duration::from_secs(limits::LOCK_WAIT_SECONDS))?;
    db.0.set_prepared_statement_cache_capacity(STATEMENT_CACHE);
    // Otherwise SQLite plans a statement afresh whenever a value such as its LIMIT is bound.
    db.0.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    db.0.create_scalar_function("fold", 1, FunctionFlags::SQLITE_DETERMINISTIC, |call| {
        Ok(call.get_raw(0).as_str().ok().map(values::fold))
    })?;
    packing::add_functions(&db.0)?;
    Ok(db)
}

/// Refuses a database that is someone else's or from a later release. Reads only.
pub fn format_version(db: &Connection) -> Result<usize> {
    let number = |sql| db.prepare_cached(sql)?.query_row([], |row| row.get::<_, i32>(0));
    let (owner, version) =
        (number("PRAGMA application_id")?, number("PRAGMA user_version")?.unsigned_abs());
    if owner != APPLICATION_ID && number("SELECT count(*) FROM sqlite_schema")? > 0 {
        return Err(Error::corrupt(format!("{DATABASE} was not made by Klärliste")));
    }
    let known = FORMAT;
    if version as usize > known {
        let message = phrase!(
            "Diese Daten stammen von einer neueren Klärliste (Format {version}; dieses Programm kennt {known}). Bitte aktualisieren Sie das Programm. Nichts wurde geändert.",
            "This data is from a newer Klärliste (format {version}; this program knows {known}). Please update the program. Nothing was changed.",
        );
        return Err(Error::new(Code::NewerVersion, message));
    }
    if (1..super::migrations::FIRST_FORMAT).contains(&(version as usize)) {
        let message = phrase!(
            "Diese Daten haben das Format {version}, das keine veröffentlichte Klärliste geschrieben hat. Nichts wurde geändert.",
            "This data has the format {version}, which no released Klärliste wrote. Nothing was changed.",
        );
        return Err(Error::new(Code::Storage, message));
    }
    Ok(version as usize)
}
