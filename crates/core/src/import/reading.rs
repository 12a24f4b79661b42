//! Reads all the files of an import or a reconciliation.

use std::collections::BTreeMap;

use super::budget::MemoryShare;
use super::file_reader::FileReader;
use super::jobs::FileJob;
use super::read::mapping::Mapping;
use super::read::{self, FileFormat, Reading};
use super::{
    FileReport, ImportOptions, ImportProgress, Phase, Upload, Watcher, master_data, report,
};
use crate::model::entry::{Entry, Party};
use crate::store::{contents, entries, imports, tenants};
use crate::transaction::Read;
use crate::{Code, Error, Result, limits, phrase};

pub struct ReadFile {
    pub id: i64,
    pub sha256: String,
    pub report: FileReport,
    pub owner: Option<String>,
    /// An e-invoice is kept as it was received.
    pub original: Option<Upload>,
}

pub struct ReadFiles {
    pub files: Vec<ReadFile>,
    /// In the order of their files.
    pub entries: Vec<Entry>,
    /// To be kept as long as the entries.
    pub memory: MemoryShare,
}

/// The files get ids from `first_file_id`. Only a dry run goes on after a file that is refused.
pub fn read_files(
    read: &Read<'_>,
    tenant: &str,
    uploads: Vec<Upload>,
    options: &ImportOptions,
    first_file_id: i64,
    watcher: Watcher<'_>,
) -> Result<ReadFiles> {
    // Master data completes the rows, and so finds its way into cases and their events.
    master_data::require_intact(read.db, tenant)?;
    let (total, remembered) = (uploads.len(), remembered_mappings(read, tenant)?);
    let mut progress = |done| watcher(ImportProgress { phase: Phase::Reading, done, total });
    let mut reader = FileReader::for_files(&uploads, &mut || progress(0))?;
    let (mut files, mut entries) = (Vec::new(), Vec::new());
    let (own_names, mut suppliers) = (imports::owners(read.db, tenant, false)?, None);
    for (index, upload) in uploads.into_iter().enumerate() {
        progress(index)?;
        let mapping = options.mappings.get(if options.mappings.len() == 1 { 0 } else { index });
        let known_parties = match (read::is_pdf(&upload.head()?), &suppliers) {
            (false, _) => Vec::new(),
            (true, Some(known)) => Vec::clone(known),
            (true, None) => suppliers.insert(known_parties(read, tenant)?).clone(),
        };
        let job = FileJob::Records {
            class: options.class,
            currency: options.currency,
            mapping: mapping.cloned().unwrap_or_default(),
            remembered: remembered.clone(),
            known_parties,
            own_names: own_names.clone(),
        };
        let (id, name) = (first_file_id + index as i64, upload.name.clone());
        let reading = reader.records(job, &upload, id, &mut || progress(index))?;
        let (report, owner) = match reading.and_then(|reading| complete(reading, options)) {
            Ok(reading) => {
                let report = FileReport::of(name, &reading);
                add_entries(&mut entries, reading.entries)?;
                (report, reading.owner)
            }
            Err(error) if options.dry_run => (FileReport::refused(name, &error), None),
            Err(error) => return Err(error.in_path(name.as_ref())),
        };
        let is_invoice = report.format.is_some_and(FileFormat::is_document);
        let sha256 = upload.sha256().to_owned();
        files.push(ReadFile { id, sha256, report, owner, original: is_invoice.then_some(upload) });
    }
    Ok(ReadFiles { files, entries, memory: reader.finish() })
}

fn known_parties(read: &Read<'_>, tenant: &str) -> Result<Vec<Party>> {
    let mut parties = entries::invoice_parties(read.db, tenant, limits::KNOWN_PARTIES)?;
    parties.extend(tenants::parties(read.db, tenant)?);
    parties.truncate(limits::KNOWN_PARTIES);
    Ok(parties)
}

fn remembered_mappings(read: &Read<'_>, tenant: &str) -> Result<BTreeMap<String, Mapping>> {
    let layouts = imports::layouts(read.db, tenant)?.into_iter().filter_map(|layout| {
        Some((layout.signature, contents::optional_json(read.db, Some(layout.mapping)).ok()??))
    });
    Ok(layouts.collect())
}

fn add_entries(entries: &mut Vec<Entry>, mut more: Vec<Entry>) -> Result<()> {
    let most = limits::FILE_ROWS;
    if entries.len() + more.len() > most {
        let message = phrase!(
            "Die Dateien haben zusammen mehr als {most} Zeilen.",
            "Together the files have more than {most} rows."
        );
        return Err(Error::new(Code::TooLarge, message));
    }
    if entries.is_empty() {
        *entries = more;
    } else {
        entries.append(&mut more);
    }
    Ok(())
}

/// Outside a dry run, refuses a file that leaves a question open, or has rows that nobody agreed to skip.
fn complete(reading: Reading, options: &ImportOptions) -> Result<Reading> {
    match report::obstacle(
        &reading.questions,
        &reading.unreadable,
        reading.unreadable_count,
        reading.entries.len(),
        options.skip_unreadable,
    ) {
        Some(error) if !options.dry_run => Err(error),
        _ => Ok(reading),
    }
}
