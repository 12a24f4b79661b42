//! The requests that decide a case, and finding the case as its caller saw it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::facts::{Facts, facts_of};
use model::operation_state::OperationState;
use model::requests::field;
use model::rows::{Case, Decision};
use model::values::{Amount, Name, Note};
use model::{Action, Choice, Code, Error, EventType, Reason, Result, Status, limits, phrase};
use store::{Write, events};

use crate::editing::edit::Edit;
use crate::views;

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Decide {
    pub case_id: Name,
    /// The version of the case that the person saw.
    pub version: i64,
    pub decision: Choice,
    pub reason: Note,
    /// The record that is confirmed or offset, or that an accepted change is to update.
    pub target_id: Option<Name>,
    pub action: Option<Action>,
    /// With `compensate` on a bill, in place of `action`: a reclaim, a correction of the books, or both.
    /// Without `offset`, the records that the bill shows to be too many are offset.
    pub remedies: Option<Vec<PlannedRemedy>>,
    /// Ids of the case's records that stand.
    pub keep: Option<Vec<Name>>,
    /// Ids of the case's records that a compensation offsets.
    pub offset: Option<Vec<Name>>,
    /// With `compensate`: it has been carried out already, under this reference.
    pub reference: Option<Name>,
    /// The person looked in the target and did not find the record, or found only the confirmed one.
    /// Where the offer has `needs_check`, `false` is refused. A program that leaves it out answers for that.
    pub target_checked: Option<bool>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct PlannedRemedy {
    pub action: Action,
    /// What is still to be done, in the bill's currency. What its balance shows, if not given.
    pub amount: Option<Amount>,
}

impl Decide {
    /// On the case as it stands.
    pub fn plain(case: &Case, decision: Choice, reason: &str) -> Result<Self> {
        let (target_id, action, remedies, keep, offset, reference, target_checked) =
            Default::default();
        let (case_id, reason) = (field("case_id", &case.public_id())?, field("reason", reason)?);
        Ok(Self {
            case_id,
            version: case.version,
            decision,
            reason,
            target_id,
            action,
            remedies,
            keep,
            offset,
            reference,
            target_checked,
        })
    }
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Complete {
    pub case_id: Name,
    pub version: i64,
    /// The compensation's reference, or the id of the record that an approved attempt made.
    pub reference: Name,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct TakeBack {
    pub case_id: Name,
    pub version: i64,
    pub reason: Note,
}

/// For a retry, they include what was known of the target as it was approved.
pub fn facts_before(decision: &Decision, state: &OperationState) -> Facts {
    let is_retry = decision.choice == Choice::ApproveRetry
        && (!state.had_no_effect() || decision.cause == Reason::OutcomeUnknown);
    Facts { presence: is_retry.then(|| state.presence()), ..facts_of(decision) }
}

/// Promise 3: the case must still be what the person saw.
pub fn as_seen<'w, 'a>(
    write: &'w mut Write<'a>,
    case_id: &str,
    version: i64,
    statuses: &[Status],
) -> Result<(Edit<'w, 'a>, Case)> {
    let (edit, case) = Edit::of_case(write, case_id)?;
    if case.version != version {
        return Err(stale(&edit, &case, version)?);
    }
    if !statuses.contains(&case.status) {
        return Err(wrong_status(&case));
    }
    Ok((edit, case))
}

pub fn wrong_status(case: &Case) -> Error {
    let (number, (de, en)) = (case.number(), case.status.labels());
    let message = phrase!(
        "{number} hat den Status „{de}“. Darin ist das nicht möglich.",
        "{number} has the status “{en}”, in which this is not possible.",
    );
    Error::new(Code::WrongStatus, message)
}

/// Names who changed the case since `seen`, and how. A decision matters more than what came after it.
fn stale(edit: &Edit<'_, '_>, case: &Case, seen: i64) -> Result<Error> {
    use EventType::{CaseAssigned, CaseOverdue, CasePostponed, CaseRecalled};
    let mut since =
        events::of_operation(edit.write.db, case.operation_id, limits::HISTORY_ENTRIES)?;
    since.retain(|event| {
        let version =
            event.state.get("cases").and_then(|rows| rows.first()?.get("version")?.as_i64());
        !matches!(event.kind, CaseAssigned | CaseOverdue | CasePostponed | CaseRecalled)
            && version.is_some_and(|version| version > seen)
    });
    let (number, current) = (case.number(), case.version);
    let decided = since
        .iter()
        .position(|event| matches!(event.kind, EventType::CaseDecided | EventType::CaseProposed));
    let Some(event) = since.into_iter().nth(decided.unwrap_or(0)) else {
        let message = phrase!(
            "{number} hat die Version {current}, nicht {seen}.",
            "{number} is at version {current}, not {seen}.",
        );
        return Ok(Error::new(Code::StaleVersion, message).at("version"));
    };
    let who = &event.actor;
    let message = match event.facts.decision.filter(|_| decided.is_some()).map(Choice::labels) {
        Some((de, en)) => phrase!(
            "{who} hat {number} inzwischen entschieden: {de}.",
            "{who} has decided {number} in the meantime: {en}.",
        ),
        None => {
            let (de, en) = event.kind.labels();
            phrase!(
                "{number} hat sich inzwischen geändert ({de}, {who}). Bitte prüfen Sie den neuen Stand.",
                "{number} has changed in the meantime ({en}, {who}). Please look at it again.",
            )
        }
    };
    let changed = Some(Box::new(views::log_entry(edit.write.db, event)?));
    Ok(Error { changed, ..Error::new(Code::StaleVersion, message).at("version") })
}
