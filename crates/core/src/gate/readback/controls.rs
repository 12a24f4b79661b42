//! Operations whose records are known to be in a target. A lookup that finds one is shown to work.

use connect::record::Wanted;
use model::content::ERASED;
use model::operation_state::OperationState;
use model::rows::{Attempt, Target};
use model::values::Time;
use model::values::text::plain_name;
use model::{Presence, Result, State};
use store::{Read, contents, operations, setup};

/// More than one, since a record may have been deleted in the target.
const TRIED: usize = 3;
const CANDIDATES: u32 = 10;

pub struct Control {
    pub wanted: Wanted,
    /// A working lookup has to find it: the same kind of workflow booked it, and it has settled.
    pub must_be_found: bool,
}

/// None for what was erased. It cannot be looked for, and not finding it would prove nothing.
pub fn wanted(read: &Read<'_>, state: &OperationState) -> Result<Option<Wanted>> {
    let key = contents::text(read.db, state.operation.key)?;
    let content = operations::content(read.db, state.current())?;
    let is_erased = key == ERASED || content.is_erased();
    Ok((!is_erased).then(|| Wanted { target_id: state.target_id(), ..Wanted::new(key, content) }))
}

/// The most telling first.
pub fn of(
    read: &Read<'_>,
    target: &Target,
    kind: Option<&str>,
    settling_seconds: u32,
) -> Result<Vec<Control>> {
    let settled = read.now.plus_seconds(-i64::from(settling_seconds));
    let is_own_kind = |it: &str| Some(it) == kind;
    let mut controls = Vec::new();
    for state in booked(read, target, settled, is_own_kind)? {
        let has_settled = |it: &Attempt| it.succeeded() && it.ended_at <= Some(settled);
        let must_be_found = state.attempts.iter().any(has_settled);
        controls.extend(wanted(read, &state)?.map(|wanted| Control { wanted, must_be_found }));
    }
    controls.sort_by_key(|control| !control.must_be_found);
    controls.truncate(TRIED);
    // Finding a payment does not excuse a lookup that misses the invoices.
    let is_bound = controls.first().is_some_and(|control| control.must_be_found);
    let latest = booked(read, target, read.now, |it| !is_bound || is_own_kind(it))?;
    for state in latest.iter().take(TRIED) {
        let is_new = |it: &Wanted| controls.iter().all(|control| control.wanted.key != it.key);
        let wanted = wanted(read, state)?.filter(is_new);
        controls.extend(wanted.map(|wanted| Control { wanted, must_be_found: false }));
    }
    Ok(controls)
}

/// The latest first.
fn booked(
    read: &Read<'_>,
    target: &Target,
    by: Time,
    is_of_kind: impl Fn(&str) -> bool,
) -> Result<Vec<OperationState>> {
    let mut ids = Vec::new();
    for (kind, name) in setup::kinds_and_targets(read.db, &target.tenant)? {
        let name = name.filter(|name| plain_name(name) == plain_name(&target.name));
        if let Some(name) = name.filter(|_| is_of_kind(&kind)) {
            ids.extend(setup::seen_in_target(
                read.db,
                [&target.tenant, &kind, &name],
                by,
                CANDIDATES,
            )?);
        }
    }
    ids.sort_unstable();
    let latest = ids.into_iter().rev().take(CANDIDATES as usize);
    let mut booked = latest.map(|id| operations::by_id(read.db, id)).collect::<Result<Vec<_>>>()?;
    booked.retain(|it| {
        it.presence() == Presence::Present && it.version_state(it.current()) == State::Succeeded
    });
    Ok(booked)
}
