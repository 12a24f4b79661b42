//! Recording as carried out what two people decided. It ends the case on one person's word, so it
//! is a proposal like any other. The decision that it concerns stays in force meanwhile.

use model::facts::facts_of;
use model::rows::{Decision, Disposition, Id};
use model::rules::decisions;
use model::{Choice, EventType, Progress, Result, Status};
use store::operations;
use tlog::event::Sealed;

use crate::editing::edit::Edit;
use crate::views::{self, CaseDetail};

/// `index` is the outstanding decision.
pub fn propose(mut edit: Edit<'_, '_>, index: usize, reference: &str) -> Result<CaseDetail> {
    decisions::check_no_attempt_running(&edit.state)?;
    let (decided, case) = (edit.state.decisions[index].clone(), edit.case()?.clone());
    let evidence = views::evidence(edit.write, &edit.state, &case)?;
    let (choice, target_id) = match decided.choice {
        Choice::Compensate => (Choice::Compensate, decided.target_id.clone()),
        _ => (Choice::ConfirmExisting, Some(reference.to_owned())),
    };
    let proposal = Decision {
        id: Id::NEW,
        replaced_id: None,
        choice,
        reason: edit.write.seal(Sealed::Reason, reference)?,
        evidence: edit.write.seal(Sealed::Evidence, &serde_json::to_string(&evidence)?)?,
        decided_by: edit.write.actor.name.clone(),
        decided_at: edit.write.now,
        approved_by: None,
        target_id,
        target_checked: false,
        expires_at: None,
        progress: Progress::Proposed,
        progress_at: edit.write.now,
        reference: Some(edit.write.seal(Sealed::Reference, reference)?),
        ..decided
    };
    let proposal = edit.write.insert(proposal)?;
    if choice == Choice::Compensate {
        for disposition in operations::dispositions(edit.write.db, decided.id)? {
            edit.write.insert(Disposition {
                id: Id::NEW,
                decision_id: proposal.id,
                ..disposition
            })?;
        }
    }
    let facts = facts_of(&proposal);
    edit.state.decisions.push(proposal);
    let case = edit.case()?;
    (case.status, case.decision) = (Status::AwaitingApproval, Some(choice));
    edit.log_case(EventType::CaseProposed, facts)?;
    edit.into_detail()
}

/// `index` is the proposal, which has its approver already.
pub fn confirm(mut edit: Edit<'_, '_>, index: usize) -> Result<CaseDetail> {
    let (facts, moment) = (facts_of(&edit.state.decisions[index]), edit.moment());
    let completed = decisions::confirm_completion(&mut edit.state, index, moment);
    edit.log_case(EventType::CaseApproved, facts)?;
    let facts = completed.map(|index| facts_of(&edit.state.decisions[index]));
    edit.log_case(EventType::CaseCompleted, facts.unwrap_or_default())?;
    edit.into_detail()
}
