//! Which scheduled jobs are due, and whether any of them fails.

use model::jobs::{Job, LastRun};
use model::values::Time;
use model::{Result, limits};
use store::{Read, events, upkeep};
use tlog::note::Checkpoint;

use crate::settings::missing_secrets;

/// Whether a job fails that someone has to see to.
pub fn has_trouble(read: &Read<'_>) -> Result<bool> {
    let failing = Job::ALL
        .iter()
        .map(|&job| Ok(upkeep::last_run(read.db, job)?.is_some_and(|it| it.failure.is_some())));
    Ok(failing.collect::<Result<Vec<_>>>()?.contains(&true)
        || !missing_secrets::list(read)?.is_empty())
}

/// A time that is yet to come was taken from a wrong clock, and is not waited for.
fn has_passed(since: Time, seconds: i64, now: Time) -> bool {
    since.plus_seconds(seconds) <= now || since > now.plus_seconds(limits::CLOCK_TOLERANCE_SECONDS)
}

pub fn due(read: &Read<'_>) -> Result<Vec<Job>> {
    let (settings, webhook) = crate::settings::upkeep::stored(read)?;
    let founded_at = events::find(read.db, 1)?.map_or(read.now, |event| event.at);
    let latest = upkeep::latest_checkpoints(read.db, 1)?.pop();
    let (size, signed) = (
        events::size(read.db)?,
        latest.and_then(|(_, note)| Checkpoint::parse(&note)).map(|it| it.size),
    );
    let is_due = |job, last: Option<LastRun>| {
        let (done_at, covered) = last.as_ref().map_or((None, None), |it| (it.done_at, it.size));
        let is_over = |seconds| has_passed(done_at.unwrap_or(founded_at), seconds, read.now);
        let has_failed = last.as_ref().is_some_and(|it| it.failure.is_some());
        let pause = if job == Job::Backup {
            limits::BACKUP_RETRY_SECONDS
        } else {
            limits::JOB_RETRY_SECONDS
        };
        let may_try = last.is_none_or(|it| !has_failed || has_passed(it.tried_at, pause, read.now));
        may_try
            && match job {
                Job::Checkpoint => {
                    signed != Some(size) && is_over(i64::from(settings.checkpoint_minutes) * 60)
                }
                Job::FolderAnchor => settings.anchor_folder.is_some() && covered < signed,
                Job::WebhookAnchor => webhook.is_some() && covered < signed,
                Job::Backup => {
                    settings.backup_hours > 0
                        && covered != Some(size)
                        && is_over(i64::from(settings.backup_hours) * 3600)
                }
                Job::Compaction => has_failed,
                Job::Verification | Job::LastHead | Job::Deadlines => false,
            }
    };
    let due =
        Job::ALL.iter().map(|&job| Ok(is_due(job, upkeep::last_run(read.db, job)?).then_some(job)));
    due.filter_map(Result::transpose).collect()
}
