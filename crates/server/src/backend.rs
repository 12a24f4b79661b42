//! Where the window and the command line send their commands: to the data folder, or to the team's server.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use formats::write::gdpdu::Dtd;
use klaerliste_core::api::Command;
use klaerliste_core::exports::request::Export;
use klaerliste_core::exports::{self, Exported, Sink};
use klaerliste_core::{Commands, Engine};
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
            let answer = match sink {
                Sink::Stream(out) => self.download_export(export, out, task)?,
                Sink::Folder(folder) => {
                    let mut archive = tempfile::tempfile_in(folder)?;
                    let answer = self.download_export(export, &mut archive, task)?;
                    archive::unpack(archive, folder).map(|()| answer)?
                }
            };
            Ok(answer.rows)
        })
    }
}

impl Commands for Backend {
    type File = LocalFile;

    fn call(&self, name: &str, request: &[u8]) -> Result<String> {
        match self {
            Self::Local(engine, me) => engine.call(me, name, request),
            Self::Team(client) => client.call(name, request),
        }
    }

    fn upload(&self, command: &Command, job: (&[u8], &str), files: &[LocalFile]) -> Result<String> {
        match self {
            Self::Local(engine, me) => {
                engine.admit_files(me, command, job.0)?;
                let uploads = local_files::spool(files, command, engine.folder())?;
                engine.transfer(me, command, job, uploads, &mut std::io::sink())
            }
            Self::Team(client) => client.upload(command, job, files),
        }
    }

    fn download(
        &self,
        command: &Command,
        job: (&[u8], &str),
        out: &mut dyn Write,
    ) -> Result<String> {
        match self {
            Self::Local(engine, me) => engine.transfer(me, command, job, Vec::new(), out),
            Self::Team(client) => client.download(command, job, out),
        }
    }
}
