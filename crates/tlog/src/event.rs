//! One entry of the log. The format is permanent: fields may be added, never changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use model::facts::Facts;
use model::rows::ContentId;
use model::values::Time;
use model::{Auth, EventType};

pub const FORMAT: u32 = 1;

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Event {
    pub format: u32,
    pub seq: i64,
    pub at: Time,
    #[serde(rename = "type")]
    pub kind: EventType,
    pub tenant: Option<String>,
    pub actor: String,
    pub auth: Auth,
    pub token_id: Option<String>,
    pub case_id: Option<String>,
    pub operation_id: Option<String>,
    #[serde(default)]
    pub facts: Facts,
    /// Each row that the event changed, as it then stood, by table.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub state: BTreeMap<String, Vec<Logged>>,
    /// The hash that each of those rows had until then, by table and id. A new row has none. Otherwise a
    /// row that was altered in the database would pass once the next event had copied it.
    pub before: Option<BTreeMap<String, BTreeMap<String, String>>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub content: Vec<Seal>,
    /// The earlier texts that an erasure replaced, with their new hashes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub erased: Vec<Seal>,
    /// Keeps a short event from being guessed by its hash, which a neighbour's proof shows.
    pub nonce: Option<String>,
}

/// Commits the log to one text beside it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seal {
    pub id: ContentId,
    pub kind: Sealed,
    pub hash: String,
}

model::vocabulary! {
    Sealed {
        Key = "key", "Schlüssel", "key";
        TriggerId = "trigger_id", "Auslöser-ID", "trigger id";
        Document = "document", "Beleg", "document";
        Payload = "payload", "Nutzdaten", "payload";
        Question = "question", "Frage", "question";
        Detail = "detail", "Meldung", "detail";
        Reason = "reason", "Begründung", "reason";
        Evidence = "evidence", "gezeigter Sachverhalt", "evidence as shown";
        Reference = "reference", "Nachweis", "reference";
        FileName = "file_name", "Dateiname", "file name";
        Owner = "owner", "Mandantennummer oder Rechnungsempfänger", "client number or buyer";
        Mapping = "mapping", "Spaltenzuordnung", "mapping";
        Party = "party", "Partner", "party";
        Salt = "salt", "Zufallswert", "salt";
        Comment = "comment", "Kommentar", "comment";
        Group = "group", "Gruppe", "group";
        PaymentFile = "payment_file", "Zahlungsdatei", "payment file";
        Grounds = "grounds", "Gründe eines Einwands", "grounds of an objection";
        Letter = "letter", "Schreiben", "letter";
        Settings = "settings", "Einstellungen", "settings";
    }
}

/// A row as an event holds it. Nulls are left out, so a column added later must start out null.
pub type Logged = Map<String, Value>;
