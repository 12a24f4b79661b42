//! Everything that the child process does with a file, and the form in which its rows travel.
//! A reader for a further format belongs behind one of these jobs.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use formats::read::containers::unpacker::{Inside, Mail, Room};
use formats::read::mapping::Mapping;
use formats::read::reading::Hints;
use formats::read::{self, containers, pain, show};
use model::detail::Detail;
use model::entry::{Entry, Nature, Party, Source};
use model::rows::{Id, ImportFile};
use model::values::{Currency, Date, Money};
use model::{Class, Error, Problem, Result};

use super::isolation::job::ChildWork;

const BATCH_BYTES: usize = 32 * 1024;

#[derive(Serialize, Deserialize)]
pub enum FileJob {
    /// Answers with the JSON of a `Reading` and the number of its entries or parties, and then with
    /// those in batches.
    Records {
        class: Option<Class>,
        currency: Option<Currency>,
        mapping: Box<Mapping>,
        /// The tenant's mappings, by their layout's signature.
        remembered: BTreeMap<String, Mapping>,
        known_parties: Vec<Party>,
        own_names: Vec<String>,
        proposed_on: Option<Date>,
        /// Where the file came from, which each entry is to say.
        provenance: Vec<(Detail, String)>,
    },
    /// Answers for each file in a mail or archive with the JSON of an [`Unpacked`] and its size, and
    /// then with its bytes.
    Unpack(Room),
    /// Answers with batches of `Party`.
    Parties,
    /// Answers with the XML inside a PDF.
    InvoiceXml,
    /// Answers with the text on a PDF's pages.
    PdfText,
    /// Answers with the JSON of a stored document as the page shows it.
    Show { page: u32 },
    /// Answers with a payment file's text, without the transfers at these positions.
    Without(Vec<u32>),
}

#[derive(Serialize, Deserialize)]
pub struct Unpacked {
    pub path: Vec<String>,
    pub mails: Vec<Mail>,
    pub problem: Option<Problem>,
}

type Sender<'a> = &'a mut dyn FnMut(&[u8]) -> Result<()>;

impl ChildWork for FileJob {
    fn run(self, file: Vec<u8>, send: Sender<'_>) -> Result<()> {
        match self {
            Self::Records {
                class,
                currency,
                mapping,
                remembered,
                known_parties,
                own_names,
                proposed_on,
                provenance,
            } => {
                let hints = Hints {
                    class,
                    currency,
                    mapping: &mapping,
                    remembered: &|signature: &str| remembered.get(signature).cloned(),
                    known_parties: &known_parties,
                    own_names: &own_names,
                    proposed_on,
                };
                let reading = read::read(&file, &hints)?;
                drop(file);
                let rows = reading.entries.len() + reading.parties.len();
                send(&serde_json::to_vec(&(&reading, rows))?)?;
                if !reading.parties.is_empty() {
                    return send_batches(reading.parties.into_iter(), send);
                }
                let pack = |mut entry: Entry| {
                    entry.details.extend_from_slice(&provenance);
                    PackedEntry::from(entry)
                };
                send_batches(reading.entries.into_iter().map(pack), send)
            }
            Self::Unpack(room) => {
                containers::unpack(&file, room, &mut |Inside { path, mails, content }| {
                    let problem = content.as_ref().err().map(Error::problem);
                    let unpacked = Unpacked { path: path.to_vec(), mails: mails.to_vec(), problem };
                    let bytes = content.unwrap_or_default();
                    send(&serde_json::to_vec(&(unpacked, bytes.len()))?)?;
                    bytes.chunks(BATCH_BYTES).try_for_each(&mut *send)
                })
            }
            Self::Parties => send_batches(read::read_parties(&file)?.into_iter(), send),
            Self::InvoiceXml => {
                read::embedded_invoice(&file)?.chunks(BATCH_BYTES).try_for_each(send)
            }
            Self::Show { page } => serde_json::to_vec(&show::show(&file, page)?)?
                .chunks(BATCH_BYTES)
                .try_for_each(send),
            Self::Without(positions) => {
                pain::copy::without(&String::from_utf8_lossy(&file), &positions)?
                    .as_bytes()
                    .chunks(BATCH_BYTES)
                    .try_for_each(send)
            }
            Self::PdfText => {
                read::pdf_text(&file)?.as_bytes().chunks(BATCH_BYTES).try_for_each(send)
            }
        }
    }
}

fn send_batches(rows: impl Iterator<Item = impl Serialize>, send: Sender<'_>) -> Result<()> {
    let mut batch = Vec::new();
    for row in rows {
        batch = postcard::to_extend(&row, batch).map_err(Error::internal)?;
        if batch.len() >= BATCH_BYTES {
            send(&batch)?;
            batch.clear();
        }
    }
    send(&batch)
}

pub fn each_in_batch<Row: DeserializeOwned>(
    mut batch: &[u8],
    mut take: impl FnMut(Row) -> Result<()>,
) -> Result<()> {
    while !batch.is_empty() {
        let (row, rest) = postcard::take_from_bytes(batch).map_err(Error::internal)?;
        take(row)?;
        batch = rest;
    }
    Ok(())
}

/// What a reader knows of an entry. It travels in binary, since JSON would slow a large import down.
#[derive(Serialize, Deserialize)]
pub struct PackedEntry {
    line: Option<u32>,
    class: Class,
    nature: Nature,
    day: Option<i32>,
    money: (i64, [u8; 3]),
    party: Party,
    texts: [String; 5],
    posted: Option<(i32, i32)>,
    details: Vec<(Detail, String)>,
}

impl From<Entry> for PackedEntry {
    fn from(entry: Entry) -> Self {
        let currency = entry.money.currency.code().as_bytes().first_chunk();
        Self {
            line: entry.line(),
            class: entry.class,
            nature: entry.nature,
            day: entry.date.map(Date::number),
            money: (entry.money.minor, currency.copied().unwrap_or_default()),
            party: entry.party,
            texts: [entry.reference, entry.text, entry.allocation, entry.voucher, entry.guid],
            posted: entry.posted,
            details: entry.details,
        }
    }
}

impl PackedEntry {
    pub fn unpack(self, file_id: Id<ImportFile>) -> Result<Entry> {
        let [reference, text, allocation, voucher, guid] = self.texts;
        let (minor, currency) = self.money;
        let currency = str::from_utf8(&currency).ok().and_then(|code| code.parse().ok());
        let currency = currency.ok_or_else(|| Error::internal("unknown currency"))?;
        Ok(Entry {
            id: Id::NEW,
            source: Source::File { file_id, line: self.line },
            class: self.class,
            nature: self.nature,
            date: self.day.and_then(Date::of_number),
            money: Money { minor, currency },
            party: self.party,
            reference,
            text,
            allocation,
            voucher,
            guid,
            posted: self.posted,
            details: self.details,
            identity: 0,
            replaces: None,
        })
    }
}
