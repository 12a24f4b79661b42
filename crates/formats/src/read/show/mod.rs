//! A stored document in a form that the page can show: a picture and plain text, and never
//! anything that could run.

mod invoice;
mod syntax;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::Result;

use super::pdf::form::PageImage;
use super::pdf::{self, attachment};
use super::{is_pdf, text};

pub use invoice::ReadableInvoice;

/// A ZUGFeRD PDF has both parts.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct ShownDocument {
    pub page: Option<PageImage>,
    pub invoice: Option<ReadableInvoice>,
}

pub fn show(bytes: &[u8], page: u32) -> Result<ShownDocument> {
    let readable = |xml: &[u8]| invoice::readable(&text::decode(xml)?);
    if !is_pdf(bytes) {
        return Ok(ShownDocument { page: None, invoice: Some(readable(bytes)?) });
    }
    let invoice = attachment::find(bytes)?.and_then(|xml| readable(&xml).ok());
    let page = match pdf::Pages::open(bytes) {
        Ok(pages) => Some(pages.image(page)?),
        Err(_) if invoice.is_some() => None,
        Err(error) => return Err(error),
    };
    Ok(ShownDocument { page, invoice })
}
