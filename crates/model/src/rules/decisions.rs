//! Which decisions a case offers, and what each one does.

use super::observations::{Moment, observe};
use super::{cases, existence, gate};
use crate::codes::{Basis, Choice, Presence, Progress, Reason, State, Verdict};
use crate::error::{Code, Error, Result};
use crate::gate_codes::Rule;
use crate::language::{Phrase, phrase};
use crate::limits;
use crate::operation_state::OperationState;
use crate::rows::{Case, ContentId, Id, Version};
use crate::values::Time;

/// The rule behind a decision that is not on offer.
pub fn check_offered(state: &OperationState, case: &Case, choice: Choice) -> Result<()> {
    let has_succeeded = state.version_state(case.subject_id) == State::Succeeded;
    let is_duplicate = case.reason == Reason::SuspectedDuplicate;
    let is_changed = case.reason == Reason::ContentConflict || case.subject_id > state.current();
    let why: Phrase = match choice {
        Choice::Release | Choice::LeaveOut if case.reason == Reason::PaymentHeld => return Ok(()),
        Choice::Release | Choice::LeaveOut => phrase!(
            "Das gibt es nur für eine angehaltene Überweisung.",
            "That is only for a held transfer."
        ),
        _ if case.reason == Reason::PaymentHeld => phrase!(
            "Eine Überweisung wird freigegeben oder herausgenommen.",
            "A transfer is released or left out."
        ),
        Choice::Discard if case.rule == Some(Rule::ImportWithdrawn) => return Ok(()),
        Choice::ConfirmExisting | Choice::Discard if is_duplicate && has_succeeded => phrase!(
            "Alle Einträge sind schon gebucht. Hier hilft nur eine Korrektur oder „Keine Dublette“.",
            "Every record is already booked. Mark a compensating action, or “Not a duplicate”.",
        ),
        Choice::ApproveRetry | Choice::AcceptChange | Choice::Discard if has_succeeded => {
            phrase!(
                "Der Vorgang wurde bereits ausgeführt.",
                "The operation has already been carried out."
            )
        }
        Choice::ApproveRetry if is_changed => phrase!(
            "Der Inhalt hat sich geändert. Übernehmen oder verwerfen Sie die Änderung.",
            "The content has changed. Accept or discard the change.",
        ),
        Choice::ApproveRetry if existence::rests_on_export(state) => phrase!(
            "Laut Export steht der Beleg schon im System. Bestätigen Sie den vorhandenen Eintrag, oder wählen Sie „Keine Dublette“, wenn es ein anderer Beleg ist.",
            "According to an export, the target holds this record already. Confirm it, or choose “Not a duplicate” if it is another document.",
        ),
        Choice::AcceptChange if !is_changed => {
            phrase!("Der Inhalt hat sich nicht geändert.", "The content has not changed.")
        }
        Choice::NotDuplicate if !is_duplicate && !existence::may_be_another(state, case) => {
            phrase!("Es besteht kein Verdacht auf eine Dublette.", "No duplicate is suspected.")
        }
        Choice::Compensate if !may_have_taken_effect(state, case) => phrase!(
            "Nichts wurde ausgeführt, also gibt es nichts auszugleichen.",
            "Nothing took effect, so there is nothing to offset.",
        ),
        _ if grants_attempt(state, case, choice) => return check_no_attempt_running(state),
        _ => return Ok(()),
    };
    Err(Error::new(Code::NotOffered, why).at("decision"))
}

pub fn check_no_attempt_running(state: &OperationState) -> Result<()> {
    if state.in_flight().is_none() {
        return Ok(());
    }
    let message = phrase!(
        "Der Ablauf führt gerade einen Versuch aus. Bitte warten Sie dessen Ergebnis ab.",
        "The workflow is making an attempt. Please wait for its outcome.",
    );
    Err(Error::new(Code::AttemptRunning, message))
}

fn may_have_taken_effect(state: &OperationState, case: &Case) -> bool {
    use Reason::{
        ContentConflict, ExecutedTwice, OutcomeUnknown, SuspectedDuplicate, TargetConflict,
    };
    !state.had_no_effect()
        || !state.links.is_empty()
        || matches!(
            case.reason,
            OutcomeUnknown | ExecutedTwice | SuspectedDuplicate | ContentConflict | TargetConflict
        )
}

fn grants_attempt(state: &OperationState, case: &Case, choice: Choice) -> bool {
    match choice {
        Choice::ApproveRetry | Choice::AcceptChange => true,
        Choice::NotDuplicate => state.version_state(case.subject_id) != State::Succeeded,
        Choice::ConfirmExisting
        | Choice::Compensate
        | Choice::Discard
        | Choice::Release
        | Choice::LeaveOut => false,
    }
}

/// What the workflow will be allowed to do after this decision.
pub fn granted_verdict(state: &OperationState, case: &Case, choice: Choice) -> Option<Verdict> {
    grants_attempt(state, case, choice).then(|| {
        if choice == Choice::NotDuplicate && !state.has_succeeded() {
            Verdict::Execute
        } else {
            gate::permission(state)
        }
    })
}

fn first_progress(
    state: &OperationState,
    case: &Case,
    choice: Choice,
    is_carried_out: bool,
) -> Progress {
    match choice {
        _ if grants_attempt(state, case, choice) => Progress::Approved,
        Choice::Compensate if !is_carried_out => Progress::Pending,
        _ => Progress::Done,
    }
}

/// The version that stops counting if this decision is made.
fn replaced_version(state: &OperationState, case: &Case, choice: Choice) -> Option<Id<Version>> {
    let current = state.current();
    let settles_current = matches!(choice, Choice::ConfirmExisting | Choice::Compensate)
        && state.version_state(current) != State::Succeeded;
    (case.subject_id > current && settles_current
        || case.subject_id != current && grants_attempt(state, case, choice))
    .then_some(current)
}

/// Gives effect to the decision that is so far only proposed.
pub fn take_effect(state: &mut OperationState, moment: Moment<'_>) {
    let Some((index, case)) = state.proposal().zip(state.case.as_ref()) else { return };
    let mut decision = state.decisions[index].clone();
    decision.replaced_id = replaced_version(state, case, decision.choice);
    decision.progress = first_progress(state, case, decision.choice, decision.reference.is_some());
    decision.progress_at = moment.now;
    let is_approval = decision.progress == Progress::Approved;
    decision.expires_at = is_approval.then(|| moment.now.plus_seconds(limits::APPROVAL_SECONDS));
    state.decisions[index] = decision.clone();
    if decision.replaced_id.is_some() {
        state.operation.version_id = decision.version_id;
    }
    let seen = match (decision.choice, decision.progress) {
        (Choice::ConfirmExisting, _) => Some((Presence::Present, decision.target_id)),
        (Choice::AcceptChange, _) if decision.target_id.is_some() => {
            Some((Presence::Present, decision.target_id))
        }
        // Where the step ran twice, repeats are pointed to the record that stands.
        (Choice::Compensate, _) if decision.target_id == state.target_id() => {
            (state.attempts.iter())
                .filter(|attempt| attempt.succeeded() && attempt.target_id != decision.target_id)
                .find_map(|attempt| Some((Presence::Present, Some(attempt.target_id.clone()?))))
        }
        // The record that was found is another one, so it must not be updated in this one's place.
        (Choice::NotDuplicate, Progress::Approved)
            if state.presence() == Presence::Present && !state.has_succeeded() =>
        {
            Some((Presence::Absent, None))
        }
        (_, Progress::Approved)
            if decision.target_checked && state.presence() == Presence::Unknown =>
        {
            Some((Presence::Absent, None))
        }
        _ => None,
    };
    if let Some((presence, target_id)) = seen {
        // Whoever decided has looked, even where a second person gives the decision its effect.
        let seen = observe(state, moment, Basis::Person, presence, target_id);
        (seen.observer, seen.observed_at) = (decision.decided_by, decision.decided_at);
        seen.decision_id = Some(decision.id);
    }
    cases::close(state);
    if let Some(case) = &mut state.case {
        case.decision = Some(decision.choice);
    }
}

/// The decision that `case.complete` concludes.
pub fn outstanding(state: &OperationState) -> Option<usize> {
    state.decisions.iter().position(|decision| decision.progress.is_outstanding())
}

pub fn complete(
    state: &mut OperationState,
    index: usize,
    sealed: ContentId,
    reference: &str,
    moment: Moment<'_>,
) {
    let decision = &mut state.decisions[index];
    (decision.progress, decision.progress_at) = (Progress::Done, moment.now);
    decision.reference = Some(sealed);
    if decision.choice != Choice::Compensate {
        let decision_id = Some(decision.id);
        observe(state, moment, Basis::Person, Presence::Present, Some(reference.to_owned()))
            .decision_id = decision_id;
    }
}

/// The second person agrees that the outstanding decision was carried out. Returns that decision.
pub fn confirm_completion(
    state: &mut OperationState,
    proposal: usize,
    moment: Moment<'_>,
) -> Option<usize> {
    let proposed = state.decisions[proposal].clone();
    let (index, sealed) = state.ruling_index(proposed.version_id).zip(proposed.reference)?;
    let record = proposed.target_id.unwrap_or_default();
    complete(state, index, sealed, &record, Moment { actor: &proposed.decided_by, ..moment });
    let confirmed = &mut state.decisions[proposal];
    (confirmed.progress, confirmed.progress_at) = (Progress::Confirmed, moment.now);
    cases::close(state);
    state.case.as_mut()?.decision = Some(state.decisions[index].choice);
    Some(index)
}

/// A person takes a decision back, and with it what it claimed about the target.
pub fn take_back(state: &mut OperationState, now: Time) {
    let subject_id = state.subject();
    if let Some(index) = state.ruling_index(subject_id) {
        retract_observations(state, index, now);
        cases::end_ruling(state, index, Progress::Withdrawn, now);
    }
    cases::reopen(state, now);
}

pub fn retract_observations(state: &mut OperationState, index: usize, now: Time) {
    let decision_id = Some(state.decisions[index].id);
    for seen in state.observations.iter_mut().filter(|seen| seen.decision_id == decision_id) {
        seen.retracted_at = Some(now);
    }
}
