//! Records that belong together without being duplicates: an invoice, its booking and its payment.

use super::parties;
use super::references::{self, Reference};
use crate::entry::Entry;

/// A cash discount takes off a few percent.
const DISCOUNT_PERCENT: i64 = 5;
const PAYMENT_DAYS: u32 = 120;

/// Whether both concern one business document, whatever their class.
pub fn concern_one_document(first: &Entry, second: &Entry) -> bool {
    let (one, other) = (first.money.minor.abs(), second.money.minor.abs());
    if first.money.currency != second.money.currency
        || one.abs_diff(other) as i64 * 100 > one.max(other) * DISCOUNT_PERCENT
    {
        return false;
    }
    let businesses = parties::businesses([&first.party, &second.party].into_iter());
    let is_same_party = businesses[0].is_some() && businesses[0] == businesses[1];
    let is_near = first.day().abs_diff(second.day()) <= PAYMENT_DAYS;
    let names = |entry: &Entry, reference: &Reference<'_>| {
        let mut mentions =
            std::iter::once(entry.reference.as_str()).chain(entry.text.split([' ', ',', ';']));
        mentions.any(|text| {
            Reference::new(text)
                .and_then(|other| references::slip(reference, &other))
                .is_some_and(|slip| slip.shared.is_none())
        })
    };
    match (Reference::new(&first.reference), Reference::new(&second.reference)) {
        (None, None) => is_same_party && one == other && first.date == second.date,
        (own, others) => [(own, second), (others, first)].iter().any(|(reference, entry)| {
            reference.as_ref().is_some_and(|reference| {
                (is_same_party || is_near && reference.digits() >= 3) && names(entry, reference)
            })
        }),
    }
}
