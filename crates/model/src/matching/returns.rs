//! A bank often books its fee together with a returned payment, so that the two amounts differ.

use std::collections::HashMap;

use super::item::Item;
use crate::codes::Class;
use crate::detail::Detail;
use crate::entry::Nature;

/// In whole units of the currency.
const MOST_FEE: i64 = 25;
/// A direct debit can be returned for eight weeks.
const MOST_DAYS: i32 = 62;

/// What names a payment: its end-to-end reference, or its invoice.
fn names<'i>(item: &'i Item<'_>) -> impl Iterator<Item = (Option<u32>, &'i [u8])> {
    let id = item.entry.detail(Detail::EndToEndId).map(str::as_bytes);
    let reference = item.reference.as_ref().map(|reference| &reference.plain[..]);
    id.into_iter().chain(reference).map(|name| (item.business, name))
}

/// By the index of each such return, the size of the payment that it returns.
pub fn sizes_before_fees(items: &[Item<'_>]) -> HashMap<usize, i64> {
    let payments = |nature| {
        items.iter().filter(move |it| it.entry.class == Class::Payment && it.entry.nature == nature)
    };
    let mut originals = HashMap::<_, Vec<&Item<'_>>>::new();
    originals.extend(payments(Nature::Reversal).flat_map(names).map(|name| (name, Vec::new())));
    if originals.is_empty() {
        return HashMap::new();
    }
    for item in payments(Nature::Plain) {
        for name in names(item) {
            originals.entry(name).and_modify(|named| named.push(item));
        }
    }
    let size_before_fee = |back: &Item<'_>| {
        let money = back.entry.money;
        let fees = 0..=MOST_FEE * 10_i64.pow(money.currency.decimals());
        let fee = |original: &Item<'_>| -(original.entry.money.minor + money.minor);
        let fitting = names(back).flat_map(|name| &originals[&name]).filter(|original| {
            let own = original.entry.money;
            (own.currency, own.minor.signum()) == (money.currency, -money.minor.signum())
                && (0..=MOST_DAYS).contains(&(back.day - original.day))
                && fees.contains(&fee(original))
        });
        let original = fitting.min_by_key(|original| fee(original))?;
        Some((back.index, original.entry.money.minor.abs()))
    };
    payments(Nature::Reversal).filter_map(size_before_fee).collect()
}
