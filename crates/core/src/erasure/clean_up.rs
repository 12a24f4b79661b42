//! What follows an erasure's commit, and is tried again until it has succeeded: the database file is
//! written afresh, and the backups that hold the person give way to a new one.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::backups::{self, Kept, Stale};
use crate::access::{Actor, Permission};
use crate::language::Phrase;
use crate::model::EventType;
use crate::store::copies::BACKUPS;
use crate::store::{erasure, events, folder, upkeep};
use crate::transaction::Read;
use crate::upkeep::Chore;
use crate::{Code, Engine, Error, Result, phrase};

pub fn pending() -> Phrase {
    phrase!(
        "Die Daten sind gelöscht, aber die Datenbankdatei und die Sicherungen können sie noch enthalten. Klärliste holt die Bereinigung nach, solange das Fenster oder der Server läuft.",
        "The data is erased, but the database file and the backups may still hold it. Klärliste tries the clean-up again while the window or the server runs."
    )
}

/// The usual words for a full disk say that nothing was saved, which is not true of the erasure.
fn unfinished(error: Error) -> Error {
    let Phrase { de, en } = match error.code {
        Code::DiskFull => phrase!(
            "Der Datenträger ist voll. Bitte schaffen Sie Platz.",
            "The disk is full. Please free some space."
        ),
        _ => error.message,
    };
    let Phrase { de: what, en: that } = pending();
    Error::new(error.code, phrase!("{what} Grund: {de}", "{that} The cause: {en}"))
}

/// Those that the erasures since the last clean-up have marked.
fn stale_among(read: &Read<'_>, data: &Path, kept: &Kept) -> Result<Vec<PathBuf>> {
    let cleaned = upkeep::chore(read.db, Chore::Compaction)?.and_then(|it| it.size).unwrap_or(0);
    let mut paths = Vec::new();
    for (seq, body) in erasure::settings_of(read.db, EventType::DataErased, cleaned)? {
        let stale: Stale = serde_json::from_str(&body).map_err(Error::corrupt)?;
        if let Some(failure) = &kept.failure {
            return Err(failure.clone());
        }
        let is_stale = |path: &&PathBuf| {
            let size = || erasure::open_backup(path).and_then(|db| events::size(&db));
            stale.names.contains(&backups::digest_of(read, path))
                || stale.is_folder_unsearched
                    && !path.starts_with(data.join(BACKUPS))
                    && size().is_ok_and(|size| size < seq)
        };
        paths.extend(kept.backups.iter().filter(is_stale).cloned());
    }
    Ok(paths)
}

fn remove(path: &Path) -> Result<()> {
    match if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) } {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::from(error).in_path(path)),
        _ => Ok(()),
    }
}

impl Engine {
    /// While it is held no backup is under way, so none can miss both a search and the erasure.
    pub(super) fn hold_backups(&self) -> Result<File> {
        let turn = folder::lock_file(self.folder(), "backup.lock")?;
        turn.lock()?;
        Ok(turn)
    }

    /// Returns the size of the log that it covers.
    pub(crate) fn clean_up_after_erasure(&self) -> Result<i64> {
        self.compact().and_then(|size| self.replace_backups().map(|()| size)).map_err(unfinished)
    }

    fn replace_backups(&self) -> Result<()> {
        let (system, turn) = (Actor::system(), self.hold_backups()?);
        let stale = self.read(&system, Permission::Administer, |read| {
            let kept = backups::kept(read, self.folder())?;
            kept.drafts.iter().try_for_each(|draft| remove(draft))?;
            stale_among(read, self.folder(), &kept)
        })?;
        drop(turn);
        if stale.is_empty() {
            return Ok(());
        }
        // It gets its name only once it is verified, and until then every other backup stays.
        let fresh = PathBuf::from(self.back_up(&system, None)?.path);
        let parts = stale.iter().filter(|it| **it != fresh).flat_map(|it| backups::parts_of(it));
        // One that cannot be removed is no reason to keep the others.
        let removals: Vec<_> = parts.map(|part| remove(&part)).collect();
        removals.into_iter().collect()
    }

    /// Returns why it has to be tried again. Nothing here may fail the erasure, which has happened.
    pub(super) fn clean_up_now(&self) -> Option<Phrase> {
        let outcome = self.clean_up_after_erasure().map_err(|error| error.message);
        self.as_system(|write| {
            upkeep::note_chore(write.db, Chore::Compaction, write.now, outcome.as_ref().copied())
        })
        .ok();
        outcome.err()
    }
}
