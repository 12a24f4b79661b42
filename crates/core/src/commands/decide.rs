//! Deciding a case, recording that the decision was carried out, and taking it back.

mod records;

use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use super::edit::Edit;
use super::four_eyes::{self, completion};
use crate::access::Permission;
use crate::audit::event::{Facts, Sealed};
use crate::model::dossier::Dossier;
use crate::model::rows::{Case, Decision, Disposition, NEW, number_in};
use crate::model::{Action, Choice, EventType, Progress, Reason, Status};
use crate::rules::{cases, decisions, guards, second_person};
use crate::store::events;
use crate::transaction::Write;
use crate::values::{Name, Note};
use crate::views::{self, CaseDetail, CaseRecord};
use crate::{Code, Error, Result, limits, phrase};
use records::{check_one_stays, chosen, named_record};

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Decide {
    pub case_id: Name,
    /// The version of the case that the person saw.
    pub version: i64,
    pub decision: Choice,
    pub reason: Note,
    /// The record that is confirmed or offset, or that an accepted change is to update.
    pub target_id: Option<Name>,
    pub action: Option<Action>,
    /// Ids of the case's records that stand.
    pub keep: Option<Vec<Name>>,
    /// Ids of the case's records that a compensation offsets.
    pub offset: Option<Vec<Name>>,
    /// With `compensate`: it has been carried out already, under this reference.
    pub reference: Option<Name>,
    /// The person looked in the target and did not find the record, or found only the confirmed one.
    /// Where the offer has `needs_check`, `false` is refused. A program that leaves it out answers for that.
    pub target_checked: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Complete {
    pub case_id: Name,
    pub version: i64,
    /// The compensation's reference, or the id of the record that an approved attempt made.
    pub reference: Name,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct TakeBack {
    pub case_id: Name,
    pub version: i64,
    pub reason: Note,
}

pub fn decide(write: &mut Write<'_>, request: Decide) -> Result<CaseDetail> {
    let (mut edit, case) = as_seen(write, &request.case_id, request.version, &[Status::Open])?;
    let (choice, moment) = (request.decision, edit.moment());
    decisions::check_offered(&edit.dossier, &case, choice)?;
    let names_its_record = choice == Choice::AcceptChange && request.target_id.is_some();
    if request.target_checked == Some(false)
        && guards::needs_check(&edit.dossier, &case, choice)
        && !names_its_record
    {
        return Err(guards::unchecked(choice));
    }
    let evidence = views::evidence(edit.write, &edit.dossier, &case)?;
    let keep = chosen(&evidence.records, request.keep.as_deref(), "keep")?;
    let offset = chosen(&evidence.records, request.offset.as_deref(), "offset")?;
    let target_id = named_record(&request, &keep, &offset)?;
    check_one_stays(&evidence.records, &offset)?;

    let decision = Decision {
        id: NEW,
        case_id: case.id,
        version_id: case.subject_id,
        replaced_id: None,
        choice,
        cause: case.reason,
        reason: edit.write.seal(Sealed::Reason, &request.reason)?,
        evidence: edit.write.seal(Sealed::Evidence, &serde_json::to_string(&evidence)?)?,
        decided_by: moment.actor.to_owned(),
        decided_at: moment.now,
        approved_by: None,
        target_id,
        action: request.action,
        target_checked: request.target_checked.unwrap_or(false),
        expires_at: None,
        progress: Progress::Proposed,
        progress_at: moment.now,
        reference: edit.write.seal_optional(Sealed::Reference, request.reference.as_deref())?,
        reopened_at: None,
    };
    let decision = edit.write.insert(decision)?;
    for record in &evidence.records {
        let is_among = |records: &[&CaseRecord]| {
            records.iter().any(|other| other.record_id == record.record_id)
        };
        if is_among(&keep) || is_among(&offset) || choice == Choice::NotDuplicate {
            let version_id = number_in(&record.record_id).unwrap_or_default();
            let is_offset = is_among(&offset);
            edit.write.insert(Disposition {
                id: NEW,
                decision_id: decision.id,
                version_id,
                is_offset,
            })?;
        }
    }
    let (facts, policy) = (
        facts_before(&decision, &edit.dossier),
        edit.write.policy(&case.tenant, Some(&edit.dossier.operation.kind))?,
    );
    edit.dossier.decisions.push(decision);
    if second_person::is_needed(&policy, &edit.dossier, &views::amounts(&evidence.records), choice)
    {
        let case = edit.case()?;
        (case.status, case.decision) = (Status::AwaitingApproval, Some(choice));
        edit.log_case(EventType::CaseProposed, facts)?;
    } else {
        decisions::take_effect(&mut edit.dossier, moment);
        edit.log_case(EventType::CaseDecided, facts)?;
    }
    edit.into_detail()
}

/// For a retry, they include what was known of the target as it was approved.
pub(super) fn facts_before(decision: &Decision, dossier: &Dossier) -> Facts {
    let is_retry = decision.choice == Choice::ApproveRetry
        && (!dossier.had_no_effect() || decision.cause == Reason::OutcomeUnknown);
    Facts { presence: is_retry.then(|| dossier.presence()), ..facts_of(decision) }
}

pub(super) fn facts_of(decision: &Decision) -> Facts {
    let Decision { choice, action, target_id, .. } = decision.clone();
    Facts { decision: Some(choice), action, target_id, ..Facts::default() }
}

pub fn complete(write: &mut Write<'_>, request: Complete) -> Result<CaseDetail> {
    let (mut edit, case) =
        as_seen(write, &request.case_id, request.version, &[Status::AwaitingOutcome])?;
    let index = decisions::outstanding(&edit.dossier).ok_or_else(|| wrong_status(&case))?;
    if four_eyes::covers_completion(edit.write, &edit.dossier)? {
        return completion::propose(edit, index, &request.reference);
    }
    let (sealed, moment) = (edit.write.seal(Sealed::Reference, &request.reference)?, edit.moment());
    decisions::complete(&mut edit.dossier, index, sealed, &request.reference, moment);
    edit.log_case(EventType::CaseCompleted, facts_of(&edit.dossier.decisions[index]))?;
    edit.into_detail()
}

pub fn withdraw(write: &mut Write<'_>, request: TakeBack) -> Result<CaseDetail> {
    let waiting = [Status::AwaitingOutcome, Status::AwaitingApproval];
    let (mut edit, case) = as_seen(write, &request.case_id, request.version, &waiting)?;
    if let Some(index) = edit.dossier.proposal() {
        let actor = edit.write.actor;
        if edit.dossier.decisions[index].decided_by != actor.name
            && !actor.may(Permission::Lead, &case.tenant)
        {
            let message = phrase!(
                "Eine Entscheidung nimmt nur zurück, wer sie getroffen hat, oder die Teamleitung.",
                "Only whoever made a decision, or a lead, can take it back."
            );
            return Err(Error::new(Code::Forbidden, message));
        }
        let is_completion = edit.dossier.proposed_completion().is_some();
        cases::end_proposal(&mut edit.dossier, Progress::Withdrawn, edit.write.now);
        if is_completion {
            edit.write.seal(Sealed::Reason, &request.reason)?;
            edit.log_case(EventType::CompletionWithdrawn, Facts::default())?;
            return edit.into_detail();
        }
        return take_back(edit, EventType::CaseWithdrawn, &request.reason);
    }
    decisions::check_no_attempt_running(&edit.dossier)?;
    if edit.dossier.unused_approval().is_none() {
        let message = phrase!("Es gibt keine ungenutzte Freigabe.", "There is no unused approval.");
        return Err(Error::new(Code::WrongStatus, message));
    }
    take_back(edit, EventType::CaseWithdrawn, &request.reason)
}

pub fn reopen(write: &mut Write<'_>, request: TakeBack) -> Result<CaseDetail> {
    let decided = [Status::AwaitingOutcome, Status::Resolved];
    let (edit, _) = as_seen(write, &request.case_id, request.version, &decided)?;
    decisions::check_no_attempt_running(&edit.dossier)?;
    take_back(edit, EventType::CaseReopened, &request.reason)
}

fn take_back(mut edit: Edit<'_, '_>, kind: EventType, reason: &str) -> Result<CaseDetail> {
    edit.write.seal(Sealed::Reason, reason)?;
    decisions::take_back(&mut edit.dossier, edit.write.now);
    edit.log_case(kind, Facts::default())?;
    edit.into_detail()
}

/// Promise 3: the case must still be what the person saw.
pub(super) fn as_seen<'w, 'a>(
    write: &'w mut Write<'a>,
    case_id: &str,
    version: i64,
    statuses: &[Status],
) -> Result<(Edit<'w, 'a>, Case)> {
    let (edit, case) = Edit::of_case(write, case_id)?;
    if case.version != version {
        return Err(stale(&edit, &case, version)?);
    }
    if !statuses.contains(&case.status) {
        return Err(wrong_status(&case));
    }
    Ok((edit, case))
}

fn wrong_status(case: &Case) -> Error {
    let (number, (de, en)) = (case.number(), case.status.labels());
    let message = phrase!(
        "{number} hat den Status „{de}“. Darin ist das nicht möglich.",
        "{number} has the status “{en}”, in which this is not possible.",
    );
    Error::new(Code::WrongStatus, message)
}

/// Names who changed the case since `seen`, and how. A decision matters more than what came after it.
fn stale(edit: &Edit<'_, '_>, case: &Case, seen: i64) -> Result<Error> {
    use EventType::{CaseAssigned, CaseOverdue, CasePostponed, CaseRecalled};
    let mut since =
        events::of_operation(edit.write.db, case.operation_id, limits::HISTORY_ENTRIES)?;
    since.retain(|event| {
        let version =
            event.state.get("cases").and_then(|rows| rows.first()?.get("version")?.as_i64());
        !matches!(event.kind, CaseAssigned | CaseOverdue | CasePostponed | CaseRecalled)
            && version.is_some_and(|version| version > seen)
    });
    let (number, current) = (case.number(), case.version);
    let decided = since
        .iter()
        .position(|event| matches!(event.kind, EventType::CaseDecided | EventType::CaseProposed));
    let Some(event) = since.into_iter().nth(decided.unwrap_or(0)) else {
        let message = phrase!(
            "{number} hat die Version {current}, nicht {seen}.",
            "{number} is at version {current}, not {seen}.",
        );
        return Ok(Error::new(Code::StaleVersion, message).at("version"));
    };
    let who = &event.actor;
    let message = match event.facts.decision.filter(|_| decided.is_some()).map(Choice::labels) {
        Some((de, en)) => phrase!(
            "{who} hat {number} inzwischen entschieden: {de}.",
            "{who} has decided {number} in the meantime: {en}.",
        ),
        None => {
            let (de, en) = event.kind.labels();
            phrase!(
                "{number} hat sich inzwischen geändert ({de}, {who}). Bitte prüfen Sie den neuen Stand.",
                "{number} has changed in the meantime ({en}, {who}). Please look at it again.",
            )
        }
    };
    let changed = Some(Box::new(views::log_entry(edit.write.db, event)?));
    Ok(Error { changed, ..Error::new(Code::StaleVersion, message).at("version") })
}
