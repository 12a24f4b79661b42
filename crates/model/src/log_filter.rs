//! What a list or an export of the log is narrowed to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::codes::{Choice, EventType};
use crate::language::vocabulary;
use crate::values::{Date, Name, Time};

vocabulary! {
    Exception {
        Overdue = "overdue", "Frist überschritten", "Overdue";
        Reopened = "reopened", "Wieder geöffnet", "Reopened";
        RetriedUnknown = "retried_unknown", "Wiederholt, obwohl der Stand im System unbekannt war", "Retried with the target state unknown";
        RulesChanged = "rules_changed", "Regeln geändert", "Rules changed";
        DataLost = "data_lost", "Gelöscht, zurückgenommen oder wiederhergestellt", "Erased, withdrawn or restored";
    }
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct LogFilter {
    /// Inclusive.
    pub from: Option<Time>,
    /// Exclusive.
    pub until: Option<Time>,
    /// Whole days in each tenant's time zone. Both count.
    pub first_day: Option<Date>,
    pub last_day: Option<Date>,
    pub tenant: Option<Name>,
    /// Of decisions, also who gave the second approval.
    pub actor: Option<Name>,
    #[serde(rename = "type")]
    pub kind: Option<EventType>,
    /// Includes what happened to the case's operation before the case was opened.
    pub case_id: Option<Name>,
    pub operation_id: Option<Name>,
    pub decision: Option<Choice>,
    /// Of decisions, those in the cases concerned.
    pub exception: Option<Exception>,
}
