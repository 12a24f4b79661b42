//! Reads a PDF: the e-invoice inside it, or else the invoice that is printed on its pages.
//!
//! A printed field is taken only when it is sure. For any other, a person is asked.

mod address;
mod address_block;
pub mod attachment;
mod calendar;
mod date;
mod date_labels;
mod figures;
mod findings;
pub mod form;
mod glyphs;
mod headings;
mod identifiers;
mod layout;
mod number;
mod pages;
mod payment_code;
mod record;
mod region;
mod sums;
mod supplier;
mod title;
mod total;
mod words;

use model::file_format::FileFormat;
use model::{Class, Result, hashes, phrase};

use super::reading::{Hints, Reading};
use super::refusals::{no_document, refusal};
use super::{invoice, text};
use form::{InvoiceAnswer, InvoiceFields, PaperKind, PlainInvoice};
use layout::{Sheet, agreed};

pub use attachment::find as attached_invoice;
pub use pages::Pages;

/// A scanner's stamp or a page number has fewer words than any invoice.
const FEWEST_WORDS: usize = 8;
const FEWEST_WORDS_ON_A_PICTURE: usize = 25;
/// Some programs pad a file after its last mark.
const END_BYTES: usize = 8192;

pub fn embedded_invoice(bytes: &[u8]) -> Result<Vec<u8>> {
    attachment::find(bytes)?.ok_or_else(|| {
        refusal(phrase!("Die PDF-Datei enthält keine E-Rechnung.", "The PDF holds no e-invoice."))
    })
}

pub fn pdf_text(bytes: &[u8]) -> Result<String> {
    Ok(Pages::open(bytes)?.text())
}

/// A font that does not say what its letters are gives no more text than a picture does.
fn is_scan(sheet: &Sheet) -> bool {
    let (garbled, legible): (Vec<_>, Vec<_>) = sheet
        .words()
        .partition(|word| word.key.is_empty() || word.text.contains(char::REPLACEMENT_CHARACTER));
    let fewest = if sheet.has_page_picture { FEWEST_WORDS_ON_A_PICTURE } else { FEWEST_WORDS };
    sheet.is_guessed || legible.len() < fewest || garbled.len() > 2 * legible.len()
}

pub fn read(bytes: &[u8], hints: &Hints<'_>) -> Result<Reading> {
    if let Some(xml) = attachment::find(bytes)? {
        return invoice::read(&text::decode(&xml)?, FileFormat::InvoicePdf, hints);
    }
    let (pages, sha256) = (Pages::open(bytes)?, hashes::plain(bytes));
    let is_for_this =
        |answer: &InvoiceAnswer| answer.sha256.as_ref().is_none_or(|it| *it == sha256);
    let answer = hints.mapping.invoice.clone().filter(is_for_this).unwrap_or_default();
    let (sheet, with_codes) = pages.sheet();
    let codes = with_codes.into_iter().flat_map(|index| pages.codes(index));
    let code = agreed(codes.filter_map(|code| payment_code::parse(&code)));

    let mut findings = findings::of(&sheet, code.as_ref(), hints);
    let (is_scan, is_answered) = (is_scan(&sheet), answer.fields != InvoiceFields::default());
    if is_scan && !bytes.windows(5).rev().take(END_BYTES).any(|end| end == b"%%EOF") {
        return Err(refusal(phrase!(
            "Die PDF-Datei ist beschädigt: Ihr Ende fehlt. Bitte lassen Sie sie sich noch einmal schicken.",
            "The PDF is damaged: its end is missing. Please have it sent again."
        )));
    }
    if (is_scan || is_answered) && findings.fields.kind.is_none_or(|it| it == PaperKind::Other) {
        findings.fields.kind = Some(PaperKind::Invoice);
    }
    findings.fields = answer.fields.over(findings.fields);
    if findings.fields.kind == Some(PaperKind::Other) {
        return Err(no_document(phrase!(
            "Diese PDF-Datei ist keine Rechnung, sondern etwa ein Angebot, ein Lieferschein oder Geschäftsbedingungen.",
            "This PDF is not an invoice, but something like a quote, a delivery note or terms and conditions."
        )));
    }

    let class = hints.class.unwrap_or(Class::Invoice);
    let mut reading =
        Reading::new(if is_scan { FileFormat::Scan } else { FileFormat::PlainPdf }, class);
    // What a scanner has guessed is only proposed: it counts once a person has seen it.
    if !is_scan || is_answered {
        match record::entry(&findings, class) {
            Ok(entry) => reading.entries.push(entry),
            Err(questions) => reading.questions = questions,
        }
    }
    let page = answer.show_page.map(|number| pages.image(number)).transpose()?;
    reading.invoice = Some(PlainInvoice { sha256, fields: findings.fields, page });
    reading.warnings = findings.warnings;
    Ok(reading)
}
