//! How much memory and time reading may take. Both grow with a file's size, so that a small file
//! can never take much, and all commands of this process draw on one budget.

use std::sync::Mutex;
use std::time::Duration;

use model::sync::lock;
use model::{Result, limits};

use super::isolation::job::Allowance;

static IN_USE: Mutex<usize> = Mutex::new(0);

fn in_proportion(file_bytes: u64) -> usize {
    usize::try_from(file_bytes).unwrap_or(usize::MAX).saturating_mul(limits::MEMORY_PER_FILE_BYTE)
}

/// What the child process gets for a file of this size.
pub fn allowance(file_bytes: u64) -> Allowance {
    // The largest files are there twice: as bytes, and as text.
    let most = limits::READING_BYTES.end().saturating_add(2 * file_bytes as usize);
    let seconds =
        limits::READING_SECONDS.start() + (file_bytes >> 20) * limits::READING_SECONDS_PER_MIB;
    Allowance {
        memory_bytes: in_proportion(file_bytes)
            .saturating_add(*limits::READING_BYTES.start())
            .min(most),
        seconds: seconds.min(*limits::READING_SECONDS.end()),
    }
}

/// What the records from files of this total size may take in this process.
pub fn for_records(file_bytes: u64) -> usize {
    in_proportion(file_bytes)
        .saturating_add(*limits::RECORDS_BYTES.start())
        .min(*limits::RECORDS_BYTES.end())
}

/// A command's part of the budget, until it is dropped.
pub struct MemoryShare(usize);

impl MemoryShare {
    /// Waits until so much is free. A command that needs more than the whole budget runs alone.
    pub fn wait_for(bytes: usize, go_on: &mut dyn FnMut() -> Result<()>) -> Result<Self> {
        let bytes = bytes.min(limits::SHARED_READING_BYTES);
        loop {
            let mut in_use = lock(&IN_USE);
            if bytes <= limits::SHARED_READING_BYTES - *in_use {
                *in_use += bytes;
                return Ok(Self(bytes));
            }
            drop(in_use);
            go_on()?;
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    pub fn shrink_to(&mut self, bytes: usize) {
        let freed = self.0.saturating_sub(bytes);
        *lock(&IN_USE) -= freed;
        self.0 -= freed;
    }
}

impl Drop for MemoryShare {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
