//! Looking an operation up in its target: on an unknown outcome, on request, or before a first
//! attempt. The lookup is planned in one transaction and recorded in another.

mod asking;
mod controls;
mod trial;

use asking::Care;
pub(super) use asking::Question;
pub use trial::{TestTarget, TestedTarget, test};

use super::edit::Edit;
use super::intake::Delivery;
use super::queue::{self, GetCase};
use crate::access::{Actor, Permission};
use crate::audit::event::Facts;
use crate::engine::Stages;
use crate::model::dossier::Dossier;
use crate::model::rows::FOUND_KIND;
use crate::model::{EventType, Rule, Sighting, State};
use crate::outside::record::{Found, Wanted};
use crate::outside::{Failure, Trouble};
use crate::rules::changes;
use crate::rules::readback::{self, Sight};
use crate::store::{dossiers, setup};
use crate::transaction::{Read, Write};
use crate::values::Time;
use crate::views::CaseDetail;
use crate::{Code, Engine, Error, Result, phrase};

pub(super) type Looked = std::result::Result<Found, Failure>;

/// A lookup, and the operation as it stood before it was sent.
struct Plan {
    dossier: Dossier,
    question: Option<Question>,
    /// From when "not found" is proof, if the target is authoritative.
    absence_from: Option<Time>,
    at: Time,
}

impl Plan {
    fn new(read: &Read<'_>, dossier: Dossier) -> Result<Self> {
        let (operation, current) = (&dossier.operation, dossier.current());
        let (tenant, target) = (&operation.tenant, operation.target.as_deref());
        let wanted = controls::wanted(read, &dossier)?.filter(|_| operation.is_from_workflow());
        let mut question = match wanted {
            Some(wanted) => Question::new(read, tenant, target, Some(&operation.kind), wanted)?,
            None => None,
        };
        let mut absence_from = None;
        if let Some(question) = &mut question {
            if dossier.state(current) != State::Succeeded {
                let earlier = dossier.succeeded_before(current);
                question.wanted.earlier =
                    earlier.map(|id| dossiers::content(read.db, id)).transpose()?;
            }
            if question.readback.authoritative {
                let settling_seconds = question.readback.settling_seconds.into();
                absence_from = readback::absence_counts_from(&dossier, settling_seconds);
            }
            if absence_from.is_some_and(|from| from <= read.now) {
                question.care = Care::Decisive;
            }
        }
        Ok(Self { dossier, question, absence_from, at: read.now })
    }

    fn run(&self, stages: &Stages<'_>) -> Result<Looked> {
        self.question.as_ref().map_or(Ok(Err(Trouble::Removed.into())), |it| it.ask(stages))
    }

    /// What was seen before an attempt began or ended says nothing of the time since.
    fn record(self, write: &mut Write<'_>, looked: Looked) -> Result<()> {
        let dossier = dossiers::by_id(write.db, self.dossier.operation.id)?;
        let stands = |it: &Dossier| {
            (it.attempts.clone(), it.observations.len(), it.current(), it.operation.sighted_at)
        };
        if stands(&dossier) != stands(&self.dossier) {
            return Ok(());
        }
        let mut sight = sight(write, &dossier, looked, self.at)?;
        if sight.sighting == Sighting::NotFound
            && self.absence_from.is_some_and(|from| from <= self.at)
        {
            sight.sighting = Sighting::Absent;
        }
        if let Some(question) = self.question.filter(|_| sight.failure.is_some()) {
            sight.pause_end = setup::pause_end(write.db, question.target.id, write.now)?;
        }
        let mut edit = Edit::new(write, dossier);
        let (current, moment) = (edit.dossier.current(), edit.moment());
        readback::apply(&mut edit.dossier, current, &sight, self.absence_from, moment);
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
pub(super) fn sight(read: &Read<'_>, dossier: &Dossier, looked: Looked, at: Time) -> Result<Sight> {
    let Found { mut sighting, ids, has_key, .. } = match looked {
        Ok(found) => found,
        Err(failure) => {
            return Ok(Sight {
                sighting: Sighting::Failed,
                ids: Vec::new(),
                failure: Some(failure),
                pause_end: None,
                at,
            });
        }
    };
    if let (Sighting::Agrees, [id]) = (sighting, &ids[..]) {
        let is_linked = |other: &Dossier| {
            dossier.links.iter().any(|link| other.version(link.version_id).is_some())
        };
        let holders = dossiers::holders_of(read.db, &dossier.operation, id)?;
        let is_anothers =
            holders.iter().any(|other| other.operation.kind != FOUND_KIND || is_linked(other));
        let has_twin = !dossier.links.is_empty() && dossier.target_id().as_ref() != Some(id);
        let is_second = dossier.target_id().is_some_and(|known| known != *id);
        if is_second || !has_key && (is_anothers || has_twin) {
            sighting = Sighting::Alike;
        }
    }
    Ok(Sight { sighting, ids, failure: None, pause_end: None, at })
}

/// Makes the lookup that an operation has planned, if it still has.
pub(super) fn read_back(engine: &Engine, operation_id: i64) -> Result<()> {
    engine.staged(&Actor::system(), Permission::Automate, |stages| {
        let plan = stages.read(|read| Plan::new(read, dossiers::by_id(read.db, operation_id)?))?;
        if plan.dossier.operation.readback_at.is_none_or(|due| due > plan.at) {
            return Ok(());
        }
        let looked = plan.run(stages)?;
        stages.write(|write| plan.record(write, looked))
    })
}

fn no_lookup() -> Error {
    let message = phrase!(
        "Für dieses Zielsystem ist keine Abfrage eingerichtet.",
        "No lookup is set up for this target."
    );
    Error::new(Code::WrongStatus, message)
}

pub fn check(stages: &Stages<'_>, request: GetCase) -> Result<CaseDetail> {
    let plan = stages.read(|read| {
        Plan::new(read, dossiers::by_id(read.db, read.case(&request.case_id)?.operation_id)?)
    })?;
    plan.question.as_ref().ok_or_else(no_lookup)?;
    let looked = plan.run(stages)?;
    stages.write(|write| {
        plan.record(write, looked)?;
        queue::get(write, request)
    })
}

/// Whether all that stands in the way is that the target gave no answer before the first attempt.
pub(super) fn awaits_first_check(dossier: &Dossier) -> bool {
    dossier.is_undecided()
        && dossier.decisions.is_empty()
        && dossier.had_no_effect()
        && dossier.case.as_ref().is_some_and(|case| case.rule == Some(Rule::FirstCheck))
        && matches!(
            dossier.operation.sighting,
            Some(Sighting::Failed | Sighting::NotFound | Sighting::Absent)
        )
}

pub(super) fn before_first_attempt(
    read: &Read<'_>,
    delivery: &Delivery<'_>,
    known: Option<&Dossier>,
) -> Result<Option<Question>> {
    let is_released = |dossier: &Dossier| {
        dossier.attempts.is_empty()
            && dossier.had_no_effect()
            && dossier.unused_approval().is_some()
    };
    if let Some(dossier) =
        known.filter(|dossier| !awaits_first_check(dossier) && !is_released(dossier))
    {
        let is_unrun = dossier.attempts.is_empty()
            && dossier.had_no_effect()
            && changes::yields_to_other_content(dossier);
        let current = dossier.version(dossier.current()).filter(|_| is_unrun);
        if current.map_or(Ok(true), |current| delivery.has_content_of(read, current))? {
            return Ok(None);
        }
    }
    let Some(readback) = super::targets::described(read, delivery.tenant, delivery.target)?
        .and_then(|(_, settings)| settings.readback)
    else {
        return Ok(None);
    };
    let is_in_gap = crate::upkeep::gap::gap(read.db)?.is_some();
    // Without its key, a correction would find its original.
    let finds_original = delivery.corrects.is_some() && readback.key_pointer.is_none();
    if finds_original || !(readback.check_first || is_in_gap) {
        return Ok(None);
    }
    let wanted = Wanted::new(delivery.key.to_owned(), delivery.content.clone());
    let mut question =
        Question::new(read, delivery.tenant, delivery.target, Some(delivery.kind), wanted)?;
    if let Some(question) = question.as_mut().filter(|_| is_in_gap && readback.authoritative) {
        question.care = Care::Decisive;
    }
    Ok(question)
}
