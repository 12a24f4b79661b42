//! Turns a file's bytes into records. Nothing here touches the database, and the programs run all of it
//! in a child process: see [`super::isolation`].

mod amounts;
mod columns;
mod dates;
mod datev;
mod delimited;
mod grid;
mod invoice;
pub mod mapping;
mod ods;
mod pdf;
mod table;
mod text;
mod workbook;

pub use datev::read_parties;
pub(super) use pdf::{embedded_invoice, pdf_text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::language::{Phrase, vocabulary};
use crate::model::Class;
use crate::model::entry::Entry;
use crate::values::Currency;
use crate::{Code, Error, Result, limits, phrase};
use mapping::{Layout, Mapping};

vocabulary! {
    FileFormat {
        Table = "table", "Tabelle", "Table";
        Datev = "datev", "DATEV-Buchungsstapel", "DATEV booking batch";
        InvoiceXml = "invoice_xml", "E-Rechnung (XML)", "E-invoice (XML)";
        InvoicePdf = "invoice_pdf", "E-Rechnung (PDF)", "E-invoice (PDF)";
    }
}

/// What the person has said about a file.
pub struct Hints<'a> {
    pub class: Option<Class>,
    /// Serves where the file names none.
    pub currency: Option<Currency>,
    pub mapping: &'a Mapping,
    /// The mapping that was kept for a layout's signature.
    pub remembered: &'a dyn Fn(&str) -> Option<Mapping>,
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
    /// The first few. `unreadable_count` counts all.
    pub unreadable: Vec<UnreadableRow>,
    pub unreadable_count: usize,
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
            unreadable,
            unreadable_count: 0,
            questions,
            warnings,
            layout: None,
            owner: None,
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

/// The format is told from the content, since exports are often misnamed.
pub fn read(bytes: &[u8], hints: &Hints<'_>) -> Result<Reading> {
    check_size(bytes.len() as u64)?;
    if bytes[..bytes.len().min(1024)].windows(5).any(|start| start == b"%PDF-") {
        return invoice::read(
            &text::decode(&pdf::embedded_invoice(bytes)?)?,
            FileFormat::InvoicePdf,
            hints,
        );
    }
    if workbook::is_workbook(bytes) {
        return table::read(&workbook::sheets(bytes)?, hints);
    }
    let text = text::decode(bytes)?;
    if text.trim_start().starts_with('<') {
        return invoice::read(&text, FileFormat::InvoiceXml, hints);
    }
    if datev::is_datev(&text) {
        return datev::read(&text, hints);
    }
    table::read(&[delimited::grid(&text)?], hints)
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
