//! Lockers hold what no event, export, error or backup may show: credentials, and URLs that may hold some.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::audit::hashes;
use crate::model::rows::Locker;
use crate::store::setup;
use crate::transaction::{Read, Write};
use crate::{Code, Error, Result, phrase};

fn id_of(locker: &str) -> i64 {
    locker.split(':').next().and_then(|id| id.parse().ok()).unwrap_or_default()
}

fn altered() -> Error {
    Error::corrupt("an address or a secret was altered")
}

impl Read<'_> {
    /// The locker's JSON. None if it was encrypted with a key that this folder does not have.
    fn open_locker(&self, locker: &str) -> Result<Option<String>> {
        let stored = setup::confidential(self.db, id_of(locker))?.ok_or_else(altered)?;
        let Some(body) = self.folder_key.decrypt(stored) else { return Ok(None) };
        if !locker.ends_with(&self.digester.digest(&["locker", &body])) {
            return Err(altered());
        }
        Ok(body.lines().next().map(str::to_owned))
    }

    /// Whether the locker was made for this value.
    pub fn holds(&self, locker: &str, value: &impl Serialize) -> Result<bool> {
        Ok(self.open_locker(locker).ok().flatten() == Some(serde_json::to_string(value)?))
    }

    /// None if it has to be entered again, as after a restore on another computer.
    pub fn try_unlock<T: DeserializeOwned>(&self, locker: &str) -> Result<Option<T>> {
        self.open_locker(locker)?
            .map(|json| serde_json::from_str(&json).map_err(|_| altered()))
            .transpose()
    }

    pub fn unlock<T: DeserializeOwned>(&self, locker: &str) -> Result<T> {
        self.try_unlock(locker)?.ok_or_else(|| {
            let message = phrase!(
                "Adresse und Zugangsdaten stehen in keiner Sicherung. Die Verwaltung muss sie neu eingeben.",
                "The address and credentials are in no backup. An administrator has to enter them again.",
            );
            Error::new(Code::WrongStatus, message)
        })
    }
}

impl Write<'_> {
    /// Encrypts the value, in place of what an earlier locker held.
    pub fn lock_away(&mut self, value: &impl Serialize, earlier: Option<&str>) -> Result<Locker> {
        // Without the salt, a backup's reader could try passwords against the locker's digest.
        let salt = hex::encode(hashes::random::<{ hashes::SALT_BYTES }>()?);
        let body = format!("{}\n{salt}", serde_json::to_string(value)?);
        self.store_locker(&body, &self.folder_key.encrypt(&body)?, earlier)
    }

    /// A password's hash is not encrypted, so that people can sign in after a restore elsewhere.
    pub fn keep_hash(&mut self, hash: &str, earlier: Option<&str>) -> Result<Locker> {
        let body = serde_json::to_string(hash)?;
        self.store_locker(&body, &body, earlier)
    }

    fn store_locker(&self, body: &str, stored: &str, earlier: Option<&str>) -> Result<Locker> {
        earlier.iter().try_for_each(|locker| self.empty(locker))?;
        let id = setup::insert_confidential(self.db, stored)?;
        Ok(format!("{id}:{}", self.digester.digest(&["locker", body])))
    }

    pub fn empty(&self, locker: &str) -> Result<()> {
        setup::blank_confidential(self.db, id_of(locker))
    }
}
