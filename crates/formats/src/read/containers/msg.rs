//! Mails as Outlook saves them (MS-OXMSG): a compound file with a stream for each property.

use std::io::{Cursor, Read};

use cfb::CompoundFile;
use encoding_rs::{UTF_16LE, WINDOWS_1252};

use model::{Result, phrase};

use super::unpacker::{Mail, Unpacker, damaged_mail, sender, time_of};
use crate::read::foreign::COMPOUND_FILE;
use crate::read::refusals::no_document;

const PROPERTIES: &str = "__properties_version1.0";
const ATTACHMENT: &str = "__attach_version1.0_";
const ATTACHED_BYTES: &str = "__substg1.0_37010102";
const ATTACHED_OBJECT: &str = "__substg1.0_3701000D";

// Of several properties, the first that is filled counts.
const SUBJECT: &[u16] = &[0x0037];

const SENDER_NAME: &[u16] = &[0x0042, 0x0c1a];
const SENDER_ADDRESS: &[u16] = &[0x5d02, 0x0065, 0x5d01, 0x0c1f];
const MESSAGE_ID: &[u16] = &[0x1035];
const EARLIER_MAIL: &[u16] = &[0x1042, 0x1039];
const FILE_NAME: &[u16] = &[0x3707, 0x3704, 0x3001];
const SENT_OR_DELIVERED: [u32; 2] = [0x0039_0040, 0x0e06_0040];
const SECONDS_FROM_1601_TO_1970: i64 = 11_644_473_600;

struct Storages<'b>(CompoundFile<Cursor<&'b [u8]>>);

pub fn open(unpacker: &mut Unpacker<'_>, bytes: &[u8]) -> Result<bool> {
    let file = bytes.starts_with(COMPOUND_FILE).then(|| CompoundFile::open(Cursor::new(bytes)));
    match file.and_then(|file| file.ok()).map(Storages) {
        Some(mut storages) if storages.is_mail("/") => storages.mail(unpacker, "").map(|()| true),
        _ => Ok(false),
    }
}

impl Storages<'_> {
    fn names(&self, storage: &str) -> Vec<String> {
        let entries = self.0.read_storage(format!("{storage}/")).into_iter().flatten();
        entries.map(|entry| entry.name().to_owned()).collect()
    }

    fn is_mail(&self, storage: &str) -> bool {
        let is_property = |name: &String| name == PROPERTIES || name.starts_with("__substg1.0_");
        self.names(storage).iter().any(is_property)
    }

    fn bytes(&mut self, path: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.0.open_stream(path).ok()?.read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    fn texts(&mut self, storage: &str, properties: &[u16]) -> Vec<String> {
        let mut texts = Vec::new();
        for property in properties {
            for (kind, encoding) in [("001F", UTF_16LE), ("001E", WINDOWS_1252)] {
                let bytes = self.bytes(&format!("{storage}/__substg1.0_{property:04X}{kind}"));
                let bytes = bytes.unwrap_or_default();
                let text = encoding.decode_without_bom_handling(&bytes).0.replace('\0', "");
                texts.extend(Some(text).filter(|text| !text.is_empty()));
            }
        }
        texts
    }

    fn text(&mut self, storage: &str, properties: &[u16]) -> String {
        self.texts(storage, properties).into_iter().next().unwrap_or_default()
    }

    /// Properties of a fixed size lie in one stream, each as tag, flags and value.
    fn sent_at(&mut self, storage: &str) -> Option<String> {
        let stream = self.bytes(&format!("{storage}/{PROPERTIES}"))?;
        let (properties, _) =
            stream.get(if storage.is_empty() { 32 } else { 24 }..)?.as_chunks::<16>();
        let property = (SENT_OR_DELIVERED.iter())
            .find_map(|tag| properties.iter().find(|it| it.starts_with(&tag.to_le_bytes())))?;
        let ticks = i64::from_le_bytes(*property.last_chunk()?);
        Some(time_of(ticks / 10_000_000 - SECONDS_FROM_1601_TO_1970))
    }

    fn mail(&mut self, unpacker: &mut Unpacker<'_>, storage: &str) -> Result<()> {
        // Within one organisation, Exchange gives a directory path instead of an address.
        let address = self.texts(storage, SENDER_ADDRESS).into_iter().find(|it| it.contains('@'));
        let mail = Mail {
            message_id: self.text(storage, MESSAGE_ID),
            sender: sender(&self.text(storage, SENDER_NAME), &address.unwrap_or_default()),
            sent_at: self.sent_at(storage).unwrap_or_default(),
            subject: self.text(storage, SUBJECT),
            follows_another: !self.text(storage, EARLIER_MAIL).is_empty(),
        };
        let mut names = self.names(storage);
        names.retain(|name| name.starts_with(ATTACHMENT));
        names.sort();
        unpacker.mail(mail, |unpacker| {
            names
                .iter()
                .try_for_each(|name| self.attachment(unpacker, &format!("{storage}/{name}")))
        })
    }

    fn attachment(&mut self, unpacker: &mut Unpacker<'_>, storage: &str) -> Result<()> {
        let name = self.text(storage, FILE_NAME);
        let [bytes, object] = [ATTACHED_BYTES, ATTACHED_OBJECT].map(|it| format!("{storage}/{it}"));
        if self.0.is_stream(&bytes) {
            unpacker.file(&name, self.bytes(&bytes).as_deref().ok_or_else(damaged_mail))
        } else if self.is_mail(&object) {
            unpacker.enter(&name, |unpacker| self.mail(unpacker, &object))
        } else {
            let message = phrase!(
                "Der Anhang ist nur ein Link oder ein eingebettetes Objekt. Bitte speichern Sie ihn aus Outlook als Datei.",
                "The attachment is only a link or an embedded object. Please save it as a file from Outlook.",
            );
            unpacker.file(&name, Err(no_document(message)))
        }
    }
}
