//! One entry of the log. The format is permanent: fields may be added, never changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::rows::ContentId;
use crate::model::{
    Action, Auth, Choice, Condition, EventType, Notice, Outcome, Presence, Reason, Role, Rule,
    Sighting, Verdict,
};
use crate::store::row::Logged;
use crate::values::{Date, Time};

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

/// What an event says happened, as far as it applies.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, schemars::JsonSchema, ts_rs::TS)]
#[ts(optional_fields)]
pub struct Facts {
    /// The trigger's source.
    pub source: Option<String>,
    pub verdict: Option<Verdict>,
    pub outcome: Option<Outcome>,
    /// The case's reason.
    pub cause: Option<Reason>,
    pub decision: Option<Choice>,
    pub action: Option<Action>,
    pub target_id: Option<String>,
    /// The account that was assigned, created or given a token.
    pub account: Option<String>,
    pub role: Option<Role>,
    /// The release that created the log.
    pub program: Option<String>,
    pub export_format: Option<String>,
    pub export_filter: Option<crate::commands::log::LogFilter>,
    pub rows: Option<i64>,
    pub import_id: Option<String>,
    pub sensitivity: Option<crate::matching::Sensitivity>,
    pub strict_matching: Option<bool>,
    /// What gave the verdict, or raised the case.
    pub rule: Option<Rule>,
    pub presence: Option<Presence>,
    pub condition: Option<Condition>,
    pub sighting: Option<Sighting>,
    /// What workflows are told of this event, or what a delivery carried.
    pub notice: Option<Notice>,
    /// Why a lookup or a delivery failed.
    pub failure: Option<crate::outside::Failure>,
    /// The kind, target or receiver that was set up or concerned.
    pub name: Option<String>,
    /// When a follow-up, an absence or an invitation ends.
    pub until: Option<Time>,
    /// When the restored backup was made.
    pub since: Option<Time>,
    /// The rules that changed, with their new values.
    #[ts(type = "Record<string, unknown>", optional)]
    pub changes: Option<BTreeMap<String, serde_json::Value>>,
    /// What those rules were before. Null is a rule that was not set.
    #[ts(type = "Record<string, unknown>", optional)]
    pub previous: Option<BTreeMap<String, serde_json::Value>>,
    /// A routing rule chose the assignee, or the person for whom they stand in.
    pub routed: Option<bool>,
    /// The last day of the retention period that an erasure overrode.
    pub retained_through: Option<Date>,
    /// How many erasures a restore undid, where the replaced data could tell.
    pub undone_erasures: Option<i64>,
}

/// Commits the log to one text beside it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seal {
    pub id: ContentId,
    pub kind: Sealed,
    pub hash: String,
}

crate::language::vocabulary! {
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
        Settings = "settings", "Einstellungen", "settings";
    }
}
