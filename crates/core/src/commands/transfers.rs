//! The table of commands that take files or give one. Their caller can follow and cancel them.

use std::io::Write;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{json, to_string};
use ts_rs::TS;

use super::queue::GetCase;
use super::{Nothing, attachments};
use crate::access::{Actor, Permission};
use crate::engine::{Stages, lock};
use crate::export::{Export, Sink};
use crate::import::master_data::{self, LoadParties};
use crate::import::{ImportOptions, ImportProgress, Phase, Upload, UploadKind};
use crate::reconcile::ReconcileOptions;
use crate::transaction::Read;
use crate::values::Name;
use crate::values::json::read_request;
use crate::{Engine, Error, Result};

pub struct Transfer {
    pub name: &'static str,
    pub summary: &'static str,
    pub permission: Permission,
    /// Otherwise it takes files.
    pub gives_file: bool,
    intake: Option<Intake>,
    run: fn(Job<'_>) -> Result<String>,
}

struct Intake {
    kind: UploadKind,
    /// Refuses a request that no files could make succeed, such as one for another tenant.
    admit: fn(&Read<'_>, &[u8]) -> Result<()>,
}

impl Transfer {
    pub fn takes(&self) -> Option<UploadKind> {
        self.intake.as_ref().map(|intake| intake.kind)
    }
}

struct Job<'a> {
    engine: &'a Engine,
    actor: &'a Actor,
    request: &'a [u8],
    uploads: Vec<Upload>,
    out: &'a mut dyn Write,
    report: Report<'a>,
}

type Report<'a> = &'a dyn Fn(Option<Phase>, usize, usize) -> Result<()>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    id: Name,
}

pub const TRANSFERS: &[Transfer] = &[
    Transfer {
        name: "file.import",
        summary: "Imports the files, and looks for duplicates.",
        permission: Permission::Import,
        gives_file: false,
        intake: Some(Intake {
            kind: UploadKind::Records,
            admit: |read, request| {
                read.tenant(read_request::<ImportOptions>(request)?.tenant.as_ref()).map(drop)
            },
        }),
        run: |Job { engine, actor, request, uploads, report, .. }| {
            let watcher = &mut |it: ImportProgress| report(Some(it.phase), it.done, it.total);
            Ok(to_string(&engine.import(actor, uploads, &read_request(request)?, watcher)?)?)
        },
    },
    Transfer {
        name: "file.reconcile",
        summary: "Compares a target's export with the operations of a period.",
        permission: Permission::Import,
        gives_file: false,
        intake: Some(Intake {
            kind: UploadKind::Records,
            admit: |read, request| {
                read.tenant(read_request::<ReconcileOptions>(request)?.reading.tenant.as_ref())
                    .map(drop)
            },
        }),
        run: |Job { engine, actor, request, uploads, report, .. }| {
            let watcher = &mut |it: ImportProgress| report(Some(it.phase), it.done, it.total);
            Ok(to_string(&engine.reconcile(actor, uploads, &read_request(request)?, watcher)?)?)
        },
    },
    Transfer {
        name: "file.parties",
        summary: "Loads DATEV master data for the `tenant`. With `replace`, the parties that the files do not hold are dropped.",
        permission: Permission::Import,
        gives_file: false,
        intake: Some(Intake {
            kind: UploadKind::Records,
            admit: |read, request| {
                read.tenant(read_request::<LoadParties>(request)?.tenant.as_ref()).map(drop)
            },
        }),
        run: |Job { engine, actor, request, uploads, report, .. }| {
            let watcher = &mut |it: ImportProgress| report(Some(it.phase), it.done, it.total);
            let count =
                master_data::load(engine, actor, &read_request(request)?, &uploads, watcher)?;
            Ok(json!({"parties": count}).to_string())
        },
    },
    Transfer {
        name: "file.attach",
        summary: "Attaches the files to the case `case_id`, as new evidence.",
        permission: Permission::Decide,
        gives_file: false,
        intake: Some(Intake {
            kind: UploadKind::Attachments,
            admit: |read, request| read.case(&read_request::<GetCase>(request)?.case_id).map(drop),
        }),
        run: |Job { engine, actor, request, uploads, .. }| {
            let GetCase { case_id } = read_request(request)?;
            Ok(to_string(&engine.write(actor, Permission::Decide, |write| {
                attachments::attach(write, &case_id, uploads)
            })?)?)
        },
    },
    Transfer {
        name: "file.export",
        summary: "An export in the `format` and `language`, narrowed by the `filter`. A folder comes as a ZIP archive.",
        permission: Permission::Export,
        gives_file: true,
        intake: None,
        run: |Job { engine, actor, request, out, report, .. }| {
            let progress = &mut |done, total| report(None, done as usize, total as usize);
            Ok(json!({"rows": engine.export(actor, &read_request(request)?, Sink::Stream(out), progress)?})
                .to_string())
        },
    },
    Transfer {
        name: "file.original",
        summary: "An imported e-invoice as it was received. `id` is a record's `file_id`.",
        permission: Permission::Read,
        gives_file: true,
        intake: None,
        run: |Job { engine, actor, request, out, .. }| {
            let (format, file) = engine.original(actor, &read_request::<Stored>(request)?.id)?;
            out.write_all(&file.bytes)?;
            Ok(json!({"format": format}).to_string())
        },
    },
    Transfer {
        name: "file.attachment",
        summary: "An attached file. `id` is its `attachment_id`.",
        permission: Permission::Read,
        gives_file: true,
        intake: None,
        run: |Job { engine, actor, request, out, .. }| {
            let Stored { id } = read_request(request)?;
            out.write_all(
                &engine.read(actor, Permission::Read, |read| attachments::fetch(read, &id))?.bytes,
            )?;
            Ok("{}".to_owned())
        },
    },
];

pub fn named(name: &str) -> Option<&'static Transfer> {
    TRANSFERS.iter().find(|transfer| transfer.name == name)
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct TaskId {
    /// What the caller gave a `file.*` command as `?task=`.
    pub task: Name,
}

/// All zero for a task that is not running.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
pub struct TaskProgress {
    /// Null for an export.
    pub phase: Option<Phase>,
    pub done: usize,
    pub total: usize,
    pub is_cancelled: bool,
}

impl Engine {
    /// What can be checked before the files are received. [`Engine::transfer`] does not rely on it.
    pub fn admit_files(&self, actor: &Actor, transfer: &Transfer, request: &[u8]) -> Result<()> {
        let Some(Intake { admit, .. }) = transfer.intake else { return Ok(()) };
        self.read(actor, transfer.permission, |read| admit(read, request))
    }

    /// The request and the answer are JSON. A file that it gives goes to `out`, and counts only on success.
    pub fn transfer(
        &self,
        actor: &Actor,
        transfer: &Transfer,
        (request, task): (&[u8], &str),
        uploads: Vec<Upload>,
        out: &mut dyn Write,
    ) -> Result<String> {
        actor.scope(transfer.permission)?;
        if let Some(kind) = transfer.takes() {
            kind.check_count(uploads.len())?;
            for upload in &uploads {
                kind.check_size(upload.size())
                    .map_err(|error| error.in_path(upload.name.as_ref()))?;
            }
        }
        self.followed(actor, task, |report| {
            (transfer.run)(Job { engine: self, actor, request, uploads, out, report })
        })
    }

    /// [`Engine::export`], which the caller can follow and cancel under this id.
    pub fn export_as_task(
        &self,
        actor: &Actor,
        export: &Export,
        sink: Sink<'_>,
        task: &str,
    ) -> Result<i64> {
        self.followed(actor, task, |report| {
            self.export(actor, export, sink, &mut |done, total| {
                report(None, done as usize, total as usize)
            })
        })
    }

    fn followed<T>(&self, actor: &Actor, task: &str, work: impl FnOnce(Report<'_>) -> T) -> T {
        let key = (actor.name.clone(), task.to_owned());
        let report = |phase, done, total| {
            let mut tasks = lock(&self.memory.tasks);
            let Some(progress) = tasks.get_mut(&key) else { return Ok(()) };
            *progress = TaskProgress { phase, done, total, ..*progress };
            if progress.is_cancelled { Err(Error::cancelled()) } else { Ok(()) }
        };
        lock(&self.memory.tasks).insert(key.clone(), TaskProgress::default());
        let answer = work(&report);
        lock(&self.memory.tasks).remove(&key);
        answer
    }
}

pub fn progress(stages: &Stages<'_>, TaskId { task }: TaskId) -> Result<TaskProgress> {
    Ok(lock(&stages.engine.memory.tasks)
        .get(&(stages.actor.name.clone(), task.into()))
        .copied()
        .unwrap_or_default())
}

pub fn cancel(stages: &Stages<'_>, TaskId { task }: TaskId) -> Result<Nothing> {
    let mut tasks = lock(&stages.engine.memory.tasks);
    tasks
        .entry((stages.actor.name.clone(), task.into()))
        .and_modify(|progress| progress.is_cancelled = true);
    Ok(Nothing {})
}
