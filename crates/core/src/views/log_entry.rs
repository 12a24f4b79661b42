//! An event as people read it, with the text that lies beside it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::source::key_of;
use crate::audit::event::{Event, Facts, Sealed};
use crate::language::Language;
use crate::model::dossier::Dossier;
use crate::model::rows::{Case, Operation, number_in};
use crate::model::{Auth, Choice, EventType};
use crate::store::{Connection, contents, dossiers, events, row};
use crate::transaction::Read;
use crate::values::Time;
use crate::{Result, limits};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct LogEntry {
    pub seq: i64,
    pub at: Time,
    #[serde(rename = "type")]
    pub kind: EventType,
    pub tenant: Option<String>,
    pub actor: String,
    pub auth: Auth,
    /// The operation's case, even if it was opened only later.
    pub case_id: Option<String>,
    pub case_number: Option<String>,
    pub operation_id: Option<String>,
    pub key: Option<String>,
    /// The decision that it made, or last changed.
    pub decision_id: Option<String>,
    /// That decision is a compensation which had been carried out already.
    pub is_already_corrected: bool,
    pub trigger_id: Option<String>,
    /// The file or party that it concerns.
    pub subject: Option<String>,
    pub facts: Facts,
    /// The reason, comment, reference, question or detail.
    pub text: Option<String>,
}

impl LogEntry {
    /// What it says beyond its type, in words.
    pub fn particulars(&self, language: Language) -> String {
        let it = &self.facts;
        let labels = [
            it.cause
                .map(|it| it.label(language))
                .filter(|_| it.decision.is_none() && it.account.is_none()),
            it.decision.map(|it| match self.is_already_corrected {
                true => language.pick("Bereits korrigiert", "Already corrected"),
                false => it.label(language),
            }),
            it.action.map(|it| it.label(language)),
            it.outcome.map(|it| it.label(language)),
            it.verdict.map(|it| it.label(language)),
            it.rule.map(|it| it.label(language)),
            it.sighting.map(|it| it.label(language)),
            it.role.map(|it| it.label(language)),
            it.failure.map(|it| it.trouble.label(language)),
        ];
        let presence = it.presence.map(|it| {
            format!("{}: {}", language.pick("Zielzustand", "Target state"), it.label(language))
        });
        let routed = it.routed.map(|_| language.pick("nach Regel", "by rule").to_owned());
        let retention = it.retained_through.map(|day| {
            let words = language.pick("trotz Aufbewahrungsfrist bis", "despite retention through");
            format!("{words} {day}")
        });
        let texts = [
            &presence,
            &it.source,
            &self.trigger_id,
            &it.target_id,
            &it.account,
            &routed,
            &retention,
            &it.name,
            &self.subject,
            &it.export_format,
        ];
        labels
            .into_iter()
            .chain(texts.map(Option::as_deref))
            .flatten()
            .collect::<Vec<_>>()
            .join(" · ")
    }
}

pub fn log_entry(db: &Connection, event: Event) -> Result<LogEntry> {
    let operation = event.operation_id.as_deref().and_then(number_in);
    let operation = operation.map(|id| row::get::<Operation>(db, id)).transpose()?;
    let case = operation
        .as_ref()
        .map(|operation| dossiers::case_of(db, operation.id))
        .transpose()?
        .flatten();
    let key = operation.map(|operation| key_of(db, &operation)).transpose()?;
    entry(db, event, case.as_ref(), key)
}

pub fn history(read: &Read<'_>, dossier: &Dossier) -> Result<Vec<LogEntry>> {
    let key = key_of(read.db, &dossier.operation)?;
    let events = events::of_operation(read.db, dossier.operation.id, limits::HISTORY_ENTRIES)?;
    events
        .into_iter()
        .rev()
        .map(|event| entry(read.db, event, dossier.case.as_ref(), Some(key.clone())))
        .collect()
}

fn entry(
    db: &Connection,
    event: Event,
    case: Option<&Case>,
    key: Option<String>,
) -> Result<LogEntry> {
    let first_of = |kinds: &[Sealed]| {
        let seal =
            kinds.iter().find_map(|&kind| event.content.iter().rfind(|seal| seal.kind == kind));
        contents::optional_text(db, seal.map(|seal| seal.id))
    };
    let decisions = event.state.get("decisions").filter(|_| event.facts.decision.is_some());
    let decision_id =
        decisions.and_then(|rows| rows.last()?.get("id")).map(|id| format!("decision-{id}"));
    let is_already_corrected = event.facts.decision == Some(Choice::Compensate)
        && event.kind != EventType::CaseCompleted
        && decisions.and_then(|rows| rows.last()?.get("reference")).is_some();
    Ok(LogEntry {
        is_already_corrected,
        text: first_of(&[
            Sealed::Reason,
            Sealed::Comment,
            Sealed::Reference,
            Sealed::Question,
            Sealed::Detail,
        ])?,
        trigger_id: first_of(&[Sealed::TriggerId])?,
        subject: first_of(&[Sealed::FileName, Sealed::Party])?,
        seq: event.seq,
        at: event.at,
        kind: event.kind,
        tenant: event.tenant,
        actor: event.actor,
        auth: event.auth,
        case_id: case.map(Case::public_id),
        case_number: case.map(Case::number),
        operation_id: event.operation_id,
        key,
        decision_id,
        facts: event.facts,
    })
}
