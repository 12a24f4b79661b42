//! The QR code to pay with: the EPC's GiroCode, or that of a Swiss QR-bill.

use chrono::NaiveDate;

use model::values::{Currency, Date};

use super::identifiers::{compact, is_iban};

#[derive(Clone, Debug, PartialEq)]
pub struct PaymentCode {
    pub payee: String,
    pub iban: String,
    pub hundredths: Option<i64>,
    pub currency: Option<Currency>,
    /// Only a Swiss code has fields for these two.
    pub number: Option<String>,
    pub date: Option<Date>,
}

fn hundredths(text: &str) -> Option<i64> {
    let (whole, cents) = text.split_once('.').unwrap_or((text, ""));
    let is_amount = whole.len() <= 9 && cents.len() <= 2;
    format!("{whole}{cents:0<2}").parse().ok().filter(|value| is_amount && *value > 0)
}

/// A field of Swico's billing information, such as `//S1/10/4711/11/261102`.
fn billing(text: &str, tag: &str) -> Option<String> {
    // A slash within a value is escaped.
    let text = text.strip_prefix("//S1/")?.replace("\\/", "\n");
    let parts: Vec<_> = text.split('/').collect();
    parts.chunks_exact(2).find(|pair| pair[0] == tag).map(|pair| pair[1].replace('\n', "/"))
}

/// None for any other code, such as a link.
pub fn parse(bytes: &[u8]) -> Option<PaymentCode> {
    let character_set = bytes.split(|byte| *byte == b'\n').nth(2)?.trim_ascii();
    let encoding =
        if character_set == b"1" { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    let text = encoding.decode(bytes).0;
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let line = |number: usize| lines.get(number - 1).copied().unwrap_or_default();
    let (iban, (currency, amount), information) = match line(1) {
        "BCD" => (line(7), line(8).split_at_checked(3).unwrap_or_default(), ""),
        "SPC" => (line(4), (line(20), line(19)), line(32)),
        _ => return None,
    };
    let date =
        billing(information, "11").and_then(|it| NaiveDate::parse_from_str(&it, "%y%m%d").ok());
    Some(PaymentCode {
        payee: line(6).to_owned(),
        iban: Some(compact(iban)).filter(|iban| is_iban(iban))?,
        hundredths: hundredths(amount),
        currency: currency.parse().ok(),
        number: billing(information, "10"),
        date: date.and_then(Date::new),
    })
}
