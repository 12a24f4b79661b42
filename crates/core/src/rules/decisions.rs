//! Which decisions a case offers, and what each one does.

use super::{Moment, cases, existence, gate, observe};
use crate::language::Phrase;
use crate::model::dossier::Dossier;
use crate::model::rows::{Case, ContentId};
use crate::model::{Basis, Choice, Presence, Progress, Reason, Rule, State, Verdict};
use crate::values::Time;
use crate::{Code, Error, Result, phrase};

/// The rule behind a decision that is not on offer.
pub fn check_offered(dossier: &Dossier, case: &Case, choice: Choice) -> Result<()> {
    let has_succeeded = dossier.state(case.subject_id) == State::Succeeded;
    let is_duplicate = case.reason == Reason::SuspectedDuplicate;
    let is_changed = case.reason == Reason::ContentConflict || case.subject_id > dossier.current();
    let why: Phrase = match choice {
        Choice::Discard if case.rule == Some(Rule::ImportWithdrawn) => return Ok(()),
        Choice::ConfirmExisting | Choice::Discard if is_duplicate && has_succeeded => phrase!(
            "Alle Einträge sind schon gebucht. Hier hilft nur eine Gegenaktion oder „Keine Dublette“.",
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
        Choice::ApproveRetry if existence::rests_on_export(dossier) => phrase!(
            "Laut Export steht der Beleg schon im Zielsystem. Bestätigen Sie den vorhandenen Eintrag, oder wählen Sie „Keine Dublette“, wenn es ein anderer Beleg ist.",
            "According to an export, the target holds this record already. Confirm it, or choose “Not a duplicate” if it is another document.",
        ),
        Choice::AcceptChange if !is_changed => {
            phrase!("Der Inhalt hat sich nicht geändert.", "The content has not changed.")
        }
        Choice::NotDuplicate if !is_duplicate && !existence::may_be_another(dossier, case) => {
            phrase!("Es besteht kein Verdacht auf eine Dublette.", "No duplicate is suspected.")
        }
        Choice::Compensate if !may_have_taken_effect(dossier, case) => phrase!(
            "Nichts wurde ausgeführt, also gibt es nichts auszugleichen.",
            "Nothing took effect, so there is nothing to offset.",
        ),
        _ if grants_attempt(dossier, case, choice) => return check_no_attempt_running(dossier),
        _ => return Ok(()),
    };
    Err(Error::new(Code::NotOffered, why).at("decision"))
}

pub fn check_no_attempt_running(dossier: &Dossier) -> Result<()> {
    if dossier.in_flight().is_none() {
        return Ok(());
    }
    let message = phrase!(
        "Der Ablauf führt gerade einen Versuch aus. Bitte warten Sie dessen Ergebnis ab.",
        "The workflow is making an attempt. Please wait for its outcome.",
    );
    Err(Error::new(Code::AttemptRunning, message))
}

fn may_have_taken_effect(dossier: &Dossier, case: &Case) -> bool {
    use Reason::{
        ContentConflict, ExecutedTwice, OutcomeUnknown, SuspectedDuplicate, TargetConflict,
    };
    !dossier.had_no_effect()
        || !dossier.links.is_empty()
        || matches!(
            case.reason,
            OutcomeUnknown | ExecutedTwice | SuspectedDuplicate | ContentConflict | TargetConflict
        )
}

fn grants_attempt(dossier: &Dossier, case: &Case, choice: Choice) -> bool {
    match choice {
        Choice::ApproveRetry | Choice::AcceptChange => true,
        Choice::NotDuplicate => dossier.state(case.subject_id) != State::Succeeded,
        Choice::ConfirmExisting | Choice::Compensate | Choice::Discard => false,
    }
}

/// What the workflow will be allowed to do after this decision.
pub fn granted_verdict(dossier: &Dossier, case: &Case, choice: Choice) -> Option<Verdict> {
    grants_attempt(dossier, case, choice).then(|| {
        if choice == Choice::NotDuplicate && !dossier.has_succeeded() {
            Verdict::Execute
        } else {
            gate::permission(dossier)
        }
    })
}

fn first_progress(
    dossier: &Dossier,
    case: &Case,
    choice: Choice,
    is_carried_out: bool,
) -> Progress {
    match choice {
        _ if grants_attempt(dossier, case, choice) => Progress::Approved,
        Choice::Compensate if !is_carried_out => Progress::Pending,
        _ => Progress::Done,
    }
}

/// The version that stops counting if this decision is made.
fn replaced_version(dossier: &Dossier, case: &Case, choice: Choice) -> Option<i64> {
    let current = dossier.current();
    let settles_current = matches!(choice, Choice::ConfirmExisting | Choice::Compensate)
        && dossier.state(current) != State::Succeeded;
    (case.subject_id > current && settles_current
        || case.subject_id != current && grants_attempt(dossier, case, choice))
    .then_some(current)
}

/// Gives effect to the decision that is so far only proposed.
pub fn take_effect(dossier: &mut Dossier, moment: Moment<'_>) {
    let Some((index, case)) = dossier.proposal().zip(dossier.case.as_ref()) else { return };
    let mut decision = dossier.decisions[index].clone();
    decision.replaced_id = replaced_version(dossier, case, decision.choice);
    decision.progress =
        first_progress(dossier, case, decision.choice, decision.reference.is_some());
    decision.progress_at = moment.now;
    let is_approval = decision.progress == Progress::Approved;
    decision.expires_at =
        is_approval.then(|| moment.now.plus_seconds(crate::limits::APPROVAL_SECONDS));
    dossier.decisions[index] = decision.clone();
    if decision.replaced_id.is_some() {
        dossier.operation.version_id = decision.version_id;
    }
    let seen = match (decision.choice, decision.progress) {
        (Choice::ConfirmExisting, _) => Some((Presence::Present, decision.target_id)),
        (Choice::AcceptChange, _) if decision.target_id.is_some() => {
            Some((Presence::Present, decision.target_id))
        }
        // Where the step ran twice, repeats are pointed to the record that stands.
        (Choice::Compensate, _) if decision.target_id == dossier.target_id() => {
            (dossier.attempts.iter())
                .filter(|attempt| attempt.succeeded() && attempt.target_id != decision.target_id)
                .find_map(|attempt| Some((Presence::Present, Some(attempt.target_id.clone()?))))
        }
        // The record that was found is another one, so it must not be updated in this one's place.
        (Choice::NotDuplicate, Progress::Approved)
            if dossier.presence() == Presence::Present && !dossier.has_succeeded() =>
        {
            Some((Presence::Absent, None))
        }
        (_, Progress::Approved)
            if decision.target_checked && dossier.presence() == Presence::Unknown =>
        {
            Some((Presence::Absent, None))
        }
        _ => None,
    };
    if let Some((presence, target_id)) = seen {
        // Whoever decided has looked, even where a second person gives the decision its effect.
        let seen = observe(dossier, moment, Basis::Person, presence, target_id);
        (seen.observer, seen.observed_at) = (decision.decided_by, decision.decided_at);
        seen.decision_id = Some(decision.id);
    }
    cases::close(dossier);
    if let Some(case) = &mut dossier.case {
        case.decision = Some(decision.choice);
    }
}

/// The decision that `case.complete` concludes.
pub fn outstanding(dossier: &Dossier) -> Option<usize> {
    dossier.decisions.iter().position(|decision| decision.progress.is_outstanding())
}

pub fn complete(
    dossier: &mut Dossier,
    index: usize,
    sealed: ContentId,
    reference: &str,
    moment: Moment<'_>,
) {
    let decision = &mut dossier.decisions[index];
    (decision.progress, decision.progress_at) = (Progress::Done, moment.now);
    decision.reference = Some(sealed);
    if decision.choice != Choice::Compensate {
        let decision_id = Some(decision.id);
        observe(dossier, moment, Basis::Person, Presence::Present, Some(reference.to_owned()))
            .decision_id = decision_id;
    }
}

/// The second person agrees that the outstanding decision was carried out. Returns that decision.
pub fn confirm_completion(
    dossier: &mut Dossier,
    proposal: usize,
    moment: Moment<'_>,
) -> Option<usize> {
    let proposed = dossier.decisions[proposal].clone();
    let (index, sealed) = dossier.ruling_index(proposed.version_id).zip(proposed.reference)?;
    let record = proposed.target_id.unwrap_or_default();
    complete(dossier, index, sealed, &record, Moment { actor: &proposed.decided_by, ..moment });
    let confirmed = &mut dossier.decisions[proposal];
    (confirmed.progress, confirmed.progress_at) = (Progress::Confirmed, moment.now);
    cases::close(dossier);
    dossier.case.as_mut()?.decision = Some(dossier.decisions[index].choice);
    Some(index)
}

/// A person takes a decision back, and with it what it claimed about the target.
pub fn take_back(dossier: &mut Dossier, now: Time) {
    let subject_id = dossier.subject();
    if let Some(index) = dossier.ruling_index(subject_id) {
        retract_observations(dossier, index, now);
        cases::end_ruling(dossier, index, Progress::Withdrawn, now);
    }
    cases::reopen(dossier, now);
}

pub fn retract_observations(dossier: &mut Dossier, index: usize, now: Time) {
    let decision_id = Some(dossier.decisions[index].id);
    for seen in dossier.observations.iter_mut().filter(|seen| seen.decision_id == decision_id) {
        seen.retracted_at = Some(now);
    }
}
