//! Assigning, commenting and postponing. None is evidence, so none changes a case's version.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::access::Permission;
use model::facts::Facts;
use model::values::{Name, Note, Time};
use model::{Error, EventType, Result, Status, phrase};
use store::Write;
use tlog::event::Sealed;

use super::requests;
use crate::accounts::stand_ins;
use crate::editing::edit::Edit;
use crate::runtime::Stages;
use crate::views::CaseDetail;
use crate::views::case::GetCase;

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Assign {
    pub case_id: Name,
    /// An account's name, or null.
    #[serde(deserialize_with = "Option::deserialize")]
    pub assignee: Option<Name>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Comment {
    pub case_id: Name,
    pub text: Note,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Postpone {
    pub case_id: Name,
    /// When it comes back by itself, or null for now. New evidence or its due time bring it back sooner.
    #[serde(deserialize_with = "Option::deserialize")]
    pub until: Option<Time>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Viewers {
    pub others: Vec<String>,
}

pub fn assign(write: &mut Write<'_>, request: Assign) -> Result<CaseDetail> {
    let (mut edit, case) = Edit::of_case(write, &request.case_id)?;
    let (actor, assignee) = (edit.write.actor, request.assignee.map(String::from));
    let covered = stand_ins::covered_by_caller(edit.write)?;
    let concerns_others = case.assignee.as_ref().is_some_and(|name| !covered.contains(name))
        || assignee.as_ref().is_some_and(|name| *name != actor.name);
    if concerns_others && !actor.may(Permission::Lead, &case.tenant) {
        return Err(Permission::Lead.refusal());
    }
    if assignee == case.assignee {
        return edit.into_detail();
    }
    assignee.iter().try_for_each(|name| {
        stand_ins::require_decider(edit.write, name, &case.tenant, "assignee")
    })?;
    edit.case()?.assignee.clone_from(&assignee);
    edit.log_case(EventType::CaseAssigned, Facts { account: assignee, ..Facts::default() })?;
    edit.into_detail()
}

pub fn comment(write: &mut Write<'_>, request: Comment) -> Result<CaseDetail> {
    let (mut edit, _) = Edit::of_case(write, &request.case_id)?;
    edit.write.seal(Sealed::Comment, &request.text)?;
    edit.log_case(EventType::CaseCommented, Facts::default())?;
    edit.into_detail()
}

pub fn postpone(
    write: &mut Write<'_>,
    Postpone { case_id, until }: Postpone,
) -> Result<CaseDetail> {
    let version = write.case(&case_id)?.version;
    let statuses = [Status::Open, Status::AwaitingOutcome];
    let (mut edit, case) = requests::as_seen(write, &case_id, version, &statuses)?;
    if until.is_some_and(|until| until <= edit.write.now) {
        return Err(Error::invalid(
            "until",
            phrase!("muss in der Zukunft liegen", "must lie in the future"),
        ));
    }
    if case.follow_up_at != until {
        let (now, own) = (edit.write.now, edit.case()?);
        own.follow_up_at = until;
        if until.is_some() {
            // She has taken note of a deadline that has passed.
            own.reclaim_overdue_at = None;
            own.reclaim_due_at = own.reclaim_due_at.filter(|&it| it > now);
        }
        edit.log_case(EventType::CasePostponed, Facts { until, ..Facts::default() })?;
    }
    edit.into_detail()
}

pub fn viewing(stages: &Stages<'_>, GetCase { case_id }: GetCase) -> Result<Viewers> {
    stages.read(|read| {
        Ok(Viewers {
            others: stages.runtime.open_cases.view(
                read.case(&case_id)?.id,
                &read.actor.name,
                read.now,
            ),
        })
    })
}
