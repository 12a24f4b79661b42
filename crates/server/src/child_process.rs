//! Reading files in a child process whose memory is capped.

use std::alloc::System;

use cap::Cap;

use klaerliste_core::reading::file_jobs::FileJob;
use klaerliste_core::reading::isolation;

/// It has a limit only in the child process that reads files.
#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

/// Each program calls this first. Where it was started to read files for another, it does not return.
pub fn read_files_in_child_process() {
    isolation::enable::<FileJob>(|bytes| {
        ALLOCATOR.set_limit(bytes).expect("a finished job leaves nothing allocated")
    });
}
