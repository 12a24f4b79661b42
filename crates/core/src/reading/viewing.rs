//! Has the child process prepare a stored document for the page, or for the bank.

use formats::read::show::ShownDocument;
use model::{Error, Result, limits};

use super::budget::{self, MemoryShare};
use super::file_jobs::FileJob;
use super::isolation::Isolated;
use super::isolation::job::needs_too_much_memory;
use super::upload::Upload;

/// No transaction may be open, since this waits for a share of memory.
fn run(job: FileJob, file: Vec<u8>, most_bytes: usize) -> Result<Vec<u8>> {
    let allowance = budget::allowance(file.len() as u64);
    let _share = MemoryShare::wait_for(allowance.memory_bytes, &mut || Ok(()))?;
    let (file, mut answer) = (Upload::of_bytes("", file), Vec::new());
    let receive = &mut |part: &[u8]| {
        if answer.len() + part.len() > most_bytes {
            return Err(needs_too_much_memory(most_bytes));
        }
        answer.extend_from_slice(part);
        Ok(())
    };
    Isolated::default().run(job, &file, allowance, &mut || Ok(()), receive)??;
    Ok(answer)
}

/// `page` counts from 1.
pub fn show(file: Vec<u8>, page: u32) -> Result<ShownDocument> {
    Ok(serde_json::from_slice(&run(FileJob::Show { page }, file, limits::ANSWER_PART_BYTES)?)?)
}

pub fn without_transfers(payment_file: String, positions: Vec<u32>) -> Result<String> {
    let most_bytes = payment_file.len();
    String::from_utf8(run(FileJob::Without(positions), payment_file.into(), most_bytes)?)
        .map_err(Error::internal)
}
