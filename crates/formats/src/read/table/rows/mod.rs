//! Accounts for each row of a table: it is a record, is passed over for a reason, or is unreadable.

mod passing;

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use model::entry::{Entry, Nature};
use model::language::Phrase;
use model::values::{Currency, Money};
use model::{Class, Result, limits, phrase};

use super::batches;
use super::currency::Fallback;
use super::header::{self, Table};
use super::kinds::{self, Kind};
use super::money::{self, Cells, Sum};
use super::notation::Notation;
use super::preamble::{self, Preamble};
use super::records::Records;
use super::shape::Shape;
use super::status::Status;
use super::totals::{self, Sums};
use crate::read::amounts;
use crate::read::grid::Grid;
use crate::read::mapping::Column;
use crate::read::reading::{Hints, PassedOver, Reading, excerpt};

/// So many different kinds and statuses are looked up only once.
const REMEMBERED_WORDS: usize = 200;
const LISTED_WORDS: usize = 8;

enum Outcome {
    Record(Box<Entry>),
    /// One payment of the batch above.
    Part(Box<Entry>),
    Passed(PassedOver),
}

pub struct Reader<'r> {
    records: Records<'r>,
    preamble: &'r mut Preamble,
    fallback: Fallback,
    sums: Sums,
    /// The rows that were passed over since the last record. They may introduce another account.
    notes: Vec<Vec<String>>,
    is_among_pending: bool,
    meanings: HashMap<String, (Option<Kind>, Option<Status>)>,
    /// The first few kinds and statuses that mean nothing here.
    unknown_words: BTreeSet<String>,
    /// The party, reference and amount of each cancelled row.
    cancelled: HashMap<(String, String, i64), usize>,
    /// The first line whose currency is assumed.
    assumed: Option<(u32, Currency)>,
    other_currency: Option<Currency>,
}

pub fn read(
    table: &Table<'_>,
    shape: &Shape<'_>,
    notation: &Notation,
    preamble: &mut Preamble,
    hints: &Hints<'_>,
    reading: &mut Reading,
) -> Result<()> {
    account_for_header(table, reading);
    let is_text_the_party = shape.is_from_a_card() && !shape.has(Column::Party);
    let mut reader = Reader {
        records: Records { table, shape, notation, is_text_the_party },
        fallback: Fallback::of(shape, notation, preamble, hints),
        is_among_pending: preamble.announces_pending,
        preamble,
        sums: Sums::default(),
        notes: Vec::new(),
        meanings: HashMap::new(),
        unknown_words: BTreeSet::new(),
        cancelled: HashMap::new(),
        assumed: None,
        other_currency: None,
    };
    let (places, first, mut parts) = (money::places(shape), reading.entries.len(), Vec::new());
    table.grid.each_row(|row| {
        if Some(row.line) == notation.next_header {
            return ControlFlow::Break(());
        }
        if row.line < table.first_line {
            return ControlFlow::Continue(());
        }
        let cells = Cells { row, places: &places };
        let above = reading.entries[first..].last();
        match reader.row(cells, above) {
            Ok(Outcome::Part(entry)) => parts.push(*entry),
            Ok(Outcome::Passed(reason)) => {
                reader.note(cells, reason, hints);
                reading.pass_over(row.line, reason);
            }
            Ok(Outcome::Record(entry)) => {
                batches::split(&mut parts, reading);
                reader.notes.clear();
                reading.add(row.line, Ok(*entry));
            }
            Err(fault) => reading.add(row.line, Err(fault)),
        }
        ControlFlow::Continue(())
    })?;
    batches::split(&mut parts, reading);
    reader.preamble.continue_with(&reader.notes, true);
    reader.finish(first, reading);
    Ok(())
}

fn account_for_header(table: &Table<'_>, reading: &mut Reading) {
    let filled = |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty()).count();
    for (line, cells) in &table.above {
        let is_full =
            filled(cells) * 3 > filled(&table.headings) * 2 && cells.len() == table.headings.len();
        let starts_like_a_row = table.rows.first().is_some_and(|row| {
            row.iter().zip(cells).all(|(own, other)| {
                header::holds_date(std::slice::from_ref(own))
                    == header::holds_date(std::slice::from_ref(other))
            })
        });
        if is_full && starts_like_a_row && header::looks_like_a_record(cells) {
            let fault = phrase!(
                "sieht aus wie eine Buchung, steht aber über den Spaltenüberschriften",
                "looks like a record, but stands above the column headings"
            );
            reading.add(*line, Err(fault));
        } else {
            let is_balance = cells.iter().any(|cell| totals::is_only_a_label(cell));
            reading
                .pass_over(*line, if is_balance { PassedOver::Balance } else { PassedOver::Title });
        }
    }
    for line in &table.header_lines {
        reading.pass_over(*line, PassedOver::Heading);
    }
}

impl Reader<'_> {
    fn row(
        &mut self,
        cells: Cells<'_>,
        above: Option<&Entry>,
    ) -> std::result::Result<Outcome, Phrase> {
        let Records { table, shape, notation, .. } = self.records;
        let (row, width) = (cells.row, table.headings.len());
        if table.grid.has_runaway_quote(row, width) {
            return Err(phrase!(
                "ein Anführungszeichen wird nicht geschlossen und verschluckt die folgenden Zeilen",
                "a quotation mark is not closed, and swallows the lines that follow"
            ));
        }
        let written = table.date(cells.get(Column::Date));
        let sum = cells.money(notation, &self.fallback);
        let money = sum.as_ref().ok().map(|(money, _)| *money);
        if let Some(part) = above.filter(|_| money.is_none()).and_then(|it| self.part(cells, it)) {
            return Ok(Outcome::Part(Box::new(part)));
        }
        let kind = self.meaning(cells, Column::Kind).0;
        // Without a column of dates, only its payee tells a proposal's row from a total.
        let payee = [Column::Iban, Column::Party, Column::Payee, Column::PartyNumber]
            .into_iter()
            .find(|&it| shape.has(it));
        let today = shape.proposed_on.filter(|_| {
            written.is_some()
                || payee.is_some_and(|it| !cells.get(it).is_empty()) && money.is_some()
        });
        if let Some(reason) =
            self.reason_to_pass(cells, written.is_some() || today.is_some(), money, kind)
        {
            return Ok(Outcome::Passed(reason));
        }
        // Nobody can be asked about the columns of a second table in the file.
        if let Some(question) = shape.questions.first() {
            return Err(question.message.clone());
        }
        if matches!(table.grid, Grid::Delimited { .. })
            && (width..row.width()).any(|column| !row.cell(column).is_empty())
        {
            return Err(phrase!(
                "mehr Felder als die Kopfzeile; steht ein Trennzeichen in einem Text oder Betrag?",
                "more fields than the header; is there a separator inside a text or amount?"
            ));
        }
        let date = today.or(written.and_then(|written| written.date(notation.order)));
        let date = date
            .ok_or_else(|| cells.fault(Column::Date, phrase!("ist kein Datum", "is not a date")))?;
        let money = self.count(row.line, sum?);
        self.note_unknown_words(cells, kind);
        let mut entry = self.records.entry(cells, date, money, self.preamble);
        let in_text = || Kind::leading(&entry.text).filter(|_| shape.class != Class::Payment);
        if let Some(kind) = kind.or_else(in_text) {
            kind.apply(&mut entry);
        }
        Ok(Outcome::Record(Box::new(entry)))
    }

    fn part(&self, cells: Cells<'_>, batch: &Entry) -> Option<Entry> {
        if amounts::is_blank(cells.get(Column::PartAmount)) {
            return None;
        }
        let (part, is_assumed) =
            cells.amount(Column::PartAmount, self.records.notation, &self.fallback).ok()?;
        let money = Money {
            minor: part.minor.abs() * batch.money.minor.signum(),
            currency: if is_assumed { batch.money.currency } else { part.currency },
        };
        Some(self.records.entry(cells, batch.date?, money, self.preamble))
    }

    fn count(&mut self, line: u32, (money, is_assumed): Sum) -> Money {
        self.sums.add(money.minor);
        if is_assumed {
            self.assumed.get_or_insert((line, money.currency));
        } else if money.currency != self.fallback.currency {
            self.other_currency = Some(money.currency);
        }
        money
    }

    fn meaning(&mut self, cells: Cells<'_>, column: Column) -> (Option<Kind>, Option<Status>) {
        let text = cells.text(column);
        if text.is_empty() {
            return (None, None);
        }
        self.meanings.get(&*text).copied().unwrap_or_else(|| {
            let meaning = (Kind::of(&text), Status::leading(&text));
            if self.meanings.len() < REMEMBERED_WORDS {
                self.meanings.insert(text.into_owned(), meaning);
            }
            meaning
        })
    }

    /// A bank has many kinds of movement, and they are all payments.
    fn note_unknown_words(&mut self, cells: Cells<'_>, kind: Option<Kind>) {
        let is_kind_known = kind.is_some() || self.records.shape.class == Class::Payment;
        let is_status_known = self.meaning(cells, Column::Status).1.is_some();
        for (column, is_known) in [(Column::Kind, is_kind_known), (Column::Status, is_status_known)]
        {
            if !is_known && self.unknown_words.len() < LISTED_WORDS && !cells.get(column).is_empty()
            {
                self.unknown_words.insert(excerpt(&cells.text(column)));
            }
        }
    }

    /// Titles between the rows say what the rows below them are.
    fn note(&mut self, cells: Cells<'_>, reason: PassedOver, hints: &Hints<'_>) {
        match reason {
            PassedOver::Heading => {
                self.preamble.continue_with(&std::mem::take(&mut self.notes), false);
                let Records { shape, notation, .. } = self.records;
                self.fallback = Fallback::of(shape, notation, self.preamble, hints);
            }
            PassedOver::Note | PassedOver::Balance
                if self.notes.len() < limits::HEADER_SEARCH_ROWS =>
            {
                let texts = cells.row.texts();
                if reason == PassedOver::Note {
                    self.is_among_pending = preamble::announces_pending(&texts);
                }
                self.notes.push(texts);
            }
            _ => {}
        }
    }

    fn finish(mut self, first: usize, reading: &mut Reading) {
        if let Some((line, currency)) = self.assumed {
            self.fallback.report(line, currency, self.other_currency, reading);
        }
        if !self.unknown_words.is_empty() {
            let words = Vec::from_iter(std::mem::take(&mut self.unknown_words)).join(", ");
            reading.warnings.push(phrase!(
                "Zeilen mit diesen Angaben zu Art oder Status zählen als gewöhnliche Buchungen: {words}",
                "Rows with these kinds or statuses count as ordinary records: {words}"
            ));
        }
        let shape = self.records.shape;
        let is_unsigned =
            shape.has(Column::Kind) && shape.has(Column::Amount) && !shape.has(Column::Side);
        if is_unsigned && kinds::sign_credit_notes(&mut reading.entries[first..]) {
            reading.warnings.push(phrase!(
                "Die Datei hat keine Vorzeichen. Gutschriften und Stornos werden negativ gezählt.",
                "The file has no signs. Credit notes and reversals are counted as negative."
            ));
        }
        if self.cancelled.is_empty() {
            return;
        }
        // The reversal of a cancelled row goes with it, or it would cancel the corrected one too.
        let mut reverses_a_cancelled = |entry: &mut Entry| {
            let original = (entry.party.name.clone(), entry.reference.clone(), -entry.money.minor);
            let left = self.cancelled.get_mut(&original).filter(|left| **left > 0);
            left.map(|left| *left -= 1).is_some()
        };
        let reversals: Vec<_> = reading
            .entries
            .extract_if(first.., |entry| {
                entry.nature == Nature::Reversal && reverses_a_cancelled(entry)
            })
            .collect();
        for line in reversals.iter().filter_map(Entry::line) {
            reading.pass_over(line, PassedOver::Cancelled);
        }
    }
}
