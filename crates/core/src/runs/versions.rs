//! Which earlier run a file is a corrected version of.

use std::collections::HashSet;

use model::Result;
use model::rows::Run;
use model::run_codes::RunStatus;
use store::{Read, runs};

use super::listing;
use crate::bills::sent;

const DAY: i64 = 24 * 3600;
/// How long an open run waits for its correction, and one that has been released.
const OPEN_DAYS: i64 = 30;
const RELEASED_DAYS: i64 = 3;

/// The same transfers in a new file are either a correction or the dangerous second submission. They are
/// a correction only under the same message id, or where the earlier file gave cause for one.
pub fn corrected_run(
    read: &Read<'_>,
    tenant: &str,
    message_digest: Option<&str>,
    marks: &[String],
) -> Result<Option<Run>> {
    let (db, marks) = (read.db, HashSet::<_>::from_iter(marks));
    for run in runs::standing(db, tenant, read.now.plus_seconds(-OPEN_DAYS * DAY))? {
        let is_open = listing::line(db, &run)?.status == RunStatus::Open;
        let has_same_id =
            message_digest.is_some() && run.message_digest.as_deref() == message_digest;
        let questioned = runs::questioned(db, run.id)?.len();
        let is_recent = is_open || run.checked_at >= read.now.plus_seconds(-RELEASED_DAYS * DAY);
        if !is_recent || !has_same_id && (questioned == 0 || run.copied_at.is_some()) {
            continue;
        }
        let transfers = runs::transfers(db, run.id)?;
        let shared = transfers.iter().filter(|it| marks.contains(&it.mark)).count();
        let is_alike = shared > 0 && shared * 2 >= marks.len().max(transfers.len() - questioned);
        // Putting a lone transfer right leaves nothing in common.
        let is_all_changed = has_same_id
            && is_open
            && questioned == transfers.len()
            && marks.len() <= transfers.len();
        if (is_alike || is_all_changed)
            && sent::at_bank(db, &transfers)?.iter().all(|(_, movement)| movement.is_none())
        {
            return Ok(Some(run));
        }
    }
    Ok(None)
}
