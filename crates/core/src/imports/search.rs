//! Matches an import's new rows against each other and against what is stored.

use std::collections::{HashMap, HashSet};

use model::entry::{Entry, Nature, Party, Source};
use model::grounds::{Ground, Score, Sensitivity};
use model::matching::{self, Group, Pair, related};
use model::rows::{Case, Decision, EntryId, Id, Version};
use model::values::Money;
use model::{Result, State};
use store::candidates::corrected;
use store::keys::Keys;
use store::{Connection, entries, imports, setup, tenants};

use super::new_rows;
use super::new_rows::records::NewRows;
use crate::editing::duplicate_check::{self, ExceptedParties};
use crate::reading::options::ImportOptions;
use crate::reading::read_file::ReadFile;

pub struct Search {
    /// The stored records that could matter, and from `first_new` on the new ones.
    pub entries: Vec<Entry>,
    pub first_new: usize,
    /// Pairs are sought for the records from here on: the new ones, and those that a correction affects.
    pub first_to_match: usize,
    /// The stored rows that the import corrects or retires.
    pub corrected: HashSet<EntryId>,
    /// The stored rows that the import holds too.
    pub repeated: Vec<EntryId>,
    /// The undecided cases whose records still look alike once corrected, each with their best score.
    pub borne_out: HashMap<Id<Case>, Score>,
    pairs: Vec<Pair>,
    /// The new rows that are an export's one copy of a booking that came through the gate.
    copies: HashSet<usize>,
    /// The versions that workflows have not booked, and that a new row resembles.
    pub unbooked: Vec<Id<Version>>,
    pub sensitivity: Sensitivity,
    is_strict: bool,
    /// The entries with what master data adds to their parties, if there is any.
    completed: Option<Vec<Entry>>,
    /// What workflows add after this entry has not been matched yet.
    latest_id: EntryId,
    /// The master data that comes with this import, by account number.
    pub parties: HashMap<String, Party>,
}

impl Search {
    /// [`Self::pairs`] and [`Self::sift`] must follow.
    pub fn prepare(
        db: &Connection,
        tenant: &str,
        files: &mut [ReadFile],
        incoming: Vec<Entry>,
        parties: HashMap<String, Party>,
        options: &ImportOptions,
    ) -> Result<Self> {
        let NewRows { entries, first_new, first_to_match, corrected, repeated } =
            new_rows::keep_new(db, tenant, files, incoming, options.dry_run)?;
        let (usual, is_strict) = setup::own_policy(db, tenant, None)?.matching();
        let sensitivity = options.sensitivity.unwrap_or(usual);
        let mut search = Self {
            entries,
            first_new,
            first_to_match,
            corrected,
            repeated,
            borne_out: HashMap::new(),
            pairs: Vec::new(),
            copies: HashSet::new(),
            unbooked: Vec::new(),
            sensitivity,
            is_strict,
            completed: None,
            latest_id: entries::latest_id(db)?,
            parties,
        };
        search.complete_parties(db, tenant)?;
        Ok(search)
    }

    /// Adds the pairs with documents that workflows have sent in the meantime.
    pub fn catch_up(&mut self, db: &Connection, tenant: &str) -> Result<()> {
        let mut late = entries::from_workflows_after(db, Keys::of_tenant(tenant), self.latest_id)?;
        if !late.is_empty() {
            let sizes: HashSet<_> =
                self.new_entries().iter().map(|entry| entry.money.minor.abs()).collect();
            late.retain(|entry| sizes.contains(&entry.money.minor.abs()));
        }
        if late.is_empty() {
            return Ok(());
        }
        let (count, sizes) =
            (late.len(), HashSet::<_>::from_iter(late.iter().map(|it| it.money.minor.abs())));
        self.entries.splice(0..0, late);
        (self.first_new, self.first_to_match) =
            (self.first_new + count, self.first_to_match + count);
        self.copies = self.copies.iter().map(|index| index + count).collect();
        let shifted =
            |pair: &Pair| Pair { first: pair.first + count, second: pair.second + count, ..*pair };
        let earlier: Vec<_> = self.pairs.iter().map(shifted).collect();

        // This holds the write lock, so it looks only at the records of those amounts, at returns, which
        // may hold a fee, and at one record for each way in which a party's name and numbers are linked.
        let mut linking = HashSet::new();
        let matters = |&index: &usize| {
            let Entry { money, nature, party, .. } = &self.entries[index];
            let marks = [&party.name, &party.number, &party.vat_id, &party.iban];
            sizes.contains(&money.minor.abs())
                || *nature == Nature::Reversal
                || marks.iter().filter(|mark| !mark.is_empty()).count() > 1 && linking.insert(party)
        };
        let places: Vec<_> = (0..self.entries.len()).filter(matters).collect();
        let mut alike: Vec<_> = places.iter().map(|&index| self.entries[index].clone()).collect();
        self.complete(db, tenant, &mut alike)?;
        let first_to_match = places.partition_point(|&index| index < self.first_to_match);
        let exceptions = ExceptedParties::of(db, tenant)?;
        self.pairs = matching::pairs(&alike, first_to_match, self.is_strict)
            .into_iter()
            .filter(|pair| {
                pair.first < count && !exceptions.cover(&alike[pair.first], &alike[pair.second])
            })
            .map(|pair| Pair { second: places[pair.second], ..pair })
            .collect();
        self.drop_explained(db, tenant)?;
        self.pairs.splice(0..0, earlier);
        self.pairs.sort_by_key(|pair| -pair.score);
        Ok(())
    }

    pub fn new_entries(&self) -> &[Entry] {
        &self.entries[self.first_new..]
    }

    /// Master data completes the parties for the matching only. Rows are stored as they were read.
    fn complete_parties(&mut self, db: &Connection, tenant: &str) -> Result<()> {
        if !self.parties.is_empty()
            || tenants::party_lists(db)?.iter().any(|list| list.tenant == tenant)
        {
            let mut entries = self.entries.clone();
            self.complete(db, tenant, &mut entries)?;
            self.completed = Some(entries);
        }
        Ok(())
    }

    fn complete(&self, db: &Connection, tenant: &str, entries: &mut [Entry]) -> Result<()> {
        for Entry { party, .. } in entries.iter_mut() {
            if let Some(master) = self.parties.get(&party.number) {
                party.complete_from(master);
            }
        }
        tenants::complete_parties(db, tenant, entries)
    }

    /// It needs no database, so it can run while the rows are being stored.
    pub fn pairs(&self) -> Vec<Pair> {
        let entries = self.completed.as_ref().unwrap_or(&self.entries);
        matching::pairs(entries, self.first_to_match, self.is_strict)
    }

    /// Keeps the pairs that nothing on record explains.
    pub fn sift(&mut self, db: &Connection, tenant: &str, mut pairs: Vec<Pair>) -> Result<()> {
        let completed = self.completed.take();
        let entries = completed.as_ref().unwrap_or(&self.entries);
        let exceptions = ExceptedParties::of(db, tenant)?;
        pairs.retain(|pair| !exceptions.cover(&entries[pair.first], &entries[pair.second]));
        self.pairs = pairs;
        self.drop_explained(db, tenant)
    }

    fn drop_explained(&mut self, db: &Connection, tenant: &str) -> Result<()> {
        self.drop_cleared(db, tenant)?;
        self.drop_copies_from_the_gate(db)?;
        self.drop_raised(db)
    }

    /// The stored row that a new one corrects.
    pub fn corrected_by(&self, index: usize) -> Option<EntryId> {
        self.entries[index]
            .replaces
            .filter(|id| index >= self.first_new && self.corrected.contains(id))
    }

    /// Rows that are in one case already get no second one for being corrected.
    fn drop_raised(&mut self, db: &Connection) -> Result<()> {
        let mut pairs = Vec::with_capacity(self.pairs.len());
        for pair in std::mem::take(&mut self.pairs) {
            let mut shared = Vec::new();
            let stored =
                Some(self.entries[pair.second].id).filter(|_| pair.second < self.first_new);
            if let Some(second) = stored.or(self.corrected_by(pair.second)) {
                let first = &self.entries[pair.first];
                let ids_of =
                    |cases: Vec<Case>| cases.into_iter().map(|case| case.id).collect::<Vec<_>>();
                let own = ids_of(corrected::undecided_cases_of(db, second)?);
                shared = match first.source {
                    Source::Workflow { version_id, .. } => {
                        imports::open_finding_with(db, version_id)?
                            .map(|case| case.id)
                            .into_iter()
                            .collect()
                    }
                    Source::File { .. } => {
                        let id = self.corrected_by(pair.first).unwrap_or(first.id);
                        ids_of(corrected::undecided_cases_of(db, id)?)
                    }
                };
                shared.retain(|case_id| own.contains(case_id));
            }
            if shared.is_empty() {
                pairs.push(pair);
            }
            for case_id in shared {
                let best = self.borne_out.entry(case_id).or_default();
                *best = pair.score.max(*best);
            }
        }
        self.pairs = pairs;
        Ok(())
    }

    /// Records that a person has decided on are not raised together again. After an import is withdrawn
    /// and repeated, that could otherwise order one reversal twice.
    fn drop_cleared(&mut self, db: &Connection, tenant: &str) -> Result<()> {
        let mut decisions = HashMap::<i64, Vec<Id<Decision>>>::new();
        for (decision_id, identity) in imports::cleared_records(db, tenant)? {
            decisions.entry(identity).or_default().push(decision_id);
        }
        if decisions.is_empty() {
            return Ok(());
        }
        // A new version inherits what was decided on all before it.
        let mut decided = HashMap::<usize, Vec<Id<Decision>>>::new();
        for index in HashSet::<usize>::from_iter(
            self.pairs.iter().flat_map(|pair| [pair.first, pair.second]),
        ) {
            let own = decided.entry(index).or_default();
            let Entry { mut identity, mut replaces, .. } = self.entries[index];
            loop {
                own.extend(decisions.get(&identity).into_iter().flatten());
                let Some(id) = replaces else { break };
                let earlier = entries::get(db, id)?;
                (identity, replaces) =
                    (earlier.identity, earlier.replaces.filter(|&older| older < id));
            }
        }
        self.pairs.retain(|pair| {
            !decided[&pair.first].iter().any(|decision| decided[&pair.second].contains(decision))
        });
        Ok(())
    }

    /// A booking that came through the gate shows up in the export once, and that is no duplicate.
    /// What the gate has not booked is no booking at all.
    fn drop_copies_from_the_gate(&mut self, db: &Connection) -> Result<()> {
        let mut represented = HashSet::new();
        let mut imported = HashMap::<i64, Vec<&Entry>>::new();
        for entry in self.entries[..self.first_new].iter().filter(|entry| entry.file_id().is_some())
        {
            imported.entry(entry.money.minor.abs()).or_default().push(entry);
        }
        for pair in &self.pairs {
            let Source::Workflow { version_id, .. } = self.entries[pair.first].source else {
                continue;
            };
            if represented.contains(&pair.first) {
                continue;
            }
            let has = |ground| pair.grounds.has(ground);
            let is_copy = has(Ground::SameAmount)
                && (has(Ground::SameDate)
                    || has(Ground::SameReference)
                    || has(Ground::Punctuation));
            let booked = &self.entries[pair.first];
            let has_earlier_copy = || {
                let mut alike = imported.get(&booked.money.minor.abs()).into_iter().flatten();
                alike.any(|stored| {
                    stored.class == booked.class && related::concern_one_document(stored, booked)
                })
            };
            if duplicate_check::state_of(db, version_id)? != Some(State::Succeeded) {
                self.unbooked.push(version_id);
                represented.insert(pair.first);
            } else if has_earlier_copy() || is_copy && self.copies.insert(pair.second) {
                represented.insert(pair.first);
            }
        }
        self.pairs.retain(|pair| !represented.contains(&pair.first));
        Ok(())
    }

    /// The groups to open cases for, each with its members in the order in which they were booked.
    pub fn groups(&self, sensitivity: Sensitivity, least_amount: u32) -> Vec<Group> {
        let mut groups =
            matching::groups(&self.pairs, self.entries.len(), sensitivity.least_score());
        for group in &mut groups {
            group.members.sort_by_key(|&index| (self.entries[index].day(), index));
        }
        groups.retain(|group| {
            let Money { minor, currency } = self.at_risk(group);
            minor >= i64::from(least_amount) * 10_i64.pow(currency.decimals())
        });
        groups
    }

    pub fn at_risk(&self, group: &Group) -> Money {
        at_risk(group.members.iter().map(|&index| self.entries[index].money))
    }
}

/// What is lost if every record but the first was one too many. It is in the last one's currency,
/// since a booking in a foreign currency may be joined with its twin.
pub fn at_risk(amounts: impl Iterator<Item = Money>) -> Money {
    let later = Vec::from_iter(amounts.skip(1));
    let currency = later[later.len() - 1].currency;
    let sizes =
        later.iter().filter(|money| money.currency == currency).map(|money| money.minor.abs());
    Money { minor: sizes.sum(), currency }
}
