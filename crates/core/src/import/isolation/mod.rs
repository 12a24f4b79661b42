//! Reads files in a child process. Whatever a file makes a library do there, be it a huge allocation,
//! an endless loop, a stack overflow or a panic, the caller gets a refusal and goes on.
//!
//! The child is this same program with a hidden argument. It gets a job and a file's bytes on its
//! standard input, answers in parts on its standard output, and never sees the database.

mod child;
mod frames;
mod process;

use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Upload;
use crate::{Code, Error, Result, phrase};
use process::Process;

const ARGUMENT: &str = "--read-files";
static IS_ENABLED: AtomicBool = AtomicBool::new(false);

/// Work on a file that cannot be trusted.
pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    /// Hands the answer to `send`, in parts of at most [`crate::limits::ANSWER_PART_BYTES`].
    fn run(self, file: Vec<u8>, send: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>;
}

/// What one job may take.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Allowance {
    pub memory_bytes: usize,
    pub seconds: u64,
}

/// The outer error ends the command. The inner one refuses only this file.
pub type Outcome<T> = Result<Result<T>>;

/// Takes a part of the answer. An error from it refuses the file.
pub type Receiver<'a> = &'a mut (dyn FnMut(&[u8]) -> Result<()> + Send);

/// A program calls this before anything else. In a child it does the jobs and never returns.
/// `limit_memory` must make the program's allocator fail past so many bytes.
///
/// Without this call, as in core's tests and under the fuzzer, jobs run in the calling process.
pub fn enable<J: Job>(limit_memory: fn(usize)) {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        child::serve::<J>(limit_memory)
    }
    IS_ENABLED.store(true, Ordering::Relaxed);
}

/// Runs jobs one after the other. One child serves them all, unless a file ends it.
pub struct Isolated<J> {
    process: Option<Process>,
    jobs: PhantomData<J>,
}

impl<J> Default for Isolated<J> {
    fn default() -> Self {
        Self { process: None, jobs: PhantomData }
    }
}

impl<J: Job> Isolated<J> {
    /// `go_on` is asked again and again meanwhile, and an error from it stops the job.
    pub fn run(
        &mut self,
        job: J,
        file: &Upload,
        allowance: Allowance,
        go_on: &mut dyn FnMut() -> Result<()>,
        receive: Receiver<'_>,
    ) -> Outcome<()> {
        if !IS_ENABLED.load(Ordering::Relaxed) {
            return Ok(job.run(file.load()?, receive));
        }
        let mut process = self.process.take().map_or_else(Process::start, Ok)?;
        let request = frames::Request { job, allowance, file_bytes: file.size() as usize };
        let outcome = process.run(&request, file, go_on, receive);
        self.process = process.is_ready().then_some(process);
        outcome
    }
}

pub(super) fn needs_too_much_memory(most_bytes: usize) -> Error {
    let most = most_bytes >> 20;
    let message = phrase!(
        "Das Lesen der Datei braucht mehr Arbeitsspeicher, als dafür vorgesehen ist ({most} MiB). Bitte speichern Sie sie neu oder teilen Sie sie auf.",
        "Reading the file takes more memory than is allowed for it ({most} MiB). Please save it anew or split it.",
    );
    Error::new(Code::TooLarge, message)
}
