//! Evidence that the target already holds a record which the operation is not known to have made.
//! It outranks every routine hold, since releasing that would make a second record.

use super::{Moment, cases, observe};
use crate::model::dossier::Dossier;
use crate::model::rows::Case;
use crate::model::{Basis, Presence, Reason, Rule, Sighting};
use crate::values::Time;

/// Whether the case asks something that takes for granted that the record is not there.
pub fn is_routine(case: &Case) -> bool {
    use Reason::*;
    match case.reason {
        ApprovalRequired | PeriodLocked | UnknownParty | MissingField | Rejected
        | RetriesExhausted | NotResumed => true,
        OutcomeUnknown => case.rule == Some(Rule::Restored),
        _ => false,
    }
}

/// Whether a workflow's record is still to be made, and nothing is making it just now.
pub fn is_unmade(dossier: &Dossier) -> bool {
    dossier.operation.is_from_workflow()
        && !dossier.has_succeeded()
        && dossier.in_flight().is_none()
}

/// Whether a person is about to let the record be made, or has just done so.
pub fn awaits_release(dossier: &Dossier) -> bool {
    is_unmade(dossier)
        && dossier.subject() == dossier.current()
        && (dossier.is_undecided() || dossier.unused_approval().is_some())
}

pub fn is_routinely_held(dossier: &Dossier) -> bool {
    awaits_release(dossier) && dossier.case.as_ref().is_some_and(is_routine)
}

/// Whether an export or a lookup has shown a record that may or may not be this one.
pub fn has_likeness(dossier: &Dossier) -> bool {
    matches!(dossier.operation.sighting, Some(Sighting::Alike | Sighting::Several))
        || dossier.case.as_ref().is_some_and(|case| case.rule == Some(Rule::MaybeThere))
}

/// Whether all that is known of the record comes from a file, whose numbers may not be the target's.
pub fn rests_on_export(dossier: &Dossier) -> bool {
    let seen = dossier.observation().map(|seen| (seen.basis, seen.presence));
    is_unmade(dossier) && seen == Some((Basis::Export, Presence::Present))
}

/// Whether the record was recognised by its content alone, so that a person may know better.
pub fn may_be_another(dossier: &Dossier, case: &Case) -> bool {
    rests_on_export(dossier)
        || is_unmade(dossier)
            && dossier.presence() == Presence::Present
            && !dossier.links.is_empty()
            && matches!(case.rule, Some(Rule::NotExpected | Rule::OpenItem))
}

/// From here on no approval leads to `execute`, unless a person says that the record is another.
pub fn note_record(
    dossier: &mut Dossier,
    basis: Basis,
    target_id: Option<String>,
    moment: Moment<'_>,
) {
    if dossier.presence() != Presence::Present {
        observe(dossier, moment, basis, Presence::Present, target_id);
    }
}

/// In data of format 6, a routine hold may stand in front of what a reconciliation found.
pub fn was_overlooked(dossier: &Dossier) -> bool {
    use Reason::{ApprovalRequired, NotResumed, PeriodLocked, UnknownParty};
    let hides =
        |reason| matches!(reason, ApprovalRequired | PeriodLocked | UnknownParty | NotResumed);
    dossier.operation.difference.is_some()
        && is_routinely_held(dossier)
        && dossier.attempts.is_empty()
        && dossier.observations.iter().all(|seen| seen.basis != Basis::Export)
        && dossier.decisions.iter().all(|decision| hides(decision.cause))
}

/// Runs after every change. Whatever has shown the record since `before` becomes the case's question.
pub fn put_first(dossier: &mut Dossier, before: &Dossier, now: Time) {
    if !(is_routinely_held(dossier) || is_unmade(dossier) && cases::may_retry_unasked(dossier)) {
        return;
    }
    let state = |it: &Dossier| (it.presence(), it.target_id());
    let sight = |it: &Dossier| (it.operation.sighting, it.operation.sighted_ids.clone());
    let rule = if dossier.presence() == Presence::Present && state(dossier) != state(before) {
        Rule::NotExpected
    } else if has_likeness(dossier) && sight(dossier) != sight(before) {
        Rule::SeenThere
    } else {
        return;
    };
    cases::raise_by(dossier, rule, Reason::TargetConflict, dossier.current(), now);
}
