//! What an event says happened. The format is permanent: fields may be added, never changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::bill_codes::{Incident, Way};
use crate::codes::{Action, Choice, Outcome, Presence, Reason, Role, Verdict};
use crate::gate_codes::{Condition, LookupResult, Notice, Rule};
use crate::rows::Decision;
use crate::run_codes::Objection;
use crate::values::{Amount, Currency, Date, Time};
use crate::{grounds, log_filter, network_failure};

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
    pub export_filter: Option<log_filter::LogFilter>,
    pub rows: Option<i64>,
    pub import_id: Option<String>,
    pub sensitivity: Option<grounds::Sensitivity>,
    pub strict_matching: Option<bool>,
    /// What gave the verdict, or raised the case.
    pub rule: Option<Rule>,
    pub presence: Option<Presence>,
    pub condition: Option<Condition>,
    pub sighting: Option<LookupResult>,
    /// What workflows are told of this event, or what a delivery carried.
    pub notice: Option<Notice>,
    /// Why a lookup or a delivery failed.
    pub failure: Option<network_failure::Failure>,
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
    pub incident: Option<Incident>,
    /// How an amount was set right, and that amount.
    pub way: Option<Way>,
    pub amount: Option<Amount>,
    pub currency: Option<Currency>,
    /// The day on which it was, or a letter's deadline.
    pub date: Option<Date>,
    /// The number of the case that this one was joined with.
    pub joined: Option<String>,
    pub run_id: Option<String>,
    /// How many of a run's transfers were held, and why one was.
    pub held: Option<i64>,
    pub objections: Option<Vec<Objection>>,
    /// Of a payment file.
    pub sha256: Option<String>,
}

pub fn facts_of(decision: &Decision) -> Facts {
    let Decision { choice, action, target_id, .. } = decision.clone();
    Facts { decision: Some(choice), action, target_id, ..Facts::default() }
}
