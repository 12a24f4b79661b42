//! Checks what is too large to be copied into events against the hashes that their events hold.

use std::collections::BTreeMap;

use model::access::Scope;
use model::language::Phrase;
use model::{Result, hashes, phrase};
use store::entries::{self, Commitment};
use store::{Connection, cases, contents, documents, imports, tenants};

pub fn alterations(db: &Connection) -> Result<Vec<Phrase>> {
    let salt = |id| contents::text(db, id).unwrap_or_default();
    let mut found = Vec::new();
    let imports = imports::newest_first(db, &Scope::All)?;
    let mut commitments: BTreeMap<_, _> =
        imports.iter().map(|import| (import.id, Commitment::new(&salt(import.salt)))).collect();
    entries::recommit(db, &mut commitments)?;
    for import in imports.iter().filter(|import| {
        commitments.remove(&import.id).map(Commitment::hash).as_ref() != Some(&import.entries_hash)
    }) {
        let id = import.public_id();
        found.push(phrase!(
            "Die gespeicherten Zeilen von {id} wurden verändert.",
            "The stored rows of {id} were altered."
        ));
    }
    for file in imports::files_with_original(db)? {
        if documents::of(db, &file)?.map(|bytes| hashes::plain(&bytes)) != Some(file.sha256) {
            let id = file.id;
            found.push(phrase!(
                "Das Original file-{id} wurde verändert oder fehlt.",
                "The original file-{id} was altered or is missing."
            ));
        }
    }
    for attachment in cases::all_attachments(db)?.into_iter().filter(|it| it.erased_at.is_none()) {
        if documents::of(db, &attachment)?.map(|bytes| hashes::plain(&bytes))
            != Some(attachment.sha256)
        {
            let (id, case) = (attachment.id, attachment.case_id);
            found.push(phrase!(
                "Der Anhang attachment-{id} von KL-{case} wurde verändert oder fehlt.",
                "The attachment attachment-{id} of KL-{case} was altered or is missing."
            ));
        }
    }
    let mut altered = tenants::with_unlisted_parties(db)?;
    for list in tenants::party_lists(db)? {
        if tenants::parties_hash(db, &list.tenant, &salt(list.salt))? != list.parties_hash {
            altered.push(list.tenant);
        }
    }
    found.extend(altered.into_iter().map(|tenant| {
        phrase!(
            "Die Stammdaten von „{tenant}“ wurden verändert.",
            "The master data of “{tenant}” was altered."
        )
    }));
    Ok(found)
}
