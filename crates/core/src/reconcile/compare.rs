//! Pairs an export's records with operations. Pure functions.

use std::collections::{BTreeMap, HashMap, HashSet};

use model::entry::{Entry, Nature};
use model::matching::parties;
use model::matching::references::Reference;
use model::{Class, Rule};

/// What is known of an operation. Rows are given out in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expected {
    Succeeded,
    /// A correction or its original, which may have cancelled each other out.
    Corrected,
    /// A person has ruled on what is there.
    Offset,
    Running,
    Unknown,
    NotRun,
}

pub struct Sent {
    pub entry: Entry,
    pub target_id: Option<String>,
    pub standing: Expected,
}

/// A monthly charge has the same reference, party and amount, and lies further away than this.
pub const PAIRED_DAYS: u32 = 25;
const CLEAR_DAYS: u32 = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Result {
    Agrees,
    /// A clear match for an unknown outcome.
    Settles,
    StaysUnknown,
    Differs(Rule),
}

pub struct Pairing {
    pub result: Result,
    pub sent: Option<usize>,
    pub rows: Vec<usize>,
}

fn reference(entry: &Entry) -> Option<Vec<u8>> {
    Reference::new(&entry.reference).map(|reference| reference.unpadded())
}

fn size(entry: &Entry) -> (i64, u16) {
    (entry.money.minor.abs(), entry.money.currency.number())
}

/// A document's lines as one record, without payment entries and without what has been reversed.
pub fn records(rows: Vec<Entry>) -> Vec<Entry> {
    let (mut records, mut places) = (Vec::<Entry>::new(), HashMap::new());
    for row in rows
        .into_iter()
        .filter(|row| row.nature != Nature::Settlement || row.class == Class::Payment)
    {
        let document = (
            row.voucher.clone(),
            reference(&row),
            row.party.clone(),
            row.day(),
            row.nature,
            size(&row).1,
        );
        match places.get(&document).filter(|_| !row.voucher.is_empty()) {
            Some(&place) => {
                let record: &mut Entry = &mut records[place];
                record.money.minor = record.money.minor.saturating_add(row.money.minor);
            }
            None => {
                places.insert(document, records.len());
                records.push(row);
            }
        }
    }
    records
}

struct Sheet<'a> {
    sent: &'a [Sent],
    rows: &'a [Entry],
    /// Of the operations, then of the rows.
    businesses: Vec<Option<u32>>,
    is_taken: Vec<bool>,
    rows_of: Vec<Vec<usize>>,
}

impl Sheet<'_> {
    fn is_same_party(&self, sent: usize, row: usize) -> bool {
        self.businesses[sent].is_some()
            && self.businesses[sent] == self.businesses[self.sent.len() + row]
    }

    /// An export may give only an account number where the workflow gave only a name.
    fn may_be_same_party(&self, sent: usize, row: usize) -> bool {
        let (ours, theirs) =
            (parties::keys(&self.sent[sent].entry.party), parties::keys(&self.rows[row].party));
        let is_comparable =
            ours.iter().any(|one| theirs.iter().any(|other| one[..1] == other[..1]));
        self.is_same_party(sent, row) || !is_comparable
    }

    fn is_equal(&self, sent: usize, row: usize) -> bool {
        size(&self.sent[sent].entry) == size(&self.rows[row])
    }

    fn is_same_day(&self, sent: usize, row: usize) -> bool {
        self.sent[sent].entry.date == self.rows[row].date
    }

    fn take(&mut self, sent: usize, row: usize) {
        self.is_taken[row] = true;
        self.rows_of[sent].push(row);
    }

    fn free(&self, sent: usize, candidates: &[usize]) -> Vec<usize> {
        candidates
            .iter()
            .copied()
            .filter(|&row| !self.is_taken[row] && self.may_be_same_party(sent, row))
            .collect()
    }

    /// A row and its reversal leave nothing behind. Of equal rows, one that no operation names goes first.
    fn cancel_reversed(&mut self, mut rows: Vec<usize>, named: &HashSet<usize>) {
        rows.sort_by_key(|row| named.contains(row));
        for &row in &rows {
            let offsets = |&other: &usize| {
                let (one, two) = (&self.rows[row], &self.rows[other]);
                !self.is_taken[other]
                    && other != row
                    && one.party == two.party
                    && size(one) == size(two)
                    && one.money.minor == -two.money.minor
            };
            if !self.is_taken[row]
                && let Some(other) = rows.iter().copied().find(offsets)
            {
                (self.is_taken[row], self.is_taken[other]) = (true, true);
            }
        }
    }

    /// Whether the export has the operations' amounts with the other sign: as the records that agree
    /// show, or else as most of its rows do.
    fn is_mirrored(&self) -> bool {
        let agreeing =
            (0..self.sent.len()).filter(|&sent| self.sent[sent].standing == Expected::Succeeded);
        let signs =
            agreeing.flat_map(|sent| self.rows_of[sent].iter().map(move |&row| (sent, row)));
        match signs
            .map(|(sent, row)| {
                self.sent[sent].entry.money.minor.signum() * self.rows[row].money.minor.signum()
            })
            .sum::<i64>()
        {
            0 => {
                let ours =
                    self.sent.iter().map(|sent| sent.entry.money.minor.signum()).sum::<i64>();
                let theirs = self.rows.iter().map(|row| row.money.minor.signum()).sum::<i64>();
                // A lone row of the other sign is more likely a credit note than a convention.
                ours.signum() * theirs < -1
            }
            balance => balance < 0,
        }
    }

    fn pair(&mut self, candidates: &[Vec<usize>]) {
        let mut order: Vec<_> = (0..self.sent.len()).collect();
        order.sort_by_key(|&sent| self.sent[sent].standing);
        let unpaired = |sheet: &Self| {
            order.iter().copied().filter(|&sent| sheet.rows_of[sent].is_empty()).collect::<Vec<_>>()
        };
        for needs_same_day in [true, false] {
            for sent in unpaired(self) {
                let fits = |&row: &usize| {
                    self.is_equal(sent, row) && (!needs_same_day || self.is_same_day(sent, row))
                };
                if let Some(row) = self.free(sent, &candidates[sent]).into_iter().find(fits) {
                    self.take(sent, row);
                }
            }
        }
        // The lines of a split booking, or else another amount.
        for sent in unpaired(self) {
            if reference(&self.sent[sent].entry).is_some()
                && self.sent[sent].standing != Expected::NotRun
            {
                let mut rows = self.free(sent, &candidates[sent]);
                rows.retain(|&row| self.is_same_party(sent, row) || self.is_same_day(sent, row));
                rows.into_iter().for_each(|row| self.take(sent, row));
            }
        }
        for &sent in &order {
            let mut rows = self.free(sent, &candidates[sent]);
            rows.retain(|&row| {
                self.is_equal(sent, row)
                    && (self.is_same_party(sent, row) || self.is_same_day(sent, row))
            });
            if !self.rows_of[sent].is_empty() {
                rows.into_iter().for_each(|row| self.take(sent, row));
            }
        }
    }

    fn result(&self, sent: usize, has_rival: bool, is_mirrored: bool) -> Option<Result> {
        let (Sent { entry, standing, target_id }, rows) = (&self.sent[sent], &self.rows_of[sent]);
        let sum =
            rows.iter().fold(0_i64, |sum, &row| sum.saturating_add(self.rows[row].money.minor));
        let adds_up = rows.iter().all(|&row| self.rows[row].money.currency == entry.money.currency)
            && sum.abs() == entry.money.minor.abs();
        let is_clear = |&place: &usize| {
            let row = &self.rows[place];
            let is_near =
                self.is_same_party(sent, place) && row.day().abs_diff(entry.day()) <= CLEAR_DAYS;
            let names_no_party = row.party.label().is_empty() && self.is_same_day(sent, place);
            target_id.as_ref() == Some(&row.voucher)
                || reference(entry).is_some()
                    && reference(row).is_some()
                    && (is_near || names_no_party)
        };
        let is_same_direction = (sum == entry.money.minor) != is_mirrored;
        Some(match standing {
            Expected::Offset | Expected::Running => return None,
            Expected::NotRun | Expected::Corrected if rows.is_empty() => return None,
            Expected::NotRun => Result::Differs(Rule::NotExpected),
            Expected::Succeeded if rows.is_empty() => Result::Differs(Rule::MissingThere),
            Expected::Unknown if rows.is_empty() => Result::StaysUnknown,
            _ if !adds_up && rows.iter().filter(|&&row| self.is_equal(sent, row)).count() > 1 => {
                Result::Differs(Rule::TwiceThere)
            }
            _ if !adds_up => Result::Differs(Rule::OtherAmount),
            Expected::Succeeded | Expected::Corrected => Result::Agrees,
            Expected::Unknown if rows.iter().all(is_clear) && is_same_direction && !has_rival => {
                Result::Settles
            }
            Expected::Unknown => Result::Differs(Rule::MaybeThere),
        })
    }
}

/// Signs count only for settling, since exports differ in which side they call positive.
pub fn compare(sent: &[Sent], rows: &[Entry]) -> Vec<Pairing> {
    let parties =
        sent.iter().map(|sent| &sent.entry.party).chain(rows.iter().map(|row| &row.party));
    let mut sheet = Sheet {
        sent,
        rows,
        businesses: parties::businesses(parties),
        is_taken: vec![false; rows.len()],
        rows_of: vec![Vec::new(); sent.len()],
    };
    let (mut by_id, mut by_reference, mut by_day) =
        (HashMap::new(), BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for (place, row) in rows.iter().enumerate() {
        for id in [&row.voucher, &row.guid].into_iter().filter(|id| !id.is_empty()) {
            by_id.entry(id).or_insert(place);
        }
        reference(row)
            .into_iter()
            .for_each(|reference| by_reference.entry(reference).or_default().push(place));
        by_day.entry((row.day(), size(row))).or_default().push(place);
    }
    let named =
        sent.iter().filter_map(|sent| by_id.get(sent.target_id.as_ref()?).copied()).collect();
    let unreferenced = by_day.values().map(|same_day| {
        same_day.iter().copied().filter(|&row| reference(&rows[row]).is_none()).collect()
    });
    by_reference
        .values()
        .cloned()
        .chain(unreferenced)
        .for_each(|alike| sheet.cancel_reversed(alike, &named));
    let mut candidates = Vec::new();
    for (place, Sent { entry, target_id, .. }) in sent.iter().enumerate() {
        let own = reference(entry);
        let mut near =
            own.as_ref().and_then(|own| by_reference.get(own)).cloned().unwrap_or_default();
        near.retain(|&row| {
            entry.date.is_none() || rows[row].day().abs_diff(entry.day()) <= PAIRED_DAYS
        });
        let same_day = by_day.get(&(entry.day(), size(entry))).into_iter().flatten();
        near.extend(same_day.filter(|&&row| own.is_none() || reference(&rows[row]).is_none()));
        // Numbers repeat between the lists of one system, so an id counts only with something else.
        let named = target_id.as_ref().and_then(|id| by_id.get(id)).copied();
        let fits = |&row: &usize| {
            near.contains(&row) || sheet.is_same_party(place, row) || sheet.is_equal(place, row)
        };
        if let Some(row) = named.filter(|&row| !sheet.is_taken[row]).filter(fits) {
            sheet.take(place, row);
        }
        candidates.push(near);
    }
    sheet.pair(&candidates);
    let is_mirrored = sheet.is_mirrored();

    // A row that another operation lacks may as well be that one's.
    let mut is_wanted = vec![false; rows.len()];
    for place in (0..sent.len()).filter(|&place| {
        sheet.rows_of[place].is_empty() && sent[place].standing != Expected::NotRun
    }) {
        for &row in &candidates[place] {
            is_wanted[row] |= sheet.is_equal(place, row) && sheet.may_be_same_party(place, row);
        }
    }
    let of_sent = (0..sent.len()).filter_map(|place| {
        let rows = sheet.rows_of[place].clone();
        let result = sheet.result(place, rows.iter().any(|&row| is_wanted[row]), is_mirrored)?;
        Some(Pairing { result, sent: Some(place), rows })
    });
    let unknown = (0..rows.len()).filter(|&row| !sheet.is_taken[row] && rows[row].money.minor != 0);
    let unknown = unknown.map(|row| Pairing {
        result: Result::Differs(Rule::UnknownHere),
        sent: None,
        rows: vec![row],
    });
    of_sent.chain(unknown).collect()
}
