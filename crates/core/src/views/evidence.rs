//! What is known about an operation: its records, attempts and target state.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use model::access::Permission;
use model::bills::Stage;
use model::grounds::{Confidence, Ground, Grounds};
use model::operation_state::OperationState;
use model::rows::{Attachment, Case, Decision, Version, record_id};
use model::values::{Amount, Money, Time};
use model::{
    Basis, Condition, Document, Outcome, Presence, Reason, Result, Rule, State, Verdict, vocabulary,
};
use store::{Connection, Read, cases, contents, operations, row};

use super::bill::{BillLine, BillView};
use super::case_bill::{self, CaseBill};
use super::related_operations::{self, Cautions, RelatedOperations, SightView};
use super::source::{self, FilePlace, RelatedRecord, Sourced, TriggerView};
use super::transfer::{self, TransferView};

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct TargetState {
    pub state: Presence,
    pub target_id: Option<String>,
    pub basis: Option<Basis>,
    pub observed_by: Option<String>,
    pub observed_at: Option<Time>,
    pub condition: Option<Condition>,
    /// The latest lookup, whether or not it proved anything.
    pub readback: Option<SightView>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct AttemptView {
    pub at: Option<Time>,
    /// Null while it runs.
    pub outcome: Option<Outcome>,
    pub detail: Option<String>,
    pub target_id: Option<String>,
    /// Null for an attempt that did not come through the gate.
    pub verdict: Option<Verdict>,
    pub lease_expires_at: Option<Time>,
    pub was_approved: bool,
    pub record_id: String,
}

vocabulary! {
    Relation {
        Subject = "subject", "Eingang", "Received";
        Earlier = "earlier", "Bisher", "Previous";
        Other = "other", "Vorhanden", "Existing";
    }
}

/// One version of an operation, as a case shows it.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct CaseRecord {
    pub record_id: String,
    pub relation: Relation,
    pub key: String,
    pub state: State,
    pub may_have_taken_effect: bool,
    pub target_id: Option<String>,
    pub trigger: Option<TriggerView>,
    pub document: Option<Document>,
    #[ts(type = "unknown")]
    pub payload: Option<Value>,
    /// Null without an amount.
    #[serde(default)]
    pub stage: Option<Stage>,
    /// Given for an imported record.
    pub file: Option<FilePlace>,
}

impl CaseRecord {
    pub fn can_be_offset(&self) -> bool {
        self.may_have_taken_effect
            && self.relation != Relation::Earlier
            && self.file.as_ref().is_none_or(|file| file.counts)
    }
}

pub fn amounts(records: &[CaseRecord]) -> Vec<Option<Money>> {
    records.iter().map(|record| record.document.as_ref().and_then(Document::money)).collect()
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct AttachmentView {
    pub attachment_id: String,
    pub name: String,
    pub sha256: String,
    pub size: i64,
    pub added_by: String,
    pub added_at: Time,
}

/// What the matcher makes of a case's records.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Suspicion {
    pub confidence: Confidence,
    pub grounds: Vec<Ground>,
    /// In the currency of the case's document.
    pub at_risk: Option<Amount>,
}

pub fn suspicion(case: &Case, document: Option<&Document>) -> Option<Suspicion> {
    let at_risk = case.at_risk.zip(document.and_then(|document| document.currency));
    Some(Suspicion {
        confidence: Confidence::of(
            case.score.filter(|_| case.reason == Reason::SuspectedDuplicate)? as i32,
        ),
        grounds: Grounds::read(case.grounds.as_ref()?).all(),
        at_risk: at_risk.map(|(minor, currency)| Money { minor, currency }.into()),
    })
}

/// What a person sees when deciding. A decision's event holds the hash of exactly this.
/// It is stored, so a field added later has to be optional.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Evidence {
    pub case_id: String,
    pub version: i64,
    pub reason: Reason,
    pub question: Option<String>,
    pub target_state: TargetState,
    pub suspicion: Option<Suspicion>,
    pub records: Vec<CaseRecord>,
    pub related: Vec<RelatedRecord>,
    #[serde(default)]
    pub bill: Option<BillView>,
    #[serde(default)]
    pub neighbours: Vec<BillLine>,
    #[serde(default)]
    pub transfers: Vec<TransferView>,
    pub attempts: Vec<AttemptView>,
    pub rule: Option<Rule>,
    pub cautions: Cautions,
    pub attachments: Vec<AttachmentView>,
    pub kin: RelatedOperations,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct OperationView {
    pub tenant: String,
    pub key: String,
    pub kind: String,
    pub target: Option<String>,
    pub state: State,
    pub target_state: TargetState,
    pub attempts: Vec<AttemptView>,
    pub case_id: Option<String>,
    pub kin: RelatedOperations,
}

pub fn operation(read: &Read<'_>, state: &OperationState) -> Result<OperationView> {
    let (db, operation) = (read.db, state.operation.clone());
    Ok(OperationView {
        tenant: operation.tenant,
        key: contents::text(db, operation.key)?,
        kind: operation.kind,
        target: operation.target,
        state: state.version_state(state.current()),
        target_state: target_state(state),
        attempts: attempts(db, state)?,
        case_id: state.case.as_ref().map(Case::public_id),
        kin: related_operations::kin(read, state)?,
    })
}

pub fn evidence(read: &Read<'_>, state: &OperationState, case: &Case) -> Result<Evidence> {
    let db = read.db;
    let attachment = |Attachment { id, name, sha256, size, added_by, added_at, .. }| {
        Ok(AttachmentView {
            attachment_id: format!("attachment-{id}"),
            name: contents::text(db, name)?,
            sha256,
            size,
            added_by,
            added_at,
        })
    };
    let records = records(db, state, case)?;
    let CaseBill { bill, related, neighbours } = case_bill::of(db, state, case)?;
    Ok(Evidence {
        case_id: case.public_id(),
        version: case.version,
        reason: case.reason,
        question: contents::optional_text(db, case.question)?,
        target_state: target_state(state),
        suspicion: suspicion(case, records[0].document.as_ref()),
        records,
        related,
        bill,
        // A workflow may read its own case, but not the supplier's other bills.
        neighbours: if read.actor.may(Permission::Read, &case.tenant) {
            neighbours
        } else {
            Vec::new()
        },
        transfers: if read.actor.may(Permission::Read, &case.tenant) {
            transfer::of_case(db, case)?
        } else {
            Vec::new()
        },
        rule: case.rule,
        attachments: cases::attachments(db, case.id)?
            .into_iter()
            .map(attachment)
            .collect::<Result<_>>()?,
        cautions: related_operations::cautions(read, state, case)?,
        kin: related_operations::kin(read, state)?,
        attempts: attempts(db, state)?,
    })
}

pub fn evidence_as_shown(db: &Connection, decision: &Decision) -> Result<Evidence> {
    serde_json::from_str(&contents::text(db, decision.evidence)?).map_err(model::Error::corrupt)
}

pub fn target_state(state: &OperationState) -> TargetState {
    let seen = state.observation();
    TargetState {
        state: state.presence(),
        target_id: seen.and_then(|seen| seen.target_id.clone()),
        basis: seen.map(|seen| seen.basis),
        observed_by: seen.map(|seen| seen.observer.clone()),
        observed_at: seen.map(|seen| seen.observed_at),
        condition: state.is_edited().then_some(Condition::Edited).or(state.condition()),
        readback: related_operations::last_sight(&state.operation),
    }
}

pub fn attempts(db: &Connection, state: &OperationState) -> Result<Vec<AttemptView>> {
    let views = state.attempts.iter().map(|attempt| {
        Ok(AttemptView {
            at: attempt.started_at,
            outcome: attempt.outcome,
            detail: contents::optional_text(db, attempt.detail)?,
            target_id: attempt.target_id.clone(),
            verdict: attempt.verdict,
            lease_expires_at: attempt.lease_expires_at,
            was_approved: attempt.decision_id.is_some(),
            record_id: record_id(attempt.version_id),
        })
    });
    views.collect()
}

/// The version in question first, then the one that it would replace, then the linked ones.
pub fn records(db: &Connection, state: &OperationState, case: &Case) -> Result<Vec<CaseRecord>> {
    let subject: Version = row::get(db, case.subject_id)?;
    let earlier = Some(state.current()).filter(|&id| id != subject.id).or(subject.previous_id);
    let mut records = vec![record(db, state, &subject, Relation::Subject)?];
    if let Some(earlier) = earlier.and_then(|id| state.version(id)) {
        records.push(record(db, state, earlier, Relation::Earlier)?);
    }
    for link in &state.links {
        let version: Version = row::get(db, link.version_id)?;
        records.push(record(
            db,
            &operations::by_id(db, version.operation_id)?,
            &version,
            Relation::Other,
        )?);
    }
    Ok(records)
}

fn record(
    db: &Connection,
    state: &OperationState,
    version: &Version,
    relation: Relation,
) -> Result<CaseRecord> {
    let version_state = state.version_state(version.id);
    let attempts = || state.attempts_of(version.id);
    let own_id = attempts()
        .rfind(|attempt| attempt.succeeded())
        .and_then(|attempt| attempt.target_id.clone());
    let Sourced { key, document, stage, trigger, file } =
        source::sourced(db, &state.operation, version)?;
    Ok(CaseRecord {
        record_id: record_id(version.id),
        relation,
        key,
        state: version_state,
        may_have_taken_effect: version_state == State::Succeeded
            || version.presumed != State::Held
            || attempts().any(|attempt| !attempt.had_no_effect()),
        target_id: own_id
            .or_else(|| state.target_id().filter(|_| version_state == State::Succeeded)),
        trigger,
        document,
        stage,
        file,
        payload: contents::optional_json(db, version.payload)?,
    })
}
