//! The erasure's commit. What it hashes anew or removes is first held against the log, since that
//! would otherwise hide an alteration from `verify`.

use std::collections::{BTreeMap, BTreeSet};

use model::content::ERASED;
use model::rows::{Attachment, Callback, Id, Import, ImportFile, PartyList};
use model::{Code, Error, Result, hashes, phrase};
use store::entries::{self, Commitment};
use store::keys::Keys;
use store::row::{self, Row};
use store::{Connection, Write, contents, documents, events, tenants};

use super::found::Traces;
use super::person::Person;

fn require_intact(is_intact: bool) -> Result<()> {
    if is_intact {
        Ok(())
    } else {
        Err(Error::corrupt("what is to be erased does not fit the log"))
    }
}

/// The row, if the event that last changed it holds this very copy. Its hashes are then the log's own.
fn as_logged<R: Row>(db: &Connection, id: Id<R>) -> Result<R> {
    let stored: R = row::get(db, id)?;
    let event = events::find(db, row::last_changed_by(db, id)?.unwrap_or_default())?;
    let copies = event.and_then(|mut event| event.state.remove(R::TABLE)).unwrap_or_default();
    require_intact(copies.contains(&row::logged(&stored)?)).map(|()| stored)
}

/// The caller logs it, and removes the documents that no row holds any more.
pub fn erase_found(
    write: &mut Write<'_>,
    person: &Person,
    tenant: Option<&str>,
    found: &Traces,
) -> Result<()> {
    let db = write.db;
    for (&id, text) in &found.texts {
        require_intact(text.was_intact)?;
        let hash = contents::with_sealed(db, id, |_, salt, body| hashes::salted(salt, body))?;
        if hash.as_ref() != Some(&text.seal.hash) {
            return Err(changed());
        }
        write.seal_anew(&text.seal, &text.left)?;
    }
    if let Some(tenant) = tenant {
        erase_entries(write, person, tenant, found)?;
        erase_master_data(write, tenant, &found.party_numbers)?;
    }
    let fits =
        |bytes: Option<Vec<u8>>, hash: &str| bytes.is_some_and(|it| hashes::plain(&it) == hash);
    for &id in &found.originals {
        let file: ImportFile = as_logged(db, id)?;
        require_intact(fits(documents::of(db, &file)?, &file.sha256))?;
        write.insert(ImportFile { has_original: false, ..file })?;
    }
    for &id in &found.attachments {
        let attachment: Attachment = as_logged(db, id)?;
        require_intact(fits(documents::of(db, &attachment)?, &attachment.sha256))?;
        write.insert(Attachment { erased_at: Some(write.now), ..attachment })?;
    }
    for &id in &found.callbacks {
        let callback: Callback = as_logged(db, id)?;
        let url = write.keep_secret(&ERASED, Some(&callback.url))?;
        let retired_at = callback.retired_at.or(Some(write.now));
        write.insert(Callback { url, retired_at, ..callback })?;
    }
    Ok(())
}

fn erase_entries(
    write: &mut Write<'_>,
    person: &Person,
    tenant: &str,
    found: &Traces,
) -> Result<()> {
    let db = write.db;
    let ids = BTreeSet::from_iter(found.entries.values().flatten())
        .into_iter()
        .map(|&id| Ok(as_logged::<ImportFile>(db, id)?.import_id))
        .collect::<Result<BTreeSet<_>>>()?;
    let imports =
        ids.into_iter().map(|id| as_logged::<Import>(db, id)).collect::<Result<Vec<_>>>()?;
    let hashes = || {
        let begun =
            imports.iter().map(|it| Ok((it.id, Commitment::new(&contents::text(db, it.salt)?))));
        let mut commitments = begun.collect::<Result<BTreeMap<_, _>>>()?;
        (!imports.is_empty()).then(|| entries::recommit(db, &mut commitments)).transpose()?;
        Ok::<Vec<_>, Error>(commitments.into_values().map(Commitment::hash).collect())
    };
    require_intact(hashes()?.iter().eq(imports.iter().map(|it| &it.entries_hash)))?;
    for &id in found.entries.keys() {
        // Read again, since only what is stored now has been checked.
        let mut entry = entries::get(db, id)?;
        person.take_out_of_entry(&mut entry);
        entries::rewrite(db, Keys::of_tenant(tenant), &entry)?;
    }
    for (entries_hash, import) in hashes()?.into_iter().zip(imports) {
        write.insert(Import { entries_hash, ..import })?;
    }
    Ok(())
}

fn erase_master_data(write: &mut Write<'_>, tenant: &str, numbers: &[String]) -> Result<()> {
    let db = write.db;
    let Some(list) = tenants::party_lists(db)?
        .into_iter()
        .find(|list| list.tenant == tenant && !numbers.is_empty())
    else {
        return Ok(());
    };
    let list: PartyList = as_logged(db, list.id)?;
    let salt = contents::text(db, list.salt)?;
    require_intact(tenants::parties_hash(db, tenant, &salt)? == list.parties_hash)?;
    numbers.iter().try_for_each(|number| tenants::remove_party(db, tenant, number))?;
    write
        .insert(PartyList { parties_hash: tenants::parties_hash(db, tenant, &salt)?, ..list })
        .map(drop)
}

pub fn changed() -> Error {
    let message = phrase!(
        "Seit der Vorschau hat sich etwas geändert. Bitte sehen Sie sie neu an.",
        "Something has changed since the preview. Please look at it again."
    );
    Error::new(Code::StaleVersion, message).at("preview_id")
}
