//! Searching stored records again: when what they are judged by has changed, and for what an import's
//! thresholds left out. It takes turns with imports.

use std::collections::HashMap;
use std::fs::File;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::access::{Actor, Permission, Scope};
use model::entry::Entry;
use model::grounds::{Score, Sensitivity};
use model::rows::{EntryId, Id, Import, ImportFile};
use model::values::{Name, Sums};
use model::{Result, Status};
use store::bills::findings::{self, SearchDue};
use store::{Connection, Read, Write, files, imports, row};

use super::opening::{self, Reports};
use super::plan::{self, Fault, Finding};
use super::questions;
use crate::bills::context::Heed;
use crate::bills::survey::Survey;
use crate::runtime::{Runtime, Stages};
use crate::settings::tenants::Tenants;

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SearchAgain {
    pub tenant: Option<Name>,
    /// The tenant's, if not given.
    pub sensitivity: Option<Sensitivity>,
    /// No case is opened for less at risk than this many whole units of the currency.
    pub least_amount: Option<u32>,
    /// Only counts.
    pub dry_run: Option<bool>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Searched {
    /// How many findings had no case, and what is at risk in them.
    pub cases: usize,
    pub at_risk: Sums,
}

/// What is new depends on what is stored, so imports and searches take turns, across processes too.
pub fn wait_for_turn(runtime: &Runtime, mut meanwhile: impl FnMut() -> Result<()>) -> Result<File> {
    let turn = files::lock_file(runtime.folder(), files::IMPORT_LOCK)?;
    loop {
        match turn.try_lock() {
            Ok(()) => return Ok(turn),
            Err(std::fs::TryLockError::Error(error)) => return Err(error.into()),
            Err(std::fs::TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(50)),
        }
        meanwhile()?;
    }
}

fn everything(
    survey: &Survey,
    is_worth_a_case: impl Fn(&Fault, &[usize]) -> bool,
) -> Vec<Finding<usize>> {
    plan::of(
        &survey.entries,
        &survey.context,
        &survey.bills(None),
        |_| true,
        |_| false,
        is_worth_a_case,
    )
}

/// Leaves the findings waiting, and opens them.
fn raise(
    runtime: &Runtime,
    actor: &Actor,
    tenant: &str,
    entries: &[Entry],
    found: Vec<Finding<usize>>,
) -> Result<Reports> {
    let Some(import) = runtime.as_it_stands(|read| findings::latest_import(read.db, tenant))?
    else {
        return Ok(Reports::new());
    };
    runtime
        .transact(actor, Scope::All, |write| plan::store(write.db, import.id, entries, found))?;
    open_waiting(runtime, actor, import.id)
}

fn open_waiting(runtime: &Runtime, actor: &Actor, import_id: Id<Import>) -> Result<Reports> {
    let mut reports = Reports::new();
    while let Some(more) =
        runtime.transact(actor, Scope::All, |write| opening::open_some(write, import_id))?
    {
        reports.extend(more);
    }
    Ok(reports)
}

pub fn search_again(stages: &Stages<'_>, request: SearchAgain) -> Result<Searched> {
    let is_dry_run = request.dry_run == Some(true);
    let _turn = (!is_dry_run).then(|| wait_for_turn(stages.runtime, || Ok(()))).transpose()?;
    let (tenant, survey, found, searched) = stages.read(|read| {
        let tenant = read.tenant(request.tenant.as_ref())?;
        let mut survey = Survey::of_everything(read.db, &tenant)?;
        let least_score = &mut survey.context.known.least_score;
        *least_score = request.sensitivity.map_or(*least_score, Sensitivity::least_score);
        let (least_score, least_amount) = (*least_score, request.least_amount.unwrap_or(0).into());
        let found = everything(&survey, |fault, _| fault.reaches(least_score, least_amount));
        let mut searched = Searched { cases: 0, at_risk: Sums::default() };
        let is_closed = |id: &Id<_>| {
            let case = &survey.context.cases[id].0;
            case.status == Status::Resolved && case.decision.is_none()
        };
        for finding in
            found.iter().filter(|it| it.is_worth_a_case && it.case_ids.iter().all(is_closed))
        {
            if let Some(fault) = &finding.fault
                && !questions::is_answered(read, &tenant, fault)?
            {
                searched.cases += 1;
                searched.at_risk.extend([fault.money_at_risk()]);
            }
        }
        Ok((tenant, survey, found, searched))
    })?;
    if !is_dry_run {
        // This checks the caller's access, and gives a local user their account.
        stages.write(|_| Ok(()))?;
        raise(stages.runtime, stages.actor, &tenant, &survey.entries, found)?;
    }
    Ok(searched)
}

/// By file, the thresholds of its import.
fn thresholds(db: &Connection, entries: &[Entry]) -> Result<HashMap<Id<ImportFile>, (Score, i64)>> {
    let mut found = HashMap::new();
    for file_id in entries.iter().filter_map(Entry::file_id) {
        if let std::collections::hash_map::Entry::Vacant(unknown) = found.entry(file_id) {
            let import: Import = row::get(db, row::get::<ImportFile>(db, file_id)?.import_id)?;
            unknown.insert((import.sensitivity.least_score(), import.least_amount));
        }
    }
    Ok(found)
}

/// What an import left out on purpose stays out, unless the tenant's sensitivity has changed since.
fn search_as_due(runtime: &Runtime, due: &SearchDue) -> Result<Reports> {
    let (thresholds, survey) = runtime.read(&Actor::system(), Permission::Administer, |read| {
        let survey = Survey::of_everything(read.db, &due.tenant)?;
        Ok((thresholds(read.db, &survey.entries)?, survey))
    })?;
    let usual = survey.context.known.least_score;
    let mut found = everything(&survey, |fault, suspects| {
        let newest = suspects.iter().filter_map(|&it| survey.entries[it].file_id()).max();
        newest.and_then(|it| thresholds.get(&it)).is_some_and(|&(own, least_amount)| {
            fault
                .reaches(if due.has_new_sensitivity { usual } else { own.max(usual) }, least_amount)
        })
    });
    for finding in found.iter_mut().filter(|_| due.has_new_sensitivity) {
        let is_untouched = |id: &Id<_>| {
            let case = &survey.context.cases[id].0;
            case.status == Status::Open && case.decision.is_none() && case.follow_up_at.is_none()
        };
        if finding.fault.as_ref().is_some_and(|it| it.score < usual)
            && finding.case_ids.iter().all(is_untouched)
        {
            (finding.fault, finding.suspects) = (None, Vec::new());
        }
    }
    let reports = raise(runtime, &Actor::system(), &due.tenant, &survey.entries, found)?;
    runtime.as_system(|write| findings::end_search(write.db, due)).map(|()| reports)
}

/// For whoever has the turn: the findings that were cut off, and then the searches that are due.
/// One tenant's failure does not hold up the others.
pub fn catch_up(runtime: &Runtime) -> Result<Reports> {
    let waiting = runtime.as_it_stands(|read| imports::with_pending_findings(read.db))?;
    let mut outcomes: Vec<_> =
        waiting.into_iter().map(|id| open_waiting(runtime, &Actor::system(), id)).collect();
    let due = runtime.as_it_stands(|read| findings::searches_due(read.db))?;
    outcomes.extend(due.iter().map(|due| search_as_due(runtime, due)));
    Ok(outcomes.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// An import that is running catches up by itself.
pub fn catch_up_if_free(runtime: &Runtime) -> Result<()> {
    let turn = files::lock_file(runtime.folder(), files::IMPORT_LOCK)?;
    if turn.try_lock().is_ok() { catch_up(runtime).map(drop) } else { Ok(()) }
}

pub fn is_behind(read: &Read<'_>) -> Result<bool> {
    let Some(folder) = read.db.folder() else { return Ok(false) };
    let has_work = !imports::with_pending_findings(read.db)?.is_empty()
        || !findings::searches_due(read.db)?.is_empty();
    Ok(has_work && files::lock_file(folder, files::IMPORT_LOCK)?.try_lock().is_ok())
}

/// For a command that may call for a search. Its change stands even if that fails, and the background work tries again.
pub fn then_catch_up<T>(stages: &Stages<'_>, answer: Result<T>) -> Result<T> {
    if answer.is_ok() && stages.runtime.as_it_stands(is_behind).unwrap_or(false) {
        catch_up_if_free(stages.runtime).ok();
    }
    answer
}

/// Within a command's own commit, for the bills of a few records.
pub fn around(write: &mut Write<'_>, tenant: &str, ids: &[EntryId]) -> Result<Reports> {
    let survey = Survey::around(
        write.db,
        tenant,
        ids,
        Vec::new(),
        Heed { equal_rows: true, ..Heed::default() },
    )?;
    let (places, least_score) = (survey.places_of(ids), survey.context.known.least_score);
    let is_concerned = |bill: &model::bills::Bill| places.iter().any(|&it| bill.has(it));
    let found = plan::of(
        &survey.entries,
        &survey.context,
        &survey.all_bills(),
        is_concerned,
        |it| places.contains(&it),
        |it, _| it.reaches(least_score, 0),
    );
    let found: Vec<_> = found.into_iter().map(|it| it.with_ids(&survey.entries)).collect();
    opening::raise_all(write, tenant.to_owned(), &found)
}
