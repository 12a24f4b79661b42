//! Secret references stand for what no event, export, error or backup may show: credentials, and URLs that may hold some.

use serde::Serialize;
use serde::de::DeserializeOwned;

use model::rows::SecretRef;
use model::{Code, Error, Result, hashes, phrase};

use crate::setup;
use crate::transaction::{Read, Write};

fn id_of(secret_ref: &str) -> i64 {
    secret_ref.split(':').next().and_then(|id| id.parse().ok()).unwrap_or_default()
}

fn altered() -> Error {
    Error::corrupt("an address or a secret was altered")
}

impl Read<'_> {
    /// The secret reference's JSON. None if it was encrypted with a key that this folder does not have.
    fn decrypt_secret(&self, secret_ref: &str) -> Result<Option<String>> {
        let stored = setup::confidential(self.db, id_of(secret_ref))?.ok_or_else(altered)?;
        let Some(body) = self.folder_key.decrypt(stored) else { return Ok(None) };
        if !secret_ref.ends_with(&self.digester.digest(&["locker", &body])) {
            return Err(altered());
        }
        Ok(body.lines().next().map(str::to_owned))
    }

    /// Whether the secret reference was made for this value.
    pub fn holds(&self, secret_ref: &str, value: &impl Serialize) -> Result<bool> {
        Ok(self.decrypt_secret(secret_ref).ok().flatten() == Some(serde_json::to_string(value)?))
    }

    /// None if it has to be entered again, as after a restore on another computer.
    pub fn try_reveal<T: DeserializeOwned>(&self, secret_ref: &str) -> Result<Option<T>> {
        self.decrypt_secret(secret_ref)?
            .map(|json| serde_json::from_str(&json).map_err(|_| altered()))
            .transpose()
    }

    pub fn reveal<T: DeserializeOwned>(&self, secret_ref: &str) -> Result<T> {
        self.try_reveal(secret_ref)?.ok_or_else(|| {
            let message = phrase!(
                "Adresse und Zugangsdaten stehen in keiner Sicherung. Die Verwaltung muss sie neu eingeben.",
                "The address and credentials are in no backup. An administrator has to enter them again.",
            );
            Error::new(Code::WrongStatus, message)
        })
    }
}

impl Write<'_> {
    /// Encrypts the value, in place of what an earlier secret reference held.
    pub fn keep_secret(
        &mut self,
        value: &impl Serialize,
        earlier: Option<&str>,
    ) -> Result<SecretRef> {
        // Without the salt, a backup's reader could try passwords against the secret reference's digest.
        let salt = hex::encode(hashes::random::<{ hashes::SALT_BYTES }>()?);
        let body = format!("{}\n{salt}", serde_json::to_string(value)?);
        self.store_secret(&body, &self.folder_key.encrypt(&body)?, earlier)
    }

    /// A password's hash is not encrypted, so that people can sign in after a restore elsewhere.
    pub fn keep_hash(&mut self, hash: &str, earlier: Option<&str>) -> Result<SecretRef> {
        let body = serde_json::to_string(hash)?;
        self.store_secret(&body, &body, earlier)
    }

    fn store_secret(&self, body: &str, stored: &str, earlier: Option<&str>) -> Result<SecretRef> {
        earlier.iter().try_for_each(|secret_ref| self.empty(secret_ref))?;
        let id = setup::insert_confidential(self.db, stored)?;
        Ok(format!("{id}:{}", self.digester.digest(&["locker", body])))
    }

    pub fn empty(&self, secret_ref: &str) -> Result<()> {
        setup::blank_confidential(self.db, id_of(secret_ref))
    }
}
