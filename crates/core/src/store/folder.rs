//! Opening a data folder: its database, the connection settings and the numbered migrations.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::functions::FunctionFlags;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use super::folder_key::FolderKey;
pub use super::network_drive::refuse as refuse_network_drive;
use crate::{Code, Error, Result, limits, phrase};

pub const DATABASE: &str = "klaerliste.db";
/// Shared by all that have the folder open, and held alone by a restore.
pub const USE_LOCK: &str = "use.lock";
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"KLAE");
const STATEMENT_CACHE: usize = 256;
/// The first format with the table `party_aliases`, which SQL alone cannot fill.
const FORMAT_OF_ALIASES: usize = 7;

/// A released migration is never edited. The format version is the number of those applied.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/0001_console.sql"),
    include_str!("migrations/0002_imports.sql"),
    include_str!("migrations/0003_gate.sql"),
    include_str!("migrations/0004_team.sql"),
    include_str!("migrations/0005_evidence.sql"),
    include_str!("migrations/0006_groups.sql"),
    concat!(
        include_str!("migrations/0007_safety.sql"),
        include_str!("migrations/0007_figures.sql")
    ),
];

/// Opens the folder for writing, with the key that lies in `key_folder`. `found` runs in the
/// transaction that creates a new database.
pub fn open(
    folder: &Path,
    key_folder: &Path,
    found: impl FnOnce(&Connection, &FolderKey) -> Result<()>,
) -> Result<(Connection, FolderKey)> {
    create_private(folder)?;
    refuse_network_drive(folder)?;
    // Switching to WAL does not wait for other processes as a write does, so they take turns here.
    let turn = lock_file(folder, "open.lock")?;
    turn.lock()?;
    let was_in_use = turn.metadata()?.len() > 0;
    refuse_lost_database(folder, was_in_use)?;
    let db = connect(folder, OpenFlags::SQLITE_OPEN_CREATE)?;
    if db.is_readonly(rusqlite::MAIN_DB)? {
        return Err(std::io::Error::from(std::io::ErrorKind::PermissionDenied).into());
    }
    let applied = format_version(&db)?;
    let mode: String = db.query_row("PRAGMA journal_mode = WAL", [], |row| row.get(0))?;
    if mode != "wal" {
        let message = phrase!(
            "Dieses Laufwerk eignet sich nicht. Der Datenordner muss auf einem lokalen Laufwerk liegen.",
            "This drive is not suitable. The data folder must be on a local drive.",
        );
        return Err(Error::new(Code::Storage, message));
    }
    db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON")?;
    let key = FolderKey::of(key_folder)?;
    if applied < MIGRATIONS.len() {
        if applied > 0 {
            super::copies::before_migration(&db, folder, applied, &key)?;
        }
        let transaction = begin_immediate(&db)?;
        for migration in &MIGRATIONS[applied..] {
            db.execute_batch(migration)?;
        }
        key.encrypt_stored(&db)?;
        if applied < FORMAT_OF_ALIASES {
            super::candidates::fill_aliases(&db)?;
        }
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        db.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
        if applied == 0 {
            found(&db, &key)?;
        }
        transaction.commit()?;
    }
    if !was_in_use {
        (&turn).write_all(b"in use\n")?;
    }
    Ok((db, key))
}

/// To SQLite a missing or emptied file is a new database, in which every key would be forgotten.
fn refuse_lost_database(folder: &Path, was_in_use: bool) -> Result<()> {
    let has_bytes = |name: &str| match fs::metadata(folder.join(name)) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(false),
        file => file.map(|file| file.len() > 0),
    };
    let has_backups = || !super::copies::in_folder(&folder.join(super::copies::BACKUPS)).is_empty();
    if has_bytes(DATABASE)?
        || !(was_in_use || has_bytes(&format!("{DATABASE}-wal"))? || has_backups())
    {
        return Ok(());
    }
    let message = phrase!(
        "In diesem Datenordner wurde schon gearbeitet, doch {DATABASE} fehlt oder ist leer. Bitte legen Sie die Datei zurück, oder stellen Sie eine Sicherung wieder her. Für einen Neuanfang benennen Sie diesen Ordner um und starten Klärliste neu.",
        "This data folder has been used, but {DATABASE} is empty or missing. Please put the file back, or restore a backup. To start afresh, rename this folder and start Klärliste again.",
    );
    Err(Error::new(Code::Corrupt, message))
}

pub fn lock_file(folder: &Path, name: &str) -> Result<File> {
    Ok(File::options().create(true).read(true).append(true).open(folder.join(name))?)
}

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
    db.pragma_update(None, "query_only", true)?;
    db.pragma_update(None, "cache_size", -limits::READER_CACHE_KIB)?;
    Ok(db)
}

fn begin_immediate(db: &Connection) -> Result<Transaction<'_>> {
    Ok(Transaction::new_unchecked(db, TransactionBehavior::Immediate)?)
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
    let Some(folder) = db.path().and_then(|file| Path::new(file).parent()) else {
        return work().and_then(|()| damage(db));
    };
    std::thread::scope(|scope| {
        let check = scope.spawn(|| damage(&open_reader(folder)?));
        work().and(check.join().unwrap_or_else(|_| Err(Error::internal("the check panicked"))))
    })
}

/// Creates the folder if it is missing, for its owner alone.
pub fn create_private(folder: &Path) -> Result<()> {
    if folder.exists() && !folder.is_dir() {
        let message = phrase!("Das ist eine Datei, kein Ordner.", "This is a file, not a folder.");
        return Err(Error::new(Code::Storage, message));
    }
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    Ok(builder.recursive(true).create(folder)?)
}

fn connect(folder: &Path, flags: OpenFlags) -> Result<Connection> {
    let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(folder.join(DATABASE), flags)?;
    db.busy_timeout(Duration::from_secs(limits::LOCK_WAIT_SECONDS))?;
    db.set_prepared_statement_cache_capacity(STATEMENT_CACHE);
    // Otherwise SQLite plans a statement afresh whenever a value such as its LIMIT is bound.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    db.create_scalar_function("fold", 1, FunctionFlags::SQLITE_DETERMINISTIC, |call| {
        Ok(call.get_raw(0).as_str().ok().map(crate::values::fold))
    })?;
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
    let known = MIGRATIONS.len();
    if version as usize > known {
        let message = phrase!(
            "Diese Daten stammen von einer neueren Klärliste (Format {version}; dieses Programm kennt {known}). Bitte aktualisieren Sie das Programm. Nichts wurde geändert.",
            "This data is from a newer Klärliste (format {version}; this program knows {known}). Please update the program. Nothing was changed.",
        );
        return Err(Error::new(Code::NewerVersion, message));
    }
    Ok(version as usize)
}

#[cfg(test)]
mod tests {
    #[test]
    fn sqlite_has_the_fix_for_corruption_on_wal_reset() {
        assert!(rusqlite::version_number() >= 3_051_003, "{}", rusqlite::version());
    }

    #[test]
    fn a_commit_is_synced_before_it_returns() {
        let folder = tempfile::tempdir().unwrap();
        let (db, _) = super::open(folder.path(), folder.path(), |_, _| Ok(())).unwrap();
        let full = 2;
        assert_eq!(db.query_row("PRAGMA synchronous", [], |row| row.get(0)), Ok(full));
    }
}
