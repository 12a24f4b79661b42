//! The files that a caller hands in. Core never opens a path that a caller names.

use std::io::{Cursor, Read};

pub struct Upload {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// An original or an attachment, on its way out of the database.
pub struct StoredFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Upload {
    pub fn of_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    pub fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    pub fn reader(&self) -> impl Read + Send + use<> {
        Cursor::new(self.bytes.clone())
    }
}
