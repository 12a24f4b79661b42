//! Reads files in a child process. Whatever a file makes a library do there, be it a huge allocation,
//! an endless loop, a stack overflow or a panic, the caller gets a refusal and goes on.
//!
//! The child is this same program with a hidden argument. It gets a job and a file's bytes on its
//! standard input, answers in parts on its standard output, and never sees the database.

mod child;
mod frames;
pub mod job;
mod process;

use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};

use model::Result;

use super::upload::Upload;
use job::{ARGUMENT, Allowance, ChildWork, Outcome, Receiver};
use process::Process;

static IS_ENABLED: AtomicBool = AtomicBool::new(false);

/// A program calls this before anything else. In a child it does the jobs and never returns.
/// `limit_memory` must make the program's allocator fail past so many bytes.
///
/// Without this call, as in core's tests and under the fuzzer, jobs run in the calling process.
pub fn enable<J: ChildWork>(limit_memory: fn(usize)) {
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

impl<J: ChildWork> Isolated<J> {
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
