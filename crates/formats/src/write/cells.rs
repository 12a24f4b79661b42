//! The values of a table, and keeping text text in a spreadsheet.

use std::borrow::Cow;

use model::language::Language;
use model::values::{Date, Money};
use model::{Document, Error, Result};

/// Excel shows longer whole numbers with an exponent, and rounds them from 16 digits on.
const SAFE_DIGITS: usize = 11;
const MONTHS: &[&str] = &[
    "januar",
    "january",
    "jänner",
    "februar",
    "february",
    "märz",
    "mrz",
    "march",
    "april",
    "mai",
    "may",
    "juni",
    "june",
    "juli",
    "july",
    "august",
    "september",
    "oktober",
    "october",
    "november",
    "dezember",
    "december",
];

pub enum Cell {
    Empty,
    /// What a person or a workflow wrote.
    Text(String),
    /// A label or an id of Klärliste's own.
    Own(String),
    Time(chrono::NaiveDateTime),
    Date(Date),
    Money(Money),
}

impl Cell {
    /// As a CSV file holds it.
    pub fn spelled(&self, language: Language) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => guarded(text).into_owned(),
            Self::Own(text) => text.clone(),
            Self::Time(time) => language.spell_time(*time),
            Self::Date(date) => date.spelled(language),
            Self::Money(money) => money.decimal(language.pick(',', '.')),
        }
    }
}

pub fn text(value: Option<&str>) -> Cell {
    value.filter(|it| !it.is_empty()).map_or(Cell::Empty, |it| Cell::Text(it.to_owned()))
}

pub fn own(value: Option<&str>) -> Cell {
    value.map_or(Cell::Empty, |it| Cell::Own(it.to_owned()))
}

pub fn date(document: &Document) -> Cell {
    document.date.map_or(Cell::Empty, Cell::Date)
}

pub fn amount(document: &Document) -> Cell {
    document.money().map_or(Cell::Empty, Cell::Money)
}

/// Begins a CSV file that Excel in this language opens.
pub fn table<'h, Out: std::io::Write>(
    mut out: Out,
    language: Language,
    headings: impl Iterator<Item = &'h str>,
) -> Result<csv::Writer<Out>> {
    // Without the byte order mark, Excel reads the file as Windows-1252.
    out.write_all("\u{feff}".as_bytes())?;
    let mut csv = csv::WriterBuilder::new()
        .delimiter(language.pick(b';', b','))
        .terminator(csv::Terminator::CRLF)
        .from_writer(out);
    csv.write_record(headings).map_err(failure)?;
    Ok(csv)
}

pub fn failure(error: csv::Error) -> Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        other => Error::internal(format!("{other:?}")),
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula, or turn into a number,
/// date or truth value. Removing one leading apostrophe always gives the original back.
fn guarded(value: &str) -> Cow<'_, str> {
    if starts_formula(value) || would_be_converted(value.trim()) {
        format!("'{value}").into()
    } else {
        value.into()
    }
}

pub fn starts_formula(value: &str) -> bool {
    value.starts_with(['\t', '\r', '\n', '\0', '\''])
        || value.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

fn would_be_converted(value: &str) -> bool {
    if value.bytes().all(|byte| byte.is_ascii_digit()) {
        return value.len() > SAFE_DIGITS || (value.len() > 1 && value.starts_with('0'));
    }
    let lower = value.to_lowercase();
    let mut words =
        lower.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty());
    let is_part_of_number = |word: &str| {
        matches!(word, "e" | "am" | "pm")
            || (word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word)))
    };
    matches!(lower.as_str(), "wahr" | "falsch" | "true" | "false")
        || (value.contains(|character: char| character.is_ascii_digit())
            && words.all(is_part_of_number))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_text_that_a_spreadsheet_would_change_is_marked() {
        for (value, is_marked) in [
            ("Müller; Söhne", false),
            ("RE-4711", false),
            ("4711", false),
            ("", false),
            ("Mai", false),
            ("=1+1", true),
            (" =1+1", true),
            ("@SUM(A1)", true),
            ("-12,50", true),
            ("\tx", true),
            ("'quoted", true),
            ("004711", true),
            ("210835000000012", true),
            ("1-2", true),
            ("11/2026", true),
            ("12E3", true),
            ("MAR-26", true),
            ("WAHR", true),
        ] {
            let expected = if is_marked { format!("'{value}") } else { value.to_owned() };
            assert_eq!(super::guarded(value), expected);
        }
    }
}
