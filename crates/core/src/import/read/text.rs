//! Bytes to text: UTF-8, UTF-16 or Windows-1252.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::refusal;
use crate::{Result, phrase};

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let start = &bytes[..bytes.len().min(400)];
    let zeros_at = |offset| start.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(|| match () {
        _ if zeros_at(1) * 3 > start.len() => (UTF_16LE, 0),
        _ if zeros_at(0) * 3 > start.len() => (UTF_16BE, 0),
        _ if std::str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    });
    let text = if encoding == WINDOWS_1252 {
        Some(Cow::Owned(from_windows_1252(bytes)))
    } else {
        encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark_length..])
    };
    // Some programs end a file with padding or the DOS end-of-file mark.
    let length = |text: &str| text.trim_end_matches(['\0', '\u{1a}']).len();
    match text {
        Some(text) if text[..length(&text)].trim().is_empty() => {
            Err(refusal(phrase!("Die Datei ist leer.", "The file is empty.")))
        }
        Some(text) if !text[..length(&text)].contains('\0') => Ok(match text {
            Cow::Borrowed(text) => Cow::Borrowed(&text[..length(text)]),
            Cow::Owned(mut text) => {
                text.truncate(length(&text));
                Cow::Owned(text)
            }
        }),
        _ => Err(refusal(phrase!(
            "Die Datei ist kein lesbarer Text. Klärliste liest CSV, TSV, XLSX, XLS, ODS, DATEV-Buchungsstapel und E-Rechnungen.",
            "The file is not readable text. Klärliste reads CSV, TSV, XLSX, XLS, ODS, DATEV booking batches and e-invoices.",
        ))),
    }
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
