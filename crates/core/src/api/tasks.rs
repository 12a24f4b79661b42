//! Following and cancelling a command with files.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::access::Actor;
use model::requests::Nothing;
use model::sync::lock;
use model::values::Name;
use model::{Error, Result};

use crate::runtime::tasks::{Phase, TaskProgress};
use crate::runtime::{Runtime, Stages};

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct TaskId {
    /// What the caller gave a `file.*` command as `?task=`.
    pub task: Name,
}

/// Takes the phase, and how much of how much is done. It fails once the task is cancelled.
type Report<'a> = &'a dyn Fn(Option<Phase>, usize, usize) -> Result<()>;

pub fn follow<T>(
    runtime: &Runtime,
    actor: &Actor,
    task: &str,
    work: impl FnOnce(Report<'_>) -> T,
) -> T {
    let key = (actor.name.clone(), task.to_owned());
    let report = |phase, done, total| {
        let mut tasks = lock(&runtime.tasks);
        let Some(progress) = tasks.get_mut(&key) else { return Ok(()) };
        *progress = TaskProgress { phase, done, total, ..*progress };
        if progress.is_cancelled { Err(Error::cancelled()) } else { Ok(()) }
    };
    lock(&runtime.tasks).insert(key.clone(), TaskProgress::default());
    let answer = work(&report);
    lock(&runtime.tasks).remove(&key);
    answer
}

pub fn progress(stages: &Stages<'_>, TaskId { task }: TaskId) -> Result<TaskProgress> {
    let key = (stages.actor.name.clone(), task.into());
    Ok(lock(&stages.runtime.tasks).get(&key).copied().unwrap_or_default())
}

pub fn cancel(stages: &Stages<'_>, TaskId { task }: TaskId) -> Result<Nothing> {
    let key = (stages.actor.name.clone(), task.into());
    lock(&stages.runtime.tasks).entry(key).and_modify(|progress| progress.is_cancelled = true);
    Ok(Nothing {})
}
