//! A folder of plain files as a ZIP archive, which is how it travels over HTTP.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::Path;

use zip::result::ZipError;
use zip::write::SimpleFileOptions;

use model::{Code, Error, Result, limits, phrase};

fn failure(error: ZipError) -> Error {
    match error {
        ZipError::Io(error) => error.into(),
        cause => Error::new(
            Code::UnreadableFile,
            phrase!(
                "Das ist weder ein Ordner noch ein ZIP-Archiv ({cause}).",
                "This is neither a folder nor a ZIP archive ({cause})."
            ),
        ),
    }
}

pub fn pack(folder: &Path, out: &mut dyn Write) -> Result<()> {
    let mut archive = zip::ZipWriter::new_stream(out);
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_large = entry.metadata()?.len() >= u64::from(u32::MAX) / 2;
        let options = SimpleFileOptions::default().compression_level(Some(1)).large_file(is_large);
        archive.start_file(entry.file_name().to_string_lossy(), options).map_err(failure)?;
        std::io::copy(&mut File::open(entry.path())?, &mut archive)?;
    }
    archive.finish().map(drop).map_err(failure)
}

/// Each file lands directly in the folder, whatever path the archive gives it.
pub fn unpack(mut archive: impl Read + Seek, folder: &Path) -> Result<()> {
    let mut room = archive.seek(std::io::SeekFrom::End(0))?.saturating_mul(limits::UNPACKED_TIMES);
    let mut archive = zip::ZipArchive::new(archive).map_err(failure)?;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(failure)?;
        if let Some(name) =
            file.enclosed_name().filter(|_| file.is_file()).as_deref().and_then(Path::file_name)
        {
            room -= std::io::copy(&mut file.take(room), &mut File::create_new(folder.join(name))?)?;
        }
        if room == 0 {
            let times = limits::UNPACKED_TIMES;
            return Err(Error::new(
                Code::TooLarge,
                phrase!(
                    "Das Archiv ist entpackt mehr als {times}-mal so groß.",
                    "The archive unpacks to more than {times} times its size."
                ),
            ));
        }
    }
    Ok(())
}
