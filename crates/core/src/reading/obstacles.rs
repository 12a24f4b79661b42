//! Which files hold an import up, and which are only listed as no document.

use std::path::Path;

use formats::read::mapping::{Column, Question};
use formats::read::reading::{PassedOver, Reading, UnreadableRow};
use formats::read::{self, dates};
use model::file_format::FileFormat;
use model::language::{Language, Phrase};
use model::{Class, Code, Error, Result, phrase};

use super::options::ImportOptions;
use super::read_file::{ReadFile, ReadFor};
use super::report::FileReport;

const LISTED_IN_A_MESSAGE: usize = 10;
/// How the names of the files end that Klärliste reads.
pub const EXTENSIONS: &[&str] = &[
    "csv", "tsv", "txt", "xlsx", "xlsm", "xlsb", "xls", "ods", "xml", "pdf", "sta", "mt940", "940",
    "eml", "msg", "mbox", "zip",
];

pub fn left_out(options: &ImportOptions, name: &str) -> Option<Error> {
    let message = || phrase!("Auf Ihren Wunsch ausgelassen.", "Left out as you asked.");
    options.leave_out.iter().any(|it| it == name).then(|| Error::new(Code::NoDocument, message()))
}

/// Bytes of no known format are a damaged document if their name promises one, and else none at all.
pub fn of_unknown_format(error: Error, name: &str, head: &[u8]) -> Error {
    let ending = Path::new(name).extension().map(|it| it.to_string_lossy().to_lowercase());
    let is_binary = head.iter().any(|byte| (1..8).contains(byte)) && !read::has_known_format(head);
    match ending.filter(|ending| !EXTENSIONS.contains(&ending.as_str())) {
        Some(ending) if (head.is_empty() || is_binary) && error.code == Code::UnreadableFile => {
            let message = phrase!(
                "Die Datei hat ein Format, das Klärliste nicht kennt (.{ending}).",
                "The file has a format that Klärliste does not know (.{ending}).",
            );
            Error::new(Code::NoDocument, message)
        }
        _ => error,
    }
}

/// Sets a file aside that was read, and has nothing to give.
pub fn admit(reading: Reading, purpose: ReadFor) -> Result<Reading> {
    use PassedOver::{Authorisation, Cancelled, Declined, NoBooking, Pending, ZeroAmount};
    // A day without movements is still a statement, and a scan is still a document.
    let may_be_empty = matches!(reading.format, FileFormat::Camt | FileFormat::Mt940)
        || reading.format.is_document()
        || (reading.passed_over.iter()).any(|it| {
            matches!(
                it.reason,
                Pending | Declined | Cancelled | Authorisation | ZeroAmount | NoBooking
            )
        });
    let has_something = !reading.entries.is_empty()
        || !reading.questions.is_empty()
        || reading.unreadable_count > 0
        || !reading.parties.is_empty() && purpose != ReadFor::Reconciliation;
    if has_something || may_be_empty {
        return Ok(reading);
    }
    let message = phrase!("Die Datei enthält keine Buchungszeilen.", "The file holds no records.");
    Err(Error::new(Code::NoDocument, message))
}

/// A price list or a timesheet comes with an invoice, and is no export. Alone, any table is read.
pub fn unless_an_enclosure(
    reading: Reading,
    is_in_pile: bool,
    is_in_mail: bool,
) -> Result<Reading> {
    let Some(layout) = &reading.layout else { return Ok(reading) };
    let has = |column| layout.mapping.columns.contains_key(&column);
    let has_dates =
        has(Column::Date) || layout.samples.iter().flatten().any(|it| dates::is_plainly_a_date(it));
    let names_documents = reading.class == Class::Payment
        || [Column::Reference, Column::Voucher, Column::PartyNumber].into_iter().any(has);
    if (has_dates || !is_in_pile) && (names_documents || !is_in_mail) {
        return Ok(reading);
    }
    let message = phrase!(
        "Die Tabelle sieht nicht wie ein Export aus Buchhaltung oder Bank aus. Ist sie doch einer, importieren Sie sie bitte einzeln.",
        "The table does not look like an export from the books or a bank. If it is one, please import it by itself."
    );
    Err(Error::new(Code::NoDocument, message))
}

/// Both languages' texts of the first few, one after the other.
fn list<T>(items: &[T], separator: &str, text: impl Fn(&T, Language) -> String) -> Phrase {
    let [de, en] = [Language::De, Language::En].map(|language| {
        let texts = items.iter().take(LISTED_IN_A_MESSAGE).map(|item| text(item, language));
        texts.collect::<Vec<_>>().join(separator)
    });
    Phrase { de, en }
}

/// Where nothing is a document, what would only be listed is the refusal.
pub fn require_a_document(files: &mut [ReadFile], is_dry_run: bool) -> Result<()> {
    if files.iter().any(|file| file.report.set_aside.is_none()) {
        return Ok(());
    }
    if !is_dry_run {
        let message = list(files, " ", |ReadFile { report, .. }, language| {
            let reason = report.set_aside.as_ref().map_or("", |reason| reason.get(language));
            format!("{}: {reason}", report.file)
        });
        return Err(Error::new(Code::UnreadableFile, message));
    }
    for ReadFile { report, .. } in files {
        let refusal = |message| Error::new(Code::UnreadableFile, message).problem();
        report.problem = report.set_aside.clone().map(refusal);
    }
    Ok(())
}

impl FileReport {
    /// Notes why the file cannot be imported as it stands: an open question, or rows that nobody
    /// agreed to skip.
    pub fn note_obstacle(&mut self, may_skip: bool) {
        let count = self.unreadable_count;
        let obstacle = if let Some(Question { topic, message }) = self.questions.first() {
            Error::new(Code::AmbiguousFile, message.clone()).at(topic)
        } else if count > 0 && (!may_skip || self.rows == 0) {
            let Phrase { de, en } = list(&self.unreadable, "; ", |row, language| {
                let UnreadableRow { line, message } = row;
                format!("{} {line}: {}", language.pick("Zeile", "Line"), message.get(language))
            });
            let message = phrase!(
                "Nicht lesbare Zeilen: {count}. Nichts wurde gespeichert. {de}",
                "Unreadable rows: {count}. Nothing was stored. {en}"
            );
            Error::new(Code::UnreadableRows, message)
        } else {
            return;
        };
        self.problem.get_or_insert_with(|| obstacle.problem());
    }
}
