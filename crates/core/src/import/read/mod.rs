//! Turns a file's bytes into records. Nothing here touches the database, and the programs run all of it
//! in a child process: see [`super::isolation`].

mod amounts;
mod camt;
mod check_digits;
mod columns;
pub mod containers;
mod dates;
mod datev;
mod delimited;
mod foreign;
mod grid;
mod invoice;
pub mod mapping;
mod mt940;
mod ods;
pub mod pdf;
mod purpose;
pub mod show;
mod statement;
mod table;
mod text;
mod workbook;

use std::sync::LazyLock;

pub(super) use dates::is_plainly_a_date as is_a_date;
pub use datev::read_parties;
pub(super) use pdf::{embedded_invoice, pdf_text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::language::{Phrase, vocabulary};
use crate::model::Class;
use crate::model::entry::{Entry, Party};
use crate::values::{Amount, Currency};
use crate::{Code, Error, Result, limits, phrase};
use mapping::{Layout, Mapping};

vocabulary! {
    FileFormat {
        Table = "table", "Tabelle", "Table";
        Datev = "datev", "DATEV-Buchungsstapel", "DATEV booking batch";
        InvoiceXml = "invoice_xml", "E-Rechnung (XML)", "E-invoice (XML)";
        InvoicePdf = "invoice_pdf", "E-Rechnung (PDF)", "E-invoice (PDF)";
        Camt = "camt", "Kontoauszug (camt)", "Bank statement (camt)";
        Mt940 = "mt940", "Kontoauszug (MT940)", "Bank statement (MT940)";
        PlainPdf = "plain_pdf", "Rechnung (PDF)", "Invoice (PDF)";
        Scan = "scan", "Scan ohne Text", "Scan without text";
        DatevMasterData = "datev_master_data", "DATEV-Stammdaten", "DATEV master data";
    }
}

impl FileFormat {
    /// Whether such a file is one document, which is kept as it was received.
    pub fn is_document(self) -> bool {
        matches!(self, Self::InvoiceXml | Self::InvoicePdf | Self::PlainPdf | Self::Scan)
    }
}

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
    pub invoice: Option<pdf::form::PlainInvoice>,
    /// What must be answered, through the mapping, before the file can be read.
    pub questions: Vec<mapping::Question>,
    pub warnings: Vec<Phrase>,
    pub layout: Option<Layout>,
    /// Whose books these are: DATEV's Mandantennummer, or an e-invoice's buyer.
    pub owner: Option<String>,
}

impl Reading {
    fn new(format: FileFormat, class: Class) -> Self {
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
        }
    }

    pub(super) fn of_record(format: FileFormat, entry: Entry) -> Self {
        let class = entry.class;
        Self { entries: vec![entry], ..Self::new(format, class) }
    }

    fn pass_over(&mut self, line: u32, reason: PassedOver) {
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

    fn add(&mut self, line: u32, row: std::result::Result<Entry, Phrase>) {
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

fn refusal(message: Phrase) -> Error {
    Error::new(Code::UnreadableFile, message)
}

/// In a pile such a file is listed, and blocks nothing.
fn no_document(message: Phrase) -> Error {
    Error::new(Code::NoDocument, message)
}

fn over_limit(what: Phrase, most: usize) -> Error {
    let Phrase { de, en } = what;
    Error::new(
        Code::TooLarge,
        phrase!(
            "Die Datei hat mehr als {most} {de}. Bitte teilen Sie sie auf.",
            "The file has more than {most} {en}. Please split it."
        ),
    )
}

pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > limits::FILE_BYTES as u64 {
        Err(over_limit(phrase!("MiB", "MiB"), limits::FILE_BYTES >> 20))
    } else {
        Ok(())
    }
}

pub(super) fn is_pdf(bytes: &[u8]) -> bool {
    bytes[..bytes.len().min(1024)].windows(5).any(|start| start == b"%PDF-")
}

/// Whether a file begins like anything that is not plain text and has a name here.
pub(super) fn has_known_format(head: &[u8]) -> bool {
    is_pdf(head) || containers::may_hold_files(head) || foreign::by_mark(head).is_some()
}

/// The format is told from the content, since exports are often misnamed.
pub fn read(bytes: &[u8], hints: &Hints<'_>) -> Result<Reading> {
    check_size(bytes.len() as u64)?;
    foreign::check_bytes(bytes)?;
    if workbook::is_workbook(bytes) {
        return table::read(&workbook::sheets(bytes)?, hints);
    }
    if is_pdf(bytes) {
        return pdf::read(bytes, hints);
    }
    let text = text::decode(bytes)?;
    if text.trim_start().starts_with('<') {
        foreign::check_markup(&text)?;
        if workbook::is_spreadsheet_xml(&text) {
            return table::read(&workbook::spreadsheet_xml(&text)?, hints);
        }
        if camt::is_camt(&text) {
            return camt::read(&text, hints);
        }
        return invoice::read(&text, FileFormat::InvoiceXml, hints);
    }
    if mt940::is_mt940(&text) {
        return mt940::read(&text, hints);
    }
    if datev::is_datev(&text) {
        if datev::is_master_data(&text) {
            let reading = Reading::new(FileFormat::DatevMasterData, Class::Other);
            return Ok(Reading { parties: read_parties(bytes)?, ..reading });
        }
        return datev::read(&text, hints);
    }
    let reading = table::read(&[delimited::grid(&text)?], hints);
    if !reading.as_ref().is_ok_and(|reading| reading.questions.is_empty()) {
        foreign::check_prose(&text)?;
    }
    reading
}

/// A cell as it is kept: trimmed, and cut where it is longer than any name or number.
fn kept(text: &str) -> String {
    let text = text.trim();
    text.char_indices().nth(limits::KEY_CHARACTERS).map_or(text, |(end, _)| &text[..end]).to_owned()
}

/// Enough of a cell to recognise it in a message.
fn excerpt(text: &str) -> String {
    text.trim().chars().take(40).collect()
}
