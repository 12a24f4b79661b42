//! Finding everything that names a person. It reads all text once, and changes nothing.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::person::{Person, whole_of};
use crate::access::Scope;
use crate::audit::event::{Seal, Sealed};
use crate::commands::log::{LogFilter, LogSelection};
use crate::import::OriginalReader;
use crate::model::Status;
use crate::model::entry::{Entry, Party, Source};
use crate::model::rows::{Attachment, Case, ContentId, Import, ImportFile, Version, number_in};
use crate::store::{cases, contents, dossiers, entries, events, imports, row, tenants};
use crate::transaction::Read;
use crate::values::Time;
use crate::{Error, Result, views};

/// What is to be erased in one tenant.
#[derive(Default)]
pub struct Found {
    /// Each text's seal, and what is left of it.
    pub texts: BTreeMap<ContentId, (Seal, String)>,
    /// As they are left.
    pub entries: Vec<Entry>,
    pub party_numbers: Vec<String>,
    pub originals: BTreeSet<i64>,
    pub attachments: Vec<Attachment>,
}

#[derive(Default)]
pub struct Search {
    /// Saved filters belong to no tenant.
    pub by_tenant: BTreeMap<Option<String>, Found>,
    /// Those whose records name the person.
    pub operations: BTreeSet<i64>,
    /// Those that the person's name finds, for whatever reason.
    pub cases: BTreeSet<i64>,
    pub parties: BTreeSet<String>,
    /// Their IBANs and VAT ids, which may stand elsewhere without the name.
    pub identifiers: BTreeSet<String>,
    pub newest: Option<Time>,
    pub events_naming: i64,
}

struct Searcher<'a> {
    read: &'a Read<'a>,
    scope: &'a Scope,
    person: &'a Person,
    search: Search,
}

pub fn search(read: &Read<'_>, scope: &Scope, person: &Person) -> Result<Search> {
    let (db, mut searcher) = (read.db, Searcher { read, scope, person, search: Search::default() });
    contents::each(
        db,
        |id, body| if person.may_be_in(body) { searcher.text(id, false) } else { Ok(()) },
    )?;
    entries::each_with(db, |fields| person.may_be_in(fields), |entry| searcher.entry(entry))?;
    searcher.master_data()?;
    searcher.originals()?;
    searcher.cases()?;
    events::each(db, &LogSelection { scope: scope.clone(), ..LogFilter::everything() }, |event| {
        searcher.search.events_naming +=
            i64::from(person.is_in(&String::from_utf8_lossy(event.bytes)));
        Ok(())
    })?;
    Ok(searcher.search)
}

/// An operation that could still run, or be looked up, needs its content. Returns their cases or keys.
pub fn unfinished(read: &Read<'_>, operations: &BTreeSet<i64>) -> Result<Vec<String>> {
    let name_if_unfinished = |&id: &i64| {
        let crate::model::dossier::Dossier { operation, case, .. } = dossiers::by_id(read.db, id)?;
        Ok(match case.filter(|case| case.status != Status::Resolved) {
            Some(case) => Some(case.number()),
            None => operation
                .deadline_at
                .or(operation.readback_at)
                .map(|_| contents::text(read.db, operation.key))
                .transpose()?,
        })
    };
    operations.iter().map(name_if_unfinished).filter_map(Result::transpose).collect()
}

impl Searcher<'_> {
    fn covers(&self, tenant: Option<&str>) -> bool {
        self.scope.require(tenant).is_ok()
    }

    fn found(&mut self, tenant: Option<&str>, at: Option<Time>) -> &mut Found {
        self.search.newest = self.search.newest.max(at);
        self.search.by_tenant.entry(tenant.map(str::to_owned)).or_default()
    }

    fn note(&mut self, party: Party) {
        self.search.parties.insert(party.label().to_owned());
        self.search.identifiers.extend(
            [party.iban, party.vat_id]
                .into_iter()
                .filter(|it| !it.is_empty() && !self.person.is_in(it)),
        );
    }

    /// With `is_theirs`, a payload or a file's name goes even if it does not name them.
    fn text(&mut self, id: ContentId, is_theirs: bool) -> Result<()> {
        let (db, body) = (self.read.db, contents::text(self.read.db, id)?);
        let event = events::find(db, contents::sealed_in(db, id)?)?;
        let seal = event
            .iter()
            .flat_map(|it| it.content.iter().chain(&it.erased))
            .find(|seal| seal.id == id)
            .cloned();
        let (event, seal) =
            event.zip(seal).ok_or_else(|| Error::corrupt(format!("content {id} has no event")))?;
        let left = if is_theirs {
            Some(whole_of(seal.kind))
        } else {
            self.person.taken_out_of(seal.kind, &body)?
        };
        let Some(left) = left.filter(|left| *left != body && self.covers(event.tenant.as_deref()))
        else {
            return Ok(());
        };
        let (kind, operation) = (seal.kind, event.operation_id.as_deref().and_then(number_in));
        self.found(event.tenant.as_deref(), Some(event.at)).texts.insert(id, (seal, left));
        let Some(dossier) = operation.map(|id| dossiers::by_id(db, id)).transpose()? else {
            return Ok(());
        };
        self.search.cases.extend(dossier.case.as_ref().map(|case| case.id));
        if matches!(kind, Sealed::Key | Sealed::Document | Sealed::Payload) {
            self.search.operations.insert(dossier.operation.id);
        }
        let document =
            (kind == Sealed::Document).then(|| serde_json::from_str(&body)).transpose()?;
        if let Some(document) = document.filter(|it| self.person.is_party_of(it)) {
            let text = |field: &str| document[field].as_str().unwrap_or_default().to_owned();
            self.note(Party {
                name: text("party"),
                number: text("party_number"),
                vat_id: text("vat_id"),
                iban: text("iban"),
            });
            dossier
                .versions
                .iter()
                .filter_map(|version| version.payload)
                .try_for_each(|id| self.text(id, true))?;
        }
        Ok(())
    }

    fn entry(&mut self, mut entry: Entry) -> Result<()> {
        let db = self.read.db;
        let party = self.person.is_party(&entry.party).then(|| entry.party.clone());
        let (tenant, at, original) = match entry.source {
            Source::Workflow { version_id, .. } => {
                let version: Version = row::get(db, version_id)?;
                (
                    dossiers::by_id(db, version.operation_id)?.operation.tenant,
                    version.created_at,
                    None,
                )
            }
            Source::File { file_id, .. } => {
                // Without its file, it belongs to an import that has not been committed.
                let Some(file) = row::find::<ImportFile>(db, file_id)? else { return Ok(()) };
                let import: Import = row::get(db, file.import_id)?;
                (import.tenant, import.imported_at, file.has_original.then_some(file_id))
            }
        };
        if self.covers(Some(&tenant)) && self.person.take_out_of_entry(&mut entry) {
            party.into_iter().for_each(|party| self.note(party));
            let found = self.found(Some(&tenant), Some(at));
            found.originals.extend(original);
            found.entries.push(entry);
        }
        Ok(())
    }

    fn master_data(&mut self) -> Result<()> {
        for list in tenants::party_lists(self.read.db)?
            .into_iter()
            .filter(|list| self.scope.covers(&list.tenant))
        {
            for party in tenants::parties(self.read.db, &list.tenant)?
                .into_iter()
                .filter(|party| self.person.is_party(party))
            {
                self.note(party.clone());
                self.found(Some(&list.tenant), None).party_numbers.push(party.number);
            }
        }
        Ok(())
    }

    /// An e-invoice also names contacts and buyers, of whom its entry knows nothing.
    fn originals(&mut self) -> Result<()> {
        let db = self.read.db;
        let mut reader = OriginalReader::default();
        for file in imports::files_with_original(db)? {
            let import: Import = row::get(db, file.import_id)?;
            let Some(bytes) = self
                .covers(Some(&import.tenant))
                .then(|| imports::original(db, file.id))
                .transpose()?
                .flatten()
            else {
                continue;
            };
            let xml = reader.xml(file.format, bytes)?;
            if self.is_in_file(&xml) {
                self.found(Some(&import.tenant), Some(import.imported_at))
                    .originals
                    .insert(file.id);
            }
        }
        Ok(())
    }

    fn is_in_file(&self, bytes: &[u8]) -> bool {
        [encoding_rs::UTF_8, encoding_rs::WINDOWS_1252]
            .iter()
            .any(|encoding| self.person.is_in(&encoding.decode(bytes).0))
    }

    /// A scan or a PDF cannot be searched, so all attachments go from a case whose records name the person.
    fn cases(&mut self) -> Result<()> {
        let db = self.read.db;
        let mut ids = std::mem::take(&mut self.search.cases);
        cases::each_words(db, |id, words| {
            _ = self.person.may_be_in(words).then(|| ids.insert(id))
        })?;
        for id in ids {
            let case: Case = row::get(db, id)?;
            if self.covers(Some(&case.tenant)) {
                self.search.cases.insert(id);
                let records = views::records(db, &dossiers::by_id(db, case.operation_id)?, &case)?;
                let names_them = |it: &views::CaseRecord| {
                    [json!(it.key), json!(it.document), json!(it.payload)]
                        .iter()
                        .any(|part| self.person.is_in_json(part))
                };
                self.search
                    .operations
                    .extend(records.iter().any(names_them).then_some(case.operation_id));
            }
        }
        for attachment in
            cases::all_attachments(db)?.into_iter().filter(|it| it.erased_at.is_none())
        {
            let case: Case = row::get(db, attachment.case_id)?;
            if self.covers(Some(&case.tenant))
                && (self.search.operations.contains(&case.operation_id)
                    || self.person.is_in(&contents::text(db, attachment.name)?)
                    || self
                        .is_in_file(&cases::attached_file(db, attachment.id)?.unwrap_or_default()))
            {
                self.text(attachment.name, true)?;
                self.found(Some(&case.tenant), Some(attachment.added_at))
                    .attachments
                    .push(attachment);
            }
        }
        Ok(())
    }
}
