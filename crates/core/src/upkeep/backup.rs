//! Backups: one file, copied while others write, and verified before it gets its name.

use std::fs;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::anchor::short_name;
use super::{Chore, settings};
use crate::access::{Actor, Permission};
use crate::audit::Verification;
use crate::audit::event::Facts;
use crate::commands::Nothing;
use crate::engine::Stages;
use crate::export::folder_for;
use crate::language::Phrase;
use crate::model::{Auth, EventType};
use crate::store::copies::{self, BACKUPS, Draft, EXTENSION};
use crate::store::folder::{self, DATABASE};
use crate::store::folder_key::FolderKey;
use crate::store::{contents, upkeep};
use crate::transaction::Topic;
use crate::{Code, Engine, Error, Result, phrase};

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Backup {
    /// On the machine that holds the data.
    pub path: String,
    pub events: i64,
}

pub(crate) fn create(stages: &Stages<'_>, _: Nothing) -> Result<Backup> {
    stages.engine.back_up(stages.actor, None)
}

pub(super) fn require_verified(result: &Verification) -> Result<()> {
    let Some(Phrase { de, en }) = result.findings.first().map(|it| &it.message) else {
        return Ok(());
    };
    let message = phrase!(
        "Die Sicherung besteht die Prüfung nicht und wird nicht verwendet. {de}",
        "The backup fails verification and is not used. {en}"
    );
    Err(Error::new(Code::Corrupt, message))
}

impl Engine {
    /// Without a path, it goes into the folder that is set for backups.
    pub fn back_up(&self, actor: &Actor, path: Option<&Path>) -> Result<Backup> {
        actor.scope(Permission::Administer)?.require(None)?;
        let made = self.make_backup(actor, path);
        if let (Err(error), None) = (&made, path) {
            self.note_chore(Chore::Backup, Err(&error.message)).ok();
        }
        made
    }

    /// The caller holds the lock for backups.
    pub(crate) fn encrypt_secrets_in_own_backups(&self) {
        let chosen = self.as_it_stands(settings::stored).ok().and_then(|(it, _)| it.backup_folder);
        for backups in chosen.map(PathBuf::from).into_iter().chain([self.folder().join(BACKUPS)]) {
            encrypt_secrets_in(&backups, self.folder()).ok();
        }
    }

    fn make_backup(&self, actor: &Actor, path: Option<&Path>) -> Result<Backup> {
        let turn = folder::lock_file(self.folder(), "backup.lock")?;
        turn.lock()?;
        let (settings, name) = self.read(actor, Permission::Administer, |read| {
            let first = upkeep::origins(read.db)?.into_iter().next();
            Ok((
                settings::stored(read)?.0,
                short_name(&first.map(|it| it.name).unwrap_or_default()),
            ))
        })?;
        let path = path.map(std::path::absolute).transpose()?;
        let within = match (&path, settings.backup_folder) {
            (Some(path), _) => folder_for(path).map_err(|error| error.in_path(path))?.to_owned(),
            (None, Some(chosen)) => PathBuf::from(chosen),
            (None, None) => folder::create_private(&self.folder().join(BACKUPS))
                .map(|()| self.folder().join(BACKUPS))?,
        };
        let at = self.now();
        let draft = Draft::of(&self.folder().join(DATABASE), &within, &name)
            .map_err(|error| error.in_path(&within))?;
        draft.mark(at)?;
        let result = self.verify_copy(draft.folder())?;
        self.note_verification(&result);
        require_verified(&result)?;

        let (events, is_scheduled) = (result.events, actor.auth == Auth::System);
        let prefix = if is_scheduled { format!("{name}-auto-") } else { format!("{name}-") };
        let path = path.unwrap_or_else(|| {
            within.join(format!(
                "{prefix}{}-{events}.{EXTENSION}",
                at.utc().format("%Y-%m-%d-%H%M%S")
            ))
        });
        draft.keep_as(&path).map_err(|error| error.in_path(&path))?;
        let logged = self.write(actor, Permission::Administer, |write| {
            // With nothing but its own event since, the next backup can wait.
            let covered = if write.next_seq() == events + 1 { events + 1 } else { events };
            upkeep::note_chore(write.db, Chore::Backup, at, Ok(covered))?;
            write.log(
                EventType::BackupCreated,
                Topic::default(),
                Facts { rows: Some(events), ..Facts::default() },
            )
        });
        // A full disk is the time to get the data elsewhere, even if the log cannot say so.
        logged.or_else(|error| if error.code == Code::DiskFull { Ok(()) } else { Err(error) })?;
        if is_scheduled {
            thin_out(&path, (&prefix, events), settings.backups_kept as usize)?;
        }
        self.encrypt_secrets_in_own_backups();
        Ok(Backup { path: path.display().to_string(), events })
    }
}

/// Only scheduled backups of this log are ever removed, and only once a newer one is verified. Their
/// sizes tell their order, since a clock can be wrong. A larger one holds what this log has lost, and stays.
fn thin_out(newest: &Path, (prefix, events): (&str, i64), kept: usize) -> Result<()> {
    let sized = |path: PathBuf| {
        let name = path.file_stem()?.to_str()?.strip_prefix(prefix)?;
        let size: i64 = name.rsplit('-').next()?.parse().ok()?;
        (size <= events && path != newest).then_some((size, path))
    };
    let folder = newest.parent().unwrap_or(newest);
    let mut older: Vec<_> = copies::in_folder(folder).into_iter().filter_map(sized).collect();
    older.sort();
    Ok(older
        .iter()
        .rev()
        .skip(kept.saturating_sub(1))
        .try_for_each(|(_, path)| fs::remove_file(path))?)
}

/// Backups up to format 6 reveal credentials. One that cannot be rewritten now is tried again next time.
pub(super) fn encrypt_secrets_in(backups: &Path, data: &Path) -> Result<()> {
    let (secret, key) = (contents::secret(&folder::open_reader(data)?)?, FolderKey::of(data)?);
    copies::in_folder(backups)
        .iter()
        .for_each(|it| _ = copies::encrypt_secrets_in(it, &secret, &key));
    Ok(())
}
