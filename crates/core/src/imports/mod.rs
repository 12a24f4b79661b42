//! Importing files. Reading and matching hold no lock on the database; the rows are staged in short
//! transactions, and one commit makes them count. Their cases follow in short transactions again.

mod commit;
mod findings;
pub mod history;
mod new_rows;
mod plan;
mod report;
mod search;
mod staging;

use std::fs::File;
use std::time::Duration;

use model::access::{Actor, Permission, Scope};
use model::language::Phrase;
use model::{Error, Result, phrase};
use store::{Read, files, imports};

use crate::reading::options::{ImportOptions, check_count};
use crate::reading::pile::unpack;
use crate::reading::upload::Upload;
use crate::runtime::Runtime;
use crate::runtime::Stages;
use crate::runtime::tasks::{ImportProgress, Phase, Watcher};
use commit::Committed;
use plan::{Plan, plan};

pub use report::{CaseReport, Expectation, ImportReport};

pub fn import(
    &Stages { runtime, actor, .. }: &Stages<'_>,
    uploads: Vec<Upload>,
    options: &ImportOptions,
    watcher: Watcher<'_>,
) -> Result<ImportReport> {
    check_count(&uploads)?;
    let _turn =
        if options.dry_run { None } else { Some(wait_for_other_imports(runtime, watcher)?) };
    if !options.dry_run {
        // Another import's trouble is no reason to refuse this one.
        open_pending_cases(runtime).ok();
    }
    let pile = unpack(runtime.folder(), uploads, watcher)?;
    let mut plan =
        runtime.read(actor, Permission::Import, |read| plan(read, pile, options, watcher))?;
    if options.dry_run {
        let pairs = plan.search.pairs();
        runtime.read(actor, Permission::Import, |read| {
            plan.search.sift(read.db, &plan.tenant, pairs)
        })?;
        return Ok(report::preview(plan, options));
    }
    if !plan.files.iter().any(|file| file.report.changes_anything()) {
        return Ok(report::finished(plan, None, Vec::new()));
    }
    let stored = stage_and_match(runtime, actor, &mut plan, watcher).and_then(|staged| {
        runtime.write(actor, Permission::Import, |write| {
            commit::commit(write, &mut plan, options, &staged, watcher)
        })
    });
    if stored.is_err() {
        // Staged rows never count, and the next import clears them if this cannot.
        staging::clear(runtime, actor).ok();
    }
    let (import_id, Committed { findings, mut reports }) = (plan.import_id, stored?);
    // The import stands now, and can no longer be cancelled.
    let open_some =
        || runtime.transact(actor, Scope::All, |write| findings::open_some(write, import_id));
    while let Some(more) = open_some().map_err(|error| unfinished(error, findings))? {
        reports.extend(more);
        watcher(ImportProgress { phase: Phase::Opening, done: reports.len(), total: findings })
            .ok();
    }
    Ok(report::finished(plan, Some(import_id), reports.into_values().collect()))
}

/// For an import that was cut off after its commit. One that is running opens its cases itself.
pub fn resume(runtime: &Runtime) -> Result<()> {
    let turn = files::lock_file(runtime.folder(), files::IMPORT_LOCK)?;
    if turn.try_lock().is_ok() { open_pending_cases(runtime) } else { Ok(()) }
}

pub fn was_cut_off(read: &Read<'_>) -> Result<bool> {
    let Some(folder) = read.db.folder() else { return Ok(false) };
    Ok(!imports::with_pending_findings(read.db)?.is_empty()
        && files::lock_file(folder, files::IMPORT_LOCK)?.try_lock().is_ok())
}

/// One import's failure does not hold up the others' cases.
fn open_pending_cases(runtime: &Runtime) -> Result<()> {
    let open_all = |import_id| {
        while runtime.as_system(|write| findings::open_some(write, import_id))?.is_some() {}
        Ok(())
    };
    let imports = runtime.as_it_stands(|read| imports::with_pending_findings(read.db))?;
    Vec::from_iter(imports.into_iter().map(open_all)).into_iter().collect()
}

fn unfinished(error: Error, findings: usize) -> Error {
    let Phrase { de, en } = error.message;
    let message = phrase!(
        "Die Zeilen sind importiert, aber noch nicht alle {findings} Klärfälle eröffnet. Klärliste holt das von selbst nach. Grund: {de}",
        "The rows are imported, but not all {findings} cases are open yet. Klärliste makes up for that by itself. The cause: {en}"
    );
    Error::new(error.code, message)
}

fn stage_and_match(
    runtime: &Runtime,
    actor: &Actor,
    plan: &mut Plan,
    watcher: Watcher<'_>,
) -> Result<staging::Staged> {
    let (staged, pairs) = std::thread::scope(|scope| {
        let matcher = scope.spawn(|| plan.search.pairs());
        let staged = staging::stage(runtime, actor, plan, watcher);
        (staged, matcher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    let (staged, search) = (staged?, &mut plan.search);
    runtime.read(actor, Permission::Import, |read| search.sift(read.db, &plan.tenant, pairs))?;
    let new = &mut search.entries[search.first_new..];
    new.iter_mut().zip(&staged.ids).for_each(|(entry, &id)| entry.id = id);
    Ok(staged)
}

/// What is new depends on what is stored, so imports take turns, across processes too.
fn wait_for_other_imports(runtime: &Runtime, watcher: Watcher<'_>) -> Result<File> {
    let turn = files::lock_file(runtime.folder(), files::IMPORT_LOCK)?;
    loop {
        match turn.try_lock() {
            Ok(()) => return Ok(turn),
            Err(std::fs::TryLockError::Error(error)) => return Err(error.into()),
            Err(std::fs::TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(50)),
        }
        watcher(ImportProgress { phase: Phase::Reading, done: 0, total: 1 })?;
    }
}
