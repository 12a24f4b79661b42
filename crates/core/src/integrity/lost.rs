//! What can still be told of the events that a log has lost: by the data that a restore replaces, by
//! the last head that was remembered outside the folder, and by the anchors.

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use model::file_names::BACKUPS;
use model::policy::Policy;
use model::rows::RuleSet;
use model::{Code, Error, Result, phrase};
use store::marks::{self, Marked};
use store::{Connection, connection, contents, events, last_head, setup, upkeep};
use tlog::note::Checkpoint;

/// What the data holds, and a backup does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Losses {
    pub events: i64,
    pub erasures: i64,
}

#[derive(Default)]
pub struct Lost {
    /// The furthest head that is known.
    pub head: Option<Checkpoint>,
    /// Known only from data that could be read.
    pub losses: Option<Losses>,
    /// Those of the lost events are among these.
    pub marks: Vec<Marked>,
    /// The rules of each tenant and kind, where the data could be read.
    pub rules: Vec<(RuleSet, Policy)>,
}

/// Two logs that have forked never agree again, so the fork can be bisected for.
fn shared_events(one: &Connection, other: &Connection) -> Result<i64> {
    let (mut shared, mut at_most) = (0, events::size(one)?.min(events::size(other)?));
    while shared < at_most {
        let middle = (shared + at_most + 1) / 2;
        if events::bytes(one, middle)? == events::bytes(other, middle)? {
            shared = middle
        } else {
            at_most = middle - 1
        }
    }
    Ok(shared)
}

/// The data, if it can be read and is of the backup's log. Another log that holds any work is refused,
/// unless the backup is known to be this folder's own: then the other log has only taken a missing file's place.
fn open_same_log(data: &Path, path: &Path, backup: &Connection) -> Result<Option<Connection>> {
    let Ok(db) = connection::open_reader(data) else { return Ok(None) };
    let Ok(secret) = contents::secret(&db) else { return Ok(None) };
    if secret == contents::secret(backup)? {
        return Ok(Some(db));
    }
    let own = data.join(BACKUPS).canonicalize();
    let is_own = own.is_ok_and(|own| path.canonicalize().is_ok_and(|it| it.parent() == Some(&own)));
    let is_own = is_own || last_head::own_file(data, backup)?.is_some_and(|file| file.exists());
    if !is_own && upkeep::holds_work(&db).unwrap_or(false) {
        let message = phrase!(
            "Die Sicherung gehört zu anderen Daten als dieser Datenordner. Bitte stellen Sie sie in einem leeren Ordner wieder her.",
            "The backup is of other data than this data folder holds. Please restore it into an empty folder.",
        );
        return Err(Error::new(Code::WrongStatus, message));
    }
    Ok(None)
}

impl Losses {
    fn between(db: &Connection, backup: &Connection) -> Result<Self> {
        let shared = shared_events(db, backup)?;
        Ok(Self {
            events: events::size(db)? - shared,
            erasures: upkeep::erasures_after(db, shared)?,
        })
    }

    pub fn read(data: &Path, path: &Path, backup: &Connection) -> Result<Option<Self>> {
        Ok(open_same_log(data, path, backup)?.and_then(|db| Self::between(&db, backup).ok()))
    }
}

/// Whether the log once had this head and knows nothing of that. One of an earlier origin lies before a gap that is logged.
pub fn has_lost(db: &Connection, head: &Checkpoint) -> Result<bool> {
    if head.origin != upkeep::origin_name(db)? {
        return Ok(upkeep::origins(db)?.iter().all(|origin| origin.name != head.origin));
    }
    // Hashes that cannot be read are damage, which verifying names.
    Ok(head.size > events::size(db)?
        || events::prover(db).root(0..head.size).is_ok_and(|root| root != head.root))
}

impl Lost {
    pub fn in_replaced_data(data: &Path, backup: &Path, restored: &Connection) -> Result<Self> {
        let read = |db: Connection| {
            let (head, origin) = (events::head(&db)?, upkeep::origin_name(&db)?);
            let mut marks = marks::of_events(&db, shared_events(&db, restored)?, head.size())?;
            marks.extend(marks::lost_before(&db)?);
            let head = Some(Checkpoint { origin, size: head.size(), root: head.root() });
            let policy = |set: RuleSet| {
                contents::optional_json(&db, Some(set.rules)).ok().flatten().map(|it| (set, it))
            };
            let rules = setup::rule_sets(&db)?.into_iter().filter_map(policy).collect();
            Ok::<_, Error>(Self { head, losses: Losses::between(&db, restored).ok(), marks, rules })
        };
        Ok(open_same_log(data, backup, restored)?.and_then(|db| read(db).ok()).unwrap_or_default())
    }

    /// Returns whether the log has lost it.
    pub fn add_head(&mut self, head: Checkpoint, db: &Connection) -> Result<bool> {
        let is_lost = has_lost(db, &head)?;
        if is_lost && self.head.as_ref().is_none_or(|known| known.size < head.size) {
            self.head = Some(head);
        }
        Ok(is_lost)
    }

    /// From the files of [`last_head`].
    pub fn add_remembered(&mut self, files: &[PathBuf], db: &Connection) -> Result<()> {
        for file in files {
            if last_head::head_in(file).map_or(Ok(false), |head| self.add_head(head, db))? {
                self.marks.extend(last_head::marks_in(file, None));
            }
        }
        Ok(())
    }
}
