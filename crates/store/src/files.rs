//! Folders and lock files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use model::file_names::EXTENSION;
use model::{Code, Error, Result, phrase};

/// Shared by all that have the folder open, and held alone by a restore.
pub const USE_LOCK: &str = "use.lock";
/// Held for as long as an import runs.
pub const IMPORT_LOCK: &str = "import.lock";

pub fn lock_file(folder: &Path, name: &str) -> Result<File> {
    Ok(File::options().create(true).read(true).append(true).open(folder.join(name))?)
}

/// Creates the folder if it is missing, for its owner alone.
pub fn create_private(folder: &Path) -> Result<()> {
    if folder.exists() && !folder.is_dir() {
        let message = phrase!("Das ist eine Datei, kein Ordner.", "This is a file, not a folder.");
        return Err(Error::new(Code::Storage, message));
    }
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    Ok(builder.recursive(true).create(folder)?)
}

/// The backups that lie in a folder, whoever's they are.
pub fn in_folder(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|it| it == EXTENSION)).collect()
}

/// Makes a rename in the folder last. Windows cannot open a folder, and needs no such step.
pub fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}
