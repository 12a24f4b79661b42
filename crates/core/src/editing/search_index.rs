//! What a case can be found and sorted by.

use serde_json::Value;

use model::language::Language;
use model::operation_state::OperationState;
use model::rows::{Case, IMPORT_KIND, IMPORT_SOURCE};
use model::values::fold;
use model::{Document, Result, limits};
use store::bills::findings;
use store::queue::groups;
use store::{Connection, Read, cases, contents};

use crate::views::{self, CaseRecord};

pub fn update(read: &Read<'_>, state: &OperationState, case: &Case) -> Result<()> {
    let records = views::records(read.db, state, case)?;
    let source = records[0].trigger.as_ref().map_or("", |trigger| &trigger.source);
    set_order(
        read.db,
        case,
        records[0].document.as_ref(),
        &records[0].key,
        [source, &state.operation.kind],
    )?;
    let mut words = vec![state.operation.kind.clone()];
    words.extend(case.assignee.clone());
    words.extend(findings::joined_to(read.db, case.id)?.iter().map(Case::number));
    records.iter().for_each(|record| add_record(record, &mut words));
    words.extend(state.observations.iter().filter_map(|seen| seen.target_id.clone()));
    words.extend(views::attempts(read.db, state)?.into_iter().filter_map(|attempt| attempt.detail));
    for reference in state.decisions.iter().filter_map(|decision| decision.reference) {
        words.push(contents::text(read.db, reference)?);
    }
    for entry in views::history(read, state)? {
        words.extend([entry.text, entry.trigger_id, entry.facts.target_id].into_iter().flatten());
    }
    cases::set_words(read.db, case.id, &joined(words))
}

/// For a case that an import has just opened. The subject's document comes first. The caller stores the words.
pub fn add_finding(
    db: &Connection,
    case: &Case,
    documents: &[Document],
    files: impl Iterator<Item = String>,
) -> Result<String> {
    set_order(db, case, documents.first(), "", [IMPORT_SOURCE, IMPORT_KIND])?;
    let mut words = files.collect();
    documents.iter().for_each(|document| add_document(document, &mut words));
    Ok(joined(words))
}

fn set_order(
    db: &Connection,
    case: &Case,
    document: Option<&Document>,
    key: &str,
    origin: [&str; 2],
) -> Result<()> {
    let title = document.and_then(|document| document.party.as_deref()).unwrap_or(key);
    groups::describe(db, case, fold(title), origin, case.stake(document.and_then(Document::money)))
}

fn joined(mut words: Vec<String>) -> String {
    words.sort_unstable();
    words.dedup();
    fold(&words.join(" "))
}

fn add_document(document: &Document, words: &mut Vec<String>) {
    let Document { party, reference, party_number, vat_id, iban, text, .. } = document;
    words.extend(
        [party, reference, party_number, vat_id, iban, text]
            .into_iter()
            .flatten()
            .map(|text| text.to_string()),
    );
    words.extend(
        reference
            .as_ref()
            .map(|text| text.replace(|character: char| !character.is_alphanumeric(), "")),
    );
    // People search for amounts and dates as they would write them.
    for language in [Language::De, Language::En] {
        words.extend(document.date.map(|date| date.spelled(language)));
        if let Some(money) = document.money() {
            let spelled = money.spelled(language);
            words.extend(
                spelled
                    .split(' ')
                    .map(str::to_owned)
                    .chain([money.decimal(language.pick(',', '.'))]),
            );
        }
    }
}

fn add_record(record: &CaseRecord, words: &mut Vec<String>) {
    words.push(record.key.clone());
    words.extend(record.target_id.clone());
    words.extend(record.trigger.as_ref().map(|trigger| trigger.source.clone()));
    record.document.iter().for_each(|document| add_document(document, words));
    let mut payload = String::new();
    record.payload.iter().for_each(|value| add_leaves(value, &mut payload));
    words.push(payload.chars().take(limits::SEARCHED_PAYLOAD_CHARACTERS).collect());
}

fn add_leaves(value: &Value, text: &mut String) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_leaves(item, text)),
        Value::Object(fields) => fields.values().for_each(|field| add_leaves(field, text)),
        Value::String(string) => text.extend([string, " "]),
        Value::Number(number) => text.extend([number.as_str(), " "]),
        Value::Bool(_) | Value::Null => {}
    }
}
