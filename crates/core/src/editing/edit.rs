//! An operation's state being changed. Rules alter it in memory; [`Edit::save`] saves the difference with its
//! event, and raises the case's version whenever the evidence changed.

use model::facts::Facts;
use model::operation_state::OperationState;
use model::rows::{Case, Id, Link, Version};
use model::rules::observations::Moment;
use model::rules::{cases, deadlines, existence, readback};
use model::{Error, EventType, Notice, Progress, Result, State, Status, hashes, limits};
use store::row::Row;
use store::{Topic, Write, operations};

use super::{outbox, routing, search_index};
use crate::settings::targets;
use crate::views::{self, CaseDetail};

pub struct Edit<'w, 'a> {
    pub write: &'w mut Write<'a>,
    pub state: OperationState,
    /// Set for new evidence that lies outside the operation's state.
    pub has_other_evidence: bool,
    /// Evidence that a person adds herself is no news to her.
    pub keeps_follow_up: bool,
    saved: OperationState,
}

pub struct Saved {
    pub has_just_succeeded: bool,
}

impl<'w, 'a> Edit<'w, 'a> {
    pub fn new(write: &'w mut Write<'a>, state: OperationState) -> Self {
        Self {
            write,
            saved: state.clone(),
            state,
            has_other_evidence: false,
            keeps_follow_up: false,
        }
    }

    pub fn of_case(write: &'w mut Write<'a>, case_id: &str) -> Result<(Self, Case)> {
        let case = write.case(case_id)?;
        let state = operations::by_id(write.db, case.operation_id)?;
        Ok((Self::new(write, state), case))
    }

    pub fn moment(&self) -> Moment<'a> {
        let actor: &'a _ = self.write.actor;
        Moment { actor: &actor.name, now: self.write.now }
    }

    pub fn case(&mut self) -> Result<&mut Case> {
        self.state.case.as_mut().ok_or_else(|| Error::internal("the operation has no case"))
    }

    pub fn into_detail(mut self) -> Result<CaseDetail> {
        let case = self.case()?.clone();
        views::case_detail(self.write, &self.state, &case)
    }

    pub fn has_changed(&self) -> bool {
        self.state != self.saved || self.write.has_unlogged_changes()
    }

    /// Shows these versions of other operations in the case. Returns whether any is new.
    pub fn link(&mut self, version_ids: impl IntoIterator<Item = Id<Version>>) -> bool {
        let links = &mut self.state.links;
        let known_before = links.len();
        for version_id in version_ids.into_iter().take(limits::MATCHES_PER_REQUEST) {
            if links.iter().all(|link| link.version_id != version_id) {
                links.push(Link { id: Id::NEW, case_id: Id::NEW, version_id });
            }
        }
        links.len() > known_before
    }

    /// Logs what happened to the operation, and then, in its own event, what follows for the case.
    /// Features call `LogChange::log`, which also sees to what follows a success.
    pub fn save(&mut self, kind: EventType, mut facts: Facts) -> Result<Saved> {
        let is_news = self.has_changed();
        self.plan_readback()?;
        cases::settle(&mut self.state, self.write.now);
        existence::put_first(&mut self.state, &self.saved, self.write.now);
        let assignment = self.weigh_change()?;
        let current = self.state.current();
        let has_just_succeeded = self.state.operation.is_from_workflow()
            && self.state.version_state(current) == State::Succeeded
            && self.saved.version_state(current) != State::Succeeded;
        if has_just_succeeded {
            facts.notice = Some(Notice::Processed);
            facts.target_id = facts.target_id.or_else(|| self.state.target_id());
        }
        if has_just_succeeded && !self.saved.is_undecided() {
            outbox::retire_callbacks(self.write, self.state.operation.id)?;
        }
        let consequence = self.consequence();
        self.save_evidence()?;
        if let Some(consequence) = consequence {
            self.append(kind, facts)?;
            self.save_case()?;
            self.append(consequence, self.cause())?;
        } else {
            self.save_case()?;
            self.append(kind, facts)?;
        }
        self.announce(assignment)?;
        if is_news {
            self.index()?;
        }
        Ok(Saved { has_just_succeeded })
    }

    /// Where the target can be asked about an outcome, it is asked before a person is.
    fn plan_readback(&mut self) -> Result<()> {
        let outcome = |state: &OperationState| state.attempts.last().and_then(|last| last.outcome);
        if !readback::is_called_for(&self.state) {
            readback::stop(&mut self.state);
        } else if outcome(&self.state) != outcome(&self.saved)
            && targets::settings(self.write, &self.state.operation)?
                .is_some_and(|it| it.readback.is_some())
        {
            readback::start(&mut self.state, self.write.now);
        }
        Ok(())
    }

    /// Logs something done to the case itself.
    pub fn log_case(&mut self, kind: EventType, facts: Facts) -> Result<()> {
        // Deciding on a change can uncover an older question. That gets its own event.
        self.plan_readback()?;
        let mut settled = self.state.clone();
        cases::settle(&mut settled, self.write.now);
        let comes_back = settled.is_undecided() && !self.state.is_undecided();
        if !comes_back {
            self.state = settled;
        }
        let assignment = self.weigh_change()?;
        self.save_evidence()?;
        self.save_case()?;
        self.append(kind, Facts { cause: self.cause().cause, ..facts })?;
        self.announce(assignment)?;
        if comes_back {
            cases::settle(&mut self.state, self.write.now);
            return self.log_case(EventType::CaseReopened, Facts::default());
        }
        self.index()
    }

    fn cause(&self) -> Facts {
        let case = self.state.case.as_ref();
        let rule = case.filter(|case| case.status == Status::Open).and_then(|case| case.rule);
        Facts { cause: case.map(|case| case.reason), rule, ..Facts::default() }
    }

    fn consequence(&self) -> Option<EventType> {
        let case = self.state.case.as_ref()?;
        let Some(before) = &self.saved.case else { return Some(EventType::CaseOpened) };
        match (before.status, case.status) {
            (Status::Open, Status::Open) if before.reason != case.reason => {
                Some(EventType::CaseUpdated)
            }
            (before, after) if before == after => None,
            (_, Status::Open) => Some(EventType::CaseReopened),
            (_, Status::Resolved) => Some(EventType::CaseResolved),
            _ => None,
        }
    }

    /// Whether anything has changed that a person deciding the case would have to see.
    fn has_new_evidence(&self) -> bool {
        // Who works on a case and when is no evidence, nor is what only steers the background work.
        let mut before = self.saved.clone();
        if let (Some(before), Some(case)) = (&mut before.case, &self.state.case) {
            before.assignee.clone_from(&case.assignee);
            (before.due_at, before.overdue_at, before.follow_up_at) =
                (case.due_at, case.overdue_at, case.follow_up_at);
            (before.reclaim_due_at, before.reclaim_overdue_at) =
                (case.reclaim_due_at, case.reclaim_overdue_at);
        }
        before.operation.readback_at = self.state.operation.readback_at;
        before.operation.readback_until = self.state.operation.readback_until;
        before != self.state
    }

    /// New evidence raises the version and voids a decision that still waits for its second person.
    /// Returns the assignment, if a question that is new has got one.
    fn weigh_change(&mut self) -> Result<Option<Facts>> {
        if !std::mem::take(&mut self.has_other_evidence) && !self.has_new_evidence() {
            return Ok(None);
        }
        let now = self.write.now;
        if self.saved.proposal().is_some() {
            cases::end_proposal(&mut self.state, Progress::Voided, now);
        }
        let is_asked_anew = self.state.is_undecided() && !self.saved.is_undecided();
        let Some(case) = &mut self.state.case else { return Ok(None) };
        (case.version, case.changed_at) = (case.version + 1, now);
        case.follow_up_at = case.follow_up_at.filter(|_| self.keeps_follow_up);
        let is_another_question = self
            .saved
            .case
            .as_ref()
            .is_some_and(|was| (was.reason, was.subject_id) != (case.reason, case.subject_id));
        let assignee = case.assignee.clone();
        if is_asked_anew || is_another_question && self.state.is_undecided() {
            routing::new_question(self.write, &mut self.state, is_asked_anew)?;
        }
        let was_named_by_workflow = self.saved.case.is_none() && assignee.is_some();
        let account = self.case()?.assignee.clone();
        let routed = (account != assignee).then_some(true);
        let is_assigned = was_named_by_workflow || routed.is_some();
        Ok(is_assigned.then(|| Facts { account, routed, ..Facts::default() }))
    }

    fn announce(&mut self, assignment: Option<Facts>) -> Result<()> {
        assignment.map_or(Ok(()), |facts| self.append(EventType::CaseAssigned, facts))
    }

    fn save_evidence(&mut self) -> Result<()> {
        let Self { write, state, saved, .. } = self;
        state.operation.deadline_at = deadlines::next(state);
        if state.operation != saved.operation {
            write.save(&mut state.operation)?;
            saved.operation = state.operation.clone();
        }
        save_changed(write, &mut state.versions, &mut saved.versions)?;
        save_changed(write, &mut state.decisions, &mut saved.decisions)?;
        save_changed(write, &mut state.attempts, &mut saved.attempts)?;
        save_changed(write, &mut state.observations, &mut saved.observations)
    }

    fn save_case(&mut self) -> Result<()> {
        let Self { write, state, saved, .. } = self;
        let Some(case) = &mut state.case else { return Ok(()) };
        if case.id == Id::NEW {
            case.nonce = hashes::case_nonce()?;
        }
        if saved.case.as_ref() != Some(case) {
            write.save(case)?;
            saved.case = Some(case.clone());
        }
        state.links.iter_mut().for_each(|link| link.case_id = case.id);
        save_changed(write, &mut state.links, &mut saved.links)
    }

    fn append(&mut self, kind: EventType, mut facts: Facts) -> Result<()> {
        facts.notice = facts
            .notice
            .or(outbox::notice_of(kind, &self.state))
            .filter(|notice| notice.is_for_team() || self.state.operation.is_from_workflow());
        if let Some(notice) = facts.notice {
            outbox::post(self.write, &self.state, notice)?;
        }
        let topic = Topic {
            tenant: Some(self.state.operation.tenant.clone()),
            case_id: self.saved.case.as_ref().map(Case::public_id),
            operation_id: Some(self.state.operation.id),
        };
        self.write.log(kind, topic, facts)
    }

    fn index(&self) -> Result<()> {
        let Some(case) = &self.state.case else { return Ok(()) };
        search_index::update(self.write, &self.state, case)
    }
}

fn save_changed<R: Row>(
    write: &mut Write<'_>,
    rows: &mut Vec<R>,
    saved: &mut Vec<R>,
) -> Result<()> {
    for (index, row) in rows.iter_mut().enumerate() {
        if saved.get(index) != Some(row) {
            write.save(row)?;
        }
    }
    saved.clone_from(rows);
    Ok(())
}
