//! Writes an import's rows ahead of its commit, in transactions short enough for others to get a turn.

use std::collections::HashMap;

use model::access::{Actor, Permission};
use model::entry::Entry;
use model::rows::{EntryId, Id};
use model::{Result, hashes, limits};
use store::entries::{self, Commitment};
use store::keys::Keys;
use store::{Connection, documents};

use super::plan::Plan;
use crate::runtime::Runtime;
use crate::runtime::tasks::{ImportProgress, Phase, Watcher};

pub struct Staged {
    pub salt: String,
    pub entries_hash: String,
    /// Of the new rows, in their order.
    pub ids: Vec<EntryId>,
}

fn step(
    runtime: &Runtime,
    actor: &Actor,
    work: impl FnOnce(&Connection) -> Result<()>,
) -> Result<()> {
    runtime.write(actor, Permission::Import, |write| work(write.db))
}

pub fn clear(runtime: &Runtime, actor: &Actor) -> Result<()> {
    step(runtime, actor, entries::clear_staged)
}

pub fn stage<'p>(
    runtime: &Runtime,
    actor: &Actor,
    plan: &'p Plan,
    watcher: Watcher<'_>,
) -> Result<Staged> {
    let (import_id, keys) = (plan.import_id, Keys::of_tenant(&plan.tenant));
    step(runtime, actor, |db| {
        entries::clear_staged(db).and_then(|()| entries::begin_staging(db, import_id))
    })?;
    let new = plan.search.new_entries();
    let total = 2 * new.len();
    let mut progress = |done| watcher(ImportProgress { phase: Phase::Storing, done, total });

    // In the order of its index, each transaction rewrites only a small part of that.
    let mut party_keys = HashMap::new();
    let order = |(index, entry): (usize, &'p Entry)| {
        let party_key = *party_keys.entry(&entry.party).or_insert_with(|| keys.party(&entry.party));
        (entry.money.minor.abs(), party_key, entry.day(), index)
    };
    let mut sorted: Vec<_> = new.iter().enumerate().map(order).collect();
    sorted.sort_unstable();
    let mut ids = vec![Id::NEW; new.len()];
    let salt = hex::encode(hashes::random::<{ hashes::SALT_BYTES }>()?);
    let mut commitment = Commitment::new(&salt);
    for (index, chunk) in sorted.chunks(limits::ROWS_PER_COMMIT).enumerate() {
        progress(index * limits::ROWS_PER_COMMIT)?;
        let rows = chunk.iter().map(|&(_, party_key, _, index)| (&new[index], party_key));
        step(runtime, actor, |db| {
            let stored = entries::insert(db, keys, Some((import_id, &mut commitment)), rows)?;
            chunk.iter().zip(stored).for_each(|(&(.., index), id)| ids[index] = id);
            Ok(())
        })?;
    }
    drop(sorted);

    let mut lookups: Vec<_> = new
        .iter()
        .zip(&ids)
        .flat_map(|(entry, &id)| {
            keys.of(entry)
                .chain(keys.for_bills(entry, party_keys[&entry.party]))
                .map(move |key| (key, entry.day(), id))
        })
        .collect();
    lookups.sort_unstable();
    for (index, chunk) in lookups.chunks(2 * limits::ROWS_PER_COMMIT).enumerate() {
        progress((total / 2 + index * limits::ROWS_PER_COMMIT).min(total))?;
        step(runtime, actor, |db| entries::insert_keys(db, chunk))?;
    }
    for chunk in plan.search.repeated.chunks(limits::ROWS_PER_COMMIT) {
        progress(total)?;
        step(runtime, actor, |db| entries::insert_repeated(db, import_id, chunk))?;
    }
    let originals: Vec<_> = plan
        .files
        .iter()
        .filter(|file| file.report.changes_anything())
        .filter_map(|file| file.original.as_ref())
        .collect();
    for chunk in originals.chunks(limits::ORIGINALS_PER_COMMIT) {
        progress(total)?;
        step(runtime, actor, |db| {
            chunk.iter().try_for_each(|file| documents::stage(db, file.sha256(), &file.load()?))
        })?;
    }
    Ok(Staged { salt, entries_hash: commitment.hash(), ids })
}
