//! The transports around core that need no window: HTTP and the command line.

mod backend;
mod background;
pub mod cli;
mod http;
mod local_files;
mod network;
mod server;
pub mod team;
mod tls;

pub use backend::Backend;
pub use background::Background;
pub use local_files::LocalFile;
pub use server::{DEFAULT_PORT, Server, Termination};

use std::alloc::System;
use std::path::PathBuf;

use cap::Cap;
use klaerliste_core::import::{FileJob, isolation};
use klaerliste_core::language::Language;
use klaerliste_core::values::Time;

/// It has a limit only in the child process that reads files.
#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

/// Each program calls this first. Where it was started to read files for another, it does not return.
pub fn read_files_in_child_process() {
    isolation::enable::<FileJob>(|bytes| {
        ALLOCATOR.set_limit(bytes).expect("a finished job leaves nothing allocated")
    });
}

/// When the oldest of these files was written, which is no earlier than its export was made.
pub fn written_at(paths: &[PathBuf]) -> Option<Time> {
    let files = paths.iter().flat_map(|path| {
        let chosen = LocalFile { path: path.clone(), name: String::new() };
        chosen.with_folders_opened().unwrap_or_default()
    });
    files.filter_map(|file| file.path.metadata().ok()?.modified().ok()).min().map(Time::from)
}

pub fn system_language() -> Language {
    Language::of_locale(&sys_locale::get_locale().unwrap_or_default())
}
