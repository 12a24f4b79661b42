//! Has the child process read a command's files, and keeps its answers within the command's share of memory.

use formats::read::containers::unpacker;
use formats::read::reading::Reading;
use formats::read::refusals;
use model::entry::Party;
use model::file_format::FileFormat;
use model::rows::{Id, ImportFile};
use model::{Error, Result, limits};

use super::budget::{self, MemoryShare};
use super::file_jobs::{self, FileJob, PackedEntry, Unpacked};
use super::isolation::Isolated;
use super::isolation::job::{Outcome, needs_too_much_memory};
use super::upload::{Spool, Upload};

// What a thing takes in memory until its command ends, with the copies that matching and reporting make.
const BYTES_PER_ROW: usize = 750;

const BYTES_PER_PACKED_BYTE: usize = 2;
const BYTES_PER_REFERENCE_BYTE: usize = 4;
const BYTES_PER_REPORTED_BYTE: usize = 16;
type GoOn<'a> = &'a mut dyn FnMut() -> Result<()>;

#[derive(Clone, Copy)]
struct Room {
    used: usize,
    most: usize,
}

impl Room {
    fn take(&mut self, count: usize, bytes_each: usize) -> Result<()> {
        self.used = self.used.saturating_add(count.saturating_mul(bytes_each));
        if self.used > self.most { Err(needs_too_much_memory(self.most)) } else { Ok(()) }
    }
}

pub struct FileReader {
    isolated: Isolated<FileJob>,
    room: Room,
    share: MemoryShare,
}

impl FileReader {
    /// Waits until the budget has room for these files.
    pub fn for_sizes(sizes: impl Iterator<Item = u64> + Clone, go_on: GoOn<'_>) -> Result<Self> {
        let room = Room { used: 0, most: budget::for_records(sizes.clone().sum()) };
        let for_child = budget::allowance(sizes.max().unwrap_or_default()).memory_bytes;
        let share = MemoryShare::wait_for(room.most.saturating_add(for_child), go_on)?;
        Ok(Self { isolated: Isolated::default(), room, share })
    }

    /// Ends the child. The share is then that of the records, and must be kept as long as they are.
    pub fn finish(self) -> MemoryShare {
        let Self { isolated, room, mut share } = self;
        drop(isolated);
        share.shrink_to(room.used);
        share
    }

    /// `job` must be a [`FileJob::Records`].
    pub fn records(
        &mut self,
        job: FileJob,
        file: &Upload,
        file_id: Id<ImportFile>,
        go_on: GoOn<'_>,
    ) -> Outcome<Reading> {
        let mut answer = None;
        let outcome = self.run(job, file, go_on, |part, room| {
            let Some(Reading { format, entries, parties, .. }) = &mut answer else {
                room.take(part.len(), BYTES_PER_REPORTED_BYTE)?;
                let (reading, rows) = serde_json::from_slice(part)?;
                room.take(rows, BYTES_PER_ROW)?;
                answer = Some(Reading { entries: Vec::with_capacity(rows), ..reading });
                return Ok(());
            };
            room.take(part.len(), BYTES_PER_PACKED_BYTE)?;
            if *format == FileFormat::DatevMasterData {
                return file_jobs::each_in_batch(part, |party| {
                    parties.push(party);
                    Ok(())
                });
            }
            file_jobs::each_in_batch(part, |packed: PackedEntry| {
                let entry = packed.unpack(file_id)?;
                room.take(entry.reference.len(), BYTES_PER_REFERENCE_BYTE)?;
                entries.push(entry);
                Ok(())
            })
        })?;
        Ok(outcome.and_then(|()| answer.ok_or_else(|| Error::internal("the answer is empty"))))
    }

    /// Answers with no files for one that is neither a mail nor an archive.
    pub fn unpack(
        &mut self,
        file: &Upload,
        allowed: unpacker::Room,
        spool: &mut Spool,
        go_on: GoOn<'_>,
    ) -> Outcome<Vec<(Unpacked, Upload)>> {
        let (mut found, mut bytes_to_come) = (Vec::new(), 0_usize);
        let outcome = self.run(FileJob::Unpack(allowed), file, go_on, |part, room| {
            if bytes_to_come > 0 {
                bytes_to_come = bytes_to_come.saturating_sub(part.len());
                return spool.append(part);
            }
            room.take(part.len(), BYTES_PER_PACKED_BYTE)?;
            let (unpacked, size): (Unpacked, usize) = serde_json::from_slice(part)?;
            bytes_to_come = size;
            found.push(unpacked);
            spool.begin_file("")
        })?;
        if outcome.is_err() {
            spool.discard()?;
        }
        Ok(outcome.map(|()| found.into_iter().zip(spool.take_uploads()).collect()))
    }

    pub fn parties(&mut self, file: &Upload, go_on: GoOn<'_>) -> Outcome<Vec<Party>> {
        let mut parties = Vec::new();
        let outcome = self.run(FileJob::Parties, file, go_on, |part, room| {
            room.take(part.len(), BYTES_PER_PACKED_BYTE)?;
            file_jobs::each_in_batch(part, |party| {
                parties.push(party);
                room.take(1, BYTES_PER_ROW)
            })
        })?;
        Ok(outcome.map(|()| parties))
    }

    fn run(
        &mut self,
        job: FileJob,
        file: &Upload,
        go_on: GoOn<'_>,
        mut receive: impl FnMut(&[u8], &mut Room) -> Result<()> + Send,
    ) -> Outcome<()> {
        if let Err(refusal) = refusals::check_size(file.size()) {
            return Ok(Err(refusal));
        }
        let (mut room, allowance) = (self.room, budget::allowance(file.size()));
        let outcome =
            self.isolated.run(job, file, allowance, go_on, &mut |part| receive(part, &mut room))?;
        Ok(outcome.map(|()| self.room = room))
    }
}

/// Looks into files that are stored already. It waits for no share of memory, since its caller may
/// hold the write lock that the holders of shares are waiting for.
#[derive(Default)]
pub struct OriginalReader(Isolated<FileJob>);

impl OriginalReader {
    pub fn xml(&mut self, format: FileFormat, original: Vec<u8>) -> Result<Vec<u8>> {
        if format != FileFormat::InvoicePdf {
            return Ok(original);
        }
        // It has been read once and must not fail now, so it gets what the largest e-invoice would.
        self.extract(FileJob::InvoiceXml, original, limits::INVOICE_BYTES)?
    }

    /// None for a PDF that cannot be read.
    pub fn pdf_text(&mut self, pdf: Vec<u8>) -> Result<Option<String>> {
        let size = pdf.len();
        let text = self.extract(FileJob::PdfText, pdf, size)?;
        Ok(text.ok().and_then(|text| String::from_utf8(text).ok()))
    }

    fn extract(&mut self, job: FileJob, file: Vec<u8>, allowed_as: usize) -> Outcome<Vec<u8>> {
        let (mut answer, mut room) = (Vec::new(), Room { used: 0, most: limits::INVOICE_BYTES });
        let receive = &mut |part: &[u8]| {
            room.take(part.len(), 1)?;
            answer.extend_from_slice(part);
            Ok(())
        };
        let (file, allowance) = (Upload::of_bytes("", file), budget::allowance(allowed_as as u64));
        let outcome = self.0.run(job, &file, allowance, &mut || Ok(()), receive)?;
        Ok(outcome.map(|()| answer))
    }
}
