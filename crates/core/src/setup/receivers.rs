//! Setting up who gets notices.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use connect::network::Url;
use connect::{address, webhook};
use model::network_failure::NetworkFailure;
use model::requests::Nothing;
use model::rows::{Id, Receiver};
use model::values::{Name, Time};
use model::{DeliveryStatus, Error, EventType, Mode, Result, phrase};
use store::{Read, Write, outbox, setup};

use super::targets::Named;
use crate::settings::receivers::{Access, access, find, named};
use crate::settings::targets::log;
use crate::settings::tenants::Tenants;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SetReceiver {
    pub tenant: Option<Name>,
    pub name: Name,
    pub mode: Mode,
    /// The webhook, or the origin and path under which callback URLs may lie. Left out, it stays as it is.
    pub url: Option<String>,
    /// A webhook gets only the notices of operations with a trigger from this source.
    pub source: Option<Name>,
    /// Replaces the signing secret at once.
    pub new_secret: Option<bool>,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct ReceiverView {
    pub tenant: String,
    pub name: String,
    pub mode: Mode,
    /// Of a webhook only the origin, since its path may be a secret.
    pub address: String,
    /// Its URL has to be entered again, as after a restore on another computer. It then gets a new secret.
    pub needs_access: bool,
    pub source: Option<String>,
    /// When it answered 410. Setting it again turns it back on.
    pub disabled_at: Option<Time>,
    pub pending: i64,
    pub dead: i64,
    /// Given only when it is new.
    pub secret: Option<String>,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct Receivers {
    pub receivers: Vec<ReceiverView>,
}

fn view(read: &Read<'_>, receiver: Receiver) -> Result<ReceiverView> {
    let url = access(read, &receiver)?.map(|(url, _)| url);
    let shown =
        |url: Url| if receiver.mode == Mode::Webhook { address::origin(&url) } else { url.into() };
    let count = |status| outbox::count(read.db, &read.scope, status, Some(receiver.id));
    Ok(ReceiverView {
        pending: count(DeliveryStatus::Pending)?,
        dead: count(DeliveryStatus::Dead)?,
        needs_access: url.is_none(),
        address: url.map(shown).unwrap_or_default(),
        tenant: receiver.tenant,
        name: receiver.name,
        mode: receiver.mode,
        source: receiver.source,
        disabled_at: receiver.disabled_at,
        secret: None,
    })
}

pub fn list(read: &Read<'_>, _: Nothing) -> Result<Receivers> {
    let receivers = setup::receivers(read.db, &read.scope)?.into_iter();
    Ok(Receivers {
        receivers: receivers.map(|receiver| view(read, receiver)).collect::<Result<_>>()?,
    })
}

pub fn set(write: &mut Write<'_>, request: SetReceiver) -> Result<ReceiverView> {
    let tenant = write.tenant(request.tenant.as_ref())?;
    let before = find(write, &tenant, &request.name)?;
    if before.as_ref().is_some_and(|before| before.mode != request.mode) {
        let fault = phrase!(
            "ist schon für die andere Art von Empfänger vergeben",
            "is taken by the other mode of receiver"
        );
        return Err(Error::invalid("name", fault));
    }
    let (known_url, known_secret) =
        before.as_ref().map(|before| access(write, before)).transpose()?.flatten().unzip();
    let url = request
        .url
        .as_deref()
        .map(address::parse)
        .transpose()
        .map_err(|fault| Error::invalid("url", fault))?;
    let url =
        url.or(known_url).ok_or_else(|| Error::invalid("url", phrase!("fehlt", "is required")))?;
    if request.mode == Mode::Callback && (url.query().is_some() || request.source.is_some()) {
        let fault = phrase!(
            "Rückrufadressen werden nur nach Server und Pfad erlaubt, ohne Abfrageteil und Quelle",
            "callback URLs are allowed by origin and path alone, with no query and no source"
        );
        return Err(Error::invalid("url", fault));
    }
    let kept = known_secret.filter(|_| request.new_secret != Some(true));
    let secret = kept.clone().map_or_else(webhook::new_secret, Ok)?;
    let access = Access { url: url.into(), secret: secret.clone() };
    let receiver = Receiver {
        id: before.as_ref().map_or(Id::NEW, |before| before.id),
        access: write.keep_secret(&access, before.as_ref().map(|before| &*before.access))?,
        tenant,
        name: request.name.into(),
        mode: request.mode,
        source: request.source.map(String::from),
        disabled_at: None,
        removed_at: None,
    };
    let receiver = write.insert(receiver)?;
    log(write, EventType::ReceiverChanged, &receiver.tenant, &receiver.name)?;
    Ok(ReceiverView { secret: kept.is_none().then_some(secret), ..view(write, receiver)? })
}

pub fn remove(write: &mut Write<'_>, Named { tenant, name }: Named) -> Result<Nothing> {
    let receiver = named(write, tenant.as_ref(), &name)?;
    crate::editing::outbox::give_up(
        write,
        outbox::of_receiver(write.db, receiver.id, DeliveryStatus::Pending)?,
        NetworkFailure::Removed.into(),
    )?;
    write.empty(&receiver.access)?;
    let receiver = write.insert(Receiver { removed_at: Some(write.now), ..receiver })?;
    log(write, EventType::ReceiverRemoved, &receiver.tenant, &name).map(|()| Nothing {})
}
