//! Has the child process prepare a stored document for the page.

use formats::read::show::ShownDocument;
use model::{Result, limits};

use super::budget::{self, MemoryShare};
use super::file_jobs::FileJob;
use super::isolation::Isolated;
use super::isolation::job::needs_too_much_memory;
use super::upload::Upload;

/// `page` counts from 1. No transaction may be open, since this waits for a share of memory.
pub fn show(file: Vec<u8>, page: u32) -> Result<ShownDocument> {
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
