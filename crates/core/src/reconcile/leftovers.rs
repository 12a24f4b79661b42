//! Rows that no operation's date and amount account for may still be a held document, booked by hand:
//! with another amount, with a detail that the document lacks, or into a period that is still open.

use std::collections::{HashMap, HashSet};

use model::entry::Entry;
use model::operation_state::OperationState;
use model::rows::{Id, Operation};
use model::rules::routine_holds;
use model::values::fold;
use model::{Hold, Reason, Result};
use store::queue::waiting;
use store::{Read, operations};

use super::compare::PAIRED_DAYS;
use super::report::ReconcileOptions;
use crate::editing::waiting::{is_same_document, outline, reference_of};

/// The held operations that rows belong to, each with its rows, which it takes out of `leftovers`.
/// `paired` are the ids of the operations that have rows already.
pub fn claim(
    read: &Read<'_>,
    (tenant, rows, row_keys): (&str, &[Entry], &[String]),
    options: &ReconcileOptions,
    paired: &HashSet<Id<Operation>>,
    leftovers: &mut Vec<usize>,
) -> Result<Vec<(OperationState, Vec<usize>)>> {
    let mut by_reference = HashMap::<_, Vec<usize>>::new();
    for &row in leftovers.iter() {
        by_reference.entry(reference_of(&rows[row])).or_default().push(row);
    }
    let mut claims = Vec::new();
    if by_reference.keys().all(Option::is_none) {
        return Ok(claims);
    }
    for case in waiting::of_tenant(read.db, tenant, false)? {
        let Some(document) = operations::content(read.db, case.subject_id)?.document else {
            continue;
        };
        let own = outline(&document)?;
        let Some(free) = by_reference.get_mut(&reference_of(&own)) else { continue };
        // A monthly charge keeps its reference. But nobody can book into a locked period.
        let is_locked = case.reason == Reason::PeriodLocked
            || Hold::read(case.holds.as_deref())
                .iter()
                .any(|it| it.reason() == Reason::PeriodLocked);
        let fits = |row: &usize| {
            let is_near = rows[*row].day().abs_diff(own.day()) <= PAIRED_DAYS;
            is_same_document(&own, &rows[*row]) && (is_near || is_locked || own.date.is_none())
        };
        if paired.contains(&case.operation_id) || !free.iter().any(fits) {
            continue;
        }
        let state = operations::by_id(read.db, case.operation_id)?;
        let operation = &state.operation;
        if routine_holds::awaits_release(&state)
            && operation
                .target
                .as_ref()
                .is_none_or(|target| fold(target.trim()) == fold(options.target.trim()))
            && options.kind.as_ref().is_none_or(|kind| **kind == operation.kind)
        {
            let (its_rows, rest): (Vec<_>, _) = free.iter().copied().partition(fits);
            // An earlier run may have stored the row, and the gate have held the document for it.
            let stored = read.operation_of_key(tenant, &row_keys[its_rows[0]])?;
            let is_shown = stored
                .is_some_and(|it| state.links.iter().any(|link| link.version_id == it.current()));
            if !is_shown || operation.difference.is_some() {
                *free = rest;
                claims.push((state, its_rows));
            }
        }
    }
    let claimed: HashSet<usize> = claims.iter().flat_map(|(_, rows)| rows).copied().collect();
    leftovers.retain(|row| !claimed.contains(row));
    Ok(claims)
}
