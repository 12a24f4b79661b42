//! Finding a receiver, and its address and secret.

use serde::{Deserialize, Serialize};

use connect::network::Url;
use model::rows::Receiver;
use model::values::Name;
use model::{Code, Error, Result, phrase};
use store::{Read, setup};

use super::tenants::Tenants;

#[derive(Serialize, Deserialize)]
pub struct Access {
    pub url: String,
    pub secret: String,
}

/// The URL and the signing secret. None if they have to be entered again.
pub fn access(read: &Read<'_>, receiver: &Receiver) -> Result<Option<(Url, String)>> {
    let Some(Access { url, secret }) = read.try_reveal(&receiver.access)? else { return Ok(None) };
    Ok(Some((Url::parse(&url).map_err(Error::corrupt)?, secret)))
}

pub fn find(read: &Read<'_>, tenant: &str, name: &str) -> Result<Option<Receiver>> {
    Ok(setup::receivers_of(read.db, tenant)?.into_iter().find(|receiver| receiver.name == name))
}

pub fn named(read: &Read<'_>, tenant: Option<&Name>, name: &str) -> Result<Receiver> {
    find(read, &read.tenant(tenant)?, name)?.ok_or_else(|| {
        let message =
            phrase!("Es gibt keinen Empfänger „{name}“.", "There is no receiver “{name}”.");
        Error::new(Code::NotFound, message).at("name")
    })
}
