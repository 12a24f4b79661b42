//! The second person: approving a decision, or sending it back.

pub(super) mod completion;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::decide::{TakeBack, as_seen, facts_before};
use crate::audit::event::{Facts, Sealed};
use crate::model::dossier::Dossier;
use crate::model::{Auth, Choice, EventType, Progress, Status};
use crate::rules::{cases, decisions, second_person};
use crate::store::dossiers;
use crate::transaction::{Read, Write};
use crate::values::{Name, fold};
use crate::views::{self, CaseDetail};
use crate::{Code, Error, Result, phrase};

/// A case at the version that the person saw.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Seen {
    pub case_id: Name,
    pub version: i64,
}

/// Whether ending the case as one of these decisions would is a matter for two people. Whatever
/// else can end a case on one person's word asks this first.
pub(crate) fn covers(read: &Read<'_>, dossier: &Dossier, choices: &[Choice]) -> Result<bool> {
    let is_in_two_hands = dossier.proposal().is_some()
        || dossier
            .decisions
            .iter()
            .any(|it| it.progress.is_outstanding() && it.approved_by.is_some());
    let operation = &dossier.operation;
    let policy = read.policy(&operation.tenant, Some(&operation.kind))?;
    if is_in_two_hands || policy.four_eyes_from.is_none() && policy.four_eyes_decisions.is_none() {
        return Ok(is_in_two_hands);
    }
    let amounts = match &dossier.case {
        Some(case) => views::amounts(&views::records(read.db, dossier, case)?),
        None => vec![dossiers::content(read.db, dossier.current())?.money()],
    };
    Ok(choices.iter().any(|&it| second_person::is_needed(&policy, dossier, &amounts, it)))
}

/// Whether `case.complete` needs a second person. A booking by hand is as good as a confirmed record.
pub(crate) fn covers_completion(read: &Read<'_>, dossier: &Dossier) -> Result<bool> {
    let Some(index) = decisions::outstanding(dossier) else { return Ok(false) };
    match dossier.decisions[index].choice {
        Choice::Compensate => covers(read, dossier, &[Choice::Compensate]),
        _ => covers(read, dossier, &[Choice::ConfirmExisting]),
    }
}

pub fn approve(write: &mut Write<'_>, Seen { case_id, version }: Seen) -> Result<CaseDetail> {
    let (mut edit, case) = as_seen(write, &case_id, version, &[Status::AwaitingApproval])?;
    let index = edit
        .dossier
        .proposal()
        .ok_or_else(|| Error::corrupt("a case awaits approval for nothing"))?;
    let (actor, moment, proposed) =
        (edit.write.actor, edit.moment(), edit.dossier.decisions[index].clone());
    let refusal = if actor.auth == Auth::Local {
        phrase!(
            "Wer direkt im Datenordner arbeitet, hat jede Rolle und zählt deshalb nicht als zweite Person. Bitte melden Sie sich am Team-Server an.",
            "Whoever works in the data folder itself holds every role, and so is no second person. Please sign in to the team server.",
        )
    } else if fold(actor.name.trim()) == fold(proposed.decided_by.trim()) {
        phrase!(
            "Die Zweitfreigabe muss eine andere Person erteilen.",
            "A different person has to give the second approval."
        )
    } else if edit.dossier.proposed_completion().is_some() {
        edit.dossier.decisions[index].approved_by = Some(actor.name.clone());
        return completion::confirm(edit, index);
    } else {
        decisions::check_offered(&edit.dossier, &case, proposed.choice)?;
        let facts = facts_before(&proposed, &edit.dossier);
        edit.dossier.decisions[index].approved_by = Some(actor.name.clone());
        decisions::take_effect(&mut edit.dossier, moment);
        edit.log_case(EventType::CaseApproved, facts)?;
        return edit.into_detail();
    };
    Err(Error::new(Code::Forbidden, refusal))
}

/// The case goes back to whoever decided it, or to their stand-in.
pub fn send_back(write: &mut Write<'_>, request: TakeBack) -> Result<CaseDetail> {
    let (mut edit, case) =
        as_seen(write, &request.case_id, request.version, &[Status::AwaitingApproval])?;
    let decider = edit.dossier.proposal().map(|index| &edit.dossier.decisions[index].decided_by);
    let account = decider
        .map(|name| super::dispatch::at_desk(edit.write, name, &case.tenant))
        .transpose()?
        .flatten();
    edit.write.seal(Sealed::Reason, &request.reason)?;
    cases::end_proposal(&mut edit.dossier, Progress::Returned, edit.write.now);
    edit.case()?.assignee.clone_from(&account);
    edit.log_case(EventType::CaseReturned, Facts { account, ..Facts::default() })?;
    edit.into_detail()
}
