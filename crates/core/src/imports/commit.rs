//! The one commit in which an import comes to count: its event, its findings, and its first cases.

use model::facts::Facts;
use model::rows::{Import, ImportFile};
use model::{EventType, Result};
use store::{Topic, Write, entries};
use tlog::event::Sealed;

use super::findings::{self, Reports, corrections, pending};
use super::plan::Plan;
use super::staging::Staged;
use crate::editing::waiting;
use crate::reading::master_data;
use crate::reading::options::ImportOptions;
use crate::reading::report::remember_layout;
use crate::runtime::tasks::{ImportProgress, Phase, Watcher};

pub struct Committed {
    pub findings: usize,
    /// Of the cases that are open so far.
    pub reports: Reports,
}

pub fn commit(
    write: &mut Write<'_>,
    plan: &mut Plan,
    options: &ImportOptions,
    staged: &Staged,
    watcher: Watcher<'_>,
) -> Result<Committed> {
    plan.search.catch_up(write.db, &plan.tenant)?;
    entries::end_staging(write.db)?;
    if !plan.search.parties.is_empty() {
        let parties: Vec<_> = plan.search.parties.values().cloned().collect();
        master_data::store(write, plan.tenant.clone(), false, [], &parties)?;
    }
    let import = Import {
        id: plan.import_id,
        tenant: plan.tenant.clone(),
        imported_by: write.actor.name.clone(),
        imported_at: write.now,
        sensitivity: plan.search.sensitivity,
        least_amount: options.least_amount.into(),
        salt: write.seal(Sealed::Salt, &staged.salt)?,
        entries_hash: staged.entries_hash.clone(),
        withdrawn_at: None,
        withdrawal_reason: None,
    };
    let import = write.insert(import)?;
    for file in &plan.files {
        let report = &file.report;
        let Some((format, class)) = report.format.zip(report.class) else { continue };
        let row = ImportFile {
            id: file.id,
            import_id: import.id,
            name: write.seal(Sealed::FileName, &report.file)?,
            sha256: file.sha256.clone(),
            format,
            class,
            owner: write.seal_optional(Sealed::Owner, file.owner.as_deref())?,
            row_count: report.rows as i64,
            new_count: report.new as i64,
            skipped_count: report.unreadable_count as i64,
            has_original: file.original.is_some() && report.changes_anything(),
        };
        write.insert(row)?;
        remember_layout(write, &plan.tenant, report)?;
    }
    let facts = Facts {
        import_id: Some(import.public_id()),
        rows: Some(plan.search.new_entries().len() as i64),
        ..Facts::default()
    };
    write.log(
        EventType::ImportCreated,
        Topic { tenant: Some(plan.tenant.clone()), ..Topic::default() },
        facts,
    )?;

    let groups = plan.search.groups(plan.search.sensitivity, options.least_amount);
    corrections::follow(write, &import, &plan.search)?;
    groups.iter().try_for_each(|group| pending::add(write.db, import.id, &plan.search, group))?;
    if !groups.is_empty() {
        watcher(ImportProgress { phase: Phase::Opening, done: 0, total: groups.len() })?;
    }
    let reports = findings::open_some(write, import.id)?.unwrap_or_default();
    waiting::confront_all(write, &plan.tenant, plan.search.unbooked.iter().copied())?;
    Ok(Committed { findings: groups.len(), reports })
}
