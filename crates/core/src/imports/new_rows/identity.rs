//! The number by which a decision finds its records again after an import is withdrawn and repeated.
//! It is stored, so what goes into it must not change.

use std::collections::{HashMap, HashSet};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use model::entry::Entry;

/// What every export of a row has.
fn essentials(entry: &Entry) -> u64 {
    let Entry { party, reference, money, .. } = entry;
    let party = if party.number.is_empty() { &party.name } else { &party.number };
    let seed = xxh3_64_with_seed(party.as_bytes(), money.minor as u64 ^ (entry.day() as u64) << 40);
    xxh3_64_with_seed(
        reference.as_bytes(),
        seed ^ u64::from(money.currency.number()) << 8 ^ entry.class as u64,
    )
}

/// Gives each of a file's entries its identity. Equal rows are counted, so the second of them is
/// known again as the second. A document is identified by how it arrived.
pub fn identify(entries: &mut [Entry], arrival: Option<&String>) {
    let mut seen = HashMap::<u64, u64>::with_capacity(entries.len());
    for entry in entries {
        let Entry { party, text, allocation, voucher, guid, posted, .. } = &*entry;
        let posted = posted
            .filter(|_| guid.is_empty())
            .map_or(0, |(first, last)| (first as u64) << 32 | last as u64);
        let parts = [&party.name, text, allocation, voucher, guid].into_iter().chain(arrival);
        let hash = parts.fold(essentials(entry) ^ posted, |seed, part| {
            xxh3_64_with_seed(part.as_bytes(), seed)
        });
        let count = seen.entry(hash).or_default();
        *count += 1;
        entry.identity = xxh3_64_with_seed(&count.to_be_bytes(), hash) as i64;
    }
}

/// A second booking equals the first in every field. What is decided on one must not pass for the other.
pub fn set_apart(entry: &mut Entry, taken: &HashSet<i64>) {
    while taken.contains(&entry.identity) {
        entry.identity = xxh3_64_with_seed(b"again", entry.identity as u64) as i64;
    }
}
