//! Documents that say themselves that they repeat another: a correction, a copy or a reminder. Their
//! amount may differ, by a fee or by the very correction, and a correction may have a new number.

use std::collections::HashMap;

use super::calendar;
use super::item::Item;
use super::judge::{Likeness, with_context};
use super::references::Reference;
use crate::codes::Class;
use crate::detail::{Detail, Mark};
use crate::grounds::{Ground, Grounds, Score};

/// How many records under one number a successor is held against.
const MOST_ORIGINALS: usize = 25;

impl Item<'_> {
    fn preceding(&self) -> impl Iterator<Item = Reference<'_>> {
        self.entry.details_of(Detail::PrecedingReference).filter_map(Reference::new)
    }

    pub fn names_as_preceding(&self, other: &Item<'_>) -> bool {
        let is_named = |own: &Reference<'_>| self.preceding().any(|it| it.is_spelling_of(own));
        other.reference.as_ref().is_some_and(is_named)
    }

    fn repeats_by_its_mark(&self) -> Option<Ground> {
        let has = |mark| self.entry.has_mark(mark);
        match () {
            _ if has(Mark::Correction) => Some(Ground::Correction),
            _ if has(Mark::Copy) || has(Mark::Reminder) => Some(Ground::CopyOrReminder),
            _ => None,
        }
    }
}

/// Visits each successor with its original.
pub fn each<'i, 'e>(
    items: &[&'i Item<'e>],
    mut visit: impl FnMut(&'i Item<'e>, &'i Item<'e>, Likeness),
) {
    let is_successor = |item: &&&Item<'_>| {
        item.entry.class == Class::Invoice
            && item.business.is_some()
            && (item.repeats_by_its_mark().is_some() || item.preceding().next().is_some())
    };
    let successors: Vec<_> = items.iter().filter(is_successor).copied().collect();
    if successors.is_empty() {
        return;
    }
    let mut by_number = HashMap::<_, Vec<&Item<'_>>>::new();
    for &item in items.iter().filter(|item| item.entry.class == Class::Invoice) {
        if let Some(reference) = &item.reference {
            by_number.entry((item.business, reference.core())).or_default().push(item);
        }
    }
    for successor in successors {
        let own = successor.reference.iter().map(Reference::core);
        for core in own.chain(successor.preceding().map(|reference| reference.core())) {
            let originals = by_number.get(&(successor.business, core)).into_iter().flatten();
            for &original in originals.take(MOST_ORIGINALS) {
                if let Some((score, ground)) = judge(successor, original) {
                    visit(successor, original, likeness(successor, original, score, ground));
                }
            }
        }
    }
}

fn judge(successor: &Item<'_>, original: &Item<'_>) -> Option<(Score, Ground)> {
    let (one, other) = (successor.entry, original.entry);
    let numbers = successor.reference.as_ref().zip(original.reference.as_ref());
    let has_its_number = numbers.is_some_and(|(own, others)| own.is_spelling_of(others));
    let is_named = successor.names_as_preceding(original);
    if one.money.currency != other.money.currency {
        return None;
    }
    match successor.repeats_by_its_mark() {
        // A copy of a final invoice names the instalments as its original does.
        Some(Ground::CopyOrReminder) if !has_its_number && !one.has_mark(Mark::Reminder) => None,
        Some(_) if !has_its_number && !is_named => None,
        Some(ground) if one.money == other.money => Some((90, ground)),
        // Short numbers come round again each year.
        Some(_) if !is_named && successor.day.abs_diff(original.day) > 180 => None,
        Some(ground) => Some((75, ground)),
        // Instalments and monthly bills name the one before them too.
        None => {
            let is_series = one.has_mark(Mark::Instalment)
                || other.has_mark(Mark::Instalment)
                || one.date.zip(other.date).is_some_and(|(a, b)| calendar::is_month_step(a, b));
            (is_named && one.money == other.money && !is_series).then_some((70, Ground::Correction))
        }
    }
}

fn likeness(first: &Item<'_>, second: &Item<'_>, score: Score, ground: Ground) -> Likeness {
    let mut grounds = Grounds::of(&[ground]);
    if first.entry.money == second.entry.money {
        grounds = grounds.and(Ground::SameAmount);
    }
    if first.entry.reference == second.entry.reference {
        grounds = grounds.and(Ground::SameReference);
    }
    (score, with_context(grounds, first, second))
}
