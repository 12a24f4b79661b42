//! One case as text.

use klaerliste_core::views::{CaseDetail, CaseRecord, bill_lines};
use model::Result;
use model::language::Language;
use model::log_entry::LogEntry;

use super::output::{self, or_dash};

pub fn print(case: &CaseDetail, language: Language) -> Result<()> {
    let summary = &case.summary;
    let (reason, status) = (
        summary.incident.map_or(summary.reason.label(language), |it| it.label(language)),
        summary.status.label(language),
    );
    output::line(&format!("{} · {reason} · {status}", summary.number))?;
    summary.rule.iter().try_for_each(|rule| output::line(rule.label(language)))?;
    case.cautions.holds.iter().try_for_each(|hold| output::line(hold.label(language)))?;
    case.cautions
        .side_effects
        .iter()
        .try_for_each(|effect| output::line(&format!("! {effect}")))?;
    case.transfers.iter().try_for_each(|it| output::line(&it.grounds(language)))?;
    case.question.iter().try_for_each(|question| output::line(question))?;

    if let Some(suspicion) = &summary.suspicion {
        let grounds: Vec<_> =
            suspicion.grounds.iter().map(|ground| ground.label(language)).collect();
        output::line(&format!("{}: {}", suspicion.confidence.label(language), grounds.join(", ")))?;
    }

    let seen = &summary.target_state;
    let target_state = [
        Some(seen.state.label(language).to_owned()),
        seen.target_id.clone(),
        seen.observed_by.clone(),
        seen.observed_at.map(|at| at.local(language)),
    ];
    let facts = [
        ("Version", "Version", summary.version.to_string()),
        ("Mandant", "Tenant", summary.tenant.clone()),
        ("Frist", "Due", or_dash(summary.due_at.map(|at| at.local(language)))),
        ("Zielsystem", "Target", or_dash(summary.target.as_ref())),
        ("Stand im System", "Target state", joined(target_state)),
        ("Zuständig", "Assignee", or_dash(summary.assignee.as_ref())),
    ];
    section("", facts.map(|(de, en, value)| vec![language.pick(de, en).to_owned(), value]))?;
    section("", comparison(&case.records, language))?;
    let lines =
        |lines: Vec<bill_lines::Line>| lines.into_iter().map(|(label, text)| vec![label, text]);
    let bill = case.bill.as_ref().map(|it| bill_lines::of(it, language)).unwrap_or_default();
    section(language.pick("Die Rechnung", "The bill"), lines(bill))?;
    section(
        language.pick("Zu korrigieren", "To be set right"),
        lines(bill_lines::of_remedies(&case.remedies, language)),
    )?;
    let attempts = case.attempts.iter().map(|attempt| {
        let outcome = attempt
            .outcome
            .map_or(language.pick("Läuft", "Running"), |outcome| outcome.label(language));
        let more = joined([attempt.target_id.clone(), attempt.detail.clone()]);
        vec![or_dash(attempt.at.map(|at| at.local(language))), outcome.to_owned(), more]
    });
    section(language.pick("Versuche", "Attempts"), attempts)?;
    let steps = case
        .kin
        .siblings
        .iter()
        .map(|step| output::cells(&[&step.kind, step.state.label(language), &step.key]));
    section(language.pick("Weitere Schritte", "Other steps"), steps)?;
    let deliveries = case.deliveries.iter().map(|it| {
        output::cells(&[
            &it.delivery_id,
            &it.receiver,
            it.notice.label(language),
            it.status.label(language),
        ])
    });
    section(language.pick("Zustellungen", "Deliveries"), deliveries)?;
    section(
        language.pick("Verlauf", "History"),
        case.history.iter().map(|entry| event(entry, language)),
    )?;
    let offers = case
        .offers
        .iter()
        .map(|offer| output::cells(&[offer.decision.code(), offer.decision.label(language)]));
    section(language.pick("Mögliche Entscheidungen", "Possible decisions"), offers)
}

fn section(title: &str, rows: impl IntoIterator<Item = Vec<String>>) -> Result<()> {
    let rows: Vec<_> = rows.into_iter().collect();
    if rows.is_empty() {
        return Ok(());
    }
    output::line("")?;
    if !title.is_empty() {
        output::line(title)?;
    }
    output::table(rows, None)
}

fn joined(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

type Field = fn(&CaseRecord, Language) -> Option<String>;
const FIELDS: &[(&str, &str, Field)] = &[
    ("", "", |record, language| {
        Some(format!("{} ({})", record.relation.label(language), record.record_id))
    }),
    ("Partner", "Party", |record, _| record.document.clone()?.party.map(String::from)),
    ("Belegnummer", "Reference", |record, _| record.document.clone()?.reference.map(String::from)),
    ("Belegdatum", "Date", |record, language| {
        Some(record.document.as_ref()?.date?.spelled(language))
    }),
    ("Betrag", "Amount", |record, language| {
        Some(record.document.as_ref()?.money()?.spelled(language))
    }),
    ("Stand", "State", |record, language| Some(record.state.label(language).to_owned())),
    ("Ziel-ID", "Target id", |record, _| record.target_id.clone()),
    ("Schlüssel", "Key", |record, _| Some(record.key.clone())),
    ("Auslöser", "Trigger", |record, _| {
        record
            .trigger
            .as_ref()
            .map(|trigger| joined([Some(trigger.source.clone()), trigger.id.clone()]))
    }),
    ("Nutzdaten", "Payload", |record, _| record.payload.as_ref().map(ToString::to_string)),
];

fn comparison(records: &[CaseRecord], language: Language) -> impl Iterator<Item = Vec<String>> {
    FIELDS.iter().filter_map(move |(de, en, field)| {
        let values: Vec<_> = records.iter().map(|record| field(record, language)).collect();
        let label = language.pick(de, en).to_string();
        values
            .iter()
            .any(Option::is_some)
            .then(|| [label].into_iter().chain(values.into_iter().map(or_dash)).collect())
    })
}

fn event(entry: &LogEntry, language: Language) -> Vec<String> {
    let facts = &entry.facts;
    let labels = [
        Some(entry.kind.label(language)),
        facts.decision.map(|decision| decision.label(language)),
        facts.action.map(|action| action.label(language)),
        facts.outcome.map(|outcome| outcome.label(language)),
        facts.verdict.map(|verdict| verdict.label(language)),
        facts.rule.map(|rule| rule.label(language)),
        facts.sighting.map(|sighting| sighting.label(language)),
    ];
    let texts = [facts.account.clone(), facts.target_id.clone(), entry.text.clone()];
    let what = joined(labels.map(|label| label.map(str::to_owned)).into_iter().chain(texts));
    vec![entry.at.local(language), entry.actor.clone(), what]
}
