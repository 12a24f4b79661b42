//! Keeps rent and other recurring charges from making each import match all earlier ones. A distant
//! charge matters only if its number is like a new record's, and is not that of the near charges too.

use std::collections::{HashMap, HashSet};

use model::Result;
use model::entry::Entry;
use model::limits::{SERIES_DAYS, SERIES_RECORDS};
use model::rows::EntryId;

use crate::connection::Connection;
use crate::keys::Keys;

/// The day of a record without a date.
const UNDATED: i32 = 0;

#[derive(Default)]
pub struct Series {
    /// By the id of each charge: the id of its series' first, and whether it is near the new records.
    charges: HashMap<EntryId, (EntryId, bool)>,
    /// Distant charges whose number has the digits of a new record's.
    pub with_like_numbers: HashSet<EntryId>,
}

/// Equal whatever the order, the zeros, the letters and the punctuation.
fn digits(reference: &[u8]) -> [u8; 9] {
    std::array::from_fn(|place| {
        reference.iter().filter(|&&byte| byte == b'1' + place as u8).count() as u8
    })
}

impl Series {
    /// The stored records of the new ones' amount, without the distant charges of a series.
    pub fn of_amount(
        &mut self,
        db: &Connection,
        keys: Keys,
        size: i64,
        new: &[&Entry],
    ) -> Result<Vec<EntryId>> {
        let stored: Vec<(i64, i32, EntryId)> = db
            .prepare_cached("SELECT party_key, day, id FROM entries WHERE tenant_key = ? AND abs(amount) = ? ORDER BY party_key")?
            .query_map([keys.tenant(), size], |row| row.try_into())?
            .collect::<rusqlite::Result<_>>()?;
        let days = || new.iter().map(|entry| entry.day());
        let (first, last) = days().min().zip(days().max()).unwrap_or_default();
        let has_undated = days().any(|day| day == UNDATED);
        let is_near = |day| {
            has_undated
                || day == UNDATED
                || (first - SERIES_DAYS..=last + SERIES_DAYS).contains(&day)
        };
        let (mut ids, mut distant) = (Vec::new(), Vec::new());
        for charges in stored.chunk_by(|one, other| one.0 == other.0) {
            let near_count = charges.iter().filter(|(_, day, _)| is_near(*day)).count();
            let is_series = (SERIES_RECORDS..charges.len()).contains(&near_count);
            for &(_, day, id) in charges {
                if is_series && !is_near(day) {
                    distant.push(id)
                } else {
                    ids.push(id)
                }
                if is_series {
                    self.charges.insert(id, (charges[0].2, is_near(day)));
                }
            }
        }
        if !distant.is_empty() {
            let numbers: HashSet<_> =
                new.iter().map(|entry| digits(entry.reference.as_bytes())).collect();
            let mut statement =
                db.prepare_cached("SELECT fields ->> '$[3][4]' FROM entries WHERE id = ?")?;
            for id in distant {
                let number =
                    statement.query_row([id], |row| Ok(digits(row.get_ref(0)?.as_bytes()?)))?;
                self.with_like_numbers
                    .extend((number != [0; 9] && numbers.contains(&number)).then_some(id));
            }
        }
        Ok(ids)
    }

    /// Leaves out the distant charges whose number the near ones have too, as with a contract's.
    pub fn under_one_key(&mut self, ids: &[EntryId]) -> Vec<EntryId> {
        let mut near_counts = HashMap::<_, usize>::new();
        for &(series, is_near) in ids.iter().filter_map(|id| self.charges.get(id)) {
            *near_counts.entry(series).or_default() += usize::from(is_near);
        }
        let (relevant, of_contracts): (Vec<_>, Vec<_>) = ids.iter().partition(|id| {
            self.charges
                .get(id)
                .is_none_or(|(series, is_near)| *is_near || near_counts[series] < SERIES_RECORDS)
        });
        of_contracts.iter().for_each(|id| _ = self.with_like_numbers.remove(id));
        relevant
    }
}
