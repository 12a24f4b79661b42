//! The question that two look-alikes put to a person. It is narrow, so that one answer for all who
//! ask it does not cover a supplier's other duplicates.

use xxhash_rust::xxh3::xxh3_64;

use super::stage::stage_of;
use crate::entry::Entry;
use crate::grounds::{Ground, Grounds};
use crate::matching::{Pair, parties};

/// Equal for pairs of the same parties that differ in the same way. Stored answers rest on it.
pub fn of(entries: &[Entry], pair: &Pair) -> u64 {
    let [first, second] = [pair.first, pair.second].map(|index| &entries[index]);
    let mut names = [first, second].map(|entry| {
        let keys = parties::keys(&entry.party);
        // The account number stays when master data brings a name.
        keys.iter().find(|key| key.starts_with('#')).or(keys.first()).cloned()
    });
    names.sort();
    let telling = pair.grounds.all().into_iter().filter(|&it| it != Ground::RareAmount);
    let question = (
        names,
        stage_of(first),
        first.money.currency,
        telling.fold(Grounds::default(), Grounds::and).stored(),
        addition(&first.reference, &second.reference),
        // What a later file brings again is another matter than what one file holds twice.
        first.file_id() == second.file_id(),
        first.text == second.text,
    );
    xxh3_64(&serde_json::to_vec(&question).unwrap_or_default())
}

/// What one number has before and after the other, with every digit alike.
fn addition(first: &str, second: &str) -> Option<[String; 2]> {
    let [first, second] =
        [first, second].map(|it| it.replace(|it: char| !it.is_alphanumeric(), "").to_lowercase());
    let (before, after) = first.split_once(&second).or(second.split_once(&first))?;
    Some([before, after].map(|it| it.replace(|it: char| it.is_ascii_digit(), "0")))
}
