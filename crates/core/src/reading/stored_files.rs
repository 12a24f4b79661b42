//! The originals and attachments that are kept.

use model::file_format::FileFormat;
use model::rows::{Attachment, Case, Import, ImportFile, number_in};
use model::{Code, Error, Result, phrase};
use store::{Read, contents, documents, row};

use super::upload::StoredFile;

/// An e-invoice as it was received. `file_id` is from a case's record.
pub fn original(read: &Read<'_>, file_id: &str) -> Result<(FileFormat, StoredFile)> {
    let not_found = || {
        Error::new(
            Code::NotFound,
            phrase!(
                "Zu „{file_id}“ ist kein Original gespeichert.",
                "No original is stored for “{file_id}”."
            ),
        )
    };
    let file: ImportFile =
        row::find(read.db, number_in(file_id).ok_or_else(not_found)?)?.ok_or_else(not_found)?;
    let is_visible = read.scope.covers(&row::get::<Import>(read.db, file.import_id)?.tenant);
    let bytes = documents::of(read.db, &file)?.filter(|_| is_visible).ok_or_else(not_found)?;
    Ok((file.format, StoredFile { name: contents::text(read.db, file.name)?, bytes }))
}

pub fn fetch(read: &Read<'_>, id: &str) -> Result<StoredFile> {
    let not_found = || {
        Error::new(
            Code::NotFound,
            phrase!("Es gibt keinen Anhang „{id}“.", "There is no attachment “{id}”."),
        )
    };
    let attachment: Attachment =
        row::find(read.db, number_in(id).ok_or_else(not_found)?)?.ok_or_else(not_found)?;
    let is_visible = read.scope.covers(&row::get::<Case>(read.db, attachment.case_id)?.tenant);
    let bytes =
        documents::of(read.db, &attachment)?.filter(|_| is_visible).ok_or_else(not_found)?;
    Ok(StoredFile { name: contents::text(read.db, attachment.name)?, bytes })
}
