//! The errors with which a reader refuses a file.

use model::language::Phrase;
use model::{Code, Error, Result, limits, phrase};

pub fn refusal(message: Phrase) -> Error {
    Error::new(Code::UnreadableFile, message)
}

/// In a pile such a file is listed, and blocks nothing.
pub fn no_document(message: Phrase) -> Error {
    Error::new(Code::NoDocument, message)
}

pub fn over_limit(what: Phrase, most: usize) -> Error {
    let Phrase { de, en } = what;
    Error::new(
        Code::TooLarge,
        phrase!(
            "Die Datei hat mehr als {most} {de}. Bitte teilen Sie sie auf.",
            "The file has more than {most} {en}. Please split it."
        ),
    )
}

pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > limits::FILE_BYTES as u64 {
        Err(over_limit(phrase!("MiB", "MiB"), limits::FILE_BYTES >> 20))
    } else {
        Ok(())
    }
}

pub fn unreadable(cause: impl std::fmt::Display) -> Error {
    refusal(phrase!(
        "Die Arbeitsmappe ist beschädigt, mit einem Kennwort geschützt oder gar keine ({cause}).",
        "The workbook is damaged, protected by a password, or not a workbook at all ({cause}).",
    ))
}
