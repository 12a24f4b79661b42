//! What the lines above a table say about all of its rows: the account, its holder and its currency.

use model::values::Currency;

use super::status::Status;
use super::totals;
use crate::read::columns::words;
use crate::read::{amounts, check_digits, dates};

const ACCOUNT_LABELS: &[&str] = &["konto", "kontonummer", "kontonr", "iban", "account"];
const CARD_LABELS: &[&str] = &["karte", "kartennummer", "kartennr", "card"];
const HOLDER_LABELS: &[&str] = &["inhaber", "inhaberin", "holder", "kunde"];

#[derive(Default)]
pub struct Preamble {
    /// An IBAN, or else the number of an account or a card.
    pub account: Option<String>,
    pub has_iban: bool,
    pub holder: Option<String>,
    pub currency: Option<Currency>,
    /// A ledger's account sheet names an account too, but no IBAN, card or "Kontostand".
    pub names_a_bank_account: bool,
    /// Whether the last title says that what follows is not booked yet.
    pub announces_pending: bool,
}

impl Preamble {
    pub fn of<'r>(rows: impl IntoIterator<Item = &'r Vec<String>>) -> Self {
        let (mut preamble, mut currencies) = (Self::default(), Vec::new());
        for cells in rows {
            // A label and its value are two cells, or one with a colon.
            let parts: Vec<_> = cells
                .iter()
                .flat_map(|cell| cell.splitn(2, ':'))
                .map(|part| part.trim().trim_start_matches('='))
                .filter(|part| !part.is_empty())
                .collect();
            for (index, part) in parts.iter().enumerate() {
                preamble.take(part, parts.get(index + 1).copied());
                currencies.extend(currency_in(part));
            }
            preamble.announces_pending = announces_pending(cells);
        }
        currencies.dedup();
        if let [currency] = currencies[..] {
            preamble.currency = Some(currency);
        }
        preamble
    }

    /// The lines before a further header. Unless they name another account, the old one goes on.
    pub fn continue_with(&mut self, rows: &[Vec<String>], is_another_table: bool) {
        let next = Self::of(rows);
        if next.account.is_some() || is_another_table && !rows.is_empty() {
            *self = Self {
                currency: next.currency.or(self.currency.filter(|_| next.account.is_none())),
                ..next
            };
        }
    }

    fn take(&mut self, part: &str, next: Option<&str>) {
        let words = words(part);
        let has_label = |labels: &[&str]| {
            words.iter().take(3).any(|word| labels.iter().any(|label| word.ends_with(label)))
        };
        let starts = part.match_indices(|it: char| it.is_ascii_uppercase()).map(|(start, _)| start);
        let iban = starts.take(200).find_map(|start| check_digits::leading_iban(&part[start..]));
        if let Some((iban, _)) = iban.filter(|_| !self.has_iban) {
            (self.account, self.has_iban, self.names_a_bank_account) = (Some(iban), true, true);
        } else if has_label(HOLDER_LABELS) && words.len() <= 2 {
            self.holder = next.map(str::to_owned);
        } else if totals::is_only_a_label(part) {
            self.names_a_bank_account |= has_label(&["kontostand"]);
        } else if has_label(ACCOUNT_LABELS) || has_label(CARD_LABELS) {
            self.names_a_bank_account |=
                has_label(CARD_LABELS) || has_label(&["iban", "girokonto"]);
            if self.account.is_none() {
                self.account = number_in(part).or_else(|| number_in(next?));
            }
        }
    }
}

/// A short title such as "Vorgemerkte Umsätze".
pub fn announces_pending(cells: &[String]) -> bool {
    let mut filled = cells.iter().filter(|cell| !cell.is_empty());
    let (Some(title), None) = (filled.next(), filled.next()) else { return false };
    matches!(&words(title)[..], [first, second]
        if Status::of(first).is_some_and(Status::is_pending) && !second.starts_with(char::is_numeric))
}

/// The first run of words that are an account's number, or a card's with its middle hidden.
fn number_in(text: &str) -> Option<String> {
    let is_part = |word: &&str| {
        word.contains(|it: char| it.is_ascii_digit() || it == '*') && !word.contains(['.', ','])
            || word.len() > 1 && word.chars().all(|it| matches!(it, 'x' | 'X'))
    };
    let parts = text.split_whitespace().skip_while(|word| !is_part(word)).take_while(is_part);
    let number = parts.collect::<String>().to_uppercase();
    let is_date = dates::is_plainly_a_date(&number);
    // Four digits alone may be a year.
    (number.len() > 4 && number.matches(char::is_numeric).count() >= 4 && !is_date)
        .then_some(number)
}

/// A code by itself or with an amount, or one of the usual ones within a sentence.
fn currency_in(text: &str) -> Option<Currency> {
    let by_itself = || amounts::currency(text).filter(|_| !text.contains(char::is_lowercase));
    let with_amount =
        || amounts::Written::parse(text)?.currency.filter(|_| text.contains([',', '.']));
    let in_sentence = || {
        let mut words = text.split(|character: char| !character.is_alphanumeric());
        words.find(|word| ["EUR", "CHF", "USD", "GBP"].contains(word))?.parse().ok()
    };
    by_itself().or_else(with_amount).or_else(in_sentence).or_else(|| amounts::currency_sign(text))
}
