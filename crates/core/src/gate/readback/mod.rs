//! Looking an operation up in its target: on an unknown outcome, on request, or before a first
//! attempt. The lookup is planned in one transaction and recorded in another.

pub mod asking;
mod controls;
mod trial;

use connect::record::{LookupMatch, Wanted};
use model::access::{Actor, Permission};
use model::facts::Facts;
use model::network_failure::NetworkFailure;
use model::operation_state::OperationState;
use model::rows::{Id, Operation, Origin};
use model::rules::changes;
use model::rules::readback::{self, Sight};
use model::values::Time;
use model::{EventType, LookupResult, Result, Rule, State};
use store::{Read, Write, gap, operations, setup};

use crate::editing::after_success::LogChange;
use crate::editing::edit::Edit;
use crate::editing::intake::Incoming;
use crate::runtime::{Runtime, Stages};
use crate::settings::targets;
use crate::views::CaseDetail;
use crate::views::case::{self, GetCase};
use asking::{Care, LookupReply, no_lookup};

pub use asking::Question;
pub use trial::{TestTarget, TestedTarget, test};

/// A lookup, and the operation as it stood before it was sent.
struct Plan {
    state: OperationState,
    question: Option<Question>,
    /// From when "not found" is proof, if the target is authoritative.
    absence_from: Option<Time>,
    at: Time,
}

impl Plan {
    fn new(read: &Read<'_>, state: OperationState) -> Result<Self> {
        let (operation, current) = (&state.operation, state.current());
        let (tenant, target) = (&operation.tenant, operation.target.as_deref());
        let wanted = controls::wanted(read, &state)?.filter(|_| operation.is_from_workflow());
        let mut question = match wanted {
            Some(wanted) => Question::new(read, tenant, target, Some(&operation.kind), wanted)?,
            None => None,
        };
        let mut absence_from = None;
        if let Some(question) = &mut question {
            if state.version_state(current) != State::Succeeded {
                let earlier = state.succeeded_before(current);
                question.wanted.earlier =
                    earlier.map(|id| operations::content(read.db, id)).transpose()?;
            }
            if question.readback.authoritative {
                let settling_seconds = question.readback.settling_seconds.into();
                absence_from = readback::absence_counts_from(&state, settling_seconds);
            }
            if absence_from.is_some_and(|from| from <= read.now) {
                question.care = Care::Decisive;
            }
        }
        Ok(Self { state, question, absence_from, at: read.now })
    }

    fn run(&self, stages: &Stages<'_>) -> Result<LookupReply> {
        self.question.as_ref().map_or(Ok(Err(NetworkFailure::Removed.into())), |it| it.ask(stages))
    }

    /// What was seen before an attempt began or ended says nothing of the time since.
    fn record(self, write: &mut Write<'_>, looked: LookupReply) -> Result<()> {
        let state = operations::by_id(write.db, self.state.operation.id)?;
        let stands = |it: &OperationState| {
            (it.attempts.clone(), it.observations.len(), it.current(), it.operation.sighted_at)
        };
        if stands(&state) != stands(&self.state) {
            return Ok(());
        }
        let mut sight = sight(write, &state, looked, self.at)?;
        if sight.sighting == LookupResult::NotFound
            && self.absence_from.is_some_and(|from| from <= self.at)
        {
            sight.sighting = LookupResult::Absent;
        }
        if let Some(question) = self.question.filter(|_| sight.failure.is_some()) {
            sight.pause_end = setup::pause_end(write.db, question.target.id, write.now)?;
        }
        let mut edit = Edit::new(write, state);
        let (current, moment) = (edit.state.current(), edit.moment());
        readback::apply(&mut edit.state, current, &sight, self.absence_from, moment);
        let target_id = sight.ids.first().filter(|_| sight.ids.len() == 1).cloned();
        let facts = Facts {
            sighting: Some(sight.sighting),
            failure: sight.failure,
            target_id,
            ..Facts::default()
        };
        edit.log(EventType::OperationChecked, facts)
    }
}

/// A record without the key proves nothing if it is known to be another operation's, such as a twin's.
pub fn sight(
    read: &Read<'_>,
    state: &OperationState,
    looked: LookupReply,
    at: Time,
) -> Result<Sight> {
    let LookupMatch { mut sighting, ids, has_key, .. } = match looked {
        Ok(found) => found,
        Err(failure) => {
            return Ok(Sight {
                sighting: LookupResult::Failed,
                ids: Vec::new(),
                failure: Some(failure),
                pause_end: None,
                at,
            });
        }
    };
    if let (LookupResult::Agrees, [id]) = (sighting, &ids[..]) {
        let is_linked = |other: &OperationState| {
            state.links.iter().any(|link| other.version(link.version_id).is_some())
        };
        let holders = operations::holders_of(read.db, &state.operation, id)?;
        let is_anothers = holders
            .iter()
            .any(|other| other.operation.origin() != Origin::Found || is_linked(other));
        let has_twin = !state.links.is_empty() && state.target_id().as_ref() != Some(id);
        let is_second = state.target_id().is_some_and(|known| known != *id);
        if is_second || !has_key && (is_anothers || has_twin) {
            sighting = LookupResult::Alike;
        }
    }
    Ok(Sight { sighting, ids, failure: None, pause_end: None, at })
}

/// Makes the lookup that an operation has planned, if it still has.
pub fn read_back(runtime: &Runtime, operation_id: Id<Operation>) -> Result<()> {
    runtime.staged(&Actor::system(), Permission::Automate, |stages| {
        let plan =
            stages.read(|read| Plan::new(read, operations::by_id(read.db, operation_id)?))?;
        if plan.state.operation.readback_at.is_none_or(|due| due > plan.at) {
            return Ok(());
        }
        let looked = plan.run(stages)?;
        stages.write(|write| plan.record(write, looked))
    })
}

pub fn check(stages: &Stages<'_>, request: GetCase) -> Result<CaseDetail> {
    let plan = stages.read(|read| {
        Plan::new(read, operations::by_id(read.db, read.case(&request.case_id)?.operation_id)?)
    })?;
    plan.question.as_ref().ok_or_else(no_lookup)?;
    let looked = plan.run(stages)?;
    stages.write(|write| {
        plan.record(write, looked)?;
        case::get_case(write, request)
    })
}

/// Whether all that stands in the way is that the target gave no answer before the first attempt.
pub fn awaits_first_check(state: &OperationState) -> bool {
    state.is_undecided()
        && state.decisions.is_empty()
        && state.had_no_effect()
        && state.case.as_ref().is_some_and(|case| case.rule == Some(Rule::FirstCheck))
        && matches!(
            state.operation.sighting,
            Some(LookupResult::Failed | LookupResult::NotFound | LookupResult::Absent)
        )
}

pub fn before_first_attempt(
    read: &Read<'_>,
    incoming: &Incoming<'_>,
    known: Option<&OperationState>,
) -> Result<Option<Question>> {
    let is_released = |state: &OperationState| {
        state.attempts.is_empty() && state.had_no_effect() && state.unused_approval().is_some()
    };
    if let Some(state) = known.filter(|state| !awaits_first_check(state) && !is_released(state)) {
        let is_unrun = state.attempts.is_empty()
            && state.had_no_effect()
            && changes::yields_to_other_content(state);
        let current = state.version(state.current()).filter(|_| is_unrun);
        if current.map_or(Ok(true), |current| incoming.has_content_of(read, current))? {
            return Ok(None);
        }
    }
    let Some(readback) = targets::described(read, incoming.tenant, incoming.target)?
        .and_then(|(_, settings)| settings.readback)
    else {
        return Ok(None);
    };
    let is_in_gap = gap::gap(read.db)?.is_some();
    // Without its key, a correction would find its original.
    let finds_original = incoming.corrects.is_some() && readback.key_pointer.is_none();
    if finds_original || !(readback.check_first || is_in_gap) {
        return Ok(None);
    }
    let wanted = Wanted::new(incoming.key.to_owned(), incoming.content.clone());
    let mut question =
        Question::new(read, incoming.tenant, incoming.target, Some(incoming.kind), wanted)?;
    if let Some(question) = question.as_mut().filter(|_| is_in_gap && readback.authoritative) {
        question.care = Care::Decisive;
    }
    Ok(question)
}
