//! Finds the invoice numbers in free text, such as `Rechnung Nr. 4711 vom 02.11. und 4712`.

use model::values::fold;

use crate::read::grid::Cell;
use crate::read::{check_digits, dates};

/// These are often a part of the number itself, as in `RE-4711`.
const PREFIXES: &[&str] = &["re", "rg", "r", "rn", "inv", "er", "ar"];
const INVOICE_WORDS: &[&str] = &[
    "re",
    "rg",
    "rng",
    "rch",
    "rchg",
    "rech",
    "rechn",
    "rechng",
    "rechnung",
    "rechnungs",
    "rechnungen",
    "beleg",
    "belege",
    "faktura",
    "facture",
    "fattura",
    "inv",
    "invoice",
    "invoices",
    "bill",
];
const NUMBER_WORDS: &[&str] = &["nummern", "nummer", "number", "nrn", "nr", "no"];
/// The beginnings of what announces a number that is no invoice's.
const OTHER_NUMBERS: &[&str] = &[
    "kd", "knr", "kund", "cust", "debitor", "vertr", "contract", "best", "order", "auftr", "mitgl",
    "vers", "polic", "kto", "konto", "account", "steuer", "stnr", "ust", "mandat", "karte", "card",
    "tan", "tel", "zaehler", "objekt",
];
const PAYING_WORDS: &[&str] = &["zahlung", "bezahlung", "ausgleich", "begleichung", "payment"];

#[derive(Clone, Copy, PartialEq)]
enum Expecting {
    Nothing,
    Number,
    /// After a number, more of its shape may follow.
    More,
    OtherNumber,
}

/// The numbers that a word announces, or else one that can hardly be anything else.
pub fn find(text: &str) -> Vec<String> {
    let numbers = announced(text);
    if numbers.is_empty() { unannounced(text).into_iter().collect() } else { numbers }
}

pub fn announced(text: &str) -> Vec<String> {
    let (mut numbers, mut expecting) = (Vec::<String>::new(), Expecting::Nothing);
    let mut series = "";
    let words: Vec<_> = words(text).collect();
    let mut rest = &words[..];
    while let [word, after @ ..] = rest {
        if let Some(length) = spelled_date(rest) {
            rest = &rest[length..];
            continue;
        }
        let word = *word;
        rest = after;
        let (start, letters) = leading_letters(word);
        let (is_label, is_prefix) = (names_an_invoice(&letters), PREFIXES.contains(&&*letters));
        let is_number_word = NUMBER_WORDS.contains(&&*letters);
        let before = std::mem::take(&mut series);
        if start == word.len() {
            expecting = match expecting {
                Expecting::OtherNumber if is_number_word => expecting,
                _ if is_label => Expecting::Number,
                _ if names_another_number(&letters) => Expecting::OtherNumber,
                _ if is_number_word || ["", "vom", "v", "dated"].contains(&&*letters) => expecting,
                Expecting::More if ["und", "u", "and", "sowie"].contains(&&*letters) => expecting,
                // The letters of `Rechnung FW 88213` belong to the number.
                Expecting::Number if word.len() <= 3 && word == letters.to_uppercase() => {
                    series = word;
                    expecting
                }
                _ => Expecting::Nothing,
            };
            continue;
        }
        let is_glued = is_label && !is_prefix || is_number_word && expecting == Expecting::Number;
        let number = if is_glued { &word[start..] } else { word };
        if is_date_or_amount(number) {
            continue;
        }
        let is_announced = match expecting {
            _ if names_another_number(&letters) => false,
            Expecting::Number => true,
            Expecting::OtherNumber => is_label,
            Expecting::More if numbers.last().is_some_and(|last| are_alike(last, number)) => true,
            _ => is_label || is_prefix && digits(word) >= 4,
        };
        expecting = if is_announced { Expecting::More } else { Expecting::Nothing };
        if is_announced {
            let mut number = format!("{before} {number}");
            // In `RE 2026 / 0412` the year is only the number's first part.
            if let [next, after @ ..] = rest
                && number.rsplit([' ', '-']).next().is_some_and(is_year)
                && digits(next) == next.len()
            {
                (number, rest) = (format!("{number} {next}"), after);
            }
            numbers.extend(listed(number.trim_start()));
        }
    }
    numbers
}

/// Many people write nothing but the number, begin with it, or use one with a series like `FW-88213`.
fn unannounced(text: &str) -> Option<String> {
    let creditor_reference =
        text.starts_with("RF").then(|| check_digits::with_check_digits(text, 5..=25));
    if let Some((reference, _)) = creditor_reference.flatten() {
        return Some(reference);
    }
    // A Swiss QR reference is printed in groups.
    if digits(text) == 27 && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ') {
        return Some(text.replace(' ', ""));
    }
    let mut before: Option<String> = None;
    for word in words(text) {
        let (start, letters) = leading_letters(word);
        let has_series = (1..=4).contains(&letters.len())
            && word[..start].ends_with(['-', '/'])
            && !word.contains(char::is_lowercase);
        let is_placed = match before.as_deref() {
            None => true,
            Some(before) => {
                PAYING_WORDS.contains(&before) || has_series && !names_another_number(before)
            }
        };
        if is_placed
            && digits(word) >= 4
            && !word.contains('.')
            && !names_another_number(&letters)
            && !is_date_or_amount(word)
            && !is_period(word)
            && check_digits::leading_iban(word).is_none()
        {
            return Some(word.to_owned());
        }
        if !(start == word.len() && NUMBER_WORDS.contains(&&*letters)) {
            before = Some(letters);
        }
    }
    None
}

/// A comma parts words unless it is an amount's, and a slash where a label follows it.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |character: char| character.is_whitespace() || ";:+&()#\"".contains(character);
    text.split(is_gap)
        .flat_map(|word| {
            let is_amount = is_date_or_amount(word.trim_end_matches([',', '.']));
            word.split(move |character| character == ',' && !is_amount)
        })
        .flat_map(|word| {
            let label = word.match_indices('/').map(|(slash, _)| slash).find(|&slash| {
                let letters = leading_letters(&word[slash + 1..]).1;
                digits(&word[..slash]) >= 3
                    && (names_an_invoice(&letters) || names_another_number(&letters))
            });
            let (first, second) = word.split_at(label.unwrap_or(word.len()));
            [first, second]
        })
        .map(|word| word.trim_matches(|character: char| !character.is_alphanumeric()))
        .filter(|word| !word.is_empty())
}

/// Where the first digit is, and the letters before it.
fn leading_letters(word: &str) -> (usize, String) {
    let start = word.find(|character: char| character.is_ascii_digit()).unwrap_or(word.len());
    let mut letters = fold(&word[..start]);
    letters.retain(|character| character.is_alphabetic());
    (start, letters)
}

fn names_an_invoice(letters: &str) -> bool {
    let stem = NUMBER_WORDS.iter().find_map(|word| letters.strip_suffix(word));
    let word = stem.unwrap_or(letters);
    // A "Schlussrechnung" is an invoice. An "Abrechnung" is mostly followed by its period.
    let is_compound = word.trim_end_matches('s').strip_suffix("rechnung").is_some_and(|start| {
        stem.is_some() || !["ab", "ver", "be", "um"].iter().any(|end| start.ends_with(end))
    });
    INVOICE_WORDS.contains(&word) || is_compound || stem == Some("r")
}

fn names_another_number(letters: &str) -> bool {
    OTHER_NUMBERS.iter().any(|start| letters.starts_with(start))
}

fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

fn is_date_or_amount(word: &str) -> bool {
    let word = word.trim_end_matches(['€', '%']).trim_end_matches("EUR");
    let is_numeric = word.bytes().all(|byte| byte.is_ascii_digit() || b".,-/".contains(&byte));
    let has_cents = word.rsplit_once(['.', ',']).is_some_and(|(whole, cents)| {
        cents.len() == 2 && !whole.contains(['-', '/']) && !is_year(whole)
    });
    let is_date = || {
        word.matches(['.', '-', '/']).count() == 2
            && (word.len() == 10 || word.contains('.'))
            && dates::Written::parse(Cell::Text(word)).is_some()
    };
    is_numeric && (has_cents || is_date())
}

/// How many words a date such as `1. März 2026` takes.
fn spelled_date(words: &[&str]) -> Option<usize> {
    let [day, month, rest @ ..] = words else { return None };
    let is_date = (1..=2).contains(&day.len())
        && digits(day) == day.len()
        && digits(month) == 0
        && dates::Written::parse(Cell::Text(&format!("{day}. {month} 2000"))).is_some();
    is_date.then(|| 2 + usize::from(rest.first().is_some_and(|year| is_year(year))))
}

fn is_year(text: &str) -> bool {
    text.len() == 4 && text.parse::<u32>().is_ok_and(|year| (1990..2100).contains(&year))
}

/// Such as `2026`, `03/2026` or `Q1-2026`.
fn is_period(word: &str) -> bool {
    let parts = || word.split(['/', '-']);
    parts().any(is_year) && parts().all(|part| is_year(part) || digits(part) <= 2)
}

/// Whether two numbers could come from one range.
fn are_alike(one: &str, other: &str) -> bool {
    let shape = |text: &str| text.replace(|character: char| character.is_ascii_digit(), "");
    shape(one) == shape(other)
        && digits(one).abs_diff(digits(other)) <= usize::from(digits(one) > 4)
}

/// `88213/88214` is two numbers, and `2026/0042` is one.
fn listed(number: &str) -> Vec<String> {
    let parts: Vec<_> = number.split('/').collect();
    let is_list = parts.iter().all(|part| {
        digits(part) >= 4
            && !is_year(part)
            && are_alike(parts[0], part)
            && part.get(..2) == parts[0].get(..2)
    });
    if is_list { parts.into_iter().map(str::to_owned).collect() } else { vec![number.to_owned()] }
}
