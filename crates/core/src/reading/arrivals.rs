//! Tells a document that has arrived once more from one that is only imported once more.

use std::collections::HashSet;

use formats::read::containers::unpacker::Mail;
use formats::read::pdf::form::{InvoiceFields, PlainInvoice};
use formats::read::reading::Reading;
use model::entry::{Entry, Source};
use model::file_format::FileFormat;
use model::rows::{EntryId, Id, ImportFile};
use model::{Result, hashes};
use store::candidates::documents::{self, Documents};
use store::{Connection, entries, imports};

use super::read_file::ReadFile;

/// What a document is known by: its bytes, and the mails that brought it. An archive around it does
/// not count, and neither does the form in which a mail was saved.
pub fn of_document(file: &ReadFile) -> Option<String> {
    let around = |known: String, mail: &Mail| {
        let Mail { message_id, sender, sent_at, subject, .. } = mail;
        let id = if message_id.is_empty() { &format!("{sender} {sent_at}") } else { message_id };
        hashes::plain(format!("{known}\n{id}\n{subject}").as_bytes())
    };
    file.original.as_ref().map(|_| file.mails.iter().fold(file.sha256.clone(), around))
}

/// The documents of earlier imports. They are looked up once, and only if a file is known.
pub struct Earlier<'a> {
    db: &'a Connection,
    tenant: &'a str,
    documents: Option<Documents>,
}

/// What these say depends on what a person filled in, and on the suppliers that were known then.
fn is_plain(format: FileFormat) -> bool {
    matches!(format, FileFormat::PlainPdf | FileFormat::Scan)
}

fn came_by_mail(entry: &Entry) -> bool {
    entry.details.iter().any(|(kind, _)| kind.is_provenance())
}

/// The entries are in the order of their files.
fn first_entry<'e>(entries: &'e [Entry], file: &ReadFile) -> Option<&'e Entry> {
    let place = entries.partition_point(|entry| entry.file_id() < Some(file.id));
    entries.get(place).filter(|entry| entry.file_id() == Some(file.id))
}

impl<'a> Earlier<'a> {
    pub fn new(db: &'a Connection, tenant: &'a str) -> Self {
        Self { db, tenant, documents: None }
    }

    fn records(&mut self, sha256: &str) -> Result<Vec<(FileFormat, Entry)>> {
        if self.documents.is_none() && imports::has_file(self.db, self.tenant, sha256)? {
            self.documents = Some(documents::of_tenant(self.db, self.tenant)?);
        }
        let found = self.documents.as_ref().and_then(|documents| documents.get(sha256));
        let record =
            |&(format, id): &(FileFormat, EntryId)| Ok((format, entries::get(self.db, id)?));
        found.into_iter().flatten().map(record).collect()
    }

    /// A plain PDF says what it said before, in an earlier import or among `files`, and asks nothing.
    pub fn reading_of_pdf(
        &mut self,
        (file_id, sha256): (Id<ImportFile>, &str),
        mails: &[Mail],
        (files, entries): (&[ReadFile], &[Entry]),
    ) -> Result<Option<Reading>> {
        let in_pile = (files.iter().filter(|file| file.sha256 == sha256))
            .find_map(|file| Some((file.report.format?, first_entry(entries, file)?.clone())));
        let known = self.records(sha256)?.into_iter().chain(in_pile).find(|it| is_plain(it.0));
        Ok(known.map(|(format, mut entry)| {
            entry.details.retain(|(kind, _)| !kind.is_provenance());
            entry.details.extend(mails.iter().flat_map(Mail::details));
            let source = Source::File { file_id, line: None };
            let (sha256, fields) = (sha256.to_owned(), InvoiceFields::of(&entry));
            let entry = Entry { id: Id::NEW, source, identity: 0, replaces: None, ..entry };
            let invoice = Some(PlainInvoice { sha256, fields, page: None });
            Reading { invoice, ..Reading::of_record(format, entry) }
        }))
    }

    /// Drops the loose files that have not arrived a second time: an attachment that was saved out of
    /// its mail, and a plain PDF that is on record.
    pub fn drop_known(&mut self, files: &[ReadFile], entries: &mut Vec<Entry>) -> Result<()> {
        let documents = || files.iter().filter(|file| file.original.is_some());
        let is_first_hand =
            |file: &&ReadFile| matches!(&file.mails[..], [it] if !it.is_passed_on());
        let attached: HashSet<_> = documents().filter(is_first_hand).map(|it| &it.sha256).collect();
        let mut known = HashSet::new();
        for file in documents().filter(|file| file.mails.is_empty() && !file.is_amended) {
            let stored = self.records(&file.sha256)?;
            let is_known = match stored.is_empty() {
                true => attached.contains(&file.sha256),
                false => stored.iter().all(|(format, it)| is_plain(*format) || came_by_mail(it)),
            };
            known.extend(is_known.then_some(Some(file.id)));
        }
        if !known.is_empty() {
            entries.retain(|entry| !known.contains(&entry.file_id()));
        }
        Ok(())
    }

    /// A document without a record, such as a scan, is kept the first time that it is seen.
    pub fn mark_kept(&self, files: &mut [ReadFile]) -> Result<()> {
        let mut seen = HashSet::new();
        for file in files.iter_mut().filter(|file| file.original.is_some()) {
            file.report.is_kept = seen.insert(file.sha256.clone())
                && file.report.rows == 0
                && !imports::has_file(self.db, self.tenant, &file.sha256)?;
        }
        Ok(())
    }
}
