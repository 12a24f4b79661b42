//! The gate where the log has lost events: whatever would run may have run already.

use model::Result;
use model::operation_state::OperationState;
use store::{Read, clock_changes, events, gap, marks};

use crate::settings::targets;

/// That goes for every key while a gap is open, and afterwards for those known to have been used in it.
/// `lease_seconds` is given where the target has just said that it holds no such record.
pub fn may_have_run(
    read: &Read<'_>,
    state: &OperationState,
    lease_seconds: Option<i64>,
) -> Result<bool> {
    let operation = &state.operation;
    let loss = gap::opening(read.db)?.or(marks::last_loss_of(read.db, &operation.key_digest)?);
    let Some((noticed_seq, noticed_at)) = loss else { return Ok(false) };
    // An attempt since then took an approval or such a proof.
    if events::has_attempt_after(read.db, operation.id, noticed_seq)? {
        return Ok(false);
    }
    let readback = targets::settings(read, operation)?
        .and_then(|it| it.readback)
        .filter(|it| it.authoritative);
    // A forgotten attempt may have begun just before the restore. A changed clock starts the wait anew.
    let noticed_at = clock_changes::corrected_after(read.db, noticed_seq)?.unwrap_or(noticed_at);
    let proof_from = readback
        .zip(lease_seconds)
        .map(|(it, lease)| noticed_at.plus_seconds(lease + i64::from(it.settling_seconds)));
    Ok(proof_from.is_none_or(|from| read.now < from))
}
