//! How a target's reply to a lookup is read.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::values::Name;
use model::{Error, Field, Result, limits, phrase};

/// How the reply to a lookup is read. The pointers are RFC 6901's, such as `/data/0/id`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields, default)]
pub struct Readback {
    /// To the list of records, or to the one record. Empty for the whole reply.
    pub records_pointer: String,
    /// This and the next two start at a record.
    pub id_pointer: String,
    /// To where the target keeps the operation's key.
    pub key_pointer: Option<String>,
    /// A record agrees only if all of these do.
    #[ts(type = "Record<string, string>")]
    pub field_pointers: BTreeMap<Field, String>,
    /// To a record's status, by which a voided one is told from one that counts.
    pub status_pointer: Option<String>,
    /// The statuses of a record that counts, such as `open`, `100`, `false` or `null`.
    pub valid_statuses: Vec<Name>,
    /// To what announces a further page, if that has an unusual name.
    pub more_pointer: Option<String>,
    /// The target says "not found" with the status 404.
    pub not_found_is_404: bool,
    /// "Not found" proves absence, once the settling time has passed.
    pub authoritative: bool,
    /// How long after a lease's end a record may still appear.
    pub settling_seconds: u32,
    /// Also look before a first attempt.
    pub check_first: bool,
}

impl Default for Readback {
    fn default() -> Self {
        Self {
            records_pointer: String::new(),
            id_pointer: "/id".to_owned(),
            key_pointer: None,
            field_pointers: BTreeMap::new(),
            status_pointer: None,
            valid_statuses: Vec::new(),
            more_pointer: None,
            not_found_is_404: false,
            authoritative: false,
            settling_seconds: limits::DEFAULT_SETTLING_SECONDS,
            check_first: false,
        }
    }
}

impl Readback {
    pub fn check(&self) -> Result<()> {
        let pointers = [
            ("records_pointer", Some(&self.records_pointer)),
            ("id_pointer", Some(&self.id_pointer)),
            ("key_pointer", self.key_pointer.as_ref()),
            ("status_pointer", self.status_pointer.as_ref()),
            ("more_pointer", self.more_pointer.as_ref()),
        ];
        let of_fields =
            self.field_pointers.values().map(|pointer| ("field_pointers", Some(pointer)));
        for (name, pointer) in pointers.into_iter().chain(of_fields) {
            let is_whole_reply = |pointer: &str| pointer.is_empty() && name == "records_pointer";
            if pointer.is_some_and(|pointer| !pointer.starts_with('/') && !is_whole_reply(pointer))
            {
                let fault = phrase!(
                    "ein JSON-Pointer beginnt mit einem Schrägstrich, wie /id",
                    "a JSON pointer starts with a slash, as in /id"
                );
                return Err(Error::invalid(format!("readback.{name}"), fault));
            }
        }
        let has = |name| self.field_pointers.keys().any(|field| field.name() == name);
        // A target that ignores the query would otherwise pass off any record as this one.
        if self.key_pointer.is_none() && !(has("reference") && has("amount")) {
            let fault = phrase!(
                "ein Eintrag muss am Schlüssel oder an Belegnummer und Betrag zu erkennen sein",
                "a record must be recognisable by its key, or by reference and amount"
            );
            return Err(Error::invalid("readback.key_pointer", fault));
        }
        if self.status_pointer.is_some() == self.valid_statuses.is_empty() {
            let fault = phrase!(
                "das Feld für den Status und die gültigen Werte gehören zusammen",
                "the field of the status and its valid values go together"
            );
            return Err(Error::invalid("readback.valid_statuses", fault));
        }
        let most = limits::SETTLING_SECONDS;
        if i64::from(self.settling_seconds) > most {
            let fault = phrase!("darf höchstens {most} sein", "must be at most {most}");
            return Err(Error::invalid("readback.settling_seconds", fault));
        }
        Ok(())
    }
}
