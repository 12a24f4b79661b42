//! The second person: approving a decision, or sending it back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::facts::Facts;
use model::rules::{cases, decisions};
use model::values::{Name, fold};
use model::{Auth, Code, Error, EventType, Progress, Result, Status, phrase};
use store::Write;
use tlog::event::Sealed;

use super::completion;
use super::requests::{TakeBack, as_seen, facts_before};
use crate::accounts::stand_ins;
use crate::views::CaseDetail;

/// A case at the version that the person saw.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Seen {
    pub case_id: Name,
    pub version: i64,
}

pub fn approve(write: &mut Write<'_>, Seen { case_id, version }: Seen) -> Result<CaseDetail> {
    let (mut edit, case) = as_seen(write, &case_id, version, &[Status::AwaitingApproval])?;
    let index = edit
        .state
        .proposal()
        .ok_or_else(|| Error::corrupt("a case awaits approval for nothing"))?;
    let (actor, moment, proposed) =
        (edit.write.actor, edit.moment(), edit.state.decisions[index].clone());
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
    } else if edit.state.proposed_completion().is_some() {
        edit.state.decisions[index].approved_by = Some(actor.name.clone());
        return completion::confirm(edit, index);
    } else {
        decisions::check_offered(&edit.state, &case, proposed.choice)?;
        let facts = facts_before(&proposed, &edit.state);
        edit.state.decisions[index].approved_by = Some(actor.name.clone());
        decisions::take_effect(&mut edit.state, moment);
        edit.log_case(EventType::CaseApproved, facts)?;
        return edit.into_detail();
    };
    Err(Error::new(Code::Forbidden, refusal))
}

/// The case goes back to whoever decided it, or to their stand-in.
pub fn send_back(write: &mut Write<'_>, request: TakeBack) -> Result<CaseDetail> {
    let (mut edit, case) =
        as_seen(write, &request.case_id, request.version, &[Status::AwaitingApproval])?;
    let decider = edit.state.proposal().map(|index| &edit.state.decisions[index].decided_by);
    let account = decider
        .map(|name| stand_ins::at_desk(edit.write, name, &case.tenant))
        .transpose()?
        .flatten();
    edit.write.seal(Sealed::Reason, &request.reason)?;
    cases::end_proposal(&mut edit.state, Progress::Returned, edit.write.now);
    edit.case()?.assignee.clone_from(&account);
    edit.log_case(EventType::CaseReturned, Facts { account, ..Facts::default() })?;
    edit.into_detail()
}
