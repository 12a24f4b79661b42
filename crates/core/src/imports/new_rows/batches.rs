//! A batch counts by its parts. Its sum, which another file may have instead, counts only until they come.

use std::collections::{BTreeMap, HashSet};

use model::Class;
use model::entry::Entry;
use model::rows::{Id, ImportFile};
use store::keys::batch_total;

use super::accounts::{are_of_one_account, are_same, own_account};
use super::likeness;
use super::records::Records;

/// `taken` are the known records that the file repeats. `own_files` are its earlier imports.
pub fn compare(
    records: &mut Records,
    file_id: Id<ImportFile>,
    taken: &HashSet<usize>,
    own_files: &[Id<ImportFile>],
) {
    // By total, day and account.
    let (mut sums, mut parts) =
        (BTreeMap::<_, Vec<usize>>::new(), BTreeMap::<_, Vec<usize>>::new());
    for row in records.rows_of(file_id).filter(|&row| records.stands[row]) {
        let entry = &records.entries[row];
        let key = |total, day| (total, day, own_account(entry).map(str::to_owned));
        if let Some(total) = batch_total(entry) {
            parts.entry(key(total, entry.day())).or_default().push(row);
        } else if could_be_a_sum(entry) {
            let has_parts =
                |&day: &i32| records.known_parts(entry.money.minor, day).next().is_some();
            if let Some(day) = likeness::days(entry).find(has_parts) {
                sums.entry(key(entry.money.minor, day)).or_default().push(row);
            }
        }
    }
    let fits = |records: &Records, known: usize, row: usize| {
        let (other, entry) = (&records.entries[known], &records.entries[row]);
        !taken.contains(&known)
            && other.file_id().is_some_and(|id| !own_files.contains(&id))
            && (other.class, other.money.currency) == (entry.class, entry.money.currency)
            && are_of_one_account(other, entry) != Some(false)
    };
    for ((total, day, _), rows) in sums {
        let known: Vec<_> = records
            .known_parts(total, day)
            .filter(|&known| fits(records, known, rows[0]))
            .collect();
        retire(records, rows, whole_batches(records, &known, total), file_id);
        known.into_iter().for_each(|part| records.note_repeated(part));
    }
    for ((total, _, _), rows) in parts {
        let known =
            likeness::days(&records.entries[rows[0]]).flat_map(|day| records.known(total, day));
        let is_sum = |&known: &usize| {
            let other = &records.entries[known];
            other.money.minor == total && could_be_a_sum(other) && fits(records, known, rows[0])
        };
        let mut known: Vec<_> = known.filter(is_sum).collect();
        known.sort_unstable();
        known.dedup();
        retire(records, known, whole_batches(records, &rows, total), file_id);
    }
}

/// A sum goes to no one's account.
fn could_be_a_sum(entry: &Entry) -> bool {
    let iban = &entry.party.iban;
    entry.class == Class::Payment
        && batch_total(entry).is_none()
        && (!iban.starts_with(char::is_alphabetic)
            || own_account(entry).is_some_and(|own| are_same(own, iban) == Some(true)))
}

/// More than one if a payment file was sent twice.
fn whole_batches(records: &Records, parts: &[usize], total: i64) -> usize {
    let sum: i128 = parts.iter().map(|&part| i128::from(records.entries[part].money.minor)).sum();
    sum.checked_div(total.into()).and_then(|count| count.try_into().ok()).unwrap_or(0)
}

fn retire(records: &mut Records, mut sums: Vec<usize>, count: usize, file_id: Id<ImportFile>) {
    sums.sort_by_key(|&sum| !records.entries[sum].party.name.is_empty());
    sums.into_iter().take(count).for_each(|sum| records.discard(sum, file_id));
}
