//! Files that people attach to a case. They are evidence, so they raise its version.

use model::facts::Facts;
use model::rows::{Attachment, Id};
use model::values::printable;
use model::{EventType, Result, limits};
use store::{Read, documents};
use store::{Write, cases};
use tlog::event::Sealed;

use crate::editing::after_success::LogChange;
use crate::editing::edit::Edit;
use crate::reading::upload::{Upload, too_much_to_attach};
use crate::runtime::Stages;
use crate::runtime::tasks::Watcher;
use crate::views::CaseDetail;
use crate::views::case::GetCase;

pub fn admit(read: &Read<'_>, request: &GetCase) -> Result<()> {
    read.case(&request.case_id).map(drop)
}

pub fn attach(
    stages: &Stages<'_>,
    uploads: Vec<Upload>,
    request: &GetCase,
    _: Watcher<'_>,
) -> Result<CaseDetail> {
    stages.write(|write| add(write, &request.case_id, uploads))
}

fn add(write: &mut Write<'_>, case_id: &str, uploads: Vec<Upload>) -> Result<CaseDetail> {
    let (mut edit, case) = Edit::of_case(write, case_id)?;
    for upload in uploads {
        let attached = cases::attachments(edit.write.db, case.id)?;
        if attached.iter().any(|known| known.sha256 == upload.sha256()) {
            continue;
        }
        if attached.len() >= limits::ATTACHMENTS_PER_CASE {
            return Err(too_much_to_attach().in_path(upload.name.as_ref()));
        }
        let name = printable(upload.name.rsplit(['/', '\\']).next().unwrap_or_default());
        let attachment = Attachment {
            id: Id::NEW,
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
        documents::keep(edit.write.db, &attachment.sha256, &upload.load()?)?;
        model::rules::cases::note_new_evidence(&mut edit.state, edit.write.now);
        (edit.has_other_evidence, edit.keeps_follow_up) = (true, true);
        edit.log(EventType::CaseAttached, Facts::default())?;
    }
    edit.into_detail()
}
