//! The child's side: it does one job after the other, for as long as its parent is there.

use std::io::{self, Read};
use std::process::exit;
use std::sync::mpsc;

use model::{Error, Result, limits};

use super::frames::{self, Request};
use super::job::ChildWork;

pub fn serve<J: ChildWork>(limit_memory: fn(usize)) -> ! {
    std::panic::set_hook(Box::new(|_| exit(1)));
    #[cfg(target_os = "linux")]
    {
        // A core dump must not keep the file, and if memory runs out the system is to end this process first.
        std::fs::write("/proc/self/coredump_filter", "0").ok();
        std::fs::write("/proc/self/oom_score_adj", "1000").ok();
    }
    // The jobs have a thread of their own, so that this one notices the parent's end even during an endless loop.
    let (jobs, waiting) = mpsc::channel::<(J, Vec<u8>)>();
    let work = move || {
        if waiting.into_iter().try_for_each(|(job, file)| answer(job, file)).is_err() {
            exit(1)
        }
    };
    if std::thread::Builder::new().stack_size(limits::READING_STACK_BYTES).spawn(work).is_ok() {
        while let Ok(job) = next_job(limit_memory) {
            jobs.send(job).ok();
        }
    }
    exit(0)
}

fn next_job<J: ChildWork>(limit_memory: fn(usize)) -> Result<(J, Vec<u8>)> {
    let (mut input, mut frame) = (io::stdin().lock(), Vec::new());
    frames::read(&mut input, &mut frame)?;
    let Request { job, allowance, file_bytes } = serde_json::from_slice(&frame)?;
    limit_memory(allowance.memory_bytes);
    let mut file = vec![0; file_bytes];
    input.read_exact(&mut file)?;
    Ok((job, file))
}

fn answer(job: impl ChildWork, file: Vec<u8>) -> Result<()> {
    let mut out = io::stdout().lock();
    let result = job.run(file, &mut |part| Ok(frames::write(&mut out, frames::PART, part)?));
    let problem = result.err().map(|error| shortened(error).problem());
    Ok(frames::write(&mut out, frames::END, &serde_json::to_vec(&problem)?)?)
}

/// A refusal may quote the file, and a preview keeps one for each of thousands of files.
fn shortened(mut error: Error) -> Error {
    for text in [&mut error.message.de, &mut error.message.en] {
        text.truncate(text.floor_char_boundary(limits::REFUSAL_BYTES));
    }
    error
}
