//! What is left of a text or a row once a person is taken out of it.

use serde::de::DeserializeOwned;
use serde_json::Value;

use model::case_filter::NamedFilter;
use model::content::ERASED;
use model::detail::Detail;
use model::entry::{Entry, Party};
use model::policy::Policy;
use model::{Document, Error, EventType, Result};
use tlog::erased::whole_of;
use tlog::event::Sealed;

use super::person::Person;
use crate::views::Evidence;

const IDENTITY: [&str; 4] = ["party", "party_number", "vat_id", "iban"];

/// These point to something that the log holds by that very name. Every other field counts as free text.
fn is_pointer(field: &str) -> bool {
    ["_id", "_ids", "_by"].iter().any(|ending| field.ends_with(ending))
        || ["tenant", "kind", "source", "source_precedence", "assignee", "lead"].contains(&field)
        || ["case_number", "sha256", "cursor"].contains(&field)
}

fn reads_as<T: DeserializeOwned>(value: &Value) -> bool {
    serde_json::from_str::<T>(&value.to_string()).is_ok()
}

impl Person {
    pub fn is_party_of(&self, document: &Value) -> bool {
        IDENTITY.iter().filter_map(|field| document[field].as_str()).any(|it| self.is_called(it))
    }

    /// What is left of a text beside the log, if that is not all of it. `event` stored it.
    pub fn taken_out_of(
        &self,
        kind: Sealed,
        event: EventType,
        body: &str,
    ) -> Result<Option<String>> {
        let json = || serde_json::from_str::<Value>(body).map_err(Error::corrupt);
        let whole = |is_named: bool| Ok(is_named.then(|| whole_of(kind)));
        let is_readable: fn(&Value) -> bool = match (kind, event) {
            (Sealed::Salt, _) | (Sealed::Settings, EventType::DataErased) => return Ok(None),
            (Sealed::Document, _) => reads_as::<Document>,
            (Sealed::Evidence, _) => reads_as::<Evidence>,
            (Sealed::Settings, EventType::RulesChanged) => reads_as::<Policy>,
            (Sealed::Settings, EventType::FilterChanged) => reads_as::<NamedFilter>,
            (Sealed::Settings, _) => |_| true,
            (Sealed::Payload, _) => return whole(self.is_in_json(&json()?)),
            (Sealed::Party, _) => return whole(self.is_called(body)),
            _ => return whole(self.is_in(body)),
        };
        let (before, mut left, mut texts) = (json()?, json()?, Vec::new());
        self.take_out(&mut left, "", String::new(), &mut texts);
        // An amount, a date or a code cannot be replaced, and is none of their texts.
        let was_readable = !texts.is_empty() && is_readable(&left);
        for pointer in texts {
            let replace = |within: &mut Value, new| {
                within
                    .pointer_mut(&pointer)
                    .map(|it| std::mem::replace(it, new))
                    .unwrap_or_default()
            };
            let old = replace(&mut left, ERASED.into());
            if was_readable && !is_readable(&left) {
                replace(&mut left, old);
            }
        }
        Ok((left != before).then(|| left.to_string()))
    }

    /// Erases them as a party and their payloads, and notes the JSON pointers of other `texts` that name them.
    fn take_out(&self, value: &mut Value, field: &str, pointer: String, texts: &mut Vec<String>) {
        let (is_party, owns_record) =
            (self.is_party_of(value), self.is_party_of(&value["document"]));
        match value {
            Value::String(text) if field.starts_with("party") => {
                texts.extend(self.is_called(text).then_some(pointer))
            }
            Value::String(text) => texts.extend(self.is_in(text).then_some(pointer)),
            Value::Array(items) => items.iter_mut().enumerate().for_each(|(index, item)| {
                self.take_out(item, field, format!("{pointer}/{index}"), texts)
            }),
            Value::Object(fields) => {
                if is_party {
                    fields.retain(|name, _| !IDENTITY.contains(&name.as_str()) && name != "text");
                    fields.insert("party".to_owned(), ERASED.into());
                }
                for (name, inner) in fields.iter_mut().filter(|(name, _)| !is_pointer(name)) {
                    if name != "payload" {
                        let step = name.replace('~', "~0").replace('/', "~1");
                        self.take_out(inner, name, format!("{pointer}/{step}"), texts)
                    } else if !inner.is_null() && (owns_record || self.is_in_json(inner)) {
                        *inner = ERASED.into()
                    }
                }
            }
            _ => {}
        }
    }

    /// Returns whether that changed the entry.
    pub fn take_out_of_entry(&self, entry: &mut Entry) -> bool {
        let before = entry.clone();
        self.take_out_of_details(entry);
        if self.is_party(&entry.party) {
            (entry.party, entry.text) =
                (Party { name: ERASED.to_owned(), ..Party::default() }, String::new());
        }
        let Entry { reference, text, allocation, voucher, guid, .. } = &mut *entry;
        for text in [reference, text, allocation, voucher, guid] {
            if self.is_in(text) {
                ERASED.clone_into(text);
            }
        }
        *entry != before
    }

    fn take_out_of_details(&self, entry: &mut Entry) {
        use Detail::*;
        let is_party = self.is_party(&entry.party);
        let is_payee = (entry.details.iter())
            .any(|(kind, text)| matches!(kind, Payee | PayeeIban) && self.is_called(text));
        for (kind, text) in &mut entry.details {
            // Some details point to the person without naming them.
            let is_theirs = match kind {
                Mark => continue,
                Payee | PayeeIban => is_party || is_payee,
                MandateId | CreditorId | EndToEndId | OtherReference | MailSender | MailSubject => {
                    is_party
                }
                Account | ContraAccount => is_party && *text == entry.party.number,
                _ => false,
            };
            if is_theirs || self.is_in(text) {
                ERASED.clone_into(text);
            }
        }
    }
}
