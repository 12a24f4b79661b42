//! Working on a team's server: what a data folder remembers of it, and the client.

mod client;
mod credential;

use std::path::{Path, PathBuf};

pub use client::Client;
use klaerliste_core::commands::sessions::Session;
use klaerliste_core::export::write_whole;
use klaerliste_core::outside::address;
use klaerliste_core::{Code, Error, Result, phrase};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::network;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Membership {
    pub url: String,
    /// The fingerprint of the one certificate that is trusted. Without it, the system's are.
    pub pin: Option<String>,
    pub name: String,
    /// The server's marks for this device, one for each account that has signed in here.
    #[serde(default)]
    devices: Vec<String>,
}

const DEVICE_MARKS: usize = 20;

fn file_in(folder: &Path) -> PathBuf {
    folder.join("team.json")
}

impl Membership {
    /// A file that cannot be read is an error, so that nobody works on local data unawares.
    pub fn of(folder: &Path) -> Result<Option<Self>> {
        let path = file_in(folder);
        if !path.is_file() {
            return Ok(None);
        }
        let bytes = std::fs::read(&path).map_err(|error| Error::from(error).in_path(&path))?;
        serde_json::from_slice(&bytes).map_err(|_| {
            let message = phrase!(
                "Die Datei ist beschädigt. Bitte löschen Sie sie und treten Sie dem Team neu bei.",
                "The file is damaged. Please delete it and join the team again."
            );
            Error::new(Code::Corrupt, message).in_path(&path)
        })
    }

    /// Also returns the invitation's code, if it has one.
    fn read(invitation: &str) -> Result<(Self, Option<String>)> {
        let mut url = address::parse(invitation.trim())
            .map_err(|fault| Error::invalid("invitation", fault))?;
        if url.scheme() == "http" && !network::is_loopback(&url) {
            return Err(Error::invalid(
                "invitation",
                phrase!("muss mit https:// beginnen", "must start with https://"),
            ));
        }
        let fragment = url.fragment().unwrap_or_default().to_owned();
        let part = |name: &str| {
            fragment.split('&').find_map(|part| part.strip_prefix(name)).map(str::to_owned)
        };
        url.set_fragment(None);
        Ok((
            Self {
                url: url.as_str().trim_end_matches('/').to_owned(),
                pin: part("pin="),
                name: String::new(),
                devices: Vec::new(),
            },
            part("join="),
        ))
    }

    fn start(mut self, folder: &Path, command: &str, request: serde_json::Value) -> Result<Client> {
        let answer = Client::new(self.clone(), None, folder)?
            .call(command, request.to_string().as_bytes())?;
        let Session { name, token, device, .. } = serde_json::from_str(&answer)?;
        self.name = name;
        klaerliste_core::create_folder(folder)?;
        credential::store(folder, &token)?;
        self.save_with(folder, device)?;
        Client::new(self, Some(token), folder)
    }

    fn save_with(&mut self, folder: &Path, device: String) -> Result<()> {
        self.devices.retain(|known| *known != device);
        self.devices.push(device);
        self.devices.drain(..self.devices.len().saturating_sub(DEVICE_MARKS));
        write_whole(&file_in(folder), |out| Ok(serde_json::to_writer_pretty(out, &self)?))
    }

    pub fn sign_in(self, folder: &Path, name: &str, password: &str) -> Result<Client> {
        let request =
            json!({"name": name, "password": password, "remember": true, "devices": self.devices});
        self.start(folder, "session.start", request)
    }

    /// With a name, the password is that account's, and the invitation only says where the server is.
    pub fn join(
        folder: &Path,
        invitation: &str,
        name: Option<&str>,
        password: &str,
    ) -> Result<Client> {
        let (mut team, code) = Self::read(invitation)?;
        let earlier = Self::of(folder).ok().flatten().filter(|earlier| earlier.url == team.url);
        team.devices = earlier.map(|earlier| earlier.devices).unwrap_or_default();
        match (code, name) {
            (_, Some(name)) => team.sign_in(folder, name, password),
            (Some(code), None) => team.start(
                folder,
                "session.join",
                json!({"code": code, "password": password, "remember": true}),
            ),
            _ => Err(Error::invalid(
                "invitation",
                phrase!(
                    "ist unvollständig; bitte kopieren Sie sie ganz",
                    "is incomplete; please copy all of it"
                ),
            )),
        }
    }

    pub fn resume(self, folder: &Path) -> Result<Client> {
        Client::new(self, credential::load(folder), folder)
    }
}

/// Forgets the credential even if the server cannot be told.
pub fn sign_out(folder: &Path, client: &Client) -> Result<()> {
    client.call("session.end", b"{}").ok();
    credential::forget(folder)
}

pub fn leave(folder: &Path, client: &Client) -> Result<()> {
    sign_out(folder, client)?;
    Ok(std::fs::remove_file(file_in(folder))?)
}
