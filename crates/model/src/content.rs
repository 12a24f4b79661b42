//! What an operation is about: its bookkeeping fields and its payload.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::codes::Class;
use crate::error::{Error, Result};
use crate::language::phrase;
use crate::values::json;
use crate::values::{Amount, Currency, Date, Key, Money};

/// The bookkeeping fields. An amount needs its currency.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct Document {
    #[serde(default, deserialize_with = "blank_as_none")]
    pub party: Option<Key>,
    #[serde(default, deserialize_with = "blank_as_none")]
    pub reference: Option<Key>,
    pub date: Option<Date>,
    pub amount: Option<Amount>,
    pub currency: Option<Currency>,
    /// `booking` if not given.
    pub class: Option<Class>,
    /// The creditor or debtor account. With the next two, it helps to recognise the party.
    #[serde(default, deserialize_with = "blank_as_none", skip_serializing_if = "Option::is_none")]
    pub party_number: Option<Key>,
    #[serde(default, deserialize_with = "blank_as_none", skip_serializing_if = "Option::is_none")]
    pub vat_id: Option<Key>,
    #[serde(default, deserialize_with = "blank_as_none", skip_serializing_if = "Option::is_none")]
    pub iban: Option<Key>,
    /// The booking text, or a payment's purpose.
    #[serde(default, deserialize_with = "blank_as_none", skip_serializing_if = "Option::is_none")]
    pub text: Option<Key>,
}

/// Workflow tools fill a field that they have no value for with an empty string.
fn blank_as_none<'de, D: Deserializer<'de>>(
    reader: D,
) -> std::result::Result<Option<Key>, D::Error> {
    let text = Option::<String>::deserialize(reader)?.filter(|text| !text.trim().is_empty());
    text.map(|text| text.parse().map_err(json::refuse)).transpose()
}

impl Document {
    pub fn money(&self) -> Option<Money> {
        Money::new(self.amount.as_ref()?, self.currency?).ok()
    }

    /// The one spelling that is stored and compared. `path` is where the request holds the document.
    fn normalised(mut self, path: &str) -> Result<Self> {
        self.class.get_or_insert(Class::Booking);
        if let Some(amount) = &self.amount {
            let currency = self.currency.ok_or_else(|| {
                let fault = phrase!("fehlt zum Betrag", "is required with an amount");
                Error::invalid(format!("{path}.currency"), fault)
            })?;
            let money = Money::new(amount, currency);
            self.amount = Some(
                money.map_err(|fault| Error::invalid(format!("{path}.amount"), fault))?.into(),
            );
        }
        Ok(self)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Content {
    pub document: Option<Document>,
    pub payload: Option<Value>,
}

impl Content {
    pub fn new(document: Option<Document>, payload: Option<Value>, path: &str) -> Result<Self> {
        let document = document.filter(|document| *document != Document::default());
        Ok(Self {
            document: document.map(|document| document.normalised(path)).transpose()?,
            payload,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.document.is_none() && self.payload.is_none()
    }

    /// Then it can no longer be compared with anything.
    pub fn is_erased(&self) -> bool {
        self.meaning().contains(ERASED)
    }

    pub fn money(&self) -> Option<Money> {
        self.document.as_ref()?.money()
    }

    /// Absent fields are left out, so that a field added later keeps stored fingerprints valid.
    pub fn meaning(&self) -> String {
        let mut document = json!(self.document);
        if let Some(fields) = document.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        json::meaning(&document) + &json::meaning(self.payload.as_ref().unwrap_or(&Value::Null))
    }
}

/// What stands in the place of an erased text.
pub const ERASED: &str = "[gelöscht · erased]";
