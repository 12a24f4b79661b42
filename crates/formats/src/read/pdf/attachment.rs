//! Takes the invoice's XML out of a ZUGFeRD or Factur-X PDF.

use lopdf::{Dictionary, Document, LoadOptions, Object};

use model::{Code, Error, Result, limits, phrase};

use crate::read::invoice;
use crate::read::refusals::{over_limit, refusal};

const NAMES: [&str; 3] = ["factur-x.xml", "xrechnung.xml", "zugferd-invoice.xml"];
/// A file's description may lie directly inside a list inside a dictionary inside the catalogue.
const NESTING: usize = 6;

fn unreadable(cause: lopdf::Error) -> Error {
    match cause {
        lopdf::Error::Decompress(lopdf::DecompressError::MemoryLimitExceeded { .. }) => {
            over_limit(phrase!("MiB entpackt", "MiB unpacked"), limits::INVOICE_BYTES >> 20)
        }
        cause => refusal(phrase!(
            "Die PDF-Datei ist beschädigt oder geschützt ({cause}).",
            "The PDF is damaged or protected ({cause})."
        )),
    }
}

/// None for a PDF without one. One that lopdf cannot open may still have pages that hayro can.
pub fn find(bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    invoice::check_size(bytes.len())?;
    let options = LoadOptions::with_max_decompressed_size(limits::INVOICE_BYTES);
    let document = match Document::load_mem_with_options(bytes, options).map_err(unreadable) {
        Ok(document) => document,
        Err(error) if error.code == Code::TooLarge => return Err(error),
        Err(_) => return Ok(None),
    };
    // An invoice that was corrected by appending to the file has the higher number.
    let file =
        document.objects.values().rev().find_map(|object| invoice_file(&document, object, NESTING));
    let Some(file) = file else { return Ok(None) };
    let streams = file.get_deref(b"EF", &document).and_then(Object::as_dict).map_err(unreadable)?;
    let stream =
        streams.get_deref(b"F", &document).or_else(|_| streams.get_deref(b"UF", &document));
    stream
        .and_then(Object::as_stream)
        .and_then(|stream| stream.get_plain_content_with_limit(limits::INVOICE_BYTES))
        .map(Some)
        .map_err(unreadable)
}

fn invoice_file<'d>(
    document: &'d Document,
    object: &'d Object,
    depth: usize,
) -> Option<&'d Dictionary> {
    let deeper = |inner| invoice_file(document, inner, depth.checked_sub(1)?);
    match object {
        Object::Array(items) => items.iter().find_map(deeper),
        Object::Dictionary(fields) => {
            let name =
                |key: &[u8]| lopdf::decode_text_string(fields.get_deref(key, document).ok()?).ok();
            let is_invoice = [name(b"UF"), name(b"F")]
                .into_iter()
                .flatten()
                .any(|name| NAMES.contains(&&*name.to_lowercase()));
            if is_invoice && fields.has(b"EF") {
                Some(fields)
            } else {
                fields.iter().find_map(|(_, inner)| deeper(inner))
            }
        }
        _ => None,
    }
}
