//! Has the child process prepare a stored document for the page.

use super::budget::{self, MemoryShare};
use super::isolation::{Isolated, needs_too_much_memory};
use super::read::show::ShownDocument;
use super::{FileJob, Upload};
use crate::{Result, limits};

impl ShownDocument {
    /// `page` counts from 1. No transaction may be open, since this waits for a share of memory.
    pub(crate) fn of(file: Vec<u8>, page: u32) -> Result<Self> {
        let allowance = budget::allowance(file.len() as u64);
        let _share = MemoryShare::wait_for(allowance.memory_bytes, &mut || Ok(()))?;
        let (file, mut answer) = (Upload::of_bytes("", file), Vec::new());
        let receive = &mut |part: &[u8]| {
            if answer.len() + part.len() > limits::ANSWER_PART_BYTES {
                return Err(needs_too_much_memory(limits::ANSWER_PART_BYTES));
            }
            answer.extend_from_slice(part);
            Ok(())
        };
        Isolated::default().run(
            FileJob::Show { page },
            &file,
            allowance,
            &mut || Ok(()),
            receive,
        )??;
        Ok(serde_json::from_slice(&answer)?)
    }
}
