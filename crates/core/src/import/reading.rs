//! Reads all the files of one command.

use super::read::{self, FileFormat};
use super::{FileReport, ImportOptions, ImportProgress, Phase, Upload, Watcher};
use crate::Result;
use crate::audit::hashes;
use crate::model::entry::{Entry, Source};
use crate::transaction::Read;

pub struct ReadFile {
    pub sha256: String,
    pub report: FileReport,
}

/// A command's part of the memory for reading files.
#[derive(Default)]
pub struct MemoryShare {}

pub struct ReadFiles {
    pub files: Vec<ReadFile>,
    pub entries: Vec<Entry>,
    pub memory: MemoryShare,
}

/// The entries name their files by numbers from `first_file_id`.
pub fn read_files(
    read: &Read<'_>,
    tenant: &str,
    uploads: Vec<Upload>,
    options: &ImportOptions,
    first_file_id: i64,
    watcher: Watcher<'_>,
) -> Result<ReadFiles> {
    let (total, mut files, mut entries) = (uploads.len(), Vec::new(), Vec::new());
    for (done, Upload { name, bytes }) in uploads.into_iter().enumerate() {
        watcher(ImportProgress { phase: Phase::Reading, done, total })?;
        let report = match super::read_file(read, tenant, &bytes, done, options) {
            Ok(reading) => {
                let (report, file_id) =
                    (FileReport::of(name, &reading), first_file_id + done as i64);
                let place = |entry: Entry| Entry {
                    source: Source::File { file_id, line: entry.line() },
                    ..entry
                };
                entries.extend(reading.entries.into_iter().map(place));
                report
            }
            Err(error) if options.dry_run => FileReport::refused(name, &error),
            Err(error) => return Err(error.in_path(name.as_ref())),
        };
        files.push(ReadFile { sha256: hashes::plain(&bytes), report });
    }
    Ok(ReadFiles { files, entries, memory: MemoryShare {} })
}

/// Takes the XML out of stored e-invoices.
#[derive(Default)]
pub struct OriginalReader {}

impl OriginalReader {
    pub fn xml(&mut self, format: FileFormat, original: Vec<u8>) -> Result<Vec<u8>> {
        if format == FileFormat::InvoicePdf {
            read::embedded_invoice(&original)
        } else {
            Ok(original)
        }
    }
}
