//! How one signing key follows another, so that earlier checkpoints keep verifying.
//!
//! A backup lacks the signing key, so a log that is restored elsewhere gets a new one. What a backup
//! does hold is the recovery key. It signs no checkpoint: each signing key consents to it, and it
//! names the successor. Someone who has only a bundle can therefore not bring in a key of their own.

use serde::{Deserialize, Serialize};

use super::note::{PrivateKey, PublicKey};
use crate::Result;
use crate::store::upkeep;
use crate::transaction::Read;

#[derive(Serialize, Deserialize)]
pub struct KeyRecord {
    pub key: String,
    /// Its signature over [`consent_to`].
    pub consent: String,
    pub retired_at_size: Option<i64>,
}

/// The file `earlier-keys.json` of a bundle.
#[derive(Default, Serialize, Deserialize)]
pub struct EarlierKeys {
    pub recovery_key: String,
    /// The recovery key's signature over [`handover_to`] the present key.
    pub handover: String,
    pub keys: Vec<KeyRecord>,
}

fn consent_to(recovery_key: &str) -> String {
    format!("klaerliste recovery key {recovery_key}")
}

fn handover_to(key: &PublicKey) -> String {
    format!("klaerliste signing key {}", key.bare())
}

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

impl EarlierKeys {
    pub fn of(read: &Read<'_>) -> Result<Self> {
        let (recovery, mut keys) = (recovery(read), upkeep::signing_keys(read.db)?);
        keys.retain(|key| key.retired_at_size.is_some());
        let handover = recovery.sign_line(&handover_to(&present(read)?.public));
        Ok(Self { recovery_key: recovery.public.bare(), handover, keys })
    }

    /// The key that signed the note and has handed over to `present`, and the size at which it did.
    pub fn signer_of(
        &self,
        note: &str,
        origin: &str,
        present: &PublicKey,
    ) -> Option<(PublicKey, i64)> {
        PublicKey::from_bare(origin, &self.recovery_key)
            .filter(|recovery| recovery.has_signed_line(&handover_to(present), &self.handover))?;
        self.keys.iter().rev().find_map(|record| {
            let key = PublicKey::from_bare(origin, &record.key)?;
            let consents = key.has_signed_line(&consent_to(&self.recovery_key), &record.consent);
            (consents && key.has_signed(note)).then_some(key).zip(record.retired_at_size)
        })
    }
}
