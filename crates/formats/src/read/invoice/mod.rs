//! XRechnung, Peppol, ZUGFeRD and Factur-X invoices: finding them in a file's XML.

mod record;
mod syntax;

use roxmltree::{Document, Node};

use model::file_format::FileFormat;
use model::{Class, Error, Result, limits, phrase};

use super::reading::{Hints, Reading, excerpt};
use super::refusals::{no_document, over_limit, refusal};
use syntax::Syntax;

/// Parts of the root's name in other invoice formats and their envelopes.
const INVOICE_ROOTS: [&str; 10] = [
    "invoic",
    "rechnung",
    "factur",
    "faktur",
    "fattur",
    "creditnote",
    "debitnote",
    "crossindustrydocument",
    "standardbusiness",
    "idoc",
];

pub fn check_size(bytes: usize) -> Result<()> {
    if bytes > limits::INVOICE_BYTES {
        Err(over_limit(phrase!("MiB", "MiB"), limits::INVOICE_BYTES >> 20))
    } else {
        Ok(())
    }
}

pub fn read(xml: &str, format: FileFormat, hints: &Hints<'_>) -> Result<Reading> {
    check_size(xml.len())?;
    let document = Document::parse(xml.trim_start()).map_err(malformed)?;
    let mut reading = Reading::new(format, hints.class.unwrap_or(Class::Invoice));
    // An envelope, such as Peppol's, holds its invoice somewhere below the root.
    let mut waiting = vec![document.root_element()];
    while let Some(element) = waiting.pop() {
        match Syntax::of(element) {
            Some(syntax) => record::add(&mut reading, element, syntax)?,
            None => waiting.extend(element.children().rev().filter(Node::is_element)),
        }
    }
    if reading.entries.is_empty() {
        return Err(not_an_invoice(&document, format));
    }
    Ok(reading)
}

fn malformed(cause: roxmltree::Error) -> Error {
    use roxmltree::Error::{DtdDetected, UnclosedRootNode, UnexpectedEndOfStream};
    let line = cause.pos().row;
    refusal(match cause {
        DtdDetected => phrase!(
            "XML mit DOCTYPE oder eigenen Entitäten wird nicht gelesen.",
            "XML with a DOCTYPE or entities of its own is not read."
        ),
        UnclosedRootNode | UnexpectedEndOfStream => phrase!(
            "Das XML ist unvollständig: Es endet vorzeitig.",
            "The XML is incomplete: it ends early."
        ),
        cause => {
            let cause: String = cause.to_string().chars().take(200).collect();
            phrase!(
                "Das XML ist in Zeile {line} fehlerhaft oder endet vorzeitig ({cause}).",
                "The XML is malformed or ends early in line {line} ({cause})."
            )
        }
    })
}

/// What may be an invoice in another format is refused, so that nobody overlooks it in a pile.
fn not_an_invoice(document: &Document<'_>, format: FileFormat) -> Error {
    let name = document.root_element().tag_name().name();
    let root = excerpt(name);
    let message = phrase!(
        "Das ist keine E-Rechnung in UBL oder CII (XRechnung, Peppol, ZUGFeRD). Das Wurzelelement heißt „{root}“.",
        "This is not an e-invoice in UBL or CII (XRechnung, Peppol, ZUGFeRD). Its root element is “{root}”.",
    );
    let name = name.to_lowercase();
    let suggests_one = INVOICE_ROOTS.iter().any(|stem| name.contains(stem));
    if suggests_one || format == FileFormat::InvoicePdf {
        refusal(message)
    } else {
        no_document(message)
    }
}
