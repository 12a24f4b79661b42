//! Finds for each of a file's rows the known record that it is most like. A record serves one row at most.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use model::Result;
use model::detail::Detail;
use model::entry::Entry;
use model::rows::{Id, ImportFile};

use super::likeness::{self, EPOCH_SHIFT, Likeness, Origin, squashed};
use super::records::Records;
use super::sources::Sources;

/// Up to this many rows are each compared with as many records.
const SIDE: usize = 24;
/// What sorts many movements of one amount and day, such as membership fees, into small sets.
const SORTINGS: [fn(&Entry) -> String; 6] = [
    |entry| {
        format!("{} {} {} {}", entry.party.label(), entry.reference, entry.text, entry.allocation)
    },
    |entry| squashed(entry.detail(Detail::EndToEndId).unwrap_or_default()),
    |entry| squashed(&entry.reference),
    |entry| squashed(&entry.party.iban),
    |entry| squashed(entry.party.label()).chars().take(16).collect(),
    |_| String::new(),
];

#[derive(Clone, Copy)]
pub struct Partner {
    pub index: usize,
    pub likeness: Likeness,
}

pub struct Pairing {
    first_row: usize,
    /// For each row of the file.
    pub partners: Vec<Option<Partner>>,
    pub taken: HashSet<usize>,
}

/// `own_files` are earlier imports of the file, whose rows have found theirs by their line.
pub fn pair(
    records: &Records,
    sources: &mut Sources<'_>,
    file_id: Id<ImportFile>,
    own_files: &[Id<ImportFile>],
) -> Result<Pairing> {
    let rows = records.rows_of(file_id);
    let mut pairing =
        Pairing { first_row: rows.start, partners: vec![None; rows.len()], taken: HashSet::new() };
    let days: [fn(&Entry) -> Option<i32>; 3] =
        [|entry| Some(entry.day()), likeness::value_day, |entry| Some(entry.day() - EPOCH_SHIFT)];
    // A corrected row is on record already, so it gets only what the others leave.
    let rounds = [false, true]
        .into_iter()
        .flat_map(|is_corrected| days.map(|day_of| (is_corrected, day_of)));
    for (is_corrected, day_of) in rounds {
        let mut sought = Vec::new();
        for row in rows.clone().filter(|&row| records.stands[row] && pairing.is_single(row)) {
            let entry = &records.entries[row];
            if entry.replaces.is_some() != is_corrected {
                continue;
            }
            let key = day_of(entry).map(|day| (entry.money.minor.abs(), day));
            let has_any = |&(amount, day): &_| records.known(amount, day).next().is_some();
            sought.extend(key.filter(has_any).map(|key| (key, row)));
        }
        sought.sort_unstable();
        let mut sets = Vec::new();
        for same in sought.chunk_by(|one, other| one.0 == other.0) {
            let (amount, day) = same[0].0;
            let is_foreign = |&known: &usize| {
                records.entries[known].file_id().is_some_and(|id| !own_files.contains(&id))
            };
            let known: Vec<_> = records.known(amount, day).filter(is_foreign).collect();
            sets.push((same.iter().map(|(_, row)| *row).collect::<Vec<_>>(), known));
        }
        // Where there is a choice, the neighbours settle it, so they go first.
        sets.sort_by_key(|(_, known)| known.len() > 1);
        for (rows, known) in sets {
            pairing.pair_set(records, sources, &rows, &known)?;
        }
    }
    Ok(pairing)
}

impl Pairing {
    fn is_single(&self, row: usize) -> bool {
        self.partners[row - self.first_row].is_none()
    }

    fn pair_set(
        &mut self,
        records: &Records,
        sources: &mut Sources<'_>,
        rows: &[usize],
        known: &[usize],
    ) -> Result<()> {
        if rows.len() * known.len() <= SIDE * SIDE {
            return self.pair_all(records, sources, rows, known);
        }
        for sorting in SORTINGS {
            let mut sets = BTreeMap::<String, [Vec<usize>; 2]>::new();
            let rows = rows.iter().filter(|&&row| self.is_single(row)).map(|&row| (0, row));
            let mut free: Vec<_> =
                known.iter().copied().filter(|index| !self.taken.contains(index)).collect();
            free.sort_by_key(|&index| {
                (records.entries[index].file_id(), records.entries[index].line())
            });
            for (side, index) in rows.chain(free.into_iter().map(|index| (1, index))) {
                sets.entry(sorting(&records.entries[index])).or_default()[side].push(index);
            }
            for [rows, known] in sets.values() {
                for (rows, known) in rows.chunks(SIDE).zip(known.chunks(SIDE)) {
                    self.pair_all(records, sources, rows, known)?;
                }
            }
        }
        Ok(())
    }

    fn pair_all(
        &mut self,
        records: &Records,
        sources: &mut Sources<'_>,
        rows: &[usize],
        known: &[usize],
    ) -> Result<()> {
        let mut pairs = Vec::new();
        for &index in known.iter().filter(|index| !self.taken.contains(index)) {
            let other = &records.entries[index];
            let is_from_old_readers = sources.is_from_old_readers(other)?;
            for &row in rows {
                let entry = &records.entries[row];
                let formats = [entry, other].map(|entry| sources.format_of(entry));
                if let Some(likeness) =
                    likeness::of(entry, other, Origin { formats, is_from_old_readers })
                {
                    let closeness = [
                        entry.date == other.date,
                        entry.detail(Detail::BankReference) == other.detail(Detail::BankReference),
                        (&entry.reference, &entry.text, &entry.allocation)
                            == (&other.reference, &other.text, &other.allocation),
                        self.has_neighbour_in(records, row, other.file_id()),
                    ];
                    pairs.push((Reverse((likeness, closeness)), row, other.line(), index));
                }
            }
        }
        pairs.sort_unstable();
        for (Reverse((likeness, _)), row, _, index) in pairs {
            if self.is_single(row) && self.taken.insert(index) {
                self.partners[row - self.first_row] = Some(Partner { index, likeness });
            }
        }
        Ok(())
    }

    fn has_neighbour_in(
        &self,
        records: &Records,
        row: usize,
        file_id: Option<Id<ImportFile>>,
    ) -> bool {
        let around = self.partners.iter().skip((row - self.first_row).saturating_sub(1)).take(3);
        around.flatten().any(|partner| records.entries[partner.index].file_id() == file_id)
    }
}
