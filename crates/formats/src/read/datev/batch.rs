//! A Buchungsstapel: its header, its rows, and the sums to compare with DATEV's.

use std::collections::BTreeMap;

use model::books::Books;
use model::file_format::FileFormat;
use model::language::Phrase;
use model::values::{Currency, Date, Money};
use model::{Result, phrase};

use super::accounts::{Accounts, Numbering};
use super::booking::{self, Batch, Booking};
use super::chart::Chart;
use super::header::{BOOKINGS, Header, Part, each_part, open};
use super::{meaning, vouchers};
use crate::read::reading::{Hints, PassedOver, Reading, kept};
use crate::read::refusals::{no_document, refusal};

pub fn read(text: &str, hints: &Hints<'_>) -> Result<Reading> {
    let (grid, first) = open(text)?;
    if first.category() != BOOKINGS {
        let found = first.kind();
        let message = phrase!(
            "Diese DATEV-Datei enthält laut ihrem Kopf „{found}“ und ist kein Buchungsstapel.",
            "By its header this DATEV file holds “{found}”, and is no Buchungsstapel (booking batch).",
        );
        // Only a sound header proves that the file holds no bookings.
        let is_sound = first.category().parse::<u8>().is_ok() && first.field(4) != "Buchungsstapel";
        return Err(if is_sound { no_document(message) } else { refusal(message) });
    }
    let mut batch = Batch::new(&first, hints)?;
    let year_start = batch.year_start;
    let mut reading = Reading {
        owner: Some(kept(first.field(12))).filter(|number| !number.is_empty()),
        ..Reading::new(FileFormat::Datev, batch.class)
    };
    let (mut bookings, mut tally) = (Vec::new(), Tally::default());
    each_part(&grid, |part, row| {
        match part {
            Part::Preamble => reading.pass_over(row.line, PassedOver::Title),
            Part::Titles => reading.pass_over(row.line, PassedOver::Heading),
            Part::Header(header) => {
                require_same_books(&first, &header, row.line)?;
                batch = Batch::new(&header, hints)?;
                reading.pass_over(row.line, PassedOver::Title);
            }
            Part::Record => {
                let entry = booking::read(row, &batch).map(|(entry, booking)| {
                    tally.add(&booking, entry.money, batch.currency);
                    tally.outside += usize::from(entry.date.is_some_and(|it| batch.is_outside(it)));
                    bookings.push(booking);
                    entry
                });
                reading.add(row.line, entry);
            }
        }
        Ok(())
    })?;

    let numbering = Numbering::of(batch.account_length, &bookings);
    let named = Chart::named(first.field(27));
    vouchers::join_sides(&reading.entries, &mut bookings, numbering, named);
    let accounts = Accounts::learn(&reading.entries, &bookings, numbering, named);
    meaning::apply(&mut reading.entries, &bookings, &accounts);

    reading.books =
        first.field(11).parse().ok().zip(Date::new(year_start)).map(|(adviser, year_start)| {
            Books {
                adviser,
                year_start,
                account_length: numbering.length,
                currency: batch.currency,
                chart: first.field(27).trim_start_matches(char::is_alphabetic).parse().ok(),
            }
        });
    if numbering.length != batch.account_length {
        let (stated, found) = (batch.account_length, numbering.length);
        reading.warnings.push(phrase!(
            "Der Kopf nennt die Sachkontenlänge {stated}, die Konten haben aber {found} Stellen. Gelesen wurde mit {found}.",
            "The header gives ledger accounts {stated} digits, but they have {found}. They were read with {found}.",
        ));
    }
    tally.report(&mut reading);
    Ok(reading)
}

/// Batches that were joined into one file must agree in category, client and account length.
fn require_same_books(first: &Header, next: &Header, line: u32) -> Result<()> {
    if [3, 12, 14].into_iter().all(|position| first.field(position) == next.field(position)) {
        return Ok(());
    }
    Err(refusal(phrase!(
        "In Zeile {line} beginnt eine weitere DATEV-Datei mit anderem Inhalt, Mandanten oder anderer Sachkontenlänge. Bitte importieren Sie die Dateien einzeln.",
        "Line {line} begins another DATEV file, with other content, another client or another account length. Please import the files one by one.",
    )))
}

/// Soll and Haben for each currency.
type Sides = BTreeMap<&'static str, [Money; 2]>;

#[derive(Default)]
struct Tally {
    as_written: Sides,
    /// DATEV adds up in the currency of the books.
    in_base_currency: Sides,
    converted: usize,
    unconverted: usize,
    without_side: usize,
    outside: usize,
}

impl Tally {
    fn add(&mut self, booking: &Booking, money: Money, books: Currency) {
        let add = |sides: &mut Sides, money: Money| {
            let sums =
                sides.entry(money.currency.code()).or_insert([Money { minor: 0, ..money }; 2]);
            let sum = &mut sums[usize::from(!booking.is_debit)];
            sum.minor = sum.minor.saturating_add(money.minor);
        };
        add(&mut self.as_written, money);
        add(&mut self.in_base_currency, booking.base.unwrap_or(money));
        self.converted += usize::from(booking.base.is_some());
        self.unconverted += usize::from(booking.base.is_none() && money.currency != books);
        self.without_side += usize::from(booking.lacks_side);
    }

    fn report(self, reading: &mut Reading) {
        let mut show = |sides: Sides, names: [Phrase; 2]| {
            for (code, sums) in sides {
                let named = names.iter().cloned().zip(sums);
                reading.sums.extend(named.map(|(name, sum)| (name, code.to_owned(), sum.into())));
            }
        };
        show(
            self.as_written,
            [phrase!("Soll", "Debit (Soll)"), phrase!("Haben", "Credit (Haben)")],
        );
        if self.converted > 0 && self.unconverted == 0 {
            let names = [
                phrase!("Soll gesamt in Basiswährung", "All debits in the base currency"),
                phrase!("Haben gesamt in Basiswährung", "All credits in the base currency"),
            ];
            show(self.in_base_currency, names);
        }
        if let count @ 1.. = self.without_side {
            reading.warnings.push(phrase!(
                "Zeilen ohne Soll/Haben-Kennzeichen, die als Soll gelesen wurden: {count}.",
                "Rows without a debit or credit mark, which were read as debits: {count}.",
            ));
        }
        if let count @ 1.. = self.outside {
            reading.warnings.push(phrase!(
                "Belegdaten außerhalb des Zeitraums, den der Stapel nennt: {count}.",
                "Document dates outside the period that the batch names: {count}.",
            ));
        }
    }
}
