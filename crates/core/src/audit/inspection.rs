//! The auditor's questions: one key's trail, what a decision rested on, a sample, and the exceptions.

use std::collections::BinaryHeap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::log_entry::LogEntry;
use model::log_filter::{Exception, LogFilter};
use model::requests::within;
use model::rows::{Case, Decision, Operation, number_in, operation_id};
use model::values::{Key, Name, Time};
use model::{
    Basis, Code, Document, Error, EventType, Outcome, Presence, Result, hashes, limits, phrase,
};
use store::{Read, events, operations, row};

use crate::settings::tenants::Tenants;
use crate::views::{self, DecisionView, Evidence, OperationView, selections};

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct GetTrail {
    pub tenant: Option<Name>,
    pub key: Option<Key>,
    /// From a log entry, in place of the two above.
    pub operation_id: Option<Name>,
}

/// A record in the target, and how it came to be known.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Provenance {
    pub target_id: String,
    /// With `attempt`, `by` created it. Otherwise `by` saw it there.
    pub basis: Basis,
    pub by: String,
    pub at: Time,
    /// Who approved the attempt, if it took an approval.
    pub approved_by: Option<String>,
    /// Only decisions that were taken back name it.
    pub is_retracted: bool,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Trail {
    pub operation_id: String,
    pub operation: OperationView,
    pub document: Option<Document>,
    pub records: Vec<Provenance>,
    /// Oldest first. Of very many, the first and the latest.
    pub steps: Vec<LogEntry>,
    pub total: i64,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct GetDecision {
    pub decision_id: Name,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct DecisionAsMade {
    pub case_number: String,
    pub decision: DecisionView,
    pub evidence: Evidence,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct DrawSample {
    pub filter: Option<LogFilter>,
    /// Any text. The same one draws the same decisions from the same population.
    pub seed: Name,
    pub size: u32,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Drawn {
    pub case_id: String,
    pub case_number: String,
    pub key: String,
    pub document: Option<Document>,
    pub decision: DecisionView,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Sample {
    pub population: i64,
    /// Those with the lowest SHA-256 of `seed/decision_id`, lowest first.
    pub drawn: Vec<Drawn>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct CountExceptions {
    pub filter: Option<LogFilter>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ExceptionCount {
    pub exception: Exception,
    pub count: i64,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Exceptions {
    /// `log.list` lists each with `filter.exception`.
    pub exceptions: Vec<ExceptionCount>,
}

pub fn trail(read: &Read<'_>, request: GetTrail) -> Result<Trail> {
    let db = read.db;
    let state = match (&request.operation_id, &request.key) {
        (Some(id), _) => {
            let operation =
                number_in(id).map(|id| row::find::<Operation>(db, id)).transpose()?.flatten();
            operation
                .filter(|it| read.scope.covers(&it.tenant))
                .map(|it| operations::by_id(db, it.id))
                .transpose()?
        }
        (None, Some(key)) => read.operation_of_key(&read.tenant(request.tenant.as_ref())?, key)?,
        (None, None) => return Err(Error::invalid("key", phrase!("fehlt", "is required"))),
    };
    let state = state.ok_or_else(|| {
        Error::new(
            Code::NotFound,
            phrase!("Diesen Vorgang gibt es nicht.", "There is no such operation."),
        )
    })?;
    let (id, source) = (
        operation_id(state.operation.id),
        views::sourced(db, &state.operation, &row::get(db, state.current())?)?,
    );
    let selection = selections::select_events(
        read,
        &LogFilter { operation_id: id.parse().ok(), ..LogFilter::default() },
    )?;
    let (total, half) = (events::count(db, &selection)?, i64::from(limits::HISTORY_ENTRIES));
    let (mut steps, mut place) = (Vec::new(), 0);
    events::each(db, &selection, |stored| {
        place += 1;
        if place <= half || place > total - half {
            steps.push(views::log_entry(
                db,
                serde_json::from_slice(stored.bytes).map_err(Error::corrupt)?,
            )?);
        }
        Ok(())
    })?;
    let mut records = Vec::<Provenance>::new();
    for seen in state.observations.iter().filter(|seen| seen.presence == Presence::Present) {
        let Some(target_id) =
            seen.target_id.clone().filter(|id| records.iter().all(|it| it.target_id != *id))
        else {
            continue;
        };
        let attempt = state
            .attempts
            .iter()
            .find(|it| it.outcome == Some(Outcome::Succeeded) && it.target_id == seen.target_id);
        let approval =
            state.decisions.iter().find(|it| Some(it.id) == attempt.and_then(|it| it.decision_id));
        // The lookup that finds a lost reply's record is not who made it.
        let began = steps.iter().rfind(|it| {
            it.kind == EventType::AttemptStarted
                && Some(it.at) == attempt.and_then(|it| it.started_at)
        });
        let (basis, by) =
            began.map_or((seen.basis, &seen.observer), |it| (Basis::Attempt, &it.actor));
        records.push(Provenance {
            target_id,
            basis,
            by: by.clone(),
            at: seen.observed_at,
            approved_by: approval.map(|it| it.decided_by.clone()),
            is_retracted: (state.observations.iter())
                .all(|it| it.target_id != seen.target_id || it.retracted_at.is_some()),
        });
    }
    let operation = OperationView { key: source.key, ..views::operation(read, &state)? };
    Ok(Trail { operation_id: id, operation, document: source.document, records, steps, total })
}

pub fn decision(
    read: &Read<'_>,
    GetDecision { decision_id }: GetDecision,
) -> Result<DecisionAsMade> {
    let not_found = || {
        Error::new(
            Code::NotFound,
            phrase!("Diese Entscheidung gibt es nicht.", "There is no such decision."),
        )
    };
    let made: Decision = row::find(read.db, number_in(&decision_id).ok_or_else(not_found)?)?
        .ok_or_else(not_found)?;
    let case = Some(row::get::<Case>(read.db, made.case_id)?)
        .filter(|it| read.scope.covers(&it.tenant))
        .ok_or_else(not_found)?;
    Ok(DecisionAsMade {
        case_number: case.number(),
        decision: views::decision_view(read.db, &made)?,
        evidence: views::evidence_as_shown(read.db, &made)?,
    })
}

pub fn sample(read: &Read<'_>, DrawSample { filter, seed, size }: DrawSample) -> Result<Sample> {
    let size = within(size.into(), "size", limits::PAGE_ROWS.into())? as usize;
    let (db, mut lowest, mut population) = (read.db, BinaryHeap::new(), 0);
    events::each_decision(
        db,
        &selections::select_events(read, &filter.unwrap_or_default())?,
        |made| {
            population += 1;
            lowest
                .push((hashes::plain(format!("{seed}/{}", made.public_id()).as_bytes()), made.id));
            (lowest.len() > size).then(|| lowest.pop());
            Ok(())
        },
    )?;
    let drawn = lowest.into_sorted_vec().into_iter().map(|(_, id)| {
        let made: Decision = row::get(db, id)?;
        let case: Case = row::get(db, made.case_id)?;
        let source =
            views::sourced(db, &row::get(db, case.operation_id)?, &row::get(db, made.version_id)?)?;
        Ok(Drawn {
            case_id: case.public_id(),
            case_number: case.number(),
            key: source.key,
            document: source.document,
            decision: views::decision_view(db, &made)?,
        })
    });
    Ok(Sample { population, drawn: drawn.collect::<Result<_>>()? })
}

pub fn exceptions(
    read: &Read<'_>,
    CountExceptions { filter }: CountExceptions,
) -> Result<Exceptions> {
    let count = |&exception: &Exception| {
        let filter = LogFilter { exception: Some(exception), ..filter.clone().unwrap_or_default() };
        Ok(ExceptionCount {
            exception,
            count: events::count(read.db, &selections::select_events(read, &filter)?)?,
        })
    };
    Ok(Exceptions { exceptions: Exception::ALL.iter().map(count).collect::<Result<_>>()? })
}
