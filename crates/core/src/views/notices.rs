//! A notice as a workflow gets it, and its delivery as a person sees it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::facts::Facts;
use model::network_failure::Failure;
use model::rows::{Case, Operation, Receiver, number_in};
use model::values::Time;
use model::{Action, Choice, DeliveryStatus, Error, Mode, Notice, Reason, Result, Rule};
use store::outbox::Delivery;
use store::{Read, contents, events, operations, row};

/// It only wakes a workflow. Permission to act comes from `operation.begin`.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Message {
    /// Also the `webhook-id`. The same on every try, and in the feed.
    pub id: String,
    #[serde(rename = "type")]
    pub notice: Notice,
    pub timestamp: Time,
    pub data: MessageData,
}

#[serde_with::skip_serializing_none]
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct MessageData {
    /// The event's number in the log.
    pub seq: i64,
    pub tenant: String,
    /// Not in a notice for people.
    pub key: Option<String>,
    pub kind: Option<String>,
    pub case_id: Option<String>,
    pub case_number: Option<String>,
    /// In a notice for people: whose the case is, and who made it so.
    pub assignee: Option<String>,
    pub by: Option<String>,
    /// The case's.
    pub reason: Option<Reason>,
    pub rule: Option<Rule>,
    pub decision: Option<Choice>,
    pub action: Option<Action>,
    pub target_id: Option<String>,
}

/// Made from the event, so that it is the same whenever it is sent.
pub fn message(read: &Read<'_>, seq: i64) -> Result<Message> {
    let not_a_notice = || Error::corrupt(format!("event {seq} is no notice"));
    let event = events::find(read.db, seq)?.ok_or_else(not_a_notice)?;
    let operation_id =
        event.operation_id.as_deref().and_then(number_in).ok_or_else(not_a_notice)?;
    let (operation, facts): (Operation, _) = (row::get(read.db, operation_id)?, event.facts);
    let notice = facts.notice.ok_or_else(not_a_notice)?;
    let case_number =
        event.case_id.as_deref().and_then(number_in::<Case>).map(|number| format!("KL-{number}"));
    let about = MessageData {
        seq,
        tenant: operation.tenant,
        case_id: event.case_id,
        case_number,
        ..MessageData::default()
    };
    let data = match facts {
        Facts { account, .. } if notice.is_for_team() => {
            MessageData { assignee: account, by: Some(event.actor), ..about }
        }
        Facts { cause, rule, decision, action, target_id, .. } => {
            let (key, kind) = (Some(contents::text(read.db, operation.key)?), Some(operation.kind));
            MessageData { key, kind, reason: cause, rule, decision, action, target_id, ..about }
        }
    };
    let id = read.digester.digest(&["message", &seq.to_string(), &event.at.to_string()]);
    Ok(Message { id: format!("msg_{id}"), notice, timestamp: event.at, data })
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct DeliveryView {
    pub delivery_id: String,
    pub tenant: String,
    pub receiver: String,
    pub mode: Mode,
    pub notice: Notice,
    pub noticed_at: Time,
    pub key: Option<String>,
    pub case_id: Option<String>,
    pub case_number: Option<String>,
    pub status: DeliveryStatus,
    pub tries: i64,
    /// When the next try is due, or when the delivery ended.
    pub at: Time,
    pub failure: Option<Failure>,
}

pub fn delivery(read: &Read<'_>, delivery: &Delivery) -> Result<DeliveryView> {
    let receiver: Receiver = row::get(read.db, delivery.receiver_id)?;
    let Message { notice, timestamp, data, .. } = message(read, delivery.seq)?;
    let case = operations::case_of(read.db, delivery.operation_id)?;
    Ok(DeliveryView {
        delivery_id: format!("delivery-{}", delivery.id),
        tenant: receiver.tenant,
        receiver: receiver.name,
        mode: receiver.mode,
        notice,
        noticed_at: timestamp,
        key: data.key,
        case_id: case.as_ref().map(Case::public_id),
        case_number: case.as_ref().map(Case::number),
        status: delivery.status,
        tries: delivery.tries,
        at: delivery.at,
        failure: delivery.failure,
    })
}
