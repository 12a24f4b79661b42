//! Deciding a case, recording that the decision was carried out, and taking it back.

use model::Rule;
use model::access::Permission;
use model::facts::{Facts, facts_of};
use model::rows::Answer;
use model::rows::{Decision, Disposition, Id, number_in};
use model::rules::{cases, decisions, guards, second_person};
use model::{Choice, Code, Error, EventType, Progress, Result, Status, phrase};
use store::Write;
use tlog::event::Sealed;

use super::records::{check_one_stays, chosen, named_record};
use super::requests::{Complete, Decide, TakeBack, as_seen, facts_before, wrong_status};
use super::{completion, remedies};
use crate::editing::edit::Edit;
use crate::settings::tenants::Tenants;
use crate::views::{self, CaseDetail, CaseRecord, four_eyes};

pub fn decide(write: &mut Write<'_>, request: Decide) -> Result<CaseDetail> {
    make(write, request, None)?.into_detail()
}

/// A decision by a standing answer is that of whoever gave the answer.
pub(crate) fn make<'w, 'a>(
    write: &'w mut Write<'a>,
    mut request: Decide,
    answer: Option<&Answer>,
) -> Result<Edit<'w, 'a>> {
    let (mut edit, case) = as_seen(write, &request.case_id, request.version, &[Status::Open])?;
    let (choice, moment) = (request.decision, edit.moment());
    decisions::check_offered(&edit.state, &case, choice)?;
    let names_its_record = choice == Choice::AcceptChange && request.target_id.is_some();
    if request.target_checked == Some(false)
        && guards::needs_check(&edit.state, &case, choice)
        && !names_its_record
    {
        return Err(guards::unchecked(choice));
    }
    let evidence = views::evidence(edit.write, &edit.state, &case)?;
    let keep = chosen(&evidence.records, request.keep.as_deref(), "keep")?;
    let planned = request.remedies.as_deref().filter(|_| choice == Choice::Compensate);
    if planned.is_some() && request.offset.as_ref().is_none_or(Vec::is_empty) {
        request.offset = Some(remedies::surplus(&evidence)?);
    }
    let offset = chosen(&evidence.records, request.offset.as_deref(), "offset")?;
    let sides = planned
        .map_or(Ok(Vec::new()), |it| remedies::plan(edit.write, &case, &evidence, it, &offset))?;
    request.action = sides.first().map(|(action, _)| *action).or(request.action);
    let target_id = named_record(&request, &keep, &offset)?;
    check_one_stays(&evidence.records, &offset)?;

    let decision = Decision {
        id: Id::NEW,
        case_id: case.id,
        version_id: case.subject_id,
        replaced_id: None,
        choice,
        cause: case.reason,
        reason: edit.write.seal(Sealed::Reason, &request.reason)?,
        evidence: edit.write.seal(Sealed::Evidence, &serde_json::to_string(&evidence)?)?,
        decided_by: answer.map_or(moment.actor, |it| &it.made_by).to_owned(),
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
    remedies::store(edit.write, decision.id, &sides)?;
    edit.case()?.answer_id = answer.map(|it| it.id);
    for record in &evidence.records {
        let is_among = |records: &[&CaseRecord]| {
            records.iter().any(|other| other.record_id == record.record_id)
        };
        if is_among(&keep) || is_among(&offset) || choice == Choice::NotDuplicate {
            let version_id = number_in(&record.record_id).unwrap_or(Id::NEW);
            let is_offset = is_among(&offset);
            edit.write.insert(Disposition {
                id: Id::NEW,
                decision_id: decision.id,
                version_id,
                is_offset,
            })?;
        }
    }
    let (facts, policy) = (
        Facts {
            rule: answer.map(|_| Rule::StandingAnswer),
            ..facts_before(&decision, &edit.state)
        },
        edit.write.policy(&case.tenant, Some(&edit.state.operation.kind))?,
    );
    edit.state.decisions.push(decision);
    if second_person::is_needed(&policy, &edit.state, &views::amounts(&evidence.records), choice) {
        let case = edit.case()?;
        (case.status, case.decision) = (Status::AwaitingApproval, Some(choice));
        edit.log_case(EventType::CaseProposed, facts)?;
    } else {
        decisions::take_effect(&mut edit.state, moment);
        edit.log_case(EventType::CaseDecided, facts)?;
    }
    Ok(edit)
}

pub fn complete(write: &mut Write<'_>, request: Complete) -> Result<CaseDetail> {
    let (mut edit, case) =
        as_seen(write, &request.case_id, request.version, &[Status::AwaitingOutcome])?;
    let index = decisions::outstanding(&edit.state).ok_or_else(|| wrong_status(&case))?;
    if four_eyes::covers_completion(edit.write, &edit.state)? {
        return completion::propose(edit, index, &request.reference);
    }
    let (sealed, moment) = (edit.write.seal(Sealed::Reference, &request.reference)?, edit.moment());
    decisions::complete(&mut edit.state, index, sealed, &request.reference, moment);
    edit.log_case(EventType::CaseCompleted, facts_of(&edit.state.decisions[index]))?;
    edit.into_detail()
}

pub fn withdraw(write: &mut Write<'_>, request: TakeBack) -> Result<CaseDetail> {
    let waiting = [Status::AwaitingOutcome, Status::AwaitingApproval];
    let (mut edit, case) = as_seen(write, &request.case_id, request.version, &waiting)?;
    if let Some(index) = edit.state.proposal() {
        let actor = edit.write.actor;
        if edit.state.decisions[index].decided_by != actor.name
            && !actor.may(Permission::Lead, &case.tenant)
        {
            let message = phrase!(
                "Eine Entscheidung nimmt nur zurück, wer sie getroffen hat, oder die Teamleitung.",
                "Only whoever made a decision, or a lead, can take it back."
            );
            return Err(Error::new(Code::Forbidden, message));
        }
        let is_completion = edit.state.proposed_completion().is_some();
        cases::end_proposal(&mut edit.state, Progress::Withdrawn, edit.write.now);
        if is_completion {
            edit.write.seal(Sealed::Reason, &request.reason)?;
            edit.log_case(EventType::CompletionWithdrawn, Facts::default())?;
            return edit.into_detail();
        }
        return take_back(edit, EventType::CaseWithdrawn, &request.reason);
    }
    decisions::check_no_attempt_running(&edit.state)?;
    if edit.state.unused_approval().is_none() {
        let message = phrase!("Es gibt keine ungenutzte Freigabe.", "There is no unused approval.");
        return Err(Error::new(Code::WrongStatus, message));
    }
    take_back(edit, EventType::CaseWithdrawn, &request.reason)
}

pub fn reopen(write: &mut Write<'_>, request: TakeBack) -> Result<CaseDetail> {
    let decided = [Status::AwaitingOutcome, Status::Resolved];
    let (edit, case) = as_seen(write, &request.case_id, request.version, &decided)?;
    if let Some(main) = case.joined_to.filter(|_| edit.state.ruling(case.subject_id).is_none()) {
        let message = phrase!(
            "Dieser Fall wird unter KL-{main} weitergeführt.",
            "This case goes on as KL-{main}."
        );
        return Err(Error::new(Code::WrongStatus, message));
    }
    decisions::check_no_attempt_running(&edit.state)?;
    take_back(edit, EventType::CaseReopened, &request.reason)
}

fn take_back(mut edit: Edit<'_, '_>, kind: EventType, reason: &str) -> Result<CaseDetail> {
    edit.write.seal(Sealed::Reason, reason)?;
    decisions::take_back(&mut edit.state, edit.write.now);
    edit.log_case(kind, Facts::default())?;
    edit.into_detail()
}
