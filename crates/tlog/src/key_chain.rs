//! How one signing key follows another, so that earlier checkpoints keep verifying.
//!
//! A backup lacks the signing key, so a log that is restored elsewhere gets a new one. What a backup
//! does hold is the recovery key. It signs no checkpoint: each signing key consents to it, and it
//! names the successor. Someone who has only a bundle can therefore not bring in a key of their own.

use serde::{Deserialize, Serialize};

use crate::note::PublicKey;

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

pub fn consent_to(recovery_key: &str) -> String {
    format!("klaerliste recovery key {recovery_key}")
}

pub fn handover_to(key: &PublicKey) -> String {
    format!("klaerliste signing key {}", key.bare())
}

impl EarlierKeys {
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
