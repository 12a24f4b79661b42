//! Rows that no operation's date and amount account for may still be a held document, booked by hand:
//! with another amount, with a detail that the document lacks, or into a period that is still open.

use std::collections::{HashMap, HashSet};

use super::ReconcileOptions;
use super::compare::PAIRED_DAYS;
use super::survey::Survey;
use crate::Result;
use crate::commands::found::waiting::{is_same_document, outline, reference_of};
use crate::model::dossier::Dossier;
use crate::model::{Hold, Reason};
use crate::rules::existence;
use crate::store::dossiers;
use crate::store::queue::waiting;
use crate::transaction::Read;
use crate::values::fold;

/// The held operations that rows belong to, each with its rows, which it takes out of `leftovers`.
/// `paired` are the ids of the operations that have rows already.
pub fn claim(
    read: &Read<'_>,
    Survey { tenant, rows, row_keys, .. }: &Survey,
    options: &ReconcileOptions,
    paired: &HashSet<i64>,
    leftovers: &mut Vec<usize>,
) -> Result<Vec<(Dossier, Vec<usize>)>> {
    let mut by_reference = HashMap::<_, Vec<usize>>::new();
    for &row in leftovers.iter() {
        by_reference.entry(reference_of(&rows[row])).or_default().push(row);
    }
    let mut claims = Vec::new();
    if by_reference.keys().all(Option::is_none) {
        return Ok(claims);
    }
    for case in waiting::of_tenant(read.db, tenant, false)? {
        let Some(document) = dossiers::content(read.db, case.subject_id)?.document else {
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
        let dossier = dossiers::by_id(read.db, case.operation_id)?;
        let operation = &dossier.operation;
        if existence::awaits_release(&dossier)
            && operation
                .target
                .as_ref()
                .is_none_or(|target| fold(target.trim()) == fold(options.target.trim()))
            && options.kind.as_ref().is_none_or(|kind| **kind == operation.kind)
        {
            let (its_rows, rest): (Vec<_>, _) = free.iter().copied().partition(fits);
            // An earlier run may have stored the row, and the gate have held the document for it.
            let stored = read.dossier_of_key(tenant, &row_keys[its_rows[0]])?;
            let is_shown = stored
                .is_some_and(|it| dossier.links.iter().any(|link| link.version_id == it.current()));
            if !is_shown || operation.difference.is_some() {
                *free = rest;
                claims.push((dossier, its_rows));
            }
        }
    }
    let claimed: HashSet<usize> = claims.iter().flat_map(|(_, rows)| rows).copied().collect();
    leftovers.retain(|row| !claimed.contains(row));
    Ok(claims)
}
