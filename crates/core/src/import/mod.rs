//! Importing files. Reading and matching hold no lock on the database; the rows are staged in short
//! transactions, and one commit makes them count and opens their cases.

mod commit;
mod findings;
mod novelty;
pub mod read;
mod reading;
mod report;
mod search;
mod staging;
mod upload;

use std::fs::File;
use std::time::Duration;

use serde::Deserialize;
use ts_rs::TS;

use crate::access::{Actor, Permission};
use crate::audit::hashes;
use crate::language::vocabulary;
use crate::matching::Sensitivity;
use crate::model::Class;
use crate::model::entry::{Entry, Source};
use crate::store::{contents, imports};
use crate::transaction::Read;
use crate::values::{Currency, Name};
use crate::{Code, Engine, Error, Result, limits, phrase};
pub(crate) use commit::remember_layout;
use read::mapping::Mapping;
use read::{FileFormat, Hints, Reading};
pub(crate) use reading::{MemoryShare, OriginalReader, ReadFiles, read_files};
pub use report::{CaseReport, Expectation, FileReport, ImportReport, RecordPlace};
pub use upload::{StoredFile, Upload};

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields, default)]
#[ts(optional_fields)]
pub struct ImportOptions {
    pub tenant: Option<Name>,
    /// Recognised, if not given.
    pub class: Option<Class>,
    /// Serves where a file names none.
    pub currency: Option<Currency>,
    /// One for each file, or a single one for all.
    pub mappings: Vec<Mapping>,
    /// The tenant's, if not given.
    pub sensitivity: Option<Sensitivity>,
    /// No case is opened for less at risk than this many whole units of the currency.
    pub least_amount: u32,
    pub skip_unreadable: bool,
    /// Stores nothing, and reports what stands in the way instead of refusing.
    pub dry_run: bool,
}

vocabulary! {
    Phase {
        Reading = "reading", "Dateien werden gelesen", "Reading the files";
        Matching = "matching", "Dubletten werden gesucht", "Looking for duplicates";
        Storing = "storing", "Zeilen werden gespeichert", "Storing the rows";
        Opening = "opening", "Klärfälle werden angelegt", "Opening the cases";
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ImportProgress {
    pub phase: Phase,
    pub done: usize,
    pub total: usize,
}

/// An error from it, such as [`Error::cancelled`], stops the import and leaves nothing behind.
pub type Watcher<'a> = &'a mut dyn FnMut(ImportProgress) -> Result<()>;

/// A file that has been read.
struct Parsed {
    id: i64,
    sha256: String,
    report: FileReport,
    owner: Option<String>,
    /// An e-invoice is kept as it was received.
    original: Option<Vec<u8>>,
}

/// Everything that is known before anything is stored.
struct Plan {
    import_id: i64,
    tenant: String,
    files: Vec<Parsed>,
    search: search::Search,
}

impl Engine {
    pub fn import(
        &self,
        actor: &Actor,
        uploads: Vec<Upload>,
        options: &ImportOptions,
        watcher: Watcher<'_>,
    ) -> Result<ImportReport> {
        check_count(&uploads)?;
        let _turn =
            if options.dry_run { None } else { Some(self.wait_for_other_imports(watcher)?) };
        let mut plan =
            self.read(actor, Permission::Import, |read| plan(read, uploads, options, watcher))?;
        if options.dry_run {
            return Ok(report::preview(plan, options));
        }
        if plan.search.new_entries().is_empty() {
            return Ok(report::finished(plan, None, Vec::new()));
        }
        let stored = staging::stage(self, actor, &mut plan, watcher).and_then(|staged| {
            self.write(actor, Permission::Import, |write| {
                commit::commit(write, &mut plan, options, &staged, watcher)
            })
        });
        if stored.is_err() {
            // Staged rows never count, and the next import clears them if this cannot.
            staging::clear(self, actor).ok();
        }
        let import_id = plan.import_id;
        Ok(report::finished(plan, Some(import_id), stored?))
    }

    /// What is new depends on what is stored, so imports take turns, across processes too.
    fn wait_for_other_imports(&self, watcher: Watcher<'_>) -> Result<File> {
        let turn = File::options()
            .create(true)
            .read(true)
            .append(true)
            .open(self.folder().join("import.lock"))?;
        loop {
            match turn.try_lock() {
                Ok(()) => return Ok(turn),
                Err(std::fs::TryLockError::Error(error)) => return Err(error.into()),
                Err(std::fs::TryLockError::WouldBlock) => {
                    std::thread::sleep(Duration::from_millis(50))
                }
            }
            watcher(ImportProgress { phase: Phase::Reading, done: 0, total: 1 })?;
        }
    }
}

fn plan(
    read: &Read<'_>,
    uploads: Vec<Upload>,
    options: &ImportOptions,
    watcher: Watcher<'_>,
) -> Result<Plan> {
    let tenant = read.tenant(options.tenant.as_ref())?;
    let (import_id, first_file_id) = imports::next_ids(read.db)?;
    let total = uploads.len();
    let (mut files, mut entries) = (Vec::new(), Vec::<Entry>::new());
    for (index, Upload { name, bytes }) in uploads.into_iter().enumerate() {
        watcher(ImportProgress { phase: Phase::Reading, done: index, total })?;
        let reading = read_file(read, &tenant, &bytes, index, options);
        let (id, sha256) = (first_file_id + index as i64, hashes::plain(&bytes));
        let mut reading = match reading {
            Ok(reading) => reading,
            Err(error) if options.dry_run => {
                files.push(Parsed {
                    id,
                    sha256,
                    report: FileReport::refused(name, &error),
                    owner: None,
                    original: None,
                });
                continue;
            }
            Err(error) => return Err(error.in_path(name.as_ref())),
        };
        let is_invoice = matches!(reading.format, FileFormat::InvoiceXml | FileFormat::InvoicePdf);
        reading
            .entries
            .iter_mut()
            .for_each(|entry| entry.source = Source::File { file_id: id, line: entry.line() });
        novelty::identify(&mut reading.entries, is_invoice.then_some(&sha256));
        let report = FileReport::of(name, &reading);
        files.push(Parsed {
            id,
            sha256,
            report,
            owner: reading.owner,
            original: is_invoice.then_some(bytes),
        });
        if entries.is_empty() {
            entries = reading.entries
        } else {
            entries.append(&mut reading.entries)
        }
        if entries.len() > limits::FILE_ROWS {
            let most = limits::FILE_ROWS;
            let message = phrase!(
                "Die Dateien haben zusammen mehr als {most} Zeilen.",
                "Together the files have more than {most} rows."
            );
            return Err(Error::new(Code::TooLarge, message));
        }
    }
    report::warn_of_other_owners(read.db, &tenant, &mut files)?;
    watcher(ImportProgress { phase: Phase::Matching, done: 0, total: 1 })?;
    let search = search::Search::run(read.db, &tenant, entries, options)?;
    for entry in search.new_entries() {
        files[(entry.file_id().unwrap_or(first_file_id) - first_file_id) as usize].report.new += 1;
    }
    for file in files.iter_mut().filter(|file| file.report.new > 0) {
        if imports::has_file(read.db, &tenant, &file.sha256)? {
            file.report.warnings.push(phrase!(
                "Diese Datei wurde schon importiert. Jetzt wird sie anders gelesen: Prüfen Sie Währung, Art und Spalten. War der frühere Import falsch, nehmen Sie ihn erst zurück.",
                "This file has been imported before. It is now read differently: check currency, class and columns. If the earlier import was wrong, withdraw it first.",
            ));
        }
    }
    Ok(Plan { import_id, tenant, files, search })
}

/// Reads the file at this place among the uploads. Only a dry run may leave questions open.
pub(crate) fn read_file(
    read: &Read<'_>,
    tenant: &str,
    bytes: &[u8],
    index: usize,
    options: &ImportOptions,
) -> Result<Reading> {
    let remembered = |signature: &str| {
        let layout = imports::layout(read.db, tenant, signature).ok()??;
        contents::optional_json(read.db, Some(layout.mapping)).ok()?
    };
    let no_mapping = Mapping::default();
    let mapping = options.mappings.get(if options.mappings.len() == 1 { 0 } else { index });
    let hints = Hints {
        class: options.class,
        currency: options.currency,
        mapping: mapping.unwrap_or(&no_mapping),
        remembered: &remembered,
    };
    let reading = read::read(bytes, &hints)?;
    if options.dry_run { Ok(reading) } else { complete(reading, options) }
}

pub(crate) fn check_count(uploads: &[Upload]) -> Result<()> {
    let most = limits::FILES_PER_IMPORT;
    if (1..=most).contains(&uploads.len()) {
        return Ok(());
    }
    Err(Error::invalid(
        "files",
        phrase!("müssen 1 bis {most} Dateien sein", "must be 1 to {most} files"),
    ))
}

/// Refuses a file that leaves a question open, or has rows that nobody agreed to skip.
fn complete(reading: Reading, options: &ImportOptions) -> Result<Reading> {
    match report::obstacle(
        &reading.questions,
        &reading.unreadable,
        reading.unreadable_count,
        reading.entries.len(),
        options.skip_unreadable,
    ) {
        Some(error) => Err(error),
        None => Ok(reading),
    }
}
