//! Making a delivery, giving it up, and sending it again.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use connect::network::Url;
use connect::{Reply, Request, address, webhook};
use model::access::{Actor, Permission};
use model::facts::Facts;
use model::network_failure::NetworkFailure;
use model::requests::page_size;
use model::rows::{Callback, Case, Id, Operation, Receiver, number_in};
use model::values::Name;
use model::{Code, DeliveryStatus, Error, EventType, Notice, Result, limits, phrase};
use store::outbox::{self, Delivery};
use store::{Read, Topic, Write, operations, row};

use crate::editing::outbox::{give_up, revive};
use crate::runtime::Runtime;
use crate::settings::receivers;
use crate::views::{self, DeliveryView};

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ListDeliveries {
    /// `dead`, if not given, or `pending`.
    pub status: Option<DeliveryStatus>,
    pub limit: Option<u32>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Deliveries {
    /// The newest first.
    pub deliveries: Vec<DeliveryView>,
    pub total: i64,
}

/// Either `delivery_id`, or `receiver` with its `tenant`.
#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Resend {
    pub delivery_id: Option<Name>,
    pub tenant: Option<Name>,
    pub receiver: Option<Name>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Resent {
    pub count: usize,
}

pub fn list(read: &Read<'_>, request: ListDeliveries) -> Result<Deliveries> {
    let status = request.status.unwrap_or(DeliveryStatus::Dead);
    if status == DeliveryStatus::Delivered {
        return Err(Error::invalid(
            "status",
            phrase!("muss dead oder pending sein", "must be dead or pending"),
        ));
    }
    let latest = outbox::latest(read.db, &read.scope, status, page_size(request.limit)?)?;
    Ok(Deliveries {
        deliveries: latest
            .iter()
            .map(|delivery| views::delivery(read, delivery))
            .collect::<Result<_>>()?,
        total: outbox::count(read.db, &read.scope, status, None)?,
    })
}

pub fn resend(write: &mut Write<'_>, request: Resend) -> Result<Resent> {
    let (receiver, delivery) = match (&request.delivery_id, &request.receiver) {
        (Some(id), None) => {
            find(write, id).map(|(receiver, delivery)| (receiver, Some(delivery)))?
        }
        (None, Some(name)) => (receivers::named(write, request.tenant.as_ref(), name)?, None),
        _ => {
            let fault = phrase!(
                "braucht entweder delivery_id oder receiver",
                "needs either delivery_id or receiver"
            );
            return Err(Error::invalid("delivery_id", fault));
        }
    };
    if receiver.removed_at.or(receiver.disabled_at).is_some() {
        let name = &receiver.name;
        let message = phrase!(
            "Der Empfänger „{name}“ ist entfernt oder abgeschaltet. Die Verwaltung muss ihn erst wieder speichern.",
            "The receiver “{name}” is removed or switched off. An administrator has to save it again first.",
        );
        return Err(Error::new(Code::WrongStatus, message));
    }
    let of_receiver = |status| outbox::of_receiver(write.db, receiver.id, status);
    let unsent = match &delivery {
        Some(delivery) if delivery.status == DeliveryStatus::Delivered => Vec::new(),
        Some(delivery) => outbox::line_of(write.db, delivery)?,
        None => {
            [of_receiver(DeliveryStatus::Dead)?, of_receiver(DeliveryStatus::Pending)?].concat()
        }
    };
    let count = unsent.len();
    revive(write, unsent)?;
    let facts = Facts { name: Some(receiver.name), rows: Some(count as i64), ..Facts::default() };
    if count > 0 {
        let topic = topic(write, receiver.tenant, delivery.map(|delivery| delivery.operation_id))?;
        write.log(EventType::DeliveryResent, topic, facts)?;
    }
    Ok(Resent { count })
}

fn find(read: &Read<'_>, id: &str) -> Result<(Receiver, Delivery)> {
    let delivery = number_in(id).map(|id| outbox::find(read.db, id)).transpose()?.flatten();
    let receiver =
        delivery.as_ref().map(|it| row::get::<Receiver>(read.db, it.receiver_id)).transpose()?;
    receiver.filter(|receiver| read.scope.covers(&receiver.tenant)).zip(delivery).ok_or_else(|| {
        let message = phrase!("Es gibt keine Zustellung „{id}“.", "There is no delivery “{id}”.");
        Error::new(Code::NotFound, message).at("delivery_id")
    })
}

fn topic(read: &Read<'_>, tenant: String, operation_id: Option<Id<Operation>>) -> Result<Topic> {
    let case = operation_id.map(|id| operations::case_of(read.db, id)).transpose()?.flatten();
    Ok(Topic { tenant: Some(tenant), case_id: case.as_ref().map(Case::public_id), operation_id })
}

/// The inner error says why it cannot be sent at all.
fn request(
    read: &Read<'_>,
    delivery: &Delivery,
) -> Result<std::result::Result<Request, NetworkFailure>> {
    let Some((mut url, secret)) =
        receivers::access(read, &row::get(read.db, delivery.receiver_id)?)?
    else {
        return Ok(Err(NetworkFailure::SecretMissing));
    };
    if let Some(callback_id) = delivery.callback_id {
        let own = read.try_reveal::<String>(&row::get::<Callback>(read.db, callback_id)?.url)?;
        match own.and_then(|own| Url::parse(&own).ok()) {
            Some(own) if address::is_under(&own, &url) => url = own,
            _ => return Ok(Err(NetworkFailure::Removed)),
        }
    }
    let message = views::message(read, delivery.seq)?;
    webhook::request(url, &secret, &message.id, serde_json::to_string(&message)?, read.now).map(Ok)
}

/// One try. If the program ends before it is recorded, the same message goes out again.
pub fn deliver(runtime: &Runtime, id: Id<Delivery>) -> Result<()> {
    runtime.staged(&Actor::system(), Permission::Deliver, |stages| {
        let due = |read: &Read<'_>| {
            Ok::<_, Error>(
                outbox::find(read.db, id)?.filter(|it| it.status == DeliveryStatus::Pending),
            )
        };
        let request = stages.read(|read| {
            due(read)?.filter(|it| it.at <= read.now).map(|it| request(read, &it)).transpose()
        })?;
        let Some(request) = request else { return Ok(()) };
        let reply = request.and_then(|request| {
            runtime.network().ok_or(NetworkFailure::Unreachable)?.send(&request)
        });
        stages.write(|write| due(write)?.map_or(Ok(()), |delivery| record(write, delivery, reply)))
    })
}

fn record(
    write: &mut Write<'_>,
    mut delivery: Delivery,
    reply: std::result::Result<Reply, NetworkFailure>,
) -> Result<()> {
    let (db, now) = (write.db, write.now);
    let mut receiver: Receiver = row::get(db, delivery.receiver_id)?;
    let failure = reply.as_ref().map_or_else(|&trouble| Some(trouble.into()), webhook::failure);
    let is_final = failure
        .is_some_and(|it| matches!(it.trouble, NetworkFailure::Gone | NetworkFailure::Removed));
    let wait = limits::DELIVERY_WAITS.get(delivery.tries as usize).filter(|_| !is_final);
    (delivery.tries, delivery.at, delivery.failure) = (delivery.tries + 1, now, failure);
    let notice = views::message(write, delivery.seq)?.notice;
    let kind = match (failure, wait) {
        (None, _) => {
            delivery.status = DeliveryStatus::Delivered;
            // The routine ones would only double the log.
            let is_routine =
                matches!(notice, Notice::Processed | Notice::Ignored) && delivery.tries == 1;
            (!is_routine).then_some(EventType::DeliveryMade)
        }
        (Some(_), Some(&wait)) => {
            let asked = reply.ok().and_then(|reply| webhook::retry_after_seconds(&reply, now));
            if let Some(seconds) = asked.filter(|_| delivery.callback_id.is_none()) {
                outbox::postpone(db, receiver.id, now.plus_seconds(seconds))?;
            }
            // Spread by up to a tenth, so that what failed together does not return together.
            let spread = wait * (delivery.id.number() % 10) / 100;
            delivery.at = now.plus_seconds((wait + spread).max(asked.unwrap_or(0)));
            (delivery.tries == 1).then_some(EventType::DeliveryDelayed)
        }
        (Some(failure), None) => {
            give_up(write, outbox::line_of(db, &delivery)?, NetworkFailure::Behind.into())?;
            if failure.trouble == NetworkFailure::Gone && delivery.callback_id.is_none() {
                give_up(
                    write,
                    outbox::of_receiver(db, receiver.id, DeliveryStatus::Pending)?,
                    failure,
                )?;
                receiver.disabled_at = Some(now);
                write.save(&mut receiver)?;
            }
            delivery.status = DeliveryStatus::Dead;
            Some(EventType::DeliveryDead)
        }
    };
    outbox::save(db, &delivery)?;
    let Some(kind) = kind else { return Ok(()) };
    let facts =
        Facts { name: Some(receiver.name), notice: Some(notice), failure, ..Facts::default() };
    write.log(kind, topic(write, receiver.tenant, Some(delivery.operation_id))?, facts)
}
