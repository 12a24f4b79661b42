//! A stored document in a form that the page can show.

use crate::Result;

pub fn show(bytes: &[u8], _page: u32) -> Result<String> {
    super::pdf::pdf_text(bytes)
}
