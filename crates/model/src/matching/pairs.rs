//! Chooses the pairs worth judging, in time that grows with the number of records and not its square.

use std::collections::{HashMap, HashSet};

use xxhash_rust::xxh3::xxh3_64;

use super::block::Block;
use super::forms::{each_mistyping, forms};
use super::item::Item;
use super::judge::{self, Likeness};
use super::references::Reference;
use super::{parties, restated, returns, reversals, successors, wording};
use crate::detail::Mark;
use crate::entry::{Entry, Nature};
use crate::grounds::{Confidence, Grounds, Score};

/// Up to this size, every pair of a block is judged.
const SMALL_BLOCK: usize = 8;
/// Of many records under one key, each is held against this many on either side of its date.
const NEAREST: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub first: usize,
    pub second: usize,
    pub score: Score,
    pub grounds: Grounds,
}

struct Pairs {
    first_new: usize,
    pairs: Vec<Pair>,
}

impl Pairs {
    fn consider(
        &mut self,
        one: &Item<'_>,
        other: &Item<'_>,
        judge: impl FnOnce() -> Option<Likeness>,
    ) {
        let (first, second) = (one.index.min(other.index), one.index.max(other.index));
        if first != second
            && second >= self.first_new
            && judge::are_comparable(one, other)
            && let Some((score, grounds)) =
                judge().filter(|(score, _)| *score >= Confidence::Low.least_score())
            && !wording::name_other_portions(one.entry, other.entry)
        {
            self.pairs.push(Pair { first, second, score: score.min(100), grounds });
        }
    }
}

/// Records are named by their place among the entries.
#[derive(Default)]
pub struct Comparison {
    /// As [`parties::businesses`].
    pub businesses: Vec<Option<u32>>,
    pub pairs: Vec<Pair>,
    /// Each reversal with the record that it cancels.
    pub cancelled: Vec<(usize, usize)>,
    /// Each opening item with last year's booking of it.
    pub carried_forward: Vec<(usize, usize)>,
}

/// The suspicious pairs in which a record from `first_new` on takes part, the likeliest first.
/// With `is_strict`, equal party, date and amount are enough whatever the references say.
pub fn pairs(entries: &[Entry], first_new: usize, is_strict: bool) -> Vec<Pair> {
    compare(entries, first_new, is_strict).pairs
}

pub fn compare<'e>(entries: &'e [Entry], first_new: usize, is_strict: bool) -> Comparison {
    let businesses = parties::businesses(entries.iter().map(|entry| &entry.party));
    let mut run = 0;
    let mut run_of = |index: usize| {
        let document =
            |entry: &'e Entry| (entry.file_id(), &entry.reference, entry.date, &entry.party);
        let follows = index > 0
            && entries[index].line().is_some()
            && document(&entries[index - 1]) == document(&entries[index]);
        run += usize::from(!follows);
        run
    };
    let items: Vec<_> = (entries.iter().zip(businesses.iter().copied()).enumerate())
        .filter(|(_, (entry, _))| entry.money.minor != 0 && entry.nature != Nature::Offset)
        .map(|(index, (entry, business))| Item {
            index,
            entry,
            business,
            reference: Reference::new(&entry.reference),
            day: entry.day(),
            run: run_of(index),
            is_carried_forward: entry.has_mark(Mark::CarriedForward),
        })
        .collect();
    let mut found = Pairs { first_new, pairs: Vec::new() };

    let mut standing = Vec::with_capacity(items.len());
    let mut has_usual_amount = vec![false; entries.len()];
    let (mut credited, mut cancelled, mut carried_forward) =
        (HashSet::new(), Vec::new(), Vec::new());
    let returned = returns::sizes_before_fees(&items);
    let amount_key = |item: &Item<'_>| {
        let size = returned.get(&item.index).copied().unwrap_or(item.entry.money.minor.abs());
        (size, item.business, ledger(item))
    };
    each_block(items.iter(), amount_key, |block| {
        if block.len() == 1 {
            return standing.push(block[0]);
        }
        credited.extend(reversals::credited(block));
        let block = reversals::without_reversed(block, &mut cancelled, &mut carried_forward);
        // A payment between two invoices must not make them look like a series.
        each_block(
            block.iter().copied(),
            |item| (item.entry.money.minor > 0, item.entry.nature as u8),
            |alike| {
                within_party(alike, is_strict, &mut found);
                alike.iter().for_each(|item| has_usual_amount[item.index] = alike.len() > 1);
            },
        );
        across_signs(&block, is_strict, &mut found);
        standing.extend(block);
    });

    // Back in the order in which they lie in memory.
    standing.sort_unstable_by_key(|item| std::ptr::from_ref::<Item<'_>>(item));
    successors::each(&standing, |successor, original, likeness| {
        found.consider(successor, original, || Some(likeness));
    });
    standing.retain(|item| item.reference.is_some());
    let hash =
        |item: &Item<'_>, form: fn(&Reference<'_>) -> u64| item.reference.as_ref().map_or(0, form);
    let reference_key = |item: &Item<'_>| {
        (hash(item, |reference| xxh3_64(&reference.plain)), item.business, item.entry.class as u8)
    };
    each_block(standing.iter().copied(), reference_key, |block| {
        if block.len() > 1 && block[0].business.is_some() {
            each_block(block.iter().copied(), ledger, |lines| {
                under_one_reference(lines, &mut found)
            });
            restated::each(block, |one, other, likeness| found.consider(one, other, || likeness));
        }
    });
    let core_key = |item: &Item<'_>| {
        (item.entry.money.minor, hash(item, |reference| xxh3_64(&reference.core())), ledger(item))
    };
    each_block(standing.iter().copied(), core_key, |block| {
        if block.len() > 1 {
            across_parties(block, &has_usual_amount, &mut found);
        }
    });

    let mut pairs = found.pairs;
    // What replaces a credited invoice is no duplicate of it.
    pairs.retain(|pair| {
        let (first, second) = (&entries[pair.first], &entries[pair.second]);
        !(credited.contains(&pair.first) || credited.contains(&pair.second))
            || (&first.reference, first.date) == (&second.reference, second.date)
    });
    pairs.sort_unstable_by_key(|pair| (pair.first, pair.second, -pair.score));
    pairs.dedup_by_key(|pair| (pair.first, pair.second));
    pairs.sort_by_key(|pair| -pair.score);
    Comparison { businesses, pairs, cancelled, carried_forward }
}

fn ledger(item: &Item<'_>) -> (u8, u16) {
    (item.entry.class as u8, item.entry.money.currency.number())
}

/// Visits the items that share a key, each block in the order of its dates.
fn each_block<'i, 'e: 'i, Key: Ord + Copy>(
    items: impl Iterator<Item = &'i Item<'e>>,
    key: impl Fn(&Item<'e>) -> Key,
    mut visit: impl FnMut(&[&'i Item<'e>]),
) {
    let mut keyed: Vec<_> =
        items.map(|item| (key(item), item.day, item.index as u32, item)).collect();
    keyed.sort_unstable_by_key(|&(key, day, index, _)| (key, day, index));
    let mut block = Vec::new();
    for run in keyed.chunk_by(|one, other| one.0 == other.0) {
        block.clear();
        block.extend(run.iter().map(|&(.., item)| item));
        visit(&block);
    }
}

fn each_near_pair<'i, 'e>(
    block: &[&'i Item<'e>],
    mut visit: impl FnMut(&'i Item<'e>, &'i Item<'e>),
) {
    let reach = if block.len() <= SMALL_BLOCK { SMALL_BLOCK } else { NEAREST };
    for (index, one) in block.iter().enumerate() {
        block[index + 1..].iter().take(reach).for_each(|other| visit(one, other));
    }
}

/// One party's records of one amount.
fn within_party(items: &[&Item<'_>], is_strict: bool, found: &mut Pairs) {
    if items.len() < 2 || items.iter().all(|item| item.index < found.first_new) {
        return;
    }
    let block = Block::new(items, is_strict);
    let mut consider = |one: &Item<'_>, other: &Item<'_>| {
        found.consider(one, other, || judge::same_amount(one, other, &block))
    };
    if items.len() <= SMALL_BLOCK {
        return each_near_pair(items, consider);
    }
    for day in items.chunk_by(|one, other| one.day == other.day) {
        if is_strict || day.iter().any(|item| item.reference.is_none()) {
            each_block(
                day.iter().copied(),
                |item| xxh3_64(item.entry.text.as_bytes()),
                |alike| each_near_pair(alike, &mut consider),
            );
            let anchor = day.iter().find(|item| item.reference.is_none()).unwrap_or(&day[0]);
            day.iter().for_each(|item| consider(anchor, item));
        }
    }
    let mut by_form: HashMap<Vec<u8>, Vec<&Item<'_>>> = HashMap::new();
    for &item in items {
        item.reference
            .iter()
            .flat_map(forms)
            .for_each(|form| by_form.entry(form).or_default().push(item));
    }
    let mut partners = Vec::new();
    for &item in items {
        let Some(reference) = &item.reference else { continue };
        let mut look_up = |form: &[u8]| {
            let Some(holders) = by_form.get(form) else { return };
            let middle = holders
                .partition_point(|holder| (holder.day, holder.index) < (item.day, item.index));
            partners.extend(
                holders[middle.saturating_sub(NEAREST)..].iter().take(2 * NEAREST).copied(),
            );
        };
        for form in forms(reference) {
            look_up(&form);
            if reference.is_short_enough_to_mistype() {
                each_mistyping(&form, &mut look_up);
            }
        }
        partners.sort_unstable_by_key(|partner| partner.index);
        partners.dedup_by_key(|partner| partner.index);
        partners.drain(..).for_each(|partner| consider(item, partner));
    }
}

/// Holds workflows' requests against the rows of a list that may write invoices as negative.
fn across_signs(items: &[&Item<'_>], is_strict: bool, found: &mut Pairs) {
    let is_request = |item: &Item<'_>| item.entry.file_id().is_none() && item.entry.money.minor > 0;
    let is_row = |item: &Item<'_>| reversals::may_be_mirrored(item.entry);
    if items.iter().any(|item| is_request(item)) && items.iter().any(|item| is_row(item)) {
        let both: Vec<_> =
            items.iter().copied().filter(|it| is_request(it) || is_row(it)).collect();
        let mut among = Pairs { first_new: found.first_new, pairs: Vec::new() };
        within_party(&both, is_strict, &mut among);
        let rows: HashSet<_> = both.iter().filter(|it| is_row(it)).map(|it| it.index).collect();
        among.pairs.retain(|pair| rows.contains(&pair.first) != rows.contains(&pair.second));
        found.pairs.append(&mut among.pairs);
    }
}

/// One party's records under one reference, which may differ by a slip in the amount.
fn under_one_reference(lines: &[&Item<'_>], found: &mut Pairs) {
    each_near_pair(lines, |one, other| {
        found.consider(one, other, || judge::other_amount(one, other, lines.len()))
    });
}

/// Records with one amount and one number, under whichever party.
fn across_parties(block: &[&Item<'_>], has_usual_amount: &[bool], found: &mut Pairs) {
    let mut businesses: Vec<_> = block.iter().map(|item| item.business).collect();
    businesses.sort_unstable();
    businesses.dedup();
    if businesses.len() > 1 {
        each_near_pair(block, |one, other| {
            let is_usual = has_usual_amount[one.index] || has_usual_amount[other.index];
            found
                .consider(one, other, || judge::other_party(one, other, businesses.len(), is_usual))
        });
    }
}
