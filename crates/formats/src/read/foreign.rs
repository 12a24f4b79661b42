//! Names the formats that Klärliste does not read. What may hide a document is refused, and so holds
//! an import up. All else is no document.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use model::{Error, Result, phrase};

use super::markup::element_names;
use super::refusals::{no_document, refusal};
use Foreign::{Archive, Image, Locked, Office, Other};

/// What a file is, as in "the file is …".
#[derive(Clone, Copy)]
pub enum Foreign {
    Image(&'static str),
    /// From the program that is named.
    Office(&'static str),
    Archive(&'static str),
    Locked(&'static str, &'static str),
    Other(&'static str, &'static str),
}

const SYSTEM_FILE: Foreign = Other("eine Hilfsdatei des Betriebssystems", "a system file");
const MEDIA: Foreign = Other("eine Ton- oder Videodatei", "a sound or video file");
const PROGRAM: Foreign = Other("ein Programm", "a program");
const SIGNATURE: Foreign = Other("eine Signatur oder ein Schlüssel", "a signature or a key");
const SEALED: Foreign = Locked(
    "mit S/MIME oder PGP verschlüsselt oder versiegelt",
    "encrypted or sealed with S/MIME or PGP",
);
/// Each format with the place and the bytes by which it is known.
const MARKS: &[(usize, &[u8], Foreign)] = &[
    (0, b"\x89PNG", Image("PNG")),
    (0, b"\xff\xd8\xff", Image("JPEG")),
    (0, b"GIF87a", Image("GIF")),
    (0, b"GIF89a", Image("GIF")),
    (0, b"II*\0", Image("TIFF")),
    (0, b"MM\0*", Image("TIFF")),
    (0, b"\0\0\x01\0", Image("ICO")),
    (0, b"\xd7\xcd\xc6\x9a", Image("WMF")),
    (40, b" EMF\0\0\x01\0", Image("EMF")),
    (8, b"WEBPVP8", Image("WebP")),
    (4, b"ftyphei", Image("HEIC")),
    (4, b"ftypmif1", Image("HEIC")),
    (4, b"ftypavif", Image("AVIF")),
    (0, b"{\\rtf", Office("Word, RTF")),
    (0, b"7z\xbc\xaf\x27\x1c", Archive("7z")),
    (0, b"Rar!\x1a\x07", Archive("RAR")),
    (0, b"\x1f\x8b\x08", Archive("gzip")),
    (4, b"1AY&SY", Archive("bzip2")),
    (0, b"\xfd7zXZ\0", Archive("xz")),
    (257, b"ustar\0", Archive("tar")),
    (257, b"ustar  \0", Archive("tar")),
    (0, b"!BDN", Archive("Outlook PST")),
    (0, b"-----BEGIN PGP MESSAGE", SEALED),
    (0, b"-----BEGIN ", SIGNATURE),
    (0, b"BEGIN:VCARD", Other("eine Visitenkarte (vCard)", "a contact card (vCard)")),
    (0, b"BEGIN:VCALENDAR", Other("ein Kalendereintrag", "a calendar entry")),
    (0, b"SQLite format 3\0", Other("eine SQLite-Datenbank", "an SQLite database")),
    (0, b"\0\x05\x16\x07", SYSTEM_FILE),
    (0, b"\0\0\0\x01Bud1", SYSTEM_FILE),
    (0, b"L\0\0\0\x01\x14\x02\0", SYSTEM_FILE),
    (0, b"\x7fELF", PROGRAM),
    (4, b"ftyp", MEDIA),
    (8, b"WAVEfmt", MEDIA),
    (0, b"ID3\x03", MEDIA),
    (0, b"ID3\x04", MEDIA),
];

impl From<Foreign> for Error {
    fn from(foreign: Foreign) -> Self {
        match foreign {
            Image(format) => no_document(phrase!(
                "Die Datei ist ein Bild ({format}). Zeigt es eine Rechnung, speichern Sie es bitte als PDF.",
                "The file is an image ({format}). If it shows an invoice, please save it as a PDF.",
            )),
            Office(program) => no_document(phrase!(
                "Die Datei ist ein Office-Dokument ({program}). Ist es eine Rechnung, speichern Sie es bitte als PDF.",
                "The file is an office document ({program}). If it is an invoice, please save it as a PDF.",
            )),
            Archive(format) => refusal(phrase!(
                "Die Datei ist ein Archiv ({format}), das Klärliste nicht öffnet. Bitte packen Sie es aus, oder packen Sie es als ZIP.",
                "The file is an archive ({format}) that Klärliste does not open. Please unpack it, or pack it as a ZIP.",
            )),
            Locked(de, en) => refusal(phrase!(
                "Die Datei ist {de}. Bitte öffnen Sie sie und speichern Sie den Inhalt ungeschützt.",
                "The file is {en}. Please open it and save its content without protection.",
            )),
            Other(de, en) => no_document(phrase!("Die Datei ist {de}.", "The file is {en}.")),
        }
    }
}

/// A ZIP file that is one document, and so no archive.
pub enum Package {
    Workbook,
    Of(&'static str),
}

impl Package {
    pub fn of(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Option<Self> {
        let mut media_type = String::new();
        if let Ok(part) = archive.by_name("mimetype") {
            part.take(100).read_to_string(&mut media_type).ok();
        }
        if let Some(kind) = media_type.strip_prefix("application/vnd.oasis.opendocument.") {
            let is_workbook = kind.starts_with("spreadsheet");
            return Some(if is_workbook { Self::Workbook } else { Self::Of("OpenDocument") });
        }
        let has = |start: &str| {
            let start = start.as_bytes();
            (archive.file_names_raw()).any(|name| {
                name.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
            })
        };
        let is_office = has("[Content_Types].xml");
        match () {
            _ if has("xl/workbook.") || has("xl\\workbook.") || has("xl/worksheets/") => {
                Some(Self::Workbook)
            }
            _ if has("word/document.xml") || is_office && has("word/") => Some(Self::Of("Word")),
            _ if is_office && has("ppt/") => Some(Self::Of("PowerPoint")),
            _ if has("Index/Document.iwa") => Some(Self::Of("Pages, Numbers, Keynote")),
            _ => (is_office && has("_rels/")).then_some(Self::Of("Microsoft Office")),
        }
    }
}

pub fn check_bytes(bytes: &[u8]) -> Result<()> {
    let foreign = match () {
        _ if bytes.starts_with(ZIP) => in_zip(bytes)?,
        _ if bytes.starts_with(COMPOUND_FILE) => in_compound_file(bytes),
        _ => by_mark(bytes),
    };
    foreign.map_or(Ok(()), |foreign| Err(foreign.into()))
}

/// Looks only at a file's beginning.
pub fn by_mark(bytes: &[u8]) -> Option<Foreign> {
    let has = |place: usize, mark: &[u8]| bytes.get(place..).is_some_and(|it| it.starts_with(mark));
    // Two letters alone could begin a table.
    let is_binary = bytes.iter().take(64).any(|&byte| byte == 0);
    match () {
        _ if has(0, b"BM") && is_binary => Some(Image("BMP")),
        _ if has(0, b"MZ") && is_binary => Some(PROGRAM),
        _ => (MARKS.iter().find(|(place, mark, _)| has(*place, mark)).map(|(_, _, it)| *it))
            .or_else(|| in_pkcs7(bytes)),
    }
}

fn in_zip(bytes: &[u8]) -> Result<Option<Foreign>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| {
        refusal(phrase!(
            "Das ZIP-Archiv oder die Arbeitsmappe ist beschädigt oder unvollständig ({cause}).",
            "The ZIP archive or workbook is damaged or incomplete ({cause}).",
        ))
    })?;
    Ok(if let Some(Package::Of(program)) = Package::of(&mut archive) {
        Some(Office(program))
    } else {
        None
    })
}

fn in_compound_file(bytes: &[u8]) -> Option<Foreign> {
    let file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
    Some(match () {
        _ if file.exists("Workbook") || file.exists("Book") => return None,
        _ if file.exists("WordDocument") => Office("Word"),
        _ if file.exists("PowerPoint Document") => Office("PowerPoint"),
        _ if file.exists("EncryptedPackage") => Locked(
            "eine Excel- oder Word-Datei mit Kennwortschutz",
            "an Excel or Word file that is protected by a password",
        ),
        _ => Other("eine Windows-Datei ohne Arbeitsmappe", "a Windows file without a workbook"),
    })
}

/// A signature that stands beside its mail names the type of what it signs, and holds none of it.
fn in_pkcs7(bytes: &[u8]) -> Option<Foreign> {
    const TYPE: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07";
    const WRAPS_DATA: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x01\xa0";
    let head = &bytes[..bytes.len().min(200)];
    let find = |mark: &[u8]| head.windows(mark.len()).position(|bytes| bytes == mark);
    let place = find(TYPE).filter(|&place| place <= 6 && head[0] == 0x30)?;
    let is_signed = head.get(place + TYPE.len()) == Some(&2);
    Some(if is_signed && find(WRAPS_DATA).is_none() { SIGNATURE } else { SEALED })
}

/// For a text that begins with `<`.
pub fn check_markup(text: &str) -> Result<()> {
    let names = Vec::from_iter(element_names(text, usize::MAX).take(2).map(|it| it.to_lowercase()));
    let name = |place: usize| names.get(place).map_or("", String::as_str);
    let foreign = match (name(0), name(1)) {
        ("html" | "head" | "meta" | "body" | "table" | "div" | "p", _) => Other(
            "eine HTML-Seite. Eine Tabelle speichern Sie bitte als CSV oder XLSX, eine Rechnung als PDF",
            "an HTML page. Please save a table as CSV or XLSX, and an invoice as a PDF",
        ),
        ("svg", _) => Image("SVG"),
        ("document", "cstmrcdttrfinitn" | "pain.001.001.02") => Other(
            "eine SEPA-Überweisungsdatei (pain.001). Sie wird nicht importiert, sondern unter „Zahllauf“ geprüft",
            "a SEPA payment file (pain.001). It is not imported, but checked as a payment run",
        ),
        ("document", "cstmrdrctdbtinitn") => {
            Other("eine SEPA-Lastschriftdatei (pain.008)", "a SEPA direct debit file (pain.008)")
        }
        ("document", "cstmrpmtstsrpt") => {
            Other("ein Statusbericht der Bank (pain.002)", "a bank's status report (pain.002)")
        }
        _ => return Ok(()),
    };
    Err(foreign.into())
}

/// For a text in which no table was recognised. One with rows of figures may still be a table.
pub fn check_prose(text: &str) -> Result<()> {
    if text.trim_start().starts_with(['{', '['])
        && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
    {
        return Err(Other("eine JSON-Datei", "a JSON file").into());
    }
    let is_figure = |cell: &&str| {
        let digits = cell.bytes().filter(u8::is_ascii_digit).count();
        digits > 0 && cell.chars().filter(|it| it.is_alphabetic()).count() <= digits.max(3) + 1
    };
    let has_figures = |line: &&str| {
        let cells = line.split([';', ',', '|', '\t']).flat_map(|cell| cell.split("  "));
        cells.filter(is_figure).nth(1).is_some()
    };
    let lines = || text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    match lines().filter(has_figures).take(3).count() {
        rows if rows == 3 || rows * 4 >= lines().count() => Ok(()),
        _ => Err(Other("ein Text ohne Tabelle", "a text without a table").into()),
    }
}

pub const ZIP: &[u8] = b"PK\x03\x04";
pub const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
