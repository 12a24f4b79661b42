//! Reads a PDF.

mod attachment;
pub mod form;

pub use attachment::{embedded_invoice, pdf_text};

use super::{FileFormat, Hints, Reading, invoice, text};
use crate::Result;

pub fn read(bytes: &[u8], hints: &Hints<'_>) -> Result<Reading> {
    invoice::read(&text::decode(&embedded_invoice(bytes)?)?, FileFormat::InvoicePdf, hints)
}
