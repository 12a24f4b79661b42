//! The backups that Klärliste keeps, and which of them hold a person.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read as _};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use model::access::Scope;
use model::file_names::{BACKUPS, EXTENSION};
use model::{Error, EventType, Result};
use store::erasure::{self, Place};
use store::{Connection, Read, tenants};

use super::files::{FileSearch, Finding};
use super::found::Search;
use super::person::Person;
use crate::settings::upkeep::{self, UpkeepSettings};

/// What SQLite keeps beside a database.
const COMPANIONS: [&str; 3] = ["-wal", "-shm", "-journal"];
const CHUNK_BYTES: u64 = 1 << 20;
const OVERLAP_BYTES: usize = 4096;

#[derive(Default)]
pub struct Kept {
    pub backups: BTreeSet<PathBuf>,
    /// The hidden folders of backups that were cut off.
    pub drafts: Vec<PathBuf>,
    /// The folders that were once set for backups, and still hold some.
    pub former_folders: BTreeSet<PathBuf>,
    /// Why the folder that is set for backups cannot be read.
    pub failure: Option<Error>,
}

/// The backups that an erasure has made stale. Its event holds this, so that a kill cannot lose it.
#[derive(Default, Serialize, Deserialize)]
pub struct Stale {
    /// As digests, since a person may have put the very name into a file's.
    pub names: BTreeSet<String>,
    /// The folder for backups could not be searched, so all in it from before the erasure count.
    pub is_folder_unsearched: bool,
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn digest_of(read: &Read<'_>, backup: &Path) -> String {
    read.digester.digest(&["backup", &name_of(backup)])
}

/// The file and its companions, whether or not they exist.
pub fn parts_of(backup: &Path) -> impl Iterator<Item = PathBuf> {
    let name = name_of(backup);
    COMPANIONS.into_iter().chain([""]).map(move |it| backup.with_file_name(format!("{name}{it}")))
}

/// Those in the data folder, and in each folder that has ever been set for them. Another log's are left alone.
pub fn kept(read: &Read<'_>, data: &Path) -> Result<Kept> {
    let (own, chosen) = (data.join(BACKUPS), upkeep::stored(read)?.0.backup_folder);
    let earlier = erasure::settings_of(read.db, EventType::UpkeepChanged, 0)?
        .into_iter()
        .filter_map(|(_, body)| serde_json::from_str::<UpkeepSettings>(&body).ok()?.backup_folder);
    let folders = earlier.chain(chosen.clone()).map(PathBuf::from).filter(|it| it.is_absolute());
    let origin =
        store::upkeep::origins(read.db)?.into_iter().next().map(|it| it.name).unwrap_or_default();
    let id: String = origin.rsplit('/').next().unwrap_or_default().chars().take(8).collect();
    let (prefix, ending) = (format!("klaerliste-{id}-"), format!(".{EXTENSION}"));
    let mut kept = Kept::default();
    for folder in BTreeSet::from_iter(folders.chain([own.clone()])) {
        let is_chosen = chosen.as_ref().is_some_and(|it| folder == Path::new(it));
        let entries = match fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>)
        {
            Ok(entries) => entries,
            Err(error) => {
                let matters = is_chosen || folder == own && error.kind() != ErrorKind::NotFound;
                kept.failure =
                    kept.failure.or(matters.then(|| Error::from(error).in_path(&folder)));
                continue;
            }
        };
        for entry in entries {
            let name = name_of(&entry.path());
            let name = COMPANIONS.iter().find_map(|it| name.strip_suffix(it)).unwrap_or(&name);
            let has_own_name = name.trim_start_matches('.').starts_with(&prefix)
                || folder == own
                    && ["format-", "replaced-", ".migration-"]
                        .iter()
                        .any(|it| name.starts_with(it));
            let path = folder.join(name);
            let is_of_this_log = || {
                erasure::open_backup(&path).and_then(|db| erasure::first_origin(&db)).ok().as_ref()
                    == Some(&origin)
            };
            if has_own_name && name.ends_with(".part") {
                kept.drafts.push(path);
            } else if name.ends_with(&ending) && (has_own_name || is_of_this_log()) {
                kept.former_folders.extend((!is_chosen && folder != own).then(|| folder.clone()));
                kept.backups.insert(path);
            }
        }
    }
    Ok(kept)
}

pub struct BackupSearch<'a> {
    pub read: &'a Read<'a>,
    pub scope: &'a Scope,
    pub person: &'a Person,
    pub search: &'a Search,
    pub files: FileSearch<'a>,
}

impl BackupSearch<'_> {
    /// What cannot be read at all is taken to hold what the data does.
    pub fn holds_them(&mut self, backup: &Path) -> bool {
        erasure::open_backup(backup)
            .and_then(|db| self.is_in_rows(&db))
            // A WAL also holds earlier states of rows, of which no tenant can be told.
            .and_then(|is_in_rows| {
                Ok(is_in_rows
                    || *self.scope == Scope::All && self.is_in_bytes([erasure::wal_of(backup)])?)
            })
            .or_else(|_| self.is_in_bytes(parts_of(backup)))
            .unwrap_or(!self.search.by_tenant.is_empty())
    }

    /// A backup also holds what an earlier erasure or a restore has taken from the data.
    fn is_in_rows(&mut self, backup: &Connection) -> Result<bool> {
        for place in Place::ALL {
            let is_file = matches!(place, Place::Original | Place::Attachment);
            let is_hit = |id, bytes: &[u8]| {
                let (is_erased, text) =
                    (self.search.erases(place, id), || String::from_utf8_lossy(bytes));
                if !is_erased && !is_file && !self.person.may_be_in(&text())
                    || self.scope.require(place.tenant_of(backup, id)?.as_deref()).is_err()
                {
                    return Ok(false);
                }
                Ok(match place.holds(self.read.db, id, bytes)? {
                    true => is_erased,
                    false if is_file => self.files.look_into(bytes) == Finding::Named,
                    false => self.person.is_in(&text()),
                })
            };
            if place.any(backup, is_hit)? {
                return Ok(true);
            }
        }
        for tenant in erasure::tenants_with_master_data(backup)? {
            if self.scope.covers(&tenant)
                && tenants::parties(backup, &tenant)?.iter().any(|it| self.person.is_party(it))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// For the damaged data that a restore has set aside.
    fn is_in_bytes(&self, parts: impl IntoIterator<Item = PathBuf>) -> Result<bool> {
        for part in parts.into_iter().filter(|part| part.exists()) {
            let (file, mut chunk) = (File::open(part)?, Vec::new());
            while (&file).take(CHUNK_BYTES).read_to_end(&mut chunk)? > 0 {
                if self.files.plain(&chunk) == Finding::Named {
                    return Ok(true);
                }
                chunk.drain(..chunk.len().saturating_sub(OVERLAP_BYTES));
            }
        }
        Ok(false)
    }
}
