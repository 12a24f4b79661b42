//! Finding the stored records that could resemble a new one. Every lookup begins with the tenant,
//! so neither its result nor its cost depends on the others.

pub mod corrected;
pub mod documents;
pub mod files;
mod series;

use std::collections::{BTreeSet, HashSet};

use rusqlite::params;

use model::entry::{Entry, Party};
use model::rows::EntryId;
use model::{Class, Result, limits};

use crate::aliases::{OUTLINE, START_OF_OUTLINE, add_aliases, aliases};
use crate::connection::Connection;
use crate::entries::{self, COLUMNS, COUNTS};
use crate::keys::{self, Keys};
use crate::row::numbers;
use crate::tenants;
use series::Series;

/// For entries that were stored before there were aliases.
pub(crate) fn fill_aliases(db: &Connection) -> Result<()> {
    let mut statement = db.prepare(&format!("SELECT {COLUMNS}, tenant_key FROM entries"))?;
    let (mut rows, mut known) = (statement.query([])?, HashSet::new());
    while let Some(row) = rows.next()? {
        // A damaged row must not keep the folder from opening. Verifying names it.
        let Ok(Entry { party, .. }) = entries::read(row) else { continue };
        let tenant_key: i64 = row.get("tenant_key")?;
        if known.insert((tenant_key, party.clone())) {
            add_aliases(db, Keys::of_stored(tenant_key), &party)?;
        }
    }
    Ok(())
}

/// The party keys under which this party may be on record: by another name, or only by a number.
pub(crate) fn party_keys(db: &Connection, keys: Keys, party: &Party) -> Result<BTreeSet<i64>> {
    let mut spellings = tenants::parties_like(db, keys, party)?;
    spellings.push(party.clone());
    let mut party_keys = BTreeSet::from([keys.party(party)]);
    for spelling in &spellings {
        // A name that begins like this one may be its long form, and one that is its beginning the short form.
        for alias in aliases(keys, spelling, (&[OUTLINE, START_OF_OUTLINE], OUTLINE)) {
            let sql = "SELECT party_key FROM party_aliases WHERE alias = ? LIMIT ?";
            party_keys.extend(numbers::<i64>(
                db,
                sql,
                params![alias, limits::CANDIDATES_PER_LOOKUP],
            )?);
        }
    }
    Ok(party_keys)
}

/// The records that share an amount or a key with this one. Of many, those of its party that are nearest in time.
pub fn near(db: &Connection, keys: Keys, entry: &Entry) -> Result<Vec<Entry>> {
    let (size, day, most) = (entry.money.minor.abs(), entry.day(), limits::CANDIDATES_PER_LOOKUP);
    let of_amount = "SELECT id FROM entries WHERE tenant_key = ? AND abs(amount) = ?";
    let mut ids: Vec<EntryId> =
        numbers(db, &format!("{of_amount} LIMIT ?"), params![keys.tenant(), size, most])?;
    let is_common = ids.len() == most as usize;
    let party_keys = if is_common { party_keys(db, keys, &entry.party)? } else { BTreeSet::new() };
    let own_keys = BTreeSet::from_iter(keys.of(entry).chain([keys.without_reference(entry)]));
    for (side, order) in [("<=", "DESC"), (">", "ASC")] {
        for party_key in &party_keys {
            let sql = format!(
                "{of_amount} AND party_key = ? AND day {side} ? AND {COUNTS} ORDER BY day {order}, id {order} LIMIT ?"
            );
            ids.extend(numbers::<EntryId>(
                db,
                &sql,
                params![keys.tenant(), size, party_key, day, most],
            )?);
        }
        for key in &own_keys {
            let sql = format!(
                "SELECT entry_id FROM entry_keys WHERE key = ? AND day {side} ? ORDER BY day {order}, entry_id {order} LIMIT ?"
            );
            ids.extend(numbers::<EntryId>(db, &sql, params![key, day, most])?);
        }
    }
    ids.retain(|&id| id != entry.id);
    entries::counting(db, keys, BTreeSet::from_iter(ids))
}

/// The records that share an amount or a key with any of these, in the order of their ids. The sum of a
/// batch and its parts find each other. The distant charges of a series are left out.
pub fn near_any<'e>(
    db: &Connection,
    keys: Keys,
    entries: impl Iterator<Item = &'e Entry> + Clone,
) -> Result<Vec<Entry>> {
    let (mut ids, mut series) = (Vec::new(), Series::default());
    if db.prepare("SELECT 1 FROM entries WHERE tenant_key = ?")?.exists([keys.tenant()])? {
        let sizes = entries.clone().flat_map(|entry| {
            let amounts = [Some(entry.money.minor), keys::batch_total(entry)];
            amounts.into_iter().flatten().map(move |amount| (amount.saturating_abs(), entry))
        });
        let mut sizes = Vec::from_iter(sizes);
        sizes.sort_unstable_by_key(|(size, _)| *size);
        for new in sizes.chunk_by(|one, other| one.0 == other.0) {
            let entries: Vec<_> = new.iter().map(|(_, entry)| *entry).collect();
            ids.extend(series.of_amount(db, keys, new[0].0, &entries)?);
        }
        let payments = entries.clone().filter(|entry| entry.class == Class::Payment);
        let of_parts = payments.map(|entry| keys.of_batch(entry.money.minor));
        for key in BTreeSet::from_iter(entries.flat_map(|entry| keys.of(entry)).chain(of_parts)) {
            let sharing = numbers(db, "SELECT entry_id FROM entry_keys WHERE key = ?", [key])?;
            ids.extend(series.under_one_key(&sharing));
        }
        ids.extend(series.with_like_numbers);
    }
    ids.sort_unstable();
    ids.dedup();
    entries::counting(db, keys, ids)
}
