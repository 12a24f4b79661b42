//! The files that records have come from. Files with the same bytes are one source.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

use model::Result;
use model::entry::Entry;
use model::file_format::FileFormat;
use model::rows::{EntryId, Id, Import, ImportFile};
use store::candidates::files::{self, StoredRow};
use store::{Connection, entries};

use super::likeness;
use super::records::Records;
use super::runs::Place;
use crate::reading::read_file::ReadFile;

struct File {
    source: usize,
    /// None for a file of this import.
    import_id: Option<Id<Import>>,
    format: Option<FileFormat>,
    is_withdrawn: bool,
}

pub struct Sources<'d> {
    db: &'d Connection,
    files: HashMap<Id<ImportFile>, File>,
    /// Each source's files, oldest first.
    file_ids: Vec<Vec<Id<ImportFile>>>,
    /// By import and file, as far as they have been needed.
    rows: HashMap<Id<Import>, HashMap<Id<ImportFile>, Vec<StoredRow>>>,
    are_from_old_readers: HashMap<Id<ImportFile>, bool>,
}

impl<'d> Sources<'d> {
    pub fn of(db: &'d Connection, tenant: &str, incoming: &[ReadFile]) -> Result<Self> {
        let stored = files::of_tenant(db, tenant)?;
        let stored = stored
            .iter()
            .map(|it| (it.id, &*it.sha256, Some(it.import_id), Some(it.format), it.is_withdrawn));
        let incoming =
            incoming.iter().map(|it| (it.id, &*it.sha256, None, it.report.format, false));
        let (mut files, mut file_ids, mut by_hash) = (HashMap::new(), Vec::new(), HashMap::new());
        for (id, sha256, import_id, format, is_withdrawn) in stored.chain(incoming) {
            let source = *by_hash.entry(sha256).or_insert_with(|| {
                file_ids.push(Vec::new());
                file_ids.len() - 1
            });
            file_ids[source].push(id);
            files.insert(id, File { source, import_id, format, is_withdrawn });
        }
        Ok(Self { db, files, file_ids, rows: HashMap::new(), are_from_old_readers: HashMap::new() })
    }

    pub fn source_of(&self, entry: &Entry) -> Option<usize> {
        Some(self.files.get(&entry.file_id()?)?.source)
    }

    /// The file with which the entry's source was first imported.
    pub fn first_file_of(&self, entry: &Entry) -> Option<Id<ImportFile>> {
        self.file_ids[self.source_of(entry)?].first().copied()
    }

    pub fn stored_entry(&self, id: EntryId) -> Result<Entry> {
        entries::get(self.db, id)
    }

    pub fn format_of(&self, entry: &Entry) -> Option<FileFormat> {
        self.files.get(&entry.file_id()?)?.format
    }

    pub fn is_withdrawn(&self, file_id: Id<ImportFile>) -> bool {
        self.files[&file_id].is_withdrawn
    }

    /// The imported files that have the same bytes as this one, oldest first.
    pub fn stored_copies(&self, file_id: Id<ImportFile>) -> Vec<Id<ImportFile>> {
        let ids = self.file_ids[self.files[&file_id].source].iter().copied();
        ids.filter(|id| self.files[id].import_id.is_some()).collect()
    }

    fn stored_rows(&mut self, file_id: Id<ImportFile>) -> Result<&[StoredRow]> {
        let Some(import_id) = self.files[&file_id].import_id else { return Ok(&[]) };
        let by_file = match self.rows.entry(import_id) {
            Slot::Occupied(known) => known.into_mut(),
            Slot::Vacant(unknown) => unknown.insert(files::rows_of_import(self.db, import_id)?),
        };
        Ok(by_file.get(&file_id).map_or(&[], Vec::as_slice))
    }

    /// All that is stored from a file, each with whether it counts.
    pub fn stored_entries(&mut self, file_id: Id<ImportFile>) -> Result<Vec<(Entry, bool)>> {
        let db = self.db;
        let rows = self.stored_rows(file_id)?.iter();
        rows.map(|row| Ok((entries::get(db, row.id)?, row.counts))).collect()
    }

    /// Where each of a source's records stands.
    pub fn places(
        &mut self,
        source: usize,
        records: &Records,
        before_file: Id<ImportFile>,
    ) -> Result<Vec<Place>> {
        let mut places = Vec::new();
        for file_id in self.file_ids[source].clone().into_iter().filter(|&id| id < before_file) {
            let stored = self.stored_rows(file_id)?.iter();
            let stored =
                stored.filter(|row| row.counts && row.day != 0 && !records.is_corrected(row.id));
            places.extend(stored.map(|&StoredRow { id, line, day, .. }| Place { id, line, day }));
            for index in records.rows_of(file_id).filter(|&index| records.stands[index]) {
                let (id, entry) = (records.id_of(index), &records.entries[index]);
                places.push(Place { id, line: entry.line().unwrap_or(0), day: entry.day() });
            }
        }
        Ok(places)
    }

    /// Whether the readers of format 6 stored it, which knew no details and misread some columns.
    pub fn is_from_old_readers(&mut self, entry: &Entry) -> Result<bool> {
        // An erasure writes the row anew, so such a row says nothing of its file.
        let Some(file_id) =
            entry.file_id().filter(|_| entry.id > Id::NEW && !likeness::is_erased(entry))
        else {
            return Ok(false);
        };
        Ok(match self.are_from_old_readers.entry(file_id) {
            Slot::Occupied(known) => *known.get(),
            Slot::Vacant(unknown) => *unknown.insert(files::is_of_format_6(self.db, entry.id)?),
        })
    }
}
