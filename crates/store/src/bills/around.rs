//! The stored records that could belong to the bills of some others. How many there are does not
//! depend on how many years are stored.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use rusqlite::params;

use model::bills::{self, Stage, numbers};
use model::entry::{Entry, Party};
use model::matching::references::Reference;
use model::rows::EntryId;
use model::{Result, limits};

use crate::candidates::party_keys;
use crate::connection::Connection;
use crate::entries;
use crate::keys::Keys;
use crate::row::numbers as ids;

/// More records than this under one number or of one amount are a series, whose distant charges do not matter.
const MOST_OF_ONE_BILL: usize = 16;
const REFUND_DAYS: i32 = 4 * 365;
/// A refund leads to its invoice, that to its look-alike, and that to its payments.
const ROUNDS: usize = 3;

/// How much of each supplier's other records is read.
#[derive(Clone, Copy)]
pub enum Window {
    /// Nothing can be linked by its amount alone.
    None,
    /// All that lie near in time.
    Whole,
    /// So many on either side, and further into the future, where an offset may lie.
    Nearest(u32),
}

pub struct Around<'d> {
    db: &'d Connection,
    keys: Keys,
    found: BTreeMap<EntryId, Entry>,
    followed: HashSet<EntryId>,
    party_keys: HashMap<Party, Rc<BTreeSet<i64>>>,
    /// By party key, the days around which its records matter.
    days: BTreeMap<i64, BTreeSet<i32>>,
}

impl<'d> Around<'d> {
    pub fn new(db: &'d Connection, keys: Keys, known: Vec<Entry>) -> Self {
        let (followed, party_keys, days) = Default::default();
        Self {
            db,
            keys,
            found: known.into_iter().map(|it| (it.id, it)).collect(),
            followed,
            party_keys,
            days,
        }
    }

    pub fn load(&mut self, ids: impl IntoIterator<Item = EntryId>) -> Result<()> {
        let missing: BTreeSet<_> =
            ids.into_iter().filter(|id| !self.found.contains_key(id)).collect();
        self.found.extend(
            entries::counting(self.db, self.keys, missing)?.into_iter().map(|it| (it.id, it)),
        );
        Ok(())
    }

    pub fn ids(&self) -> impl Iterator<Item = EntryId> {
        self.found.keys().copied()
    }

    pub fn party_keys(&mut self, party: &Party) -> Result<Rc<BTreeSet<i64>>> {
        if !self.party_keys.contains_key(party) {
            let own = if party.label().is_empty() {
                BTreeSet::new()
            } else {
                party_keys(self.db, self.keys, party)?
            };
            self.party_keys.insert(party.clone(), own.into());
        }
        Ok(self.party_keys[party].clone())
    }

    /// Adds stored records, and what could belong to their bills.
    pub fn follow_stored(&mut self, ids: &[EntryId]) -> Result<()> {
        self.load(ids.iter().copied())?;
        let seeds: Vec<_> = ids
            .iter()
            .filter(|&&id| self.followed.insert(id))
            .filter_map(|id| self.found.get(id).cloned())
            .collect();
        self.follow(&seeds)
    }

    pub fn follow(&mut self, seeds: &[Entry]) -> Result<()> {
        let mut next = self.step(seeds)?;
        for _ in 1..ROUNDS {
            next = self.step(&next)?;
        }
        Ok(())
    }

    /// Returns the records that are akin to these and have not been followed yet.
    fn step(&mut self, seeds: &[Entry]) -> Result<Vec<Entry>> {
        let mut next = Vec::new();
        for seed in seeds {
            let own = self.party_keys(&seed.party)?;
            own.iter().for_each(|&key| _ = self.days.entry(key).or_default().insert(seed.day()));
            for hits in self.hits(seed, &own)? {
                self.load(hits.iter().copied())?;
                let mut akin = Vec::new();
                for id in hits {
                    let Some(party) = self.found.get(&id).map(|it| it.party.clone()) else {
                        continue;
                    };
                    let is_own = !self.party_keys(&party)?.is_disjoint(&own);
                    akin.extend((is_own || could_be_akin(seed, &self.found[&id])).then_some(id));
                }
                if akin.len() <= MOST_OF_ONE_BILL {
                    next.extend(
                        akin.iter()
                            .filter(|&&id| self.followed.insert(id))
                            .map(|id| self.found[id].clone()),
                    );
                }
            }
        }
        Ok(next)
    }

    /// For each number that the seed has or names, and for its amount, the records that share it.
    fn hits(&self, seed: &Entry, party_keys: &BTreeSet<i64>) -> Result<Vec<Vec<EntryId>>> {
        let (keys, day) = (self.keys, seed.day());
        let own = Reference::new(&seed.reference).map(|it| it.core());
        let mut wanted = BTreeSet::from_iter(
            own.iter().flat_map(|core| [keys.of_number(core), keys.of_mention(core)]),
        );
        if bills::stage_of(seed) != Stage::Booked || seed.money.minor < 0 {
            wanted.extend(numbers::worth_indexing(seed).map(|core| keys.of_number(&core)));
        }
        let (first, last, most) =
            (day - REFUND_DAYS, day + REFUND_DAYS, limits::CANDIDATES_PER_LOOKUP);
        let mut all = Vec::new();
        for key in wanted {
            let sql =
                "SELECT entry_id FROM entry_keys WHERE key = ? AND day BETWEEN ? AND ? LIMIT ?";
            let mut hits: Vec<_> = ids(self.db, sql, params![key, first, last, most])?;
            if hits.len() == most as usize {
                hits = self.nearest(key, [day, day], [first, last], most / 2)?;
            }
            all.push(hits);
        }
        let mut of_amount = Vec::new();
        for party_key in party_keys {
            let sql = "SELECT id FROM entries WHERE tenant_key = ? AND abs(amount) = ? AND party_key = ? LIMIT ?";
            let size = seed.money.minor.saturating_abs();
            of_amount.extend(ids::<EntryId>(
                self.db,
                sql,
                params![keys.tenant(), size, party_key, MOST_OF_ONE_BILL as i64 + 1],
            )?);
        }
        all.extend((of_amount.len() <= MOST_OF_ONE_BILL).then_some(of_amount));
        Ok(all)
    }

    /// So many before the first day of `middle` and so many from then on, within the `bounds`.
    fn nearest(
        &self,
        key: i64,
        middle: [i32; 2],
        bounds: [i32; 2],
        most: u32,
    ) -> Result<Vec<EntryId>> {
        let sql = |order| {
            format!(
                "SELECT entry_id FROM entry_keys WHERE key = ? AND day BETWEEN ? AND ? ORDER BY day {order} LIMIT ?"
            )
        };
        let mut found = ids(self.db, &sql("DESC"), params![key, bounds[0], middle[0] - 1, most])?;
        found.extend(ids::<EntryId>(
            self.db,
            &sql("ASC"),
            params![key, middle[0], bounds[1].max(middle[1]), most],
        )?);
        Ok(found)
    }

    /// Adds the suppliers' other records around all that have been followed.
    pub fn widen(&mut self, window: Window) -> Result<()> {
        let reach = limits::BILL_DAYS;
        for (key, days) in std::mem::take(&mut self.days) {
            let days = Vec::from_iter(days);
            for run in days.chunk_by(|one, next| next - one <= 2 * reach) {
                let (first, last) = (run[0], run[run.len() - 1]);
                let found = match window {
                    Window::None => Vec::new(),
                    Window::Whole => {
                        self.nearest(key, [first, last], [first - reach, last + reach], u32::MAX)?
                    }
                    Window::Nearest(most) => {
                        self.nearest(key, [first, last], [first - reach, last + 3 * reach], most)?
                    }
                };
                self.load(found)?;
            }
        }
        Ok(())
    }

    /// In the order of their files' lines, which tells the lines of one document.
    pub fn finish(self) -> Vec<Entry> {
        let mut found: Vec<_> = self.found.into_values().collect();
        in_file_order(&mut found);
        found
    }
}

pub fn in_file_order(entries: &mut [Entry]) {
    entries.sort_by_key(|entry| (entry.file_id(), entry.line(), entry.id));
}

/// Without master data, only a like amount or a long number shows that an account and a name are one supplier.
fn could_be_akin(seed: &Entry, other: &Entry) -> bool {
    let (one, another) = (seed.money.minor.abs(), other.money.minor.abs());
    one.abs_diff(another) <= (one.max(another) / 16).unsigned_abs()
        || seed.party.name.is_empty() != other.party.name.is_empty()
            && Reference::new(&other.reference).is_some_and(|it| it.digits() >= 4)
}

/// The credit notes of these days.
pub fn credit_notes(
    db: &Connection,
    keys: Keys,
    first_day: i32,
    last_day: i32,
) -> Result<Vec<EntryId>> {
    let sql = "SELECT entry_id FROM entry_keys WHERE key = ? AND day BETWEEN ? AND ?";
    ids(db, sql, params![keys.of_credit_notes(), first_day, last_day])
}

pub fn all(db: &Connection, keys: Keys) -> Result<Vec<Entry>> {
    let mut statement = db.prepare(&format!(
        "SELECT {} FROM entries NOT INDEXED WHERE tenant_key = ? AND {}",
        entries::COLUMNS,
        entries::COUNTS
    ))?;
    let (mut rows, mut found) = (statement.query([keys.tenant()])?, Vec::new());
    while let Some(row) = rows.next()? {
        found.push(entries::read(row)?);
    }
    in_file_order(&mut found);
    Ok(found)
}
