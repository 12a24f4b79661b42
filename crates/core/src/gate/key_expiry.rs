//! Letting a key expire where the rules say so.

use model::facts::Facts;
use model::operation_state::OperationState;
use model::rules::deadlines;
use model::{EventType, Result};
use store::Write;

use crate::editing::after_success::LogChange;
use crate::editing::edit::Edit;
use crate::editing::intake::Incoming;

/// The key's operation, unless the rules have let the key expire, which this then records.
pub fn unless_key_expired(
    write: &mut Write<'_>,
    incoming: &Incoming<'_>,
) -> Result<Option<OperationState>> {
    let Some(state) = write.operation_of_key(incoming.tenant, incoming.key)? else {
        return Ok(None);
    };
    let days = incoming.policy.key_expiry_days.filter(|_| state.operation.kind == incoming.kind);
    let end = days.and_then(|days| deadlines::key_expiry(&state, days.into()));
    if end.is_none_or(|end| end > write.now) {
        return Ok(Some(state));
    }
    let mut edit = Edit::new(write, state);
    let operation = &mut edit.state.operation;
    (operation.key_digest, operation.expired_at) =
        (format!("expired-{}", operation.id), Some(edit.write.now));
    edit.log(EventType::KeyExpired, Facts::default())?;
    Ok(None)
}
