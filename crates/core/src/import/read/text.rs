//! Bytes to text: UTF-8, UTF-16 or Windows-1252.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::grid::line_ends;
use super::refusal;
use crate::{Result, phrase};

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let start = &bytes[..bytes.len().min(400)];
    let zeros_at = |offset| start.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(|| match () {
        _ if zeros_at(1) * 3 > start.len() => (UTF_16LE, 0),
        _ if zeros_at(0) * 3 > start.len() => (UTF_16BE, 0),
        _ if is_meant_as_utf_8(bytes) => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    });
    let (text, has_errors) = if encoding == WINDOWS_1252 {
        (Cow::Owned(from_windows_1252(bytes)), false)
    } else {
        encoding.decode_without_bom_handling(&bytes[mark_length..])
    };
    // Some programs end a file with padding or the DOS end-of-file mark.
    let length = text.trim_end_matches(['\0', '\u{1a}']).len();
    if text[..length].trim().is_empty() {
        return Err(refusal(phrase!("Die Datei ist leer.", "The file is empty.")));
    }
    if text[..length].contains('\0') {
        return Err(refusal(phrase!(
            "Die Datei ist kein lesbarer Text und hat kein Format, das Klärliste kennt.",
            "The file is not readable text, and in no format that Klärliste knows.",
        )));
    }
    if let Some(place) = has_errors.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten() {
        let (line, name) = (line_ends(&text.as_bytes()[..place]) + 1, encoding.name());
        return Err(refusal(phrase!(
            "Zeile {line} enthält ein Zeichen, das nicht zur Kodierung der übrigen Datei ({name}) passt. Bitte korrigieren Sie die Zeile oder exportieren Sie die Datei neu.",
            "Line {line} holds a character that does not fit the encoding of the rest of the file ({name}). Please correct the line, or export the file again.",
        )));
    }
    Ok(match text {
        Cow::Borrowed(text) => Cow::Borrowed(&text[..length]),
        Cow::Owned(mut text) => {
            text.truncate(length);
            Cow::Owned(text)
        }
    })
}

/// A stray byte does not outvote the umlauts. By chance, Windows-1252 yields only letters of other
/// scripts, as `ß“` does, and those do not count.
fn is_meant_as_utf_8(bytes: &[u8]) -> bool {
    let is_western = |it: &char| !it.is_ascii() && !('\u{180}'..'\u{2000}').contains(it);
    let vote = |chunk: std::str::Utf8Chunk<'_>| {
        chunk.valid().chars().filter(is_western).count() as i64
            - i64::from(!chunk.invalid().is_empty())
    };
    std::str::from_utf8(bytes).is_ok() || bytes.utf8_chunks().map(vote).sum::<i64>() >= 0
}

/// In pieces, since the library would allot three times the file's size for the whole.
fn from_windows_1252(bytes: &[u8]) -> String {
    let wide = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    let mut text = String::with_capacity(bytes.len() + 2 * wide);
    for piece in bytes.chunks(1 << 16) {
        text += &WINDOWS_1252.decode_without_bom_handling(piece).0;
    }
    text
}
