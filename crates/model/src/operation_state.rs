//! One operation with everything that bears on it. Its state is derived here and never stored.

use crate::codes::{Basis, Choice, Outcome, Presence, Progress, State, Status};
use crate::gate_codes::Condition;
use crate::rows::{Attempt, Case, Decision, Id, Link, Observation, Operation, Origin, Version};

/// Every list is in the order in which its rows were made.
#[derive(Clone, Debug, PartialEq)]
pub struct OperationState {
    pub operation: Operation,
    pub versions: Vec<Version>,
    pub attempts: Vec<Attempt>,
    pub observations: Vec<Observation>,
    /// An operation has one case at most. A new question reopens it.
    pub case: Option<Case>,
    pub links: Vec<Link>,
    pub decisions: Vec<Decision>,
}

impl OperationState {
    pub fn new(operation: Operation) -> Self {
        let (versions, attempts, observations, links, decisions) = Default::default();
        Self { operation, versions, attempts, observations, case: None, links, decisions }
    }

    pub fn current(&self) -> Id<Version> {
        self.operation.version_id
    }

    pub fn subject(&self) -> Id<Version> {
        self.case.as_ref().map_or(self.current(), |case| case.subject_id)
    }

    /// The version that a request means if it names only the key.
    pub fn in_question(&self) -> Id<Version> {
        if self.is_undecided() { self.subject() } else { self.subject().max(self.current()) }
    }

    pub fn version(&self, id: Id<Version>) -> Option<&Version> {
        self.versions.iter().find(|version| version.id == id)
    }

    pub fn attempts_of(
        &self,
        version_id: Id<Version>,
    ) -> impl DoubleEndedIterator<Item = &Attempt> {
        self.attempts.iter().filter(move |attempt| attempt.version_id == version_id)
    }

    pub fn in_flight(&self) -> Option<&Attempt> {
        self.attempts.iter().find(|attempt| attempt.is_in_flight())
    }

    pub fn is_undecided(&self) -> bool {
        let status = self.case.as_ref().map(|case| case.status);
        matches!(status, Some(Status::Open | Status::AwaitingApproval))
    }

    /// The decision that governs a version.
    pub fn ruling(&self, version_id: Id<Version>) -> Option<&Decision> {
        self.ruling_index(version_id).map(|index| &self.decisions[index])
    }

    pub fn ruling_index(&self, version_id: Id<Version>) -> Option<usize> {
        self.decisions
            .iter()
            .rposition(|decision| decision.version_id == version_id && decision.governs())
    }

    /// The decision that waits for a second person.
    pub fn proposal(&self) -> Option<usize> {
        self.decisions.iter().position(|decision| decision.progress == Progress::Proposed)
    }

    /// The proposal, if it only says that the decision in force has been carried out.
    pub fn proposed_completion(&self) -> Option<usize> {
        self.proposal().filter(|&index| self.ruling(self.decisions[index].version_id).is_some())
    }

    pub fn unused_approval(&self) -> Option<usize> {
        self.decisions.iter().position(|decision| decision.progress == Progress::Approved)
    }

    pub fn observation(&self) -> Option<&Observation> {
        self.observations.iter().rfind(|observation| observation.retracted_at.is_none())
    }

    pub fn presence(&self) -> Presence {
        let unseen = if self.operation.origin() == Origin::Imported {
            Presence::Present
        } else {
            Presence::Unknown
        };
        self.observation().map_or(unseen, |observation| observation.presence)
    }

    /// The id of the record that the target is known to hold.
    pub fn target_id(&self) -> Option<String> {
        self.observation().filter(|seen| seen.presence == Presence::Present)?.target_id.clone()
    }

    /// Whether any version is known to have been carried out.
    pub fn has_succeeded(&self) -> bool {
        self.versions.iter().any(|version| self.version_state(version.id) == State::Succeeded)
    }

    /// The latest version before this one that was carried out.
    pub fn succeeded_before(&self, version_id: Id<Version>) -> Option<Id<Version>> {
        let ids = self.versions.iter().rev().map(|version| version.id);
        ids.filter(|&id| id < version_id).find(|&id| self.version_state(id) == State::Succeeded)
    }

    /// Whether the record is an open item or closed, as last reported.
    pub fn condition(&self) -> Option<Condition> {
        let mut reports = self.observations.iter().rev().filter(|seen| {
            matches!(seen.condition, Some(Condition::Open | Condition::Closed))
                || (seen.basis, seen.presence) == (Basis::Workflow, Presence::Absent)
        });
        reports.next()?.condition
    }

    /// An edit by hand stands until a person has had it overwritten.
    pub fn is_edited(&self) -> bool {
        let is_edit = |seen: &Observation| seen.condition == Some(Condition::Edited);
        let Some(place) = self.observations.iter().rposition(is_edit) else { return false };
        // The order of the rows counts too, since a clock may have been wrong.
        let has_succeeded_since = self.observations[place + 1..].iter().any(|seen| {
            seen.presence == Presence::Present
                && matches!(seen.basis, Basis::Attempt | Basis::Readback)
        });
        !has_succeeded_since
            || !self.attempts.iter().any(|attempt| {
                attempt.succeeded()
                    && attempt.decision_id.is_some()
                    && attempt.started_at > Some(self.observations[place].observed_at)
            })
    }

    /// Whether it is proved that the target has never been changed by this operation.
    pub fn had_no_effect(&self) -> bool {
        self.presence() != Presence::Present
            && self.attempts.iter().all(Attempt::had_no_effect)
            && self.versions.iter().all(|version| version.presumed == State::Held)
    }

    pub fn version_state(&self, version_id: Id<Version>) -> State {
        let presumed = self.version(version_id).map_or(State::Unknown, |version| version.presumed);
        let attempts = || self.attempts_of(version_id);
        if presumed == State::Succeeded || attempts().any(Attempt::succeeded) {
            return State::Succeeded;
        }
        match self.ruling(version_id).map(|decision| (decision.choice, decision.progress)) {
            Some((Choice::Discard | Choice::LeaveOut, _)) => return State::Discarded,
            Some((Choice::Release, _)) => return State::Accepted,
            Some((Choice::Compensate, _)) => return State::Compensated,
            Some((_, Progress::Done)) => return State::Succeeded,
            _ => {}
        }
        if let Some(attempt) = attempts().find(|attempt| attempt.is_in_flight()) {
            return if attempt.outcome.is_none() { State::Running } else { State::Accepted };
        }
        if presumed == State::Unknown || !attempts().all(Attempt::had_no_effect) {
            return State::Unknown;
        }
        match attempts().next_back().and_then(|attempt| attempt.outcome) {
            Some(Outcome::Rejected) => State::Rejected,
            Some(_) => State::Failed,
            None => State::Held,
        }
    }
}
