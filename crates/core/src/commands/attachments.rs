//! Files that people attach to a case. They are evidence, so they raise its version.

use super::edit::Edit;
use crate::audit::event::{Facts, Sealed};
use crate::import::{StoredFile, Upload, too_much_to_attach};
use crate::model::EventType;
use crate::model::rows::{Attachment, Case, NEW, number_in};
use crate::rules::cases;
use crate::store::{self, contents, row};
use crate::transaction::{Read, Write};
use crate::values::printable;
use crate::views::CaseDetail;
use crate::{Code, Error, Result, limits, phrase};

pub fn attach(write: &mut Write<'_>, case_id: &str, uploads: Vec<Upload>) -> Result<CaseDetail> {
    let (mut edit, case) = Edit::of_case(write, case_id)?;
    for upload in uploads {
        let attached = store::cases::attachments(edit.write.db, case.id)?;
        if attached.iter().any(|known| known.sha256 == upload.sha256()) {
            continue;
        }
        if attached.len() >= limits::ATTACHMENTS_PER_CASE {
            return Err(too_much_to_attach().in_path(upload.name.as_ref()));
        }
        let name = printable(upload.name.rsplit(['/', '\\']).next().unwrap_or_default());
        let attachment = Attachment {
            id: NEW,
            case_id: case.id,
            name: edit.write.seal(
                Sealed::FileName,
                &name.chars().take(limits::NAME_CHARACTERS).collect::<String>(),
            )?,
            sha256: upload.sha256().to_owned(),
            size: upload.size() as i64,
            added_by: edit.write.actor.name.clone(),
            added_at: edit.write.now,
            erased_at: None,
        };
        let attachment = edit.write.insert(attachment)?;
        store::cases::insert_attached_file(edit.write.db, attachment.id, &upload.load()?)?;
        cases::note_new_evidence(&mut edit.dossier, edit.write.now);
        edit.has_other_evidence = true;
        edit.log(EventType::CaseAttached, Facts::default())?;
    }
    edit.into_detail()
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
    let bytes = store::cases::attached_file(read.db, attachment.id)?
        .filter(|_| is_visible)
        .ok_or_else(not_found)?;
    Ok(StoredFile { name: contents::text(read.db, attachment.name)?, bytes })
}
