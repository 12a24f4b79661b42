//! ZIP archives.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use model::{Error, Result, limits, phrase};

use super::unpacker::{Unpacker, too_large};
use crate::read::foreign::{self, ZIP};
use crate::read::refusals::{no_document, refusal};

const EMPTY_ZIP: &[u8] = b"PK\x05\x06";

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(EMPTY_ZIP)
}

/// Workbooks and Word files are ZIP files too, but no archives.
pub fn open(unpacker: &mut Unpacker<'_>, bytes: &[u8]) -> Result<bool> {
    let archive = is_zip(bytes).then(|| ZipArchive::new(Cursor::new(bytes)).ok()).flatten();
    let Some(mut archive) = archive else { return Ok(false) };
    if foreign::Package::of(&mut archive).is_some() {
        return Ok(false);
    }
    if let Err(error) = check(&archive) {
        return unpacker.list(Err(error)).map(|()| true);
    }
    let room_before = unpacker.room.files;
    for index in 0..archive.len() {
        let Ok(entry) = archive.by_index_data(index) else { continue };
        if entry.is_dir() {
            continue;
        }
        let name = entry.name().unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw()));
        let name = name.replace('\\', "/");
        // The size that an archive claims cannot be trusted.
        let (mut content, most) = (Vec::new(), unpacker.room.bytes.min(limits::FILE_BYTES));
        let read = (archive.by_index(index))
            .and_then(|file| Ok(file.take(most as u64 + 1).read_to_end(&mut content)?));
        if content.len() > most {
            return Err(too_large());
        }
        if read.is_err() {
            unpacker.room.bytes -= content.len();
        }
        unpacker.file(&name, read.map(|_| &content[..]).map_err(unreadable))?;
    }
    if unpacker.room.files == room_before {
        let message = phrase!("Das ZIP-Archiv ist leer.", "The ZIP archive is empty.");
        unpacker.list(Err(no_document(message)))?;
    }
    Ok(true)
}

fn check(archive: &ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    if (0..archive.len()).any(|index| archive.by_index_data(index).is_ok_and(|it| it.encrypted())) {
        return Err(refusal(phrase!(
            "Die Datei ist ein verschlüsseltes ZIP-Archiv. Bitte packen Sie es mit seinem Kennwort aus.",
            "The file is an encrypted ZIP archive. Please unpack it with its password.",
        )));
    }
    // The library would show only one of the files that share a name.
    if archive.has_duplicate_names() {
        return Err(refusal(phrase!(
            "Das ZIP-Archiv enthält mehrere Dateien mit demselben Namen. Bitte packen Sie es selbst aus.",
            "The ZIP archive holds several files with the same name. Please unpack it yourself.",
        )));
    }
    Ok(())
}

fn unreadable(cause: ZipError) -> Error {
    refusal(phrase!(
        "Die Datei lässt sich nicht aus dem ZIP-Archiv auspacken. Es ist beschädigt oder ungewöhnlich gepackt ({cause}).",
        "The file cannot be taken out of the ZIP archive, which is damaged or packed in an unusual way ({cause}).",
    ))
}
