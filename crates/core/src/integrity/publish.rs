//! Storing a checkpoint and anchoring it.

use model::Result;
use model::access::{Actor, Permission};
use model::jobs::Job;
use store::upkeep;
use tlog::checkpoints::Signed;

use super::schedule::due;
use super::{anchor, checkpoints, older_copy};
use crate::runtime::Runtime;

/// A failure is noted for the window to show.
pub fn renew_checkpoint(runtime: &Runtime) -> Result<()> {
    let sign = |()| runtime.read(&Actor::system(), Permission::Export, checkpoints::sign);
    let signed = older_copy::notice_older_copy(runtime).and_then(sign);
    let outcome = signed.and_then(|signed| publish(runtime, &signed).map(|()| signed.size));
    runtime.note_run(Job::Checkpoint, outcome.as_ref().copied().map_err(|error| &error.message))
}

/// Stores the checkpoint and anchors it. An anchor that fails is tried again in the background.
pub fn publish(runtime: &Runtime, signed: &Signed) -> Result<()> {
    let due = runtime.as_system(|write| {
        upkeep::insert_checkpoint(write.db, signed.size, signed.at, &signed.checkpoint)?;
        upkeep::note_run(write.db, Job::Checkpoint, signed.at, Ok(signed.size))?;
        due(write)
    })?;
    let mut anchors =
        due.into_iter().filter(|job| matches!(job, Job::FolderAnchor | Job::WebhookAnchor));
    anchors.try_for_each(|job| {
        runtime.note_run(
            job,
            anchor::anchor(runtime, job).as_ref().copied().map_err(|error| &error.message),
        )
    })
}
