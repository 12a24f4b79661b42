//! Erasing a person from everything beside the log. The erasure's event vouches for what is left.

mod answer;
mod apply;
mod backups;
pub mod clean_up;
mod files;
mod found;
mod person;
mod search;
mod searcher;
mod setup;
mod spelling;
mod take_out;
mod terms;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::access::Scope;
use model::facts::Facts;
use model::jobs::Job;
use model::rows::Case;
use model::values::{Name, Note};
use model::{Code, Error, EventType, Result, limits, phrase};
use store::{Read, Topic, Write, documents, entries, erasure, operations, row, upkeep};
use tlog::event::Sealed;

use crate::editing::search_index;
use crate::runtime::Stages;
use crate::settings::tenants::Tenants;
use apply::changed;
use backups::{BackupSearch, Stale};
use files::FileSearch;
use found::{Search, Traces};
use person::Person;

pub use answer::{Erasable, Erasure, ErasureCount};

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct PreviewErasure {
    /// All that the caller administers, if not given.
    pub tenant: Option<Name>,
    /// Names, mail addresses or account numbers, one or several in each. A name counts where all of its words occur.
    pub terms: Vec<Note>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Erase {
    pub tenant: Option<Name>,
    pub terms: Vec<Note>,
    /// The preview's. If anything else would be erased by now, nothing is.
    pub preview_id: String,
    pub reason: Note,
    /// Required where the preview has `retained_through`.
    pub despite_retention: Option<bool>,
}

struct Plan {
    /// The size of the log that was searched.
    seq: i64,
    scope: Scope,
    search: Search,
    stale: Stale,
    erasure: Erasure,
}

fn plan(read: &Read<'_>, tenant: Option<&Name>, person: &Person) -> Result<Plan> {
    let named = tenant.map(|it| read.tenant(Some(it)).map(|it| Scope::Only(vec![it])));
    let scope = &named.transpose()?.unwrap_or_else(|| read.scope.clone());
    let search = search::search(read, scope, person)?;
    let data = read.db.folder();
    let mut kept =
        backups::kept(read, data.ok_or_else(|| Error::internal("the data has no folder"))?)?;
    // A path that names the person is erased too, and the clean-up could not find the folder again.
    kept.former_folders.retain(|it| *scope == Scope::All && person.is_in(&it.to_string_lossy()));
    kept.backups.retain(|path| !path.parent().is_some_and(|it| kept.former_folders.contains(it)));
    let mut among =
        BackupSearch { read, scope, person, search: &search, files: FileSearch::new(person) };
    let holding: Vec<_> = kept.backups.iter().filter(|it| among.holds_them(it)).cloned().collect();
    drop(among);
    let stale = Stale {
        names: holding.iter().map(|path| backups::digest_of(read, path)).collect(),
        is_folder_unsearched: kept.failure.is_some()
            && !(search.by_tenant.is_empty() && holding.is_empty()),
    };
    let mut erasure = Erasure::of(read, scope, person, &search, &holding)?;
    erasure.is_backup_folder_unreadable = stale.is_folder_unsearched;
    erasure.out_of_reach.extend(answer::backups_out_of_reach(&kept, &stale));
    Ok(Plan { seq: store::events::size(read.db)?, scope: scope.clone(), search, stale, erasure })
}

pub fn preview(
    read: &Read<'_>,
    PreviewErasure { tenant, terms }: PreviewErasure,
) -> Result<Erasure> {
    Ok(plan(read, tenant.as_ref(), &Person::new(&terms)?)?.erasure)
}

pub fn erase(stages: &Stages<'_>, request: Erase) -> Result<Erasure> {
    let (runtime, person) = (stages.runtime, Person::new(&request.terms)?);
    if person.is_in(&request.reason) {
        return Err(Error::invalid(
            "reason",
            phrase!(
                "nennt die Person, bleibt aber gespeichert; bitte nennen Sie etwa ein Aktenzeichen",
                "names the person, but is kept; please give a file number or the like"
            ),
        ));
    }
    let backups_wait = clean_up::hold_backups(runtime)?;
    let mut plan = stages.read(|read| plan(read, request.tenant.as_ref(), &person))?;
    check(&plan.erasure, &request)?;
    if !plan.erasure.is_empty() {
        // What an import has staged is a leftover only while no import runs.
        let imports_wait = store::files::lock_file(runtime.folder(), store::files::IMPORT_LOCK)?;
        let is_idle = imports_wait.try_lock().is_ok();
        if !is_idle && plan.search.by_tenant.values().any(|found| !found.staged.is_empty()) {
            return Err(changed());
        }
        stages.write(|write| {
            is_idle.then(|| entries::clear_staged(write.db)).transpose()?;
            commit(write, &person, &mut plan, &request.reason)
        })?;
    }
    drop(backups_wait);
    Ok(Erasure { compaction_failure: clean_up::clean_up_now(runtime), ..plan.erasure })
}

fn check(erasure: &Erasure, request: &Erase) -> Result<()> {
    if erasure.preview_id != request.preview_id {
        return Err(changed());
    }
    if erasure.is_empty() && erasure.compaction_failure.is_none() {
        let message = phrase!(
            "Zu diesen Begriffen ist nichts gespeichert, das sich löschen lässt.",
            "Nothing that can be erased is stored under these terms."
        );
        return Err(Error::new(Code::NotFound, message));
    }
    match erasure.retained_through {
        Some(day) if request.despite_retention != Some(true) => Err(Error::invalid(
            "despite_retention",
            phrase!(
                "fehlt, denn die Aufbewahrungsfrist läuft bis {day}",
                "is required, since the retention period runs through {day}"
            ),
        )),
        _ => Ok(()),
    }
}

fn commit(write: &mut Write<'_>, person: &Person, plan: &mut Plan, reason: &str) -> Result<()> {
    let Plan { seq, scope, search, stale, erasure } = plan;
    let unfinished = search.unfinished(write)?;
    if !unfinished.is_empty() {
        let names = unfinished[..unfinished.len().min(limits::SIGHTED_IDS)].join(", ");
        return Err(Error::new(
            Code::WrongStatus,
            phrase!("Bitte erledigen Sie zuerst: {names}", "Please finish these first: {names}"),
        ));
    }
    // Removing backups is logged even where they alone hold the person.
    if search.by_tenant.is_empty() {
        let tenant = if let Scope::Only(tenants) = scope { tenants.first().cloned() } else { None };
        search.by_tenant.insert(tenant, Traces::default());
    }
    if !stale.names.is_empty() || stale.is_folder_unsearched {
        write.seal(Sealed::Settings, &serde_json::to_string(stale)?)?;
    }
    for (tenant, found) in &search.by_tenant {
        apply::erase_found(write, person, tenant.as_deref(), found)?;
        write.seal(Sealed::Reason, reason)?;
        let rows = Some(answer::kinds_in(found).count() as i64);
        write.log(
            EventType::DataErased,
            Topic { tenant: tenant.clone(), ..Topic::default() },
            Facts { rows, retained_through: erasure.retained_through, ..Facts::default() },
        )?;
    }
    // An import may have opened cases on the person's rows since the search.
    for &id in search.cases.iter().chain(&erasure::cases_changed_after(write.db, *seq)?) {
        let case: Case = row::get(write.db, id)?;
        search_index::update(write, &operations::by_id(write.db, case.operation_id)?, &case)?;
    }
    documents::remove_unheld(write.db)?;
    erasure::purge_search_indexes(write.db)?;
    // Noted in this commit, so that it is made up for after a kill.
    upkeep::note_run(write.db, Job::Compaction, write.now, Err(&clean_up::pending()))
}
