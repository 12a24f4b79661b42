//! Where the window and the command line send their commands: to the data folder, or to the team's server.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use formats::write::gdpdu::Dtd;
use klaerliste_core::Engine;
use klaerliste_core::api::{Command, commands};
use klaerliste_core::exports::request::Export;
use klaerliste_core::exports::{self, Exported, Sink};
use model::access::Actor;
use model::{Code, Error, Result, phrase};
use tlog::archive;

use crate::local_files::{self, LocalFile};
use crate::network::Http;
use crate::team::{Client, Membership};

pub enum Backend {
    Local(Arc<Engine>, Actor),
    Team(Client),
}

fn transfer(name: &str) -> Result<&'static Command> {
    commands::with_files(name).ok_or_else(|| Error::internal(format!("{name} takes no file")))
}

impl Backend {
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(match Membership::of(folder)? {
            Some(team) => Self::Team(team.resume(folder)?),
            None => Self::Local(
                Engine::open(folder)?.with_network(Arc::new(Http::default())).into(),
                Actor::os_user(),
            ),
        })
    }

    /// For what only the folder itself can do.
    pub fn engine(&self) -> Result<&Arc<Engine>> {
        match self {
            Self::Local(engine, _) => Ok(engine),
            Self::Team(Client { team: Membership { url, .. }, .. }) => {
                let message = phrase!(
                    "Dieser Datenordner gehört zum Team unter {url}. Das geht nur dort, oder nachdem Sie das Team verlassen haben.",
                    "This data folder has joined the team at {url}. That can be done only there, or after leaving the team.",
                );
                Err(Error::new(Code::WrongStatus, message))
            }
        }
    }

    pub fn call(&self, name: &str, request: &[u8]) -> Result<String> {
        match self {
            Self::Local(engine, me) => engine.call(me, name, request),
            Self::Team(client) => client.call(name, request),
        }
    }

    pub fn ask<Answer: DeserializeOwned>(
        &self,
        name: &str,
        request: impl Serialize,
    ) -> Result<Answer> {
        Ok(serde_json::from_str(&self.call(name, &serde_json::to_vec(&request)?)?)?)
    }

    /// `job` is the request, and an id for following the task.
    pub fn upload(&self, name: &str, job: (&[u8], &str), files: &[LocalFile]) -> Result<String> {
        let transfer = transfer(name)?;
        let kind =
            transfer.takes().ok_or_else(|| Error::internal(format!("{name} gives a file")))?;
        match self {
            Self::Local(engine, me) => {
                engine.admit_files(me, transfer, job.0)?;
                let uploads = local_files::spool(files, kind, engine.folder())?;
                engine.transfer(me, transfer, job, uploads, &mut std::io::sink())
            }
            Self::Team(client) => {
                client.upload(name, job, local_files::spool(files, kind, &std::env::temp_dir())?)
            }
        }
    }

    pub fn export(
        &self,
        export: &Export,
        path: &Path,
        dtd: Option<Dtd>,
        task: &str,
    ) -> Result<Exported> {
        exports::save(export, path, dtd, |export, sink| {
            if let Self::Local(engine, me) = self {
                return engine.export_as_task(me, export, sink, task);
            }
            let request = serde_json::to_vec(export)?;
            let answer = match sink {
                Sink::Stream(out) => self.download("file.export", (&request, task), out)?,
                Sink::Folder(folder) => {
                    let mut archive = tempfile::tempfile_in(folder)?;
                    let answer = self.download("file.export", (&request, task), &mut archive)?;
                    archive::unpack(archive, folder).map(|()| answer)?
                }
            };
            Ok(serde_json::from_str::<exports::ExportedRows>(&answer)?.rows)
        })
    }

    pub fn download(&self, name: &str, job: (&[u8], &str), out: &mut dyn Write) -> Result<String> {
        match self {
            Self::Local(engine, me) => engine.transfer(me, transfer(name)?, job, Vec::new(), out),
            Self::Team(client) => client.download(name, job, out),
        }
    }
}
