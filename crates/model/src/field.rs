//! The name of one field of an operation's content, as rules and targets use it.

use std::fmt;
use std::str::FromStr;

use serde_json::{Value, json};
use ts_rs::TS;

use crate::content::Content;
use crate::language::{Phrase, phrase};
use crate::values::Name;
use crate::values::json::json_string;

const OF_DOCUMENT: &[&str] = &[
    "party",
    "reference",
    "date",
    "amount",
    "currency",
    "class",
    "party_number",
    "vat_id",
    "iban",
    "text",
];

/// A field of the document, such as `reference`, or a path such as `payload.lines.*.account`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, TS)]
pub struct Field(String);

json_string!(Field, { "type": "string", "examples": ["reference", "payload.sent_at"] });

impl FromStr for Field {
    type Err = Phrase;

    fn from_str(text: &str) -> Result<Self, Phrase> {
        let text = text.parse::<Name>().map(String::from)?;
        let name = text.strip_prefix("document.").unwrap_or(&text);
        let is_path = |path: &str| path.split('.').all(|part| !part.is_empty());
        if OF_DOCUMENT.contains(&name) || text.strip_prefix("payload.").is_some_and(is_path) {
            return Ok(Self(name.to_owned()));
        }
        let known = OF_DOCUMENT.join(", ");
        Err(phrase!(
            "„{text}“ ist kein Feld; möglich sind {known} und payload.NAME",
            "“{text}” is not a field; possible are {known} and payload.NAME",
        ))
    }
}

impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Field {
    pub fn all_of(names: &[&str]) -> Vec<Self> {
        names.iter().map(|&name| Self(name.to_owned())).collect()
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    fn payload_path(&self) -> Option<Vec<&str>> {
        Some(self.0.strip_prefix("payload.")?.split('.').collect())
    }

    pub fn is_in_payload(&self) -> bool {
        self.payload_path().is_some()
    }

    /// None where it is absent, null or blank.
    pub fn value_in(&self, content: &Content) -> Option<Value> {
        let value = match self.payload_path() {
            Some(path) => find(content.payload.as_ref()?, &path)?,
            None => json!(content.document).get(&self.0)?.clone(),
        };
        let is_blank = value.as_str().is_some_and(|text| text.trim().is_empty());
        (!value.is_null() && !is_blank).then_some(value)
    }

    pub fn remove_from(&self, content: &mut Content) {
        if let Some((path, payload)) = self.payload_path().zip(content.payload.as_mut()) {
            remove(payload, &path);
        }
    }
}

fn find(value: &Value, path: &[&str]) -> Option<Value> {
    match (value, path) {
        (_, []) => Some(value.clone()),
        (Value::Array(items), ["*", rest @ ..]) => {
            items.iter().map(|item| find(item, rest)).collect()
        }
        (Value::Array(items), [index, rest @ ..]) => {
            find(items.get(index.parse::<usize>().ok()?)?, rest)
        }
        (_, [name, rest @ ..]) => find(value.get(name)?, rest),
    }
}

fn remove(value: &mut Value, path: &[&str]) {
    match (value, path) {
        (Value::Object(fields), [name]) => drop(fields.remove(*name)),
        (Value::Object(fields), [name, rest @ ..]) => {
            fields.get_mut(*name).into_iter().for_each(|field| remove(field, rest));
        }
        (Value::Array(items), [place, rest @ ..]) => {
            for (index, item) in items.iter_mut().enumerate() {
                if *place == "*" || place.parse() == Ok(index) {
                    remove(item, rest);
                }
            }
        }
        _ => {}
    }
}
