//! Amounts as people and programs write them.

use model::language::Phrase;
use model::values::{Currency, Money};
use model::{limits, phrase};

use super::grid::Cell;
use super::mapping::DecimalMark;

const MINUS: [char; 4] = ['-', '−', '–', '—'];
const GROUPING: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// An amount taken apart, before it is known which mark is the decimal one.
#[derive(Debug)]
pub struct Written<'a> {
    is_negative: bool,
    digits: &'a str,
    /// As in `4.54747E-13`.
    exponent: Option<i8>,
    pub currency: Option<Currency>,
    pub has_dollar_sign: bool,
}

pub fn currency_sign(text: &str) -> Option<Currency> {
    [('€', "EUR"), ('£', "GBP")].iter().find(|(sign, _)| text.contains(*sign))?.1.parse().ok()
}

/// A currency column's value: a code, a sign or a name.
pub fn currency(text: &str) -> Option<Currency> {
    let code = match text.trim_end_matches('.').to_lowercase().as_str() {
        "euro" => "EUR",
        "fr" | "sfr" => "CHF",
        "us$" => "USD",
        _ => text,
    };
    code.parse().ok().or_else(|| currency_sign(text).filter(|_| text.chars().count() == 1))
}

/// Debit is negative and credit positive, as on a bank statement or a creditor's account.
pub fn is_debit(mark: &str) -> Option<bool> {
    match mark.trim_end_matches('.').to_lowercase().as_str() {
        "s" | "soll" | "d" | "dr" | "debit" | "dbit" => Some(true),
        "h" | "haben" | "c" | "cr" | "credit" | "crdt" => Some(false),
        _ => None,
    }
}

impl<'a> Written<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut start = text.find(|character: char| character.is_ascii_digit())?;
        let end = text.rfind(|character: char| character.is_ascii_digit())? + 1;
        if text[..start].ends_with(['.', ',']) && !text[..start - 1].ends_with(char::is_alphabetic)
        {
            start -= 1;
        }
        let scientific = text[start..end].split_once(['E', 'e']).and_then(|(digits, exponent)| {
            let is_float = exponent.starts_with(['+', '-'])
                && digits.find(['.', ',']).unwrap_or(digits.len()) == 1;
            Some((digits, Some(exponent.parse().ok().filter(|_| is_float)?)))
        });
        let (digits, exponent) = scientific.unwrap_or((&text[start..end], None));
        let mut written =
            Self { is_negative: false, digits, exponent, currency: None, has_dollar_sign: false };
        if start == 0 && end == text.len() {
            return Some(written);
        }
        // In `12,-` the dash stands for no cents.
        let after = &text[end..];
        let after =
            after.strip_prefix(['.', ',']).map_or(after, |rest| rest.trim_start_matches(MINUS));
        let around = format!("{} {after}", &text[..start]);
        let is_bracketed = text[..start].contains('(') && after.contains(')');
        let mut signs = around.matches(MINUS).count() + usize::from(is_bracketed);
        let is_frame = |character: char| {
            character.is_whitespace()
                || MINUS.contains(&character)
                || character == '+'
                || (is_bracketed && "()".contains(character))
        };
        for word in around.split(is_frame).filter(|word| !word.is_empty()) {
            match (currency(word), is_debit(word)) {
                _ if word == "$" => written.has_dollar_sign = true,
                (Some(currency), _) if written.currency.is_none_or(|known| known == currency) => {
                    written.currency = Some(currency)
                }
                (None, Some(is_debit)) if signs == 0 => signs += usize::from(is_debit),
                _ => return None,
            }
        }
        written.is_negative = signs == 1;
        (signs <= 1).then_some(written)
    }

    /// The whole digits and the decimals, if the text is well formed with this mark.
    fn split(&self, mark: DecimalMark) -> Option<(&'a str, &'a str)> {
        let (mark, other) = if mark == DecimalMark::Comma { (',', '.') } else { ('.', ',') };
        let (whole, fraction) = self.digits.split_once(mark).unwrap_or((self.digits, ""));
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let is_grouped = || {
            let mut groups =
                whole.split(|character| character == other || GROUPING.contains(&character));
            let first = groups.next().unwrap_or_default();
            self.exponent.is_none()
                && is_digits(first)
                && (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && groups.all(|group| group.len() == 3 && is_digits(group))
        };
        (is_digits(fraction) && (is_digits(whole) || is_grouped())).then_some((whole, fraction))
    }

    /// The only mark with which this can be read. `1.234` and `1234` have none.
    pub fn proven_mark(&self) -> Option<DecimalMark> {
        match (self.split(DecimalMark::Comma), self.split(DecimalMark::Point)) {
            (Some(_), None) => Some(DecimalMark::Comma),
            (None, Some(_)) => Some(DecimalMark::Point),
            _ => None,
        }
    }

    pub fn is_ambiguous(&self) -> bool {
        self.split(DecimalMark::Comma)
            .zip(self.split(DecimalMark::Point))
            .is_some_and(|(comma, point)| comma != point)
    }

    pub fn is_well_formed(&self) -> bool {
        self.split(DecimalMark::Comma).or(self.split(DecimalMark::Point)).is_some()
    }

    pub fn is_negative(&self) -> bool {
        self.is_negative
    }

    /// Whether cents, a sign or a currency tell it from a number that merely counts or names.
    pub fn looks_like_money(&self) -> bool {
        let parts = self.proven_mark().and_then(|mark| self.split(mark));
        let has_cents = parts.is_some_and(|(_, fraction)| (1..=2).contains(&fraction.len()));
        has_cents || self.is_well_formed() && (self.is_negative || self.currency.is_some())
    }

    /// The mark under which `1.200` is twelve hundred.
    pub fn mark_if_grouped(&self) -> DecimalMark {
        if self.digits.contains('.') { DecimalMark::Comma } else { DecimalMark::Point }
    }

    /// `mark` settles what the text leaves open.
    pub fn money(&self, mark: DecimalMark, currency: Currency) -> Result<Money, Phrase> {
        let (whole, fraction) =
            self.split(self.proven_mark().unwrap_or(mark)).ok_or_else(not_an_amount)?;
        let decimals = currency.decimals() as usize;
        let plain = self.exponent.map(|by| shifted(whole, fraction, by, decimals)).transpose()?;
        let (whole, fraction) =
            plain.as_ref().map_or((whole, fraction), |(whole, fraction)| (whole, fraction));
        let (kept, surplus) = fraction.split_at(fraction.len().min(decimals));
        // A program that printed a float leaves a tail such as 0000000001 or 9999999999.
        let rounds_up = surplus.starts_with("999999");
        if !(surplus.bytes().all(|byte| byte == b'0') || surplus.starts_with("000000") || rounds_up)
        {
            return Err(phrase!(
                "hat mehr als {decimals} Nachkommastellen",
                "has more than {decimals} decimals"
            ));
        }
        let mut digits = whole
            .bytes()
            .filter(u8::is_ascii_digit)
            .chain(kept.bytes())
            .chain(std::iter::repeat_n(b'0', decimals - kept.len()));
        let size = digits.try_fold(0_i64, |size, digit| {
            size.checked_mul(10)?.checked_add(i64::from(digit - b'0'))
        });
        let size = size.map(|size| size.saturating_add(rounds_up.into())).unwrap_or(i64::MAX);
        bounded(if self.is_negative { -size } else { size }, currency)
    }
}

/// The whole digits and the decimals of a number in scientific notation.
fn shifted(
    whole: &str,
    fraction: &str,
    exponent: i8,
    decimals: usize,
) -> Result<(String, String), Phrase> {
    let (places, digits) = (usize::from(exponent.unsigned_abs()), format!("{whole}{fraction}"));
    match exponent {
        // What is left when a spreadsheet subtracts equal sums.
        ..=-7 => Ok(Default::default()),
        -6..0 => Ok((String::new(), "0".repeat(places - 1) + &digits)),
        _ if fraction.len() < places + decimals => Err(phrase!(
            "wurde von einer Tabellenkalkulation gekürzt; die letzten Stellen fehlen",
            "has been shortened by a spreadsheet, and its last digits are lost"
        )),
        _ => Ok((digits[..=places].to_owned(), digits[places + 1..].to_owned())),
    }
}

pub fn not_an_amount() -> Phrase {
    phrase!("ist kein Betrag", "is not an amount")
}

fn bounded(minor: i64, currency: Currency) -> Result<Money, Phrase> {
    let fits = minor.unsigned_abs() < 10_u64.pow(limits::AMOUNT_DIGITS);
    fits.then_some(Money { minor, currency })
        .ok_or_else(|| phrase!("ist zu groß für einen Betrag", "is too large for an amount"))
}

/// A workbook's number is rounded to the currency, as its sheet shows it.
pub fn of_number(number: f64, currency: Currency) -> Result<Money, Phrase> {
    let scaled = number * 10_f64.powi(currency.decimals() as i32);
    // A spreadsheet holds 1.005 as slightly less, and still shows 1.01.
    let nudged = scaled + scaled * 4.0 * f64::EPSILON;
    if nudged.is_finite() { bounded(nudged.round() as i64, currency) } else { Err(not_an_amount()) }
}

/// Whether a debit or credit cell holds nothing.
pub fn is_blank(cell: Cell<'_>) -> bool {
    let Cell::Text(text) = cell else { return false };
    text.trim_matches(MINUS).trim_matches(['€', '£', '$', ' ']).trim_matches(MINUS).is_empty()
}
