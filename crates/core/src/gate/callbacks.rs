//! The callback URL that a workflow gives with its request.

use connect::address;
use model::rows::{Callback, Id, Operation, Receiver};
use model::{Error, Mode, Result, phrase};
use store::{Read, Write, outbox, setup};

use crate::settings::receivers;

/// The URL and the id of the receiver that allows it.
pub fn allowed_callback(
    read: &Read<'_>,
    tenant: &str,
    url: Option<&str>,
) -> Result<Option<(String, Id<Receiver>)>> {
    let Some(url) = url.filter(|url| !url.is_empty()) else { return Ok(None) };
    let url = address::parse(url).map_err(|fault| Error::invalid("callback_url", fault))?;
    let mut lacks_access = false;
    for receiver in
        setup::receivers_of(read.db, tenant)?.iter().filter(|it| it.mode == Mode::Callback)
    {
        match receivers::access(read, receiver)? {
            Some((allowed, _)) if address::is_under(&url, &allowed) => {
                return Ok(Some((url.into(), receiver.id)));
            }
            Some(_) => {}
            None => lacks_access = true,
        }
    }
    if lacks_access {
        let fault = phrase!(
            "die erlaubten Rückrufadressen stehen in keiner Sicherung und sind neu einzugeben (Abläufe › Empfänger, oder receiver.set)",
            "the allowed callback addresses are in no backup, and have to be entered again (Workflows › Receivers, or receiver.set)"
        );
        return Err(Error::invalid("callback_url", fault));
    }
    let fault = phrase!(
        "liegt unter keiner Adresse, die die Verwaltung erlaubt hat (Abläufe › Empfänger, oder receiver.set)",
        "is not under an address that an administrator has allowed for callbacks (Workflows › Receivers, or receiver.set)"
    );
    Err(Error::invalid("callback_url", fault))
}

pub fn keep_callback(
    write: &mut Write<'_>,
    operation_id: Id<Operation>,
    (url, receiver_id): (String, Id<Receiver>),
) -> Result<()> {
    for known in outbox::callbacks(write.db, operation_id)? {
        if known.receiver_id == receiver_id && write.holds(&known.url, &url)? {
            return Ok(());
        }
    }
    let url = write.keep_secret(&url, None)?;
    write
        .insert(Callback { id: Id::NEW, operation_id, receiver_id, url, retired_at: None })
        .map(drop)
}
