//! What a list of cases is narrowed to, and its order.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::bill_codes::Incident;
use crate::codes::{Choice, Reason, Status};
use crate::grounds::Confidence;
use crate::language::vocabulary;
use crate::values::{Currency, Name, Time};

vocabulary! {
    Sort {
        Oldest = "oldest", "Älteste zuerst", "Oldest first";
        Newest = "newest", "Neueste zuerst", "Newest first";
        Amount = "amount", "Höchster Betrag", "Largest amount";
        Party = "party", "Partner A–Z", "Party A–Z";
        Risk = "risk", "Lohnendste zuerst", "Most worthwhile first";
        Due = "due", "Nächste Frist", "Next due";
        Changed = "changed", "Zuletzt geändert", "Last changed";
    }
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ListCases {
    pub status: Option<Status>,
    /// Open or awaiting a second approval.
    pub undecided: Option<bool>,
    pub reason: Option<Reason>,
    pub tenant: Option<Name>,
    pub assignee: Option<Name>,
    pub assigned: Option<bool>,
    /// The caller's, and those of anyone for whom they stand in.
    pub mine: Option<bool>,
    /// Whether it has passed its due time undecided. False asks for those that have one and have not.
    pub overdue: Option<bool>,
    /// Whether it waits for its follow-up date.
    pub postponed: Option<bool>,
    pub source: Option<Name>,
    pub kind: Option<Name>,
    pub currency: Option<Currency>,
    /// The latest decision is one of these. An empty list asks for cases without any.
    pub decisions: Option<Vec<Choice>>,
    /// Inclusive and exclusive.
    pub opened_from: Option<Time>,
    pub opened_until: Option<Time>,
    pub changed_from: Option<Time>,
    pub changed_until: Option<Time>,
    /// The cases that a figure of the overview counted. `reason` and `source` are then what they were.
    pub counted: Option<Counted>,
    /// Only the cases that imports found, or only the others.
    pub imported: Option<bool>,
    /// Only those that this import opened.
    pub import_id: Option<Name>,
    pub confidence: Option<Confidence>,
    pub incident: Option<Incident>,
    /// The findings that ask the same question as this case.
    pub same_question_as: Option<Name>,
    /// Those whose supplier has let a letter's deadline pass.
    pub reclaim_overdue: Option<bool>,
    /// Only these, by the digits of their numbers.
    pub numbers: Option<Vec<i64>>,
    /// Words that must all occur, each anywhere in the case. No character has a special meaning.
    pub search: Option<String>,
    /// `oldest` if not given.
    pub sort: Option<Sort>,
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum PastFigure {
    DeadlinesMet,
    DeadlinesMissed,
    Resolved,
    Stopped,
    Recovered,
    ToRecover,
    HeldDuplicates,
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Counted {
    pub figure: PastFigure,
    /// Inclusive and exclusive.
    pub from: Option<Time>,
    pub until: Option<Time>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct NamedFilter {
    pub name: Name,
    /// Null removes it.
    pub filter: Option<ListCases>,
}
