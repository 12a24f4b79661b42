//! The folder's signing key, and recording its successor. `tlog::key_chain` says how one follows another.

use model::Result;
use store::{Read, upkeep};
use tlog::key_chain::{EarlierKeys, consent_to, handover_to};
use tlog::note::PrivateKey;

pub fn present(read: &Read<'_>) -> Result<PrivateKey> {
    Ok(PrivateKey::new(&upkeep::origin_name(read.db)?, &read.folder_key.signing_seed))
}

/// Up to format 6 this key signed the checkpoints, which is where its purpose has its name from.
fn recovery(read: &Read<'_>) -> PrivateKey {
    PrivateKey::new("", &read.digester.derive("signing key"))
}

pub fn is_recorded(read: &Read<'_>) -> Result<bool> {
    let own = present(read)?.public.bare();
    Ok(upkeep::signing_keys(read.db)?.last().is_some_and(|last| last.key == own))
}

fn add(read: &Read<'_>, key: &PrivateKey) -> Result<()> {
    let consent = key.sign_line(&consent_to(&recovery(read).public.bare()));
    upkeep::add_signing_key(read.db, &key.public.bare(), &consent)
}

pub fn record_first(read: &Read<'_>) -> Result<()> {
    add(read, &present(read)?)
}

/// Makes the folder's key the one that signs from now on.
pub fn record_successor(read: &Read<'_>) -> Result<()> {
    if upkeep::signing_keys(read.db)?.is_empty() {
        add(read, &recovery(read))?;
    }
    if is_recorded(read)? { Ok(()) } else { add(read, &present(read)?) }
}

pub fn earlier(read: &Read<'_>) -> Result<EarlierKeys> {
    let (recovery, mut keys) = (recovery(read), upkeep::signing_keys(read.db)?);
    keys.retain(|key| key.retired_at_size.is_some());
    let handover = recovery.sign_line(&handover_to(&present(read)?.public));
    Ok(EarlierKeys { recovery_key: recovery.public.bare(), handover, keys })
}
