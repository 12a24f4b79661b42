//! Takes those of a file's rows out that other files have brought, and asks where that is unclear.

use std::collections::BTreeMap;

use formats::read::mapping::{Question, RepeatedRows};
use model::entry::Entry;
use model::language::Language;
use model::rows::{Id, ImportFile};
use model::{Class, Result, phrase};

use super::batches;
use super::likeness::{self, Likeness};
use super::pairing::{self, Pairing};
use super::records::Records;
use super::runs::{self, Place, Row, Twin, Verdict};
use super::same_file::Earlier;
use super::sources::Sources;
use crate::reading::read_file::ReadFile;

const LINES_IN_A_MESSAGE: usize = 10;

pub fn compare(
    records: &mut Records,
    sources: &mut Sources<'_>,
    file: &mut ReadFile,
    earlier: &Earlier,
) -> Result<Option<Question>> {
    let range = records.rows_of(file.id);
    if !records.has_known_rows() {
        return Ok(None);
    }
    let answer = file.report.layout.as_ref().and_then(|layout| layout.given.repeats);
    let mut pairing = pairing::pair(records, sources, file.id, &earlier.file_ids)?;
    let rows = rows(records, sources, &pairing, range.start, earlier, answer);
    let mut places = BTreeMap::new();
    for source in runs::sources_in_doubt(&rows) {
        places.insert(source, sources.places(source, records, file.id)?);
    }
    let (mut unclear, mut at_the_seam) = (Vec::new(), Vec::new());
    for ((row, verdict), partner) in
        range.clone().zip(runs::judge(&rows, places)).zip(&pairing.partners)
    {
        let Some(partner) = partner else { continue };
        if records.entries[row].replaces.is_some() {
            if verdict == Verdict::Known {
                merge(records, sources, row, partner.index, file.id)?;
            }
            continue;
        }
        let line = records.entries[row].line().unwrap_or(0);
        let is_known = match (verdict, answer) {
            (Verdict::New, _) => false,
            (Verdict::Known, _) | (_, Some(RepeatedRows::Same)) => true,
            (Verdict::BookedAgain, _) | (Verdict::Unclear, Some(RepeatedRows::New)) => false,
            (Verdict::AtTheSeam, _) => {
                at_the_seam.extend(Some(line).filter(|_| rows.len() > 1));
                true
            }
            (Verdict::Unclear, None) => {
                unclear.push(line);
                true
            }
        };
        if !is_known {
            pairing.taken.remove(&partner.index);
        } else if names_the_party(&records.entries[row], &records.entries[partner.index]) {
            records.supersede(row, partner.index);
        } else {
            records.stands[row] = false;
            records.note_repeated(partner.index);
        }
    }
    batches::compare(records, file.id, &pairing.taken, &earlier.file_ids);

    // Only a table can be a list of open items. A DATEV batch or a statement names its period.
    if file.report.layout.is_none() {
        at_the_seam.append(&mut unclear);
    }
    if !at_the_seam.is_empty() {
        let lines = listed(&at_the_seam);
        file.report.warnings.push(phrase!(
            "Als Überschneidung mit einer früheren Datei gewertet und nicht noch einmal gezählt: Zeile {lines}.",
            "Taken for an overlap with an earlier file, and not counted again: line {lines}.",
        ));
    }
    let is_first = |row: &&Entry| row.line() == unclear.first().copied();
    Ok(records.entries[range]
        .iter()
        .find(is_first)
        .filter(|_| !unclear.is_empty())
        .map(|row| question(&unclear, row)))
}

fn rows(
    records: &Records,
    sources: &Sources<'_>,
    pairing: &Pairing,
    first_row: usize,
    earlier: &Earlier,
    answer: Option<RepeatedRows>,
) -> Vec<Row> {
    let (entries, mut document) = (&records.entries[first_row..], 0);
    let is_settled = earlier.was_judged && answer != Some(RepeatedRows::New);
    let row = |(index, partner): (usize, &Option<pairing::Partner>)| {
        let entry = &entries[index];
        let follows = entries[..index].last().is_some_and(|before| {
            (&before.party, &before.reference, before.date)
                == (&entry.party, &entry.reference, entry.date)
                && (!entry.reference.is_empty() || before.text == entry.text)
        });
        document += usize::from(!follows);
        let twin = partner.and_then(|partner| {
            let known = &records.entries[partner.index];
            // A row that an earlier reading dropped may have come with a later export since.
            let came_since = earlier
                .file_ids
                .first()
                .is_some_and(|&first| sources.first_file_of(known) > Some(first));
            let is_certain = entry.replaces.is_none()
                && (partner.likeness == Likeness::Equal && came_since || is_settled);
            Some(Twin {
                source: sources.source_of(known)?,
                place: Place {
                    id: records.id_of(partner.index),
                    line: known.line()?,
                    day: known.day(),
                },
                likeness: if is_certain { Likeness::Certain } else { partner.likeness },
            })
        });
        Row { day: entry.day(), document, twin }
    };
    pairing.partners.iter().enumerate().map(row).collect()
}

/// Read rightly, a stored row turns out to be one that another file has brought too. The better reading stays.
fn merge(
    records: &mut Records,
    sources: &mut Sources<'_>,
    row: usize,
    known: usize,
    file_id: Id<ImportFile>,
) -> Result<()> {
    let (entry, other) = (&records.entries[row], &records.entries[known]);
    let is_misread = sources.is_from_old_readers(other)?;
    // A later file may have held the row twice, so that what it brought is the second.
    if sources.first_file_of(other) > sources.first_file_of(entry) {
        let as_stored = |it: &Entry| {
            it.replaces
                .filter(|_| it.id == Id::NEW)
                .map_or(Ok(it.clone()), |id| sources.stored_entry(id))
        };
        let (before, other_before) = (as_stored(entry)?, as_stored(other)?);
        if !sources.is_from_old_readers(&other_before)?
            || likeness::looked_equal(&before, &other_before)
        {
            return Ok(());
        }
    }
    records.discard(if is_misread { known } else { row }, file_id);
    Ok(())
}

/// A statement may give a bare movement, and a notice say who was paid for what.
fn names_the_party(row: &Entry, known: &Entry) -> bool {
    row.class == Class::Payment && known.party.label().is_empty() && !row.party.label().is_empty()
}

fn listed(lines: &[u32]) -> String {
    let first: Vec<_> = lines.iter().take(LINES_IN_A_MESSAGE).map(u32::to_string).collect();
    first.join(", ") + if lines.len() > LINES_IN_A_MESSAGE { " …" } else { "" }
}

fn question(lines: &[u32], example: &Entry) -> Question {
    let [de, en] = [Language::De, Language::En].map(|language| {
        let parts = [example.party.label(), &example.reference, &example.money.spelled(language)];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    });
    let lines = listed(lines);
    let message = phrase!(
        "Einige Zeilen standen schon in einer früheren Datei (Zeile {lines}), zum Beispiel {de}. Sind das dieselben offenen Posten, oder wurden sie noch einmal gebucht? Ihre Antwort gilt auch für spätere Tabellen mit diesen Überschriften.",
        "Some rows were in an earlier file too (line {lines}), for example {en}. Are they the same open items, or were they booked again? Your answer also holds for later tables with these headings.",
    );
    Question { topic: "repeats".to_owned(), message }
}
