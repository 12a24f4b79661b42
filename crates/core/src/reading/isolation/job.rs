//! What a child process is given to do, within which limits, and how that ends.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use model::{Code, Error, Result, phrase};

pub const ARGUMENT: &str = "--read-files";

/// Work on a file that cannot be trusted.
pub trait ChildWork: Serialize + DeserializeOwned + Send + 'static {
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

pub fn needs_too_much_memory(most_bytes: usize) -> Error {
    let most = most_bytes >> 20;
    let message = phrase!(
        "Das Lesen der Datei braucht mehr Arbeitsspeicher, als dafür vorgesehen ist ({most} MiB). Bitte speichern Sie sie neu oder teilen Sie sie auf.",
        "Reading the file takes more memory than is allowed for it ({most} MiB). Please save it anew or split it.",
    );
    Error::new(Code::TooLarge, message)
}
