//! Which movement at the bank, or which booked payment, is which transfer.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::suppliers::compact;
use crate::bills::{Stage, numbers, stage_of};
use crate::entry::Entry;
use crate::matching::parties;
use crate::matching::references::Reference;
use crate::rows::{EntryId, Id};

/// A transfer as the bank would show it.
pub struct Sent {
    /// Its amount is positive.
    pub entry: Entry,
    pub days: RangeInclusive<i32>,
    /// The latest record when it was first checked. None up to that can be its own.
    pub known_through: EntryId,
    pub is_left_out: bool,
    /// What a bank that books its batch in one sum would debit.
    pub batch_totals: Vec<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meeting {
    pub index: usize,
    pub is_in_batch: bool,
}

impl Sent {
    fn could_be(&self, other: &Entry) -> bool {
        self.days.contains(&other.day())
            && other.money.currency == self.entry.money.currency
            && (other.id == Id::NEW
                || other.id > self.known_through
                || stage_of(other) == Stage::PaymentBooked)
    }

    /// None for another payee. Otherwise 0 if it names the invoice, 1 if neither names any, and else 2.
    fn distance(&self, other: &Entry) -> Option<u8> {
        let (own, theirs) = (&self.entry.party, &other.party);
        let number = Reference::new(&self.entry.reference).map(|it| it.core());
        let names_it = number
            .as_ref()
            .is_some_and(|core| numbers::named(other).iter().any(|it| it.core == *core));
        // A booking's IBAN is that of the master data, and not the one that was paid to.
        let is_same =
            if stage_of(other) == Stage::Paid && !own.iban.is_empty() && !theirs.iban.is_empty() {
                compact(&own.iban) == compact(&theirs.iban)
            } else {
                let both = parties::businesses([own, theirs].into_iter());
                both[0].is_some() && both[0] == both[1] || names_it
            };
        let rank = if names_it {
            0
        } else {
            1 + u8::from(number.is_some() && !other.reference.is_empty())
        };
        // Two numbers are two invoices, unless the bank has merely reworded the purpose.
        (is_same
            && (rank < 2 || other.text.contains(&self.entry.text) && !self.entry.text.is_empty()))
        .then_some(rank)
    }
}

/// A record goes to one transfer, and to one that was left out only if no other takes it.
pub fn meet(transfers: &[Sent], entries: &[Entry], stage: Stage) -> Vec<Option<Meeting>> {
    let mut by_size = HashMap::<i64, Vec<usize>>::new();
    let is_candidate =
        |it: &Entry| stage_of(it) == stage && it.file_id().is_some_and(|it| it != Id::NEW);
    // A list of payments writes them as positive, where a statement does not.
    let is_signed = entries.iter().any(|it| is_candidate(it) && it.money.minor < 0);
    for (index, entry) in entries
        .iter()
        .enumerate()
        .filter(|(_, it)| is_candidate(it) && (it.money.minor < 0 || !is_signed))
    {
        by_size.entry(entry.money.minor.abs()).or_default().push(index);
    }
    let of_size = |size: i64| by_size.get(&size).into_iter().flatten().copied();
    let mut edges = Vec::new();
    for (place, sent) in transfers.iter().enumerate() {
        for index in of_size(sent.entry.money.minor).filter(|&it| sent.could_be(&entries[it])) {
            let gap = entries[index].day().abs_diff(sent.entry.day());
            edges.extend(
                sent.distance(&entries[index])
                    .map(|rank| (sent.is_left_out, rank, gap, place, index)),
            );
        }
    }
    edges.sort_unstable();
    let (mut met, mut taken) = (vec![None; transfers.len()], HashSet::new());
    for (.., place, index) in edges {
        if met[place].is_none() && taken.insert(index) {
            met[place] = Some(Meeting { index, is_in_batch: false });
        }
    }
    for (sent, met) in
        transfers.iter().zip(&mut met).filter(|(_, met)| met.is_none() && stage == Stage::Paid)
    {
        let mut sums = sent.batch_totals.iter().flat_map(|&total| of_size(total));
        let is_batch = |index: &usize| {
            !taken.contains(index)
                && sent.could_be(&entries[*index])
                && entries[*index].reference.is_empty() | entries[*index].party.iban.is_empty()
        };
        *met = sums.find(is_batch).map(|index| Meeting { index, is_in_batch: true });
    }
    met
}
