//! A file that has been imported before. The same bytes and the same line are the same row, however
//! it is read now.

use std::collections::{BTreeMap, HashSet};

use model::Result;
use model::detail::Detail;
use model::entry::Entry;
use model::file_format::FileFormat;
use model::rows::{Id, ImportFile};

use super::likeness::{self, EPOCH_SHIFT};
use super::records::{Records, is_marker};
use super::sources::Sources;
use crate::reading::read_file::ReadFile;
use crate::reading::report::FileReport;

/// The earlier imports of a file.
#[derive(Default)]
pub struct Earlier {
    pub file_ids: Vec<Id<ImportFile>>,
    /// Whether today's readers have judged already which of its rows other files hold.
    pub was_judged: bool,
}

/// Each has whether it counts. One that does not has been followed by another file's version.
type Stored = Vec<(Entry, bool)>;

pub fn compare(
    records: &mut Records,
    sources: &mut Sources<'_>,
    file: &ReadFile,
) -> Result<Earlier> {
    let (mut earlier, copies, report) =
        (Earlier::default(), sources.stored_copies(file.id), &file.report);
    let Some(format) = report.format.filter(|_| !copies.is_empty()) else { return Ok(earlier) };
    let rows = records.rows_of(file.id);
    if rows.len() != report.rows {
        return Ok(earlier);
    }
    let has_other_sheets = report.layout.as_ref().is_some_and(|layout| layout.sheets.len() > 1);
    let (mut stored, mut replaced) = (Stored::new(), HashSet::new());
    for file_id in copies {
        let mut own = sources.stored_entries(file_id)?;
        let is_withdrawn = sources.is_withdrawn(file_id);
        own.retain(|(_, counts)| *counts || !is_withdrawn);
        replaced.extend(own.iter().filter_map(|(entry, _)| entry.replaces));
        own.retain(|(entry, _)| !is_marker(entry));
        if has_other_sheets && !is_same_sheet(&records.entries[rows.clone()], &own) {
            continue;
        }
        if let Some((entry, _)) = own.iter().find(|(entry, _)| !likeness::is_erased(entry)) {
            earlier.was_judged |= !is_withdrawn && !sources.is_from_old_readers(entry)?;
        }
        earlier.file_ids.push(file_id);
        stored.append(&mut own);
    }
    let mut by_line = BTreeMap::<_, Stored>::new();
    for (entry, counts) in stored.into_iter().filter(|(entry, _)| !replaced.contains(&entry.id)) {
        by_line.entry(entry.line()).or_default().push((entry, counts));
    }
    if format.is_document() {
        rows.for_each(|row| compare_document(records, row, by_line.get(&None), file));
        return Ok(earlier);
    }

    // XML without line breaks has all its rows on one line.
    let rows: Vec<_> = rows.map(|row| (records.entries[row].line(), row)).collect();
    for same_line in rows.chunk_by(|one, other| one.0 == other.0) {
        if let Some(stored) = by_line.get_mut(&same_line[0].0) {
            compare_line(records, same_line.iter().map(|(_, row)| *row).collect(), stored);
        }
    }
    for (entry, _) in by_line.values().flatten().filter(|(_, counts)| *counts) {
        if entry.line().is_some_and(|line| is_no_record(report, line)) {
            records.retire(entry.id, entry, file.id, entry.line());
        }
    }
    Ok(earlier)
}

/// Takes out of `stored` what the line's rows account for.
fn compare_line(records: &mut Records, mut rows: Vec<usize>, stored: &mut Stored) {
    let is_alone = rows.len() == 1 && stored.len() == 1;
    let has_same_amount = |row: &Entry, old: &Entry| {
        (row.money.minor.abs(), row.date) == (old.money.minor.abs(), old.date)
    };
    stored.sort_by_key(|(old, _)| old.money.minor.abs());
    let mut is_taken = vec![false; stored.len()];
    for is_same in [reads_the_same, has_same_amount] {
        rows.retain(|&row| {
            let entry = &records.entries[row];
            let size = entry.money.minor.abs();
            let from = stored.partition_point(|(old, _)| !is_alone && old.money.minor.abs() < size);
            let mut alike = (from..stored.len())
                .take_while(|&place| is_alone || stored[place].0.money.minor.abs() == size);
            let Some(place) = alike
                .find(|&place| !is_taken[place] && (is_alone || is_same(entry, &stored[place].0)))
            else {
                return true;
            };
            is_taken[place] = true;
            follow(records, row, &stored[place]);
            false
        });
    }
    let mut is_taken = is_taken.into_iter();
    stored.retain(|_| is_taken.next() == Some(false));
}

fn follow(records: &mut Records, row: usize, (old, counts): &(Entry, bool)) {
    // Reading a row anew must not bring back a person who has been erased from it.
    let is_settled = !counts || likeness::is_erased(old) || records.is_corrected(old.id);
    if is_settled || reads_the_same(&records.entries[row], old) {
        records.stands[row] = false;
        records.repeated.extend(counts.then_some(old.id));
    } else {
        records.correct(row, old.id);
    }
}

/// The same document in another mail has arrived a second time.
fn compare_document(records: &mut Records, row: usize, stored: Option<&Stored>, file: &ReadFile) {
    let entry = &records.entries[row];
    let has_arrived = |(old, _): &&(Entry, bool)| {
        old.identity == entry.identity || details(old, true).eq(details(entry, true))
    };
    let stored = || stored.into_iter().flatten();
    let saved_from_its_mail =
        || stored().next().filter(|_| file.is_amended && file.mails.is_empty());
    let is_plain = matches!(file.report.format, Some(FileFormat::PlainPdf | FileFormat::Scan));
    match stored().find(has_arrived).or_else(saved_from_its_mail) {
        // A person may have filled in its fields, and that stands above any reading.
        Some(_) if is_plain && !file.is_amended => records.stands[row] = false,
        Some(old) => {
            let entry = &mut records.entries[row];
            entry.details.retain(|(kind, _)| !kind.is_provenance());
            entry.details.extend(details(&old.0, true).cloned());
            follow(records, row, old)
        }
        None => {}
    }
}

fn details(entry: &Entry, is_provenance: bool) -> impl Iterator<Item = &(Detail, String)> {
    entry.details.iter().filter(move |(kind, _)| kind.is_provenance() == is_provenance)
}

fn reads_the_same(one: &Entry, other: &Entry) -> bool {
    fn fields(it: &Entry) -> impl PartialEq {
        let texts = [&it.reference, &it.text, &it.allocation, &it.voucher, &it.guid];
        (it.class, it.nature, it.date, it.money, &it.party, texts, it.posted)
    }
    fields(one) == fields(other) && details(one, false).eq(details(other, false))
}

/// A line that could not be read may well be a record still.
fn is_no_record(report: &FileReport, line: u32) -> bool {
    report.questions.is_empty()
        && report.unreadable.len() == report.unreadable_count
        && report.unreadable.iter().all(|row| row.line != line)
}

/// Which sheet was read is not stored, so it is told from the rows.
fn is_same_sheet(rows: &[Entry], stored: &Stored) -> bool {
    let is_found = |old: &Entry| {
        rows.binary_search_by_key(&old.line(), Entry::line).is_ok_and(|place| {
            let row = &rows[place];
            let signs = [
                row.money.minor.abs() == old.money.minor.abs(),
                [0, EPOCH_SHIFT].contains(&(row.day() - old.day())),
                !row.reference.is_empty() && row.reference == old.reference,
            ];
            signs.into_iter().filter(|&sign| sign).count() >= 2
        })
    };
    2 * stored.iter().filter(|(old, _)| is_found(old)).count() > stored.len()
}
