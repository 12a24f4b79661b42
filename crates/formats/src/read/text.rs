//! Bytes to text: as their byte order mark says, or else UTF-8 or DATEV's Windows-1252.

use std::borrow::Cow;

use encoding_rs::{UTF_8, WINDOWS_1252};

use model::{Result, phrase};

use super::grid::line_ends;
use super::refusals::refusal;

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let unmarked = if is_meant_as_utf_8(bytes) { UTF_8 } else { WINDOWS_1252 };
    let (text, encoding, has_errors) = unmarked.decode(bytes);
    // Some programs end a file with padding or the DOS end-of-file mark.
    let length = text.trim_end_matches(['\0', '\u{1a}']).len();
    if text[..length].trim().is_empty() {
        return Err(refusal(phrase!("Die Datei ist leer.", "The file is empty.")));
    }
    if text[..length].contains('\0') {
        return Err(refusal(phrase!(
            "Die Datei ist kein lesbarer Text und hat kein Format, das Klärliste kennt. Text in UTF-16 speichern Sie bitte als UTF-8.",
            "The file is not readable text, and in no format that Klärliste knows. If it is text in UTF-16, please save it as UTF-8.",
        )));
    }
    let stray = match encoding == WINDOWS_1252 {
        // The library passes the five bytes that this encoding lacks on as control characters.
        true => text.find(|it| ('\u{80}'..='\u{9f}').contains(&it)),
        false => has_errors.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten(),
    };
    if let Some(place) = stray {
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
            text.shrink_to_fit();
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
