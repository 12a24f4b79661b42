//! Turns files on this computer into uploads. They are copied, so that what is hashed, read and stored
//! is the same even while another program writes to them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use klaerliste_core::import::{Spool, Upload, UploadKind};
use klaerliste_core::{Code, Error, Result, phrase};

pub struct LocalFile {
    pub path: PathBuf,
    /// What reports and the log call it.
    pub name: String,
}

/// Copies nothing if the number of files or the size of one rules them out.
pub fn spool(files: &[LocalFile], kind: UploadKind, folder: &Path) -> Result<Vec<Upload>> {
    kind.check_count(files.len())?;
    for LocalFile { path, .. } in files {
        let size = path.metadata().map_err(|cause| unreadable(cause, path))?.len();
        kind.check_size(size).map_err(|error| error.in_path(path))?;
    }
    let (mut spool, mut buffer) = (Spool::new(folder, kind)?, vec![0; 1 << 16]);
    for LocalFile { path, name } in files {
        let mut file = File::open(path).map_err(|cause| unreadable(cause, path))?;
        spool.begin_file(name)?;
        while let count @ 1.. = file.read(&mut buffer).map_err(|cause| unreadable(cause, path))? {
            spool.append(&buffer[..count])?;
        }
    }
    Ok(spool.into_uploads())
}

fn unreadable(cause: io::Error, path: &Path) -> Error {
    let error = match cause.kind() {
        io::ErrorKind::PermissionDenied => Error::new(
            Code::Storage,
            phrase!(
                "Ihnen fehlt das Recht, diese Datei zu lesen.",
                "You lack the right to read this file."
            ),
        ),
        _ => cause.into(),
    };
    error.in_path(path)
}
