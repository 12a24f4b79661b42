//! One step on many cases. Each case keeps its own version check, its own event and its own result.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::case_filter::ListCases;
use model::operation_state::OperationState;
use model::requests::within;
use model::rows::Case;
use model::rules::{decisions, guards};
use model::values::{Name, Note, Sums};
use model::{Action, Choice, Code, Error, Problem, Result, Status, limits, phrase};
use store::{Read, Write, gap, queue};

use super::decide;
use super::four_eyes::{self, Seen};
use super::requests::{self, Decide, TakeBack};
use super::teamwork::{self, Assign};
use crate::runtime::Stages;
use crate::views::{self, CaseDetail, Cautions, selections};

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct DecideMany {
    pub cases: Vec<Seen>,
    /// To confirm or compensate, a case must know of exactly one record.
    pub decision: Choice,
    pub reason: Note,
    pub action: Option<Action>,
    /// Required for the cases whose offer has `needs_check`.
    pub target_checked: Option<bool>,
    /// Required for `approve_retry` where the attempt would overwrite a record of the target.
    pub overwrite: Option<bool>,
    /// The list in which the cases were marked. One that has left it since is left out.
    /// Without a list, cases that wait for their follow-up date are left out.
    pub list: Option<ListCases>,
    /// Answers as the real call would, and stores nothing.
    pub dry_run: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ApproveMany {
    pub cases: Vec<Seen>,
    /// The list in which the cases were marked. One that has left it since is left out.
    pub list: Option<ListCases>,
    pub dry_run: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct WithdrawMany {
    pub cases: Vec<Seen>,
    pub reason: Note,
    /// The list in which the cases were marked. One that has left it since is left out.
    pub list: Option<ListCases>,
    pub dry_run: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct AssignMany {
    pub case_ids: Vec<Name>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub assignee: Option<Name>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct BulkResult {
    pub case_id: String,
    /// One of these two is null.
    pub status: Option<Status>,
    pub problem: Option<Problem>,
    /// Whether it goes through only with `target_checked`.
    pub needs_check: bool,
    /// What to know about this case, where the step lets its operation run.
    pub cautions: Option<Cautions>,
}

#[derive(Debug, Default, Serialize, JsonSchema, TS)]
pub struct Bulk {
    pub results: Vec<BulkResult>,
    /// How many went through, and what is at stake in those.
    pub done: usize,
    pub sums: Sums,
    /// Of those, how many wait for a second person.
    pub awaiting_approval: usize,
}

/// A case after the step, and what its own form would have shown before it.
struct Stepped {
    case: CaseDetail,
    needs_check: bool,
    permits_attempt: bool,
}

impl From<CaseDetail> for Stepped {
    fn from(case: CaseDetail) -> Self {
        Self { case, needs_check: false, permits_attempt: false }
    }
}

fn each<Item>(
    stages: &Stages<'_>,
    items: Vec<Item>,
    dry_run: Option<bool>,
    id_of: impl Fn(&Item) -> String,
    step: impl Fn(&mut Write<'_>, Item) -> Result<Stepped>,
) -> Result<Bulk> {
    within(items.len() as i64, "cases", limits::BULK_CASES as i64)?;
    let mut bulk = Bulk::default();
    for item in items {
        let case_id = id_of(&item);
        let work = |write: &mut Write<'_>| step(write, item);
        let result = if dry_run == Some(true) { stages.rehearse(work) } else { stages.write(work) };
        bulk.results.push(match result {
            Ok(Stepped { case, needs_check, permits_attempt }) => {
                let status = case.summary.status;
                bulk.done += 1;
                bulk.awaiting_approval += usize::from(status == Status::AwaitingApproval);
                bulk.sums.extend(case.summary.stake());
                let cautions = permits_attempt.then_some(case.cautions);
                BulkResult { case_id, status: Some(status), problem: None, needs_check, cautions }
            }
            Err(error) => BulkResult {
                case_id,
                status: None,
                needs_check: error.field.as_deref() == Some("target_checked"),
                problem: Some(error.problem()),
                cautions: None,
            },
        });
    }
    Ok(bulk)
}

fn id_of(seen: &Seen) -> String {
    seen.case_id.to_string()
}

/// A follow-up or an assignment takes a case out of a list without changing its version.
fn as_marked(
    write: &mut Write<'_>,
    seen: &Seen,
    statuses: &[Status],
    list: Option<&ListCases>,
) -> Result<(OperationState, Case)> {
    let (edit, case) = requests::as_seen(write, &seen.case_id, seen.version, statuses)?;
    let state = edit.state;
    let is_listed = match list {
        Some(list) => {
            queue::contains(write.db, &selections::select_cases(write, list.clone())?, &case)?
        }
        None => case.follow_up_at.is_none(),
    };
    if is_listed {
        return Ok((state, case));
    }
    let message = if case.follow_up_at.is_some() {
        phrase!("Der Fall liegt auf Wiedervorlage.", "The case waits for its follow-up date.")
    } else {
        phrase!("Der Fall steht nicht mehr in dieser Liste.", "The case is no longer in this list.")
    };
    Err(Error::new(Code::WrongStatus, message))
}

fn check_fit(read: &Read<'_>, state: &OperationState, case: &Case, choice: Choice) -> Result<()> {
    guards::check_fit_for_bulk(
        state,
        case,
        choice,
        gap::was_used_in_gap(read.db, &state.operation)?,
    )
}

pub fn decide(stages: &Stages<'_>, request: DecideMany) -> Result<Bulk> {
    let DecideMany { cases, decision, reason, action, target_checked, overwrite, list, dry_run } =
        request;
    each(stages, cases, dry_run, id_of, |write, seen| {
        let (state, case) = as_marked(write, &seen, &[Status::Open], list.as_ref())?;
        decisions::check_offered(&state, &case, decision)?;
        check_fit(write, &state, &case, decision)?;
        if overwrite != Some(true) {
            guards::refuse_overwriting(&state, &case, decision)?;
        }
        let needs_check = guards::needs_check(&state, &case, decision);
        let request = Decide {
            case_id: seen.case_id,
            version: seen.version,
            decision,
            reason: reason.clone(),
            target_id: record_for(write, &state, &case, decision)?,
            action,
            remedies: None,
            keep: None,
            offset: None,
            reference: None,
            // The look is credited only to the cases for which it was asked.
            target_checked: Some(needs_check && target_checked == Some(true)),
        };
        let permits_attempt = decisions::granted_verdict(&state, &case, decision).is_some();
        Ok(Stepped { case: decide::decide(write, request)?, needs_check, permits_attempt })
    })
}

/// The record that the form would have asked for, where there is only one answer.
fn record_for(
    read: &Read<'_>,
    state: &OperationState,
    case: &Case,
    decision: Choice,
) -> Result<Option<Name>> {
    if !matches!(decision, Choice::ConfirmExisting | Choice::Compensate) {
        return Ok(None);
    }
    let records = views::records(read.db, state, case)?;
    let known = (records.iter().map(|record| record.target_id.clone()))
        .chain(state.attempts.iter().map(|attempt| attempt.target_id.clone()));
    let mut ids: Vec<_> = known.chain([state.target_id()]).flatten().collect();
    ids.dedup();
    match &ids[..] {
        [id] if decision == Choice::ConfirmExisting || records.len() == 1 => Ok(id.parse().ok()),
        _ => Err(guards::only_singly(&phrase!(
            "Welcher Eintrag gemeint ist, steht nicht fest.",
            "It is not certain which record is meant."
        ))),
    }
}

pub fn approve(stages: &Stages<'_>, request: ApproveMany) -> Result<Bulk> {
    let ApproveMany { cases, list, dry_run } = request;
    each(stages, cases, dry_run, id_of, |write, seen| {
        let (state, case) = as_marked(write, &seen, &[Status::AwaitingApproval], list.as_ref())?;
        let mut permits_attempt = false;
        if let Some(choice) = state.proposal().map(|index| state.decisions[index].choice) {
            check_fit(write, &state, &case, choice)?;
            permits_attempt = decisions::granted_verdict(&state, &case, choice).is_some();
        }
        Ok(Stepped { permits_attempt, ..four_eyes::approve(write, seen)?.into() })
    })
}

pub fn withdraw(stages: &Stages<'_>, request: WithdrawMany) -> Result<Bulk> {
    let WithdrawMany { cases, reason, list, dry_run } = request;
    each(stages, cases, dry_run, id_of, |write, seen| {
        let waiting = [Status::AwaitingOutcome, Status::AwaitingApproval];
        as_marked(write, &seen, &waiting, list.as_ref())?;
        let Seen { case_id, version } = seen;
        Ok(decide::withdraw(write, TakeBack { case_id, version, reason: reason.clone() })?.into())
    })
}

pub fn assign(stages: &Stages<'_>, AssignMany { case_ids, assignee }: AssignMany) -> Result<Bulk> {
    each(stages, case_ids, None, Name::to_string, |write, case_id| {
        Ok(teamwork::assign(write, Assign { case_id, assignee: assignee.clone() })?.into())
    })
}
