//! What keeps the log provable and the data alive: checkpoints, their anchors, backups and restores.

mod anchor;
pub mod backup;
mod ended_access;
pub mod gap;
mod lost;
pub mod missing_secrets;
mod older_copy;
pub mod restore;
pub mod settings;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::access::{Actor, Permission};
use crate::audit::checkpoints::{self, Signed};
use crate::audit::note::Checkpoint;
use crate::audit::{Verification, verify};
use crate::commands::Nothing;
use crate::engine::Stages;
use crate::language::{Phrase, vocabulary};
use crate::store::{events, upkeep};
use crate::transaction::Read;
use crate::values::Time;
use crate::{Engine, Result, limits};

vocabulary! {
    Chore {
        Checkpoint = "checkpoint", "Prüfpunkt", "Checkpoint";
        Verification = "verification", "Prüfung", "Verification";
        FolderAnchor = "folder_anchor", "Ablage im Ordner", "Anchor in the folder";
        WebhookAnchor = "webhook_anchor", "Ablage per Webhook", "Anchor by webhook";
        Backup = "backup", "Sicherung", "Backup";
        LastHead = "last_head", "Schutz vor älteren Kopien", "Guard against older copies";
        Deadlines = "deadlines", "Fristen", "Deadlines";
        Compaction = "compaction", "Bereinigung nach dem Löschen", "Clean-up after an erasure";
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Done {
    pub tried_at: Time,
    /// When it last succeeded, and the size of the log then.
    pub done_at: Option<Time>,
    pub size: Option<i64>,
    /// Why the last try failed.
    pub failure: Option<Phrase>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct LogStatus {
    pub checkpoint: Option<Done>,
    pub verification: Option<Done>,
    pub folder_anchor: Option<Done>,
    pub webhook_anchor: Option<Done>,
    pub backup: Option<Done>,
    /// With a failure while the file may still hold what was erased.
    pub compaction: Option<Done>,
    /// Only with a failure: the log's last head cannot be remembered outside the folder.
    pub last_head: Option<Done>,
    /// Only with a failure: an operation's deadline cannot be acted on.
    pub deadlines: Option<Done>,
}

#[derive(Debug, Default, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct VerifyLog {
    /// An earlier checkpoint, which the log has to extend.
    pub checkpoint: Option<String>,
}

pub(crate) fn status(read: &Read<'_>, _: Nothing) -> Result<LogStatus> {
    let last = |chore| upkeep::chore(read.db, chore);
    Ok(LogStatus {
        checkpoint: last(Chore::Checkpoint)?,
        verification: last(Chore::Verification)?,
        folder_anchor: last(Chore::FolderAnchor)?,
        webhook_anchor: last(Chore::WebhookAnchor)?,
        backup: last(Chore::Backup)?,
        compaction: last(Chore::Compaction)?,
        last_head: last(Chore::LastHead)?,
        deadlines: last(Chore::Deadlines)?,
    })
}

pub(crate) fn verify_log(stages: &Stages<'_>, request: VerifyLog) -> Result<Verification> {
    let result = stages.read(|read| verify::verify(read, request.checkpoint.as_deref()))?;
    // A wrong file that someone holds against the log says nothing of the log.
    if result.ok || request.checkpoint.is_none() {
        stages.engine.note_verification(&result);
    }
    Ok(result)
}

pub(crate) fn create_checkpoint(stages: &Stages<'_>, _: Nothing) -> Result<Signed> {
    stages.engine.notice_older_copy()?;
    let signed = stages.read(checkpoints::sign)?;
    stages.engine.publish(&signed)?;
    Ok(signed)
}

/// Whether a chore fails that someone has to see to.
pub(crate) fn has_trouble(read: &Read<'_>) -> Result<bool> {
    let failing = Chore::ALL
        .iter()
        .map(|&chore| Ok(upkeep::chore(read.db, chore)?.is_some_and(|it| it.failure.is_some())));
    Ok(failing.collect::<Result<Vec<_>>>()?.contains(&true)
        || !missing_secrets::list(read)?.is_empty())
}

/// A time that is yet to come was taken from a wrong clock, and is not waited for.
fn has_passed(since: Time, seconds: i64, now: Time) -> bool {
    since.plus_seconds(seconds) <= now || since > now.plus_seconds(limits::CLOCK_TOLERANCE_SECONDS)
}

pub(crate) fn due(read: &Read<'_>) -> Result<Vec<Chore>> {
    let (settings, webhook) = settings::stored(read)?;
    let founded_at = events::find(read.db, 1)?.map_or(read.now, |event| event.at);
    let latest = upkeep::latest_checkpoints(read.db, 1)?.pop();
    let (size, signed) = (
        events::size(read.db)?,
        latest.and_then(|(_, note)| Checkpoint::parse(&note)).map(|it| it.size),
    );
    let is_due = |chore, last: Option<Done>| {
        let (done_at, covered) = last.as_ref().map_or((None, None), |it| (it.done_at, it.size));
        let is_over = |seconds| has_passed(done_at.unwrap_or(founded_at), seconds, read.now);
        let has_failed = last.as_ref().is_some_and(|it| it.failure.is_some());
        let pause = if chore == Chore::Backup {
            limits::BACKUP_RETRY_SECONDS
        } else {
            limits::CHORE_RETRY_SECONDS
        };
        let may_try = last.is_none_or(|it| !has_failed || has_passed(it.tried_at, pause, read.now));
        may_try
            && match chore {
                Chore::Checkpoint => {
                    signed != Some(size) && is_over(i64::from(settings.checkpoint_minutes) * 60)
                }
                Chore::FolderAnchor => settings.anchor_folder.is_some() && covered < signed,
                Chore::WebhookAnchor => webhook.is_some() && covered < signed,
                Chore::Backup => {
                    settings.backup_hours > 0
                        && covered != Some(size)
                        && is_over(i64::from(settings.backup_hours) * 3600)
                }
                Chore::Compaction => has_failed,
                Chore::Verification | Chore::LastHead | Chore::Deadlines => false,
            }
    };
    let due = Chore::ALL
        .iter()
        .map(|&chore| Ok(is_due(chore, upkeep::chore(read.db, chore)?).then_some(chore)));
    due.filter_map(Result::transpose).collect()
}

impl Engine {
    /// A failure is noted for the window to show.
    pub(crate) fn do_chore(&self, chore: Chore) -> Result<()> {
        let outcome = match chore {
            Chore::Checkpoint => {
                let sign = |()| self.read(&Actor::system(), Permission::Export, checkpoints::sign);
                let signed = self.notice_older_copy().and_then(sign);
                signed.and_then(|signed| self.publish(&signed).map(|()| signed.size))
            }
            Chore::FolderAnchor | Chore::WebhookAnchor => self.anchor(chore),
            Chore::Compaction => self.clean_up_after_erasure(),
            Chore::Backup => return self.back_up(&Actor::system(), None).map(drop),
            Chore::Verification | Chore::LastHead | Chore::Deadlines => return Ok(()),
        };
        self.note_chore(chore, outcome.as_ref().copied().map_err(|error| &error.message))
    }

    /// Stores the checkpoint and anchors it. An anchor that fails is tried again in the background.
    pub(crate) fn publish(&self, signed: &Signed) -> Result<()> {
        let due = self.as_system(|write| {
            upkeep::insert_checkpoint(write.db, signed.size, signed.at, &signed.checkpoint)?;
            upkeep::note_chore(write.db, Chore::Checkpoint, signed.at, Ok(signed.size))?;
            due(write)
        })?;
        let mut anchors = due
            .into_iter()
            .filter(|chore| matches!(chore, Chore::FolderAnchor | Chore::WebhookAnchor));
        anchors.try_for_each(|chore| self.do_chore(chore))
    }

    pub(crate) fn note_chore(
        &self,
        chore: Chore,
        outcome: std::result::Result<i64, &Phrase>,
    ) -> Result<()> {
        self.as_system(|write| upkeep::note_chore(write.db, chore, write.now, outcome))
    }

    /// Verifying has to work where nothing can be written.
    fn note_verification(&self, result: &Verification) {
        let outcome = result.findings.first().map_or(Ok(result.events), |it| Err(&it.message));
        self.note_chore(Chore::Verification, outcome).ok();
    }
}
