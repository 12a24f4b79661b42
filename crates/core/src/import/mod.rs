//! Importing files. Reading and matching hold no lock on the database; the rows are staged in short
//! transactions, and one commit makes them count and opens their cases.

mod arrivals;
mod budget;
mod commit;
mod file_reader;
mod findings;
pub mod isolation;
mod jobs;
pub(crate) mod master_data;
mod novelty;
mod obstacles;
mod pile;
pub mod read;
mod reading;
mod report;
mod search;
mod staging;
mod upload;
mod viewing;

use std::fs::File;
use std::time::Duration;

use serde::Deserialize;
use ts_rs::TS;

use crate::access::{Actor, Permission};
use crate::language::vocabulary;
use crate::matching::Sensitivity;
use crate::model::Class;
use crate::store::imports;
use crate::transaction::Read;
use crate::values::{Currency, Name};
use crate::{Engine, Result};
pub(crate) use budget::MemoryShare;
pub(crate) use commit::remember_layout;
pub(crate) use file_reader::OriginalReader;
pub use jobs::FileJob;
pub use obstacles::EXTENSIONS;
pub(crate) use pile::{PileFile, unpack};
use read::mapping::Mapping;
use reading::ReadFile;
pub(crate) use reading::{ReadFiles, ReadFor, read_files};
pub use report::{CaseReport, Expectation, FileReport, ImportReport, RecordPlace};
pub(crate) use upload::too_much_to_attach;
pub use upload::{Spool, StoredFile, Upload, UploadKind};

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields, default)]
#[ts(optional_fields)]
pub struct ImportOptions {
    pub tenant: Option<Name>,
    /// Recognised, if not given.
    pub class: Option<Class>,
    /// Serves where a file names none.
    pub currency: Option<Currency>,
    /// One for each file of the report, or a single one for all.
    pub mappings: Vec<Mapping>,
    /// The tenant's, if not given.
    pub sensitivity: Option<Sensitivity>,
    /// No case is opened for less at risk than this many whole units of the currency.
    pub least_amount: u32,
    pub skip_unreadable: bool,
    /// Files that are only listed, by their names in the report.
    pub leave_out: Vec<String>,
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

/// An error from it, such as [`crate::Error::cancelled`], stops the import and leaves nothing behind.
pub type Watcher<'a> = &'a mut dyn FnMut(ImportProgress) -> Result<()>;

/// Everything that is known before anything is stored.
struct Plan {
    import_id: i64,
    tenant: String,
    files: Vec<ReadFile>,
    search: search::Search,
    _memory: MemoryShare,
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
        let pile = unpack(self.folder(), uploads, watcher)?;
        let mut plan =
            self.read(actor, Permission::Import, |read| plan(read, pile, options, watcher))?;
        if options.dry_run {
            let pairs = plan.search.pairs();
            self.read(actor, Permission::Import, |read| {
                plan.search.sift(read.db, &plan.tenant, pairs)
            })?;
            return Ok(report::preview(plan, options));
        }
        if !plan.files.iter().any(|file| file.report.changes_anything()) {
            return Ok(report::finished(plan, None, Vec::new()));
        }
        let stored = self.stage_and_match(actor, &mut plan, watcher).and_then(|staged| {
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

    fn stage_and_match(
        &self,
        actor: &Actor,
        plan: &mut Plan,
        watcher: Watcher<'_>,
    ) -> Result<staging::Staged> {
        let (staged, pairs) = std::thread::scope(|scope| {
            let matcher = scope.spawn(|| plan.search.pairs());
            let staged = staging::stage(self, actor, plan, watcher);
            (staged, matcher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let (staged, search) = (staged?, &mut plan.search);
        self.read(actor, Permission::Import, |read| search.sift(read.db, &plan.tenant, pairs))?;
        let new = &mut search.entries[search.first_new..];
        new.iter_mut().zip(&staged.ids).for_each(|(entry, &id)| entry.id = id);
        Ok(staged)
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
    pile: Vec<PileFile>,
    options: &ImportOptions,
    watcher: Watcher<'_>,
) -> Result<Plan> {
    let tenant = read.tenant(options.tenant.as_ref())?;
    let (import_id, first_file_id) = imports::next_ids(read.db)?;
    let ReadFiles { mut files, mut entries, memory } =
        read_files(read, &tenant, pile, options, ReadFor::Import { first_file_id }, watcher)?;
    let parties = master_data::take_changes(read.db, &tenant, &mut files)?;
    let mut earlier = arrivals::Earlier::new(read.db, &tenant);
    earlier.drop_known(&files, &mut entries)?;
    earlier.mark_kept(&mut files)?;
    for own in entries.chunk_by_mut(|one, other| one.file_id() == other.file_id()) {
        let file = &files[(own[0].file_id().unwrap_or(first_file_id) - first_file_id) as usize];
        novelty::identify(own, arrivals::of_document(file).as_ref());
    }
    report::warn_of_other_owners(read.db, &tenant, &mut files)?;
    watcher(ImportProgress { phase: Phase::Matching, done: 0, total: 1 })?;
    let search = search::Search::prepare(read.db, &tenant, &mut files, entries, parties, options)?;
    Ok(Plan { import_id, tenant, files, search, _memory: memory })
}

pub(crate) fn check_count(uploads: &[Upload]) -> Result<()> {
    UploadKind::Records.check_count(uploads.len())
}
