//! A changed row with a known GUID is a new version, and takes the place of the earlier one.

use std::collections::HashMap;

use model::Result;
use store::keys::Keys;
use store::{Connection, entries};

use super::records::Records;
use super::sources::Sources;

pub fn follow_guids(
    db: &Connection,
    keys: Keys,
    records: &mut Records,
    sources: &Sources<'_>,
) -> Result<()> {
    let has_guid =
        |&index: &usize| records.stands[index] && !records.entries[index].guid.is_empty();
    let with_guid: Vec<_> = (0..records.len()).filter(has_guid).collect();
    let mut versions = HashMap::<_, Vec<usize>>::new();
    for index in with_guid {
        let entry = &records.entries[index];
        let earlier = versions.entry((entry.guid.clone(), entry.nature)).or_default();
        if index >= records.first_new && entry.replaces.is_none() {
            // An old export that is imported again does not turn the record back.
            if entries::was_version_of_guid(db, keys, entry)? {
                records.stands[index] = false;
                continue;
            }
            // Within one file, rows with one GUID are lines of one booking.
            let is_other_file = |&other: &usize| {
                sources.source_of(&records.entries[other]) != sources.source_of(entry)
            };
            if earlier.first().is_some_and(is_other_file) {
                records.entries[index].replaces = records.take_out(earlier.remove(0));
            }
        }
        earlier.push(index);
    }
    Ok(())
}
