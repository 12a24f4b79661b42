//! Looking for a person within an attachment or an e-invoice.

use std::io::{Cursor, Read};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use model::file_format::FileFormat;
use model::limits;

use super::person::Person;
use crate::reading::file_reader::OriginalReader;

/// Within a picture or a program, anything shorter is chance.
const SHORTEST_TEXT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    Absent,
    /// No text names them, but the file is not all text.
    Unsearchable,
    Named,
}

pub struct FileSearch<'a> {
    person: &'a Person,
    reader: OriginalReader,
}

impl<'a> FileSearch<'a> {
    pub fn new(person: &'a Person) -> Self {
        Self { person, reader: OriginalReader::default() }
    }

    pub fn look_into(&mut self, bytes: &[u8]) -> Finding {
        if bytes.starts_with(b"PK\x03\x04") {
            return self.archive(bytes).unwrap_or(Finding::Unsearchable);
        }
        let plain = self.plain(bytes);
        let is_pdf = bytes[..bytes.len().min(1024)].windows(5).any(|it| it == b"%PDF-");
        if !is_pdf || plain == Finding::Named {
            return plain;
        }
        let text = self.reader.pdf_text(bytes.to_vec()).ok().flatten();
        if text.is_some_and(|text| self.person.is_in(&text)) {
            return Finding::Named;
        }
        let invoice = self.reader.xml(FileFormat::InvoicePdf, bytes.to_vec());
        invoice.map_or(Finding::Unsearchable, |xml| self.plain(&xml))
    }

    /// As Word and Excel files are.
    fn archive(&self, bytes: &[u8]) -> Option<Finding> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
        let (mut finding, mut room) = (Finding::Absent, limits::ATTACHMENT_BYTES);
        for index in 0..archive.len() {
            let mut part = Vec::new();
            archive.by_index(index).ok()?.take(room as u64).read_to_end(&mut part).ok()?;
            room -= part.len();
            finding = finding.max(self.plain(&part));
            if finding == Finding::Named || room == 0 {
                return Some(finding.max(Finding::Unsearchable));
            }
        }
        Some(finding)
    }

    pub fn plain(&self, bytes: &[u8]) -> Finding {
        let is_text = Encoding::for_bom(bytes).is_some() || !bytes.contains(&0);
        let is_named_in = |encoding: &&'static Encoding| {
            let text = encoding.decode(bytes).0;
            if !is_text {
                return self.person.is_in(&legible(&text, *encoding == UTF_8));
            }
            // A word processor may put markup in the middle of a word.
            let between_tags = || text.split('<').filter_map(|it| Some(it.split_once('>')?.1));
            self.person.is_in(&text) || self.person.is_in(&between_tags().collect::<String>())
        };
        let encodings: &[_] =
            if str::from_utf8(bytes).is_ok() { &[UTF_8] } else { &[UTF_8, WINDOWS_1252] };
        match encodings.iter().any(is_named_in) {
            true => Finding::Named,
            false if is_text => Finding::Absent,
            false => Finding::Unsearchable,
        }
    }
}

/// In Windows-1252 nearly every byte is some letter, so only the German ones count.
fn legible(text: &str, is_utf8: bool) -> String {
    let is_legible = |it: char| {
        (' '..='~').contains(&it) || "äöüÄÖÜß".contains(it) || is_utf8 && it.is_alphabetic()
    };
    let runs = text.split(|it| !is_legible(it)).filter(|run| run.len() >= SHORTEST_TEXT);
    runs.flat_map(|run| [run, " "]).collect()
}
