//! Opening a database, and seeing to its signing key.

use std::path::{Path, PathBuf};

use model::access::{Actor, Scope};
use model::facts::Facts;
use model::file_names::BACKUPS;
use model::jobs::Job;
use model::values::Clock;
use model::{Code, Error, EventType, Result, phrase};
use store::folder_key::FolderKey;
use store::{Database, Topic, connection, contents, copies, files};
use tlog::findings::Verification;

use super::{signing_keys, verify};
use crate::runtime::Runtime;
use crate::settings::upkeep;

/// The platform's folder for data that stays on this computer.
pub fn default_folder() -> Result<PathBuf> {
    let folders = directories::BaseDirs::new().ok_or_else(|| {
        let message = phrase!(
            "Es gibt keinen Benutzerordner. Bitte geben Sie mit --data einen Datenordner an.",
            "There is no home folder. Please name a data folder with --data.",
        );
        Error::new(Code::Storage, message)
    })?;
    Ok(folders.data_local_dir().join("klaerliste"))
}

/// Does not treat a backup as restored, nor an older copy. The key lies in `key_folder`.
pub fn open_as_it_is(folder: &Path, key_folder: &Path, clock: Clock) -> Result<Database> {
    let database = Database::open(folder, key_folder, clock, |write| {
        signing_keys::record_first(write)?;
        let program = Some(env!("CARGO_PKG_VERSION").to_owned());
        write.log(EventType::LogCreated, Topic::default(), Facts { program, ..Facts::default() })
    })?;
    if !database.as_it_stands(signing_keys::is_recorded)? {
        database.as_system(|write| signing_keys::record_successor(write))?;
        // The key is new after the migration from format 6. A restore's draft is not the folder yet.
        if database.folder() == std::path::absolute(key_folder)? {
            let turn = files::lock_file(database.folder(), "backup.lock")?;
            turn.lock().map(|()| encrypt_secrets_in_own_backups(&database))?;
        }
    }
    Ok(database)
}

/// Verifies the database in another folder, which must be a copy of this one.
pub fn verify_copy(database: &Database, folder: &Path) -> Result<Verification> {
    database.read_afresh(folder, &Actor::system(), Scope::All, |read| verify::verify(read, None))
}

/// Verifying has to work where nothing can be written.
pub fn note_verification(runtime: &Runtime, result: &Verification) {
    let outcome = result.findings.first().map_or(Ok(result.events), |it| Err(&it.message));
    runtime.note_run(Job::Verification, outcome).ok();
}

/// The caller holds the lock for backups.
pub fn encrypt_secrets_in_own_backups(database: &Database) {
    let chosen = database.as_it_stands(upkeep::stored).ok().and_then(|(it, _)| it.backup_folder);
    for backups in chosen.map(PathBuf::from).into_iter().chain([database.folder().join(BACKUPS)]) {
        encrypt_secrets_in(&backups, database.folder()).ok();
    }
}

/// Backups up to format 6 reveal credentials. One that cannot be rewritten now is tried again next time.
pub fn encrypt_secrets_in(backups: &Path, data: &Path) -> Result<()> {
    let (secret, key) = (contents::secret(&connection::open_reader(data)?)?, FolderKey::of(data)?);
    files::in_folder(backups)
        .iter()
        .for_each(|it| _ = copies::encrypt_secrets_in(it, &secret, &key));
    Ok(())
}
