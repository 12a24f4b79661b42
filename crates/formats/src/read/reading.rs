//! What a reader is told, and what it gives back.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::books::Books;
use model::entry::{Entry, Party};
use model::file_format::FileFormat;
use model::language::Phrase;
use model::values::{Amount, Currency, Date};
use model::{Class, limits, vocabulary};

use super::mapping::{self, Layout, Mapping};
use super::pdf::form;

vocabulary! {
    /// Why a filled row is no record.
    PassedOver {
        Title = "title", "Titel oder Vorspann", "Title or preamble";
        Heading = "heading", "Spaltenüberschriften", "Column headings";
        Total = "total", "Summe", "Total";
        Balance = "balance", "Saldo", "Balance";
        Note = "note", "Anmerkung", "Note";
        Pending = "pending", "Vorgemerkt, noch nicht gebucht", "Pending";
        Declined = "declined", "Abgelehnt", "Declined";
        Cancelled = "cancelled", "Storniert oder zurückgenommen", "Cancelled or reverted";
        Authorisation = "authorisation", "Nur autorisiert", "Authorisation only";
        ZeroAmount = "zero_amount", "Betrag null", "Amount of zero";
        NoBooking = "no_booking", "Keine Buchung", "Not a booking";
    }
}

/// The rows that were passed over for one reason.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct PassedOverRows {
    pub reason: PassedOver,
    pub count: usize,
    /// The first few.
    pub lines: Vec<u32>,
}

/// What the person has said about a file.
pub struct Hints<'a> {
    pub class: Option<Class>,
    /// Serves where the file names none.
    pub currency: Option<Currency>,
    pub mapping: &'a Mapping,
    /// The mapping that was kept for a layout's signature.
    pub remembered: &'a dyn Fn(&str) -> Option<Mapping>,
    /// The tenant's master data and the suppliers of its invoices. Only a PDF gets them.
    pub known_parties: &'a [Party],
    /// What the tenant is called as the buyer on its invoices.
    pub own_names: &'a [String],
    /// Today, if the file is to be read as a payment run.
    pub proposed_on: Option<Date>,
}

impl Default for Hints<'_> {
    fn default() -> Self {
        static NO_MAPPING: LazyLock<Mapping> = LazyLock::new(Mapping::default);
        Self {
            class: None,
            currency: None,
            mapping: &NO_MAPPING,
            remembered: &|_| None,
            known_parties: &[],
            own_names: &[],
            proposed_on: None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct UnreadableRow {
    pub line: u32,
    pub message: Phrase,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Reading {
    pub format: FileFormat,
    pub class: Class,
    #[serde(skip)]
    pub entries: Vec<Entry>,
    /// What a file of master data holds.
    #[serde(skip)]
    pub parties: Vec<Party>,
    /// The first few. `unreadable_count` counts all.
    pub unreadable: Vec<UnreadableRow>,
    pub unreadable_count: usize,
    pub passed_over: Vec<PassedOverRows>,
    /// Sums that a person can compare with the file's source, each with its name and currency.
    pub sums: Vec<(Phrase, String, Amount)>,
    /// The sheets that a workbook hides.
    pub hidden_sheets: Vec<String>,
    pub invoice: Option<form::PlainInvoice>,
    /// What must be answered, through the mapping, before the file can be read.
    pub questions: Vec<mapping::Question>,
    pub warnings: Vec<Phrase>,
    pub layout: Option<Layout>,
    /// Whose books these are: DATEV's Mandantennummer, or an e-invoice's buyer.
    pub owner: Option<String>,
    pub books: Option<Books>,
    pub run: Option<RunHeader>,
}

/// What a payment file says of itself.
#[derive(Debug, Serialize, Deserialize)]
pub struct RunHeader {
    pub message_id: String,
    pub made_on: Option<Date>,
}

impl Reading {
    pub fn new(format: FileFormat, class: Class) -> Self {
        let (entries, unreadable, questions, warnings) = Default::default();
        Self {
            format,
            class,
            entries,
            parties: Vec::new(),
            unreadable,
            unreadable_count: 0,
            passed_over: Vec::new(),
            sums: Vec::new(),
            hidden_sheets: Vec::new(),
            questions,
            warnings,
            invoice: None,
            layout: None,
            owner: None,
            books: None,
            run: None,
        }
    }

    pub fn of_record(format: FileFormat, entry: Entry) -> Self {
        let class = entry.class;
        Self { entries: vec![entry], ..Self::new(format, class) }
    }

    pub fn pass_over(&mut self, line: u32, reason: PassedOver) {
        match self.passed_over.iter_mut().find(|rows| rows.reason == reason) {
            None => self.passed_over.push(PassedOverRows { reason, count: 1, lines: vec![line] }),
            Some(rows) => {
                rows.count += 1;
                if rows.lines.len() < limits::LISTED_PASSED_OVER_ROWS {
                    rows.lines.push(line);
                }
            }
        }
    }

    pub fn add(&mut self, line: u32, row: std::result::Result<Entry, Phrase>) {
        match row {
            Ok(entry) => self.entries.push(entry),
            Err(message) => {
                self.unreadable_count += 1;
                if self.unreadable.len() < limits::LISTED_UNREADABLE_ROWS {
                    self.unreadable.push(UnreadableRow { line, message });
                }
            }
        }
    }
}

/// A cell as it is kept: trimmed, and cut where it is longer than any name or number.
pub fn kept(text: &str) -> String {
    let text = text.trim();
    text.char_indices().nth(limits::KEY_CHARACTERS).map_or(text, |(end, _)| &text[..end]).to_owned()
}

/// Enough of a cell to recognise it in a message.
pub fn excerpt(text: &str) -> String {
    text.trim().chars().take(40).collect()
}
