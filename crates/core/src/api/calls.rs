//! Running a command of the table by its name. Requests and answers are JSON.

use std::io::Write;

use model::access::Actor;
use model::{Code, Error, Result, phrase};

use super::engine::Engine;
use super::table::{Command, Run};
use super::{commands, tasks};
use crate::exports::request::Export;
use crate::exports::{self, Sink};
use crate::reading::upload::Upload;

impl Engine {
    pub fn call(&self, actor: &Actor, name: &str, request: &[u8]) -> Result<String> {
        let command = commands::named(name)?;
        let Run::Plain(run) = command.run else {
            let message = phrase!(
                "„{name}“ überträgt Dateien und lässt sich so nicht aufrufen.",
                "“{name}” transfers files, and cannot be called like this."
            );
            return Err(Error::new(Code::UnknownCommand, message));
        };
        actor.scope(command.permission)?;
        run(self, actor, request)
    }

    /// What can be checked before the files are received. [`Engine::transfer`] does not rely on it.
    pub fn admit_files(&self, actor: &Actor, command: &Command, request: &[u8]) -> Result<()> {
        let Run::Upload { admit, .. } = command.run else { return Ok(()) };
        self.0.read(actor, command.permission, |read| admit(read, request))
    }

    /// A file that the command gives goes to `out`, and counts only on success.
    pub fn transfer(
        &self,
        actor: &Actor,
        command: &Command,
        (request, task): (&[u8], &str),
        uploads: Vec<Upload>,
        out: &mut dyn Write,
    ) -> Result<String> {
        actor.scope(command.permission)?;
        tasks::follow(&self.0, actor, task, |report| match command.run {
            Run::Plain(run) => run(self, actor, request),
            Run::Upload { kind, run, .. } => {
                kind.check_count(uploads.len())?;
                for upload in &uploads {
                    kind.check_size(upload.size())
                        .map_err(|error| error.in_path(upload.name.as_ref()))?;
                }
                run(self, actor, request, uploads, &mut |it| {
                    report(Some(it.phase), it.done, it.total)
                })
            }
            Run::Download(run) => run(self, actor, request, out, &mut |done, total| {
                report(None, done as usize, total as usize)
            }),
        })
    }

    /// `file.export` for a caller on this computer, who can have a folder written as it is.
    pub fn export_as_task(
        &self,
        actor: &Actor,
        export: &Export,
        sink: Sink<'_>,
        task: &str,
    ) -> Result<i64> {
        tasks::follow(&self.0, actor, task, |report| {
            exports::export(&self.0, actor, export, sink, &mut |done, total| {
                report(None, done as usize, total as usize)
            })
        })
    }
}
