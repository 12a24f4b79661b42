//! A letter, as a PDF for a window envelope or as a draft for a mail program.

use mail_builder::MessageBuilder;
use mail_builder::headers::raw::Raw;

use model::Result;
use model::language::Language;
use model::values::Date;

use super::pdf::{LETTER, LETTER_SUBJECT, PdfWriter, QUIET};

/// In points from the top, as DIN 5008 places them in its form B.
const ADDRESS_TOP: f32 = 170.0;
const DATE_TOP: f32 = 270.0;

pub struct Page<'p> {
    pub language: Language,
    pub sender: &'p str,
    pub recipient: &'p str,
    pub date: Date,
    pub subject: &'p str,
    pub body: &'p str,
}

pub fn pdf(page: &Page<'_>) -> Result<Vec<u8>> {
    let mut writer = PdfWriter::new()?;
    writer.paragraph(page.sender, QUIET);
    writer.skip_to(ADDRESS_TOP);
    writer.paragraph(page.recipient, LETTER);
    writer.skip_to(DATE_TOP);
    writer.paragraph(&page.date.spelled(page.language), LETTER);
    writer.paragraph(page.subject, LETTER_SUBJECT);
    writer.paragraph(&format!("\n{}", page.body), LETTER);
    writer.finish(page.subject, page.language)
}

pub fn mail_draft(page: &Page<'_>, address: &str) -> Result<Vec<u8>> {
    // By this header, Outlook and Thunderbird open it for sending.
    let message = MessageBuilder::new()
        .header("X-Unsent", Raw::new("1"))
        .subject(page.subject)
        .text_body(page.body);
    Ok(if address.is_empty() { message } else { message.to(address) }.write_to_vec()?)
}
