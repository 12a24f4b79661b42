//! Verifying and signing the log on request, and when that was last done.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::Result;
use model::jobs::{Job, LastRun};
use model::requests::Nothing;
use store::{Read, upkeep};
use tlog::checkpoints::Signed;
use tlog::findings::Verification;

use crate::integrity::{checkpoints, older_copy, opening, publish, verify};
use crate::runtime::Stages;

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct LogStatus {
    pub checkpoint: Option<LastRun>,
    pub verification: Option<LastRun>,
    pub folder_anchor: Option<LastRun>,
    pub webhook_anchor: Option<LastRun>,
    pub backup: Option<LastRun>,
    /// With a failure while the file may still hold what was erased.
    pub compaction: Option<LastRun>,
    /// Only with a failure: the log's last head cannot be remembered outside the folder.
    pub last_head: Option<LastRun>,
    /// Only with a failure: an operation's deadline cannot be acted on.
    pub deadlines: Option<LastRun>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct VerifyLog {
    /// An earlier checkpoint, which the log has to extend.
    pub checkpoint: Option<String>,
}

pub fn status(read: &Read<'_>, _: Nothing) -> Result<LogStatus> {
    let last = |job| upkeep::last_run(read.db, job);
    Ok(LogStatus {
        checkpoint: last(Job::Checkpoint)?,
        verification: last(Job::Verification)?,
        folder_anchor: last(Job::FolderAnchor)?,
        webhook_anchor: last(Job::WebhookAnchor)?,
        backup: last(Job::Backup)?,
        compaction: last(Job::Compaction)?,
        last_head: last(Job::LastHead)?,
        deadlines: last(Job::Deadlines)?,
    })
}

pub fn verify_log(stages: &Stages<'_>, request: VerifyLog) -> Result<Verification> {
    let result = stages.read(|read| verify::verify(read, request.checkpoint.as_deref()))?;
    // A wrong file that someone holds against the log says nothing of the log.
    if result.ok || request.checkpoint.is_none() {
        opening::note_verification(stages.runtime, &result);
    }
    Ok(result)
}

pub fn create_checkpoint(stages: &Stages<'_>, _: Nothing) -> Result<Signed> {
    older_copy::notice_older_copy(stages.runtime)?;
    let signed = stages.read(checkpoints::sign)?;
    publish::publish(stages.runtime, &signed)?;
    Ok(signed)
}
