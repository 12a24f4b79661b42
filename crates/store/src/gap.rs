//! Whether the log has lost events, and which operations that concerns.

use model::Result;
use model::jobs::Gap;
use model::rows::{LogOrigin, Operation};
use model::values::Time;

use crate::connection::Connection;
use crate::row;
use crate::{events, marks, upkeep};

pub fn gap_of(origin: &LogOrigin) -> Option<Gap> {
    let span = origin.backup_at.zip(origin.restored_at).filter(|_| origin.reconciled_at.is_none());
    span.map(|(from, until)| Gap { from, until, lost_events: origin.lost_events })
}

pub fn gap(db: &Connection) -> Result<Option<Gap>> {
    Ok(gap_of(&upkeep::origin(db)?))
}

/// The event with which the open gap began, and its time.
pub fn opening(db: &Connection) -> Result<Option<(i64, Time)>> {
    let origin = upkeep::origin(db)?;
    let Some(gap) = gap_of(&origin) else { return Ok(None) };
    Ok(row::last_changed_by(db, origin.id)?.map(|seq| (seq, gap.until)))
}

/// Whether the operation is known to have moved on in a gap, and has had no attempt since.
pub fn was_used_in_gap(db: &Connection, operation: &Operation) -> Result<bool> {
    let Some((noticed_seq, _)) = marks::last_loss_of(db, &operation.key_digest)? else {
        return Ok(false);
    };
    Ok(!events::has_attempt_after(db, operation.id, noticed_seq)?)
}
