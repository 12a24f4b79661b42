//! Rows 2, 3, 5 and 7 of the decision table: what the rules make of new or changed content.

use std::cmp::Ordering;

use super::{cases, payload_amounts};
use crate::codes::{Choice, Presence, Reason, State};
use crate::content::Content;
use crate::field::Field;
use crate::gate_codes::{Condition, Hold, Rule};
use crate::operation_state::OperationState;
use crate::policy::Policy;
use crate::rows;
use crate::rows::{Id, Version};
use crate::values::{Time, json};

/// Row 3. `knows_party` is true where no party list is kept.
pub fn holds(policy: &Policy, content: &Content, knows_party: bool) -> Vec<Hold> {
    let document = content.document.as_ref();
    // A document without a date may lie in any period.
    let is_within = |last| document.zip(last).is_some_and(|(it, last)| it.date <= Some(last));
    let is_locked = is_within(policy.locked_through);
    let is_large = policy.reaches(policy.approval_required_from.as_ref(), content.money());
    let holds = [
        (Hold::PeriodLocked, is_locked),
        (Hold::PeriodClosing, !is_locked && is_within(policy.closing_through)),
        (Hold::UnknownParty, !knows_party),
        (Hold::MissingField, !policy.missing_in(content).is_empty()),
        (Hold::ApprovalRequired, document.is_some() && is_large),
    ];
    holds.into_iter().filter_map(|(hold, applies)| applies.then_some(hold)).collect()
}

/// A source, and when it says that something happened.
pub type Stamp = (String, Option<Time>);

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Newer,
    Older(Rule),
    Unproved,
}

/// How a delivery stands to those that brought the latest content.
pub fn order(policy: &Policy, (source, at): &Stamp, latest: &[Stamp]) -> Order {
    let rank = |source: &str| {
        let mut sources = policy.source_precedence.iter().flatten();
        sources.position(|listed| **listed == *source).unwrap_or(usize::MAX)
    };
    let Some(best) = latest.iter().map(|(source, _)| rank(source)).min() else {
        return Order::Unproved;
    };
    let peers = latest.iter().filter(|(source, _)| rank(source) == best);
    match (rank(source).cmp(&best), at.zip(peers.filter_map(|(_, at)| *at).max())) {
        (Ordering::Less, _) => Order::Newer,
        (Ordering::Greater, _) => Order::Older(Rule::SourcePrecedence),
        (_, Some((at, known))) if at > known => Order::Newer,
        (_, Some((at, known))) if at < known => Order::Older(Rule::OlderContent),
        _ => Order::Unproved,
    }
}

/// A version that has just been added, and what it is held against.
pub struct Change<'a> {
    pub content: &'a Content,
    /// The content that counts so far.
    pub current: Content,
    /// The content of [`anchor`].
    pub anchor: Content,
    pub order: Order,
    /// An earlier version had this content.
    pub is_return: bool,
    /// Another operation reverses or corrects this one.
    pub is_corrected: bool,
}

pub enum Admission {
    /// Nothing has taken effect, so rows 3 and 4 judge it.
    Afresh,
    /// Nothing has taken effect, and the open question now concerns this content.
    StillAsk(Reason),
    Update,
    PassOver(Rule),
    Ask(Rule, Reason),
}

/// The version from which the amount's threshold counts, so that small steps do not add up unseen.
pub fn anchor(state: &OperationState) -> Id<Version> {
    let current = state.current();
    let ids = || state.versions.iter().map(|version| version.id).filter(|&id| id <= current);
    let has_succeeded = |&id: &Id<Version>| state.version_state(id) == State::Succeeded;
    let seen = ids().filter(|&id| state.ruling(id).is_some()).rfind(has_succeeded);
    seen.or_else(|| ids().find(has_succeeded)).unwrap_or(current)
}

/// Whether the open question is one that other content answers. What a workflow asked, or a person
/// has ruled on, stays with a person.
pub fn yields_to_other_content(state: &OperationState) -> bool {
    let Some(case) = state.case.as_ref().filter(|_| state.is_undecided()) else { return true };
    let is_the_gates =
        matches!(case.rule, Some(Rule::NewKey | Rule::Match | Rule::OpenItem | Rule::FirstCheck));
    let follows_failure = matches!(case.reason, Reason::RetriesExhausted | Reason::NotResumed);
    case.subject_id == state.current()
        && (case.reason == Reason::Rejected
            || (is_the_gates || follows_failure) && state.decisions.is_empty())
}

pub fn admit(state: &OperationState, policy: &Policy, change: &Change<'_>) -> Admission {
    let conflict = Admission::Ask(Rule::ChangedContent, Reason::ContentConflict);
    let differs = |field: &Field| {
        let meaning = |content| field.value_in(content).as_ref().map(json::meaning);
        meaning(change.content) != meaning(&change.anchor)
    };
    if let Order::Older(rule) = change.order {
        // Another party and another reference make another document, not an older state of this one.
        let is_another = Field::all_of(&["party", "reference"]).iter().all(differs);
        return if is_another && !change.is_return { conflict } else { Admission::PassOver(rule) };
    }
    let is_unproved_return = change.is_return && change.order == Order::Unproved;
    if state.had_no_effect() {
        return match &state.case {
            _ if state.ruling(state.subject()).is_some() || is_unproved_return => conflict,
            Some(case) if !yields_to_other_content(state) => Admission::StillAsk(case.reason),
            _ => Admission::Afresh,
        };
    }
    if state.is_edited() || state.has_succeeded() && state.presence() == Presence::Absent {
        return Admission::Ask(Rule::EditedByHand, Reason::TargetConflict);
    }
    if state.condition() == Some(Condition::Closed) {
        let is_redirected = Field::all_of(&["party", "iban"]).iter().any(differs);
        let amounts = |content: &Content| (content.money(), payload_amounts::all(content));
        return if amounts(change.content) == amounts(&change.current) && !is_redirected {
            Admission::PassOver(Rule::Closed)
        } else {
            Admission::Ask(Rule::Closed, Reason::LateTrigger)
        };
    }
    let mut guarded = policy.protected_fields.iter().chain(&policy.required_fields).flatten();
    let is_harmless = !guarded.any(|field| field.name() != "amount" && differs(field))
        && policy.is_within_threshold(change.anchor.money(), change.content.money());
    if is_harmless && is_settled(state) && !is_unproved_return && !change.is_corrected {
        Admission::Update
    } else {
        conflict
    }
}

/// Whether the target is known to hold the record, with nothing under way, unclear or in question.
fn is_settled(state: &OperationState) -> bool {
    let current = state.current();
    let is_binding = |decision: &rows::Decision| {
        decision.progress.is_outstanding()
            || decision.choice == Choice::Compensate && decision.reopened_at.is_none()
    };
    // A record that was confirmed in place of other content may hold anything, or be another's.
    let stands_in = state.ruling(current).is_some_and(|decision| {
        decision.choice == Choice::ConfirmExisting
            && (decision.cause != Reason::OutcomeUnknown || decision.replaced_id.is_some())
            && !state.attempts_of(current).any(|attempt| attempt.succeeded())
    });
    state.has_succeeded()
        && !stands_in
        && state.presence() == Presence::Present
        && state.in_flight().is_none()
        && matches!(
            state.version_state(current),
            State::Succeeded | State::Failed | State::Rejected
        )
        && !state.decisions.iter().any(is_binding)
        && (!state.is_undecided()
            || state.version_state(current) != State::Succeeded && yields_to_other_content(state))
}

/// Makes the version the one that counts. The question about the one before it is obsolete.
pub fn adopt(state: &mut OperationState, version_id: Id<Version>) {
    state.operation.version_id = version_id;
    cases::close(state);
}

/// For other content that a workflow escalates while nothing has taken effect.
pub fn replace_unrun(state: &mut OperationState, version_id: Id<Version>, now: Time) {
    if state.ruling(state.subject()).is_some() {
        return cases::raise(state, Reason::ContentConflict, version_id, now);
    }
    state.operation.version_id = version_id;
    match state.case.as_ref().map(|case| case.reason) {
        None | Some(Reason::Rejected) => cases::close(state),
        Some(reason) => cases::raise(state, reason, version_id, now),
    }
}
