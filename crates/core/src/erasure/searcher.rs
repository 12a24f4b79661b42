//! Looking for a person in one stored thing after another.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use model::access::Scope;
use model::entry::{Entry, Party, Source};
use model::rows::{Case, ContentId, Import, ImportFile, Version, number_in};
use model::values::Time;
use model::{Error, EventType, Result, hashes};
use store::{Read, cases, contents, documents, erasure, events, imports, operations, row, tenants};
use tlog::erased::whole_of;
use tlog::event::{Event, Seal, Sealed};

use super::files::{FileSearch, Finding};
use super::found::{Search, TracedText, Traces};
use super::person::Person;
use crate::views;

pub struct Searcher<'a> {
    pub read: &'a Read<'a>,
    pub scope: &'a Scope,
    pub person: &'a Person,
    pub search: Search,
    /// The events that first stored the texts of which an erasure leaves a part. Read when first needed.
    pub first_events: Option<HashMap<ContentId, i64>>,
}

impl Searcher<'_> {
    pub fn covers(&self, tenant: Option<&str>) -> bool {
        self.scope.require(tenant).is_ok()
    }

    pub fn found(&mut self, tenant: Option<&str>, at: Option<Time>) -> &mut Traces {
        self.search.newest = self.search.newest.max(at);
        self.search.by_tenant.entry(tenant.map(str::to_owned)).or_default()
    }

    /// Returns whether it is the person.
    fn note(&mut self, party: &Party) -> bool {
        let is_theirs = self.person.is_party(party);
        if is_theirs {
            self.search.parties.insert(party.label().to_owned());
            let numbers = [&party.iban, &party.vat_id].into_iter();
            let others = numbers.filter(|it| !it.is_empty() && !self.person.is_in(it));
            self.search.identifiers.extend(others.cloned());
        } else if self.person.is_namesake(&party.name) {
            self.search.namesakes.insert(party.name.clone());
        }
        is_theirs
    }

    /// The event that first stored the text, and its present seal.
    fn origin_of(&mut self, id: ContentId) -> Result<(Event, Seal)> {
        let (db, missing) = (self.read.db, || Error::corrupt(format!("content {id} has no event")));
        let last = events::find(db, contents::sealed_in(db, id)?)?.ok_or_else(missing)?;
        let own = |seals: &[Seal]| seals.iter().find(|seal| seal.id == id).cloned();
        if let Some(seal) = own(&last.content) {
            return Ok((last, seal));
        }
        let seal = own(&last.erased).ok_or_else(missing)?;
        if !matches!(seal.kind, Sealed::Document | Sealed::Evidence | Sealed::Settings) {
            return Ok((last, seal));
        }
        if self.first_events.is_none() {
            self.first_events = Some(erasure::first_events_of_erased_texts(db)?);
        }
        let first = self.first_events.as_ref().and_then(|it| it.get(&id)).ok_or_else(missing)?;
        Ok((events::find(db, *first)?.ok_or_else(missing)?, seal))
    }

    /// With `is_theirs`, a payload or a file's name goes even if it does not name them.
    pub fn text(&mut self, id: ContentId, is_theirs: bool) -> Result<()> {
        let (db, body) = (self.read.db, contents::text(self.read.db, id)?);
        let (event, seal) = self.origin_of(id)?;
        if !self.covers(event.tenant.as_deref()) || self.search.in_use.texts.contains(&id) {
            return Ok(());
        }
        let kind = seal.kind;
        let is_party =
            kind == Sealed::Document && self.note(&party_of(&serde_json::from_str(&body)?));
        let left = match is_theirs {
            true => Some(whole_of(kind)),
            false => self.person.taken_out_of(kind, event.kind, &body)?,
        };
        let Some(left) = left.filter(|left| *left != body) else { return Ok(()) };
        let hash = contents::with_sealed(db, id, |_, salt, body| hashes::salted(salt, body))?;
        let text = TracedText { was_intact: hash.as_ref() == Some(&seal.hash), seal, left };
        self.found(event.tenant.as_deref(), Some(event.at)).texts.insert(id, text);
        let Some(operation_id) = event.operation_id.as_deref().and_then(number_in) else {
            return Ok(());
        };
        let state = operations::by_id(db, operation_id)?;
        self.search.cases.extend(state.case.as_ref().map(|case| case.id));
        if matches!(kind, Sealed::Key | Sealed::Document | Sealed::Payload) {
            self.search.operations.insert(operation_id);
            self.search.cases.extend(erasure::cases_showing(db, operation_id)?);
        }
        let payloads = state.versions.iter().filter_map(|version| version.payload);
        payloads.filter(|_| is_party).try_for_each(|id| self.text(id, true))
    }

    pub fn entry(&mut self, mut entry: Entry) -> Result<()> {
        let db = self.read.db;
        let (tenant, at, original) = match entry.source {
            Source::Workflow { version_id, .. } => {
                let version: Version = row::get(db, version_id)?;
                let tenant = operations::by_id(db, version.operation_id)?.operation.tenant;
                (tenant, version.created_at, None)
            }
            Source::File { file_id, .. } => {
                let Some(file) = row::find::<ImportFile>(db, file_id)? else {
                    if self.covers(None) && self.person.take_out_of_entry(&mut entry) {
                        self.found(None, None).staged.insert(entry.id);
                    }
                    return Ok(());
                };
                let import: Import = row::get(db, file.import_id)?;
                (import.tenant, import.imported_at, file.has_original.then_some(file_id))
            }
        };
        if !self.covers(Some(&tenant)) {
            return Ok(());
        }
        self.note(&entry.party);
        if self.person.take_out_of_entry(&mut entry) {
            let found = self.found(Some(&tenant), Some(at));
            found.originals.extend(original);
            found.entries.insert(entry.id, entry.file_id());
            if let Some(operation) = imports::operation_of_entry(db, entry.id)? {
                self.search.cases.extend(erasure::cases_showing(db, operation.id)?);
            }
        }
        Ok(())
    }

    pub fn master_data(&mut self) -> Result<()> {
        let (db, scope) = (self.read.db, self.scope);
        for list in tenants::party_lists(db)?.into_iter().filter(|it| scope.covers(&it.tenant)) {
            for party in tenants::parties(db, &list.tenant)? {
                if self.note(&party) {
                    self.found(Some(&list.tenant), None).party_numbers.push(party.number);
                }
            }
        }
        Ok(())
    }

    /// A case can also show them by a name from the master data, which only its search words hold.
    pub fn cases(&mut self) -> Result<()> {
        let (db, person) = (self.read.db, self.person);
        let mut candidates: BTreeMap<_, _> =
            self.search.cases.iter().map(|&id| (id, true)).collect();
        cases::each_words(db, |id, words| {
            if person.may_be_in(words) {
                candidates.entry(id).or_insert_with(|| person.is_in(words));
            }
        })?;
        for (id, is_concerned) in candidates {
            let case: Case = row::get(db, id)?;
            if !self.covers(Some(&case.tenant)) {
                continue;
            }
            let mut is_in_records = false;
            for record in views::records(db, &operations::by_id(db, case.operation_id)?, &case)? {
                let document = json!(record.document).to_string();
                is_in_records |= person.is_in(&record.key)
                    || person.is_in_json(&json!(record.payload))
                    || person
                        .taken_out_of(Sealed::Document, EventType::CaseOpened, &document)?
                        .is_some();
            }
            self.search.operations.extend(is_in_records.then_some(case.operation_id));
            self.search.cases.extend((is_concerned || is_in_records).then_some(id));
        }
        Ok(())
    }

    pub fn files(&mut self) -> Result<()> {
        let (db, mut files) = (self.read.db, FileSearch::new(self.person));
        // An e-invoice also names contacts and buyers, of whom its entry knows nothing.
        for file in imports::files_with_original(db)? {
            let import: Import = row::get(db, file.import_id)?;
            if self.covers(Some(&import.tenant))
                && files.look_into(&documents::of(db, &file)?.unwrap_or_default()) == Finding::Named
            {
                self.found(Some(&import.tenant), Some(import.imported_at))
                    .originals
                    .insert(file.id);
            }
        }
        for attachment in cases::all_attachments(db)? {
            let case: Case = row::get(db, attachment.case_id)?;
            if attachment.erased_at.is_some() || !self.covers(Some(&case.tenant)) {
                continue;
            }
            // A scan cannot be searched, so all attachments go from a case whose records name the person.
            let is_theirs = self.search.operations.contains(&case.operation_id)
                || self.person.is_in(&contents::text(db, attachment.name)?);
            let finding = match is_theirs {
                true => Finding::Named,
                false => files.look_into(&documents::of(db, &attachment)?.unwrap_or_default()),
            };
            self.search.unsearchable.extend((finding == Finding::Unsearchable).then_some(case.id));
            if finding == Finding::Named {
                self.text(attachment.name, true)?;
                self.found(Some(&case.tenant), Some(attachment.added_at))
                    .attachments
                    .insert(attachment.id);
            }
        }
        Ok(())
    }
}

fn party_of(document: &Value) -> Party {
    let text = |field: &str| document[field].as_str().unwrap_or_default().to_owned();
    Party {
        name: text("party"),
        number: text("party_number"),
        vat_id: text("vat_id"),
        iban: text("iban"),
    }
}
