//! The team that a data folder has joined.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use formats::write::files::write_whole;
use model::{Code, Error, Result, phrase};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Membership {
    pub url: String,
    /// The fingerprint of the one certificate that is trusted. Without it, the system's are.
    pub pin: Option<String>,
    pub name: String,
    /// The server's marks for this device, one for each account that has signed in here.
    #[serde(default)]
    pub devices: Vec<String>,
}

const DEVICE_MARKS: usize = 20;

pub fn file_in(folder: &Path) -> PathBuf {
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

    pub(crate) fn save_with(&mut self, folder: &Path, device: String) -> Result<()> {
        self.devices.retain(|known| *known != device);
        self.devices.push(device);
        self.devices.drain(..self.devices.len().saturating_sub(DEVICE_MARKS));
        write_whole(&file_in(folder), |out| Ok(serde_json::to_writer_pretty(out, &self)?))
    }
}
