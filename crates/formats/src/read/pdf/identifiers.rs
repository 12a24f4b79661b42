//! IBANs and VAT ids, which are recognised by their form and their check digits.

use std::collections::HashSet;

use super::layout::{Cell, Sheet};
use super::words::{Word, contains_any};
use crate::read::check_digits;

/// Each country with the length of its IBANs.
const IBAN_LENGTHS: &str = "AD24 AE23 AT20 BE16 BG22 CH21 CY28 CZ24 DE22 DK18 EE20 ES24 FI18 FR27 GB22 \
    GI23 GR27 HR21 HU28 IE22 IL23 IS26 IT27 LI21 LT20 LU20 LV21 MC27 MT31 NL18 NO15 PL28 PT25 RO24 \
    RS22 SE24 SI19 SK24 SM27 TR26 UA29";
/// The forms of VAT ids: `9` is a digit, `*` a digit or a letter, and the rest stands for itself.
const VAT_FORMS: &str = "ATU99999999 BE9999999999 BG999999999 CHE999999999 CY99999999* CZ99999999 \
    DE999999999 DK99999999 EE999999999 EL999999999 ES*9999999* EU999999999 FI99999999 FR**999999999 \
    GB999999999 HR99999999999 HU99999999 IE9*99999* IE9999999** IT99999999999 LT999999999 LU99999999 \
    LV99999999999 MT99999999 NL999999999B99 PL9999999999 PT999999999 SE999999999999 SI99999999 \
    SK9999999999";
const THE_BUYERS: &str = "ihre ihr ihrem your customer customers buyer buyers clients kunde kunden client cliente votre uw klant \
    empfaengers leistungsempfaenger leistungsempfaengers";
const DEBITS: &str = "abgebucht abbuch lastschrift eingezogen einzug mandat debit prelev addebit incasso \
    belast wirziehen ziehenwir wirbuchen buchenwir ihremkonto ihrkonto youraccount";

pub fn compact(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_uppercase()
}

/// ISO 13616, for a compact text.
pub fn is_iban(code: &str) -> bool {
    let known = || IBAN_LENGTHS.split_ascii_whitespace().find(|it| it[..2] == code[..2]);
    (15..=34).contains(&code.len())
        && check_digits::are_right(code)
        && known().is_none_or(|it| it[2..].parse() == Ok(code.len()))
}

/// One text in 97 has the right check digits, so on a page the country must be known as well.
fn is_printed_iban(code: &str) -> bool {
    is_iban(code) && IBAN_LENGTHS.split_ascii_whitespace().any(|it| it[..2] == code[..2])
}

/// The check digits are tested for the countries from which most invoices come.
pub fn is_vat_id(code: &str) -> bool {
    let fits = |form: &str| {
        form.len() == code.len()
            && form.bytes().zip(code.bytes()).all(|(wanted, byte)| match wanted {
                b'9' => byte.is_ascii_digit(),
                b'*' => byte.is_ascii_alphanumeric(),
                _ => byte == wanted,
            })
    };
    if !VAT_FORMS.split_ascii_whitespace().any(fits) {
        return false;
    }
    let digits: Vec<_> = code.chars().filter_map(|character| character.to_digit(10)).collect();
    let Some((&last, body)) = digits.split_last() else { return false };
    let weighted = |weights: &[u32]| body.iter().zip(weights).map(|(a, b)| a * b).sum::<u32>();
    let luhn = || {
        let doubled = body.iter().enumerate().map(|(at, digit)| digit * (1 + at as u32 % 2));
        doubled.map(|value| value / 10 + value % 10).sum::<u32>() + last
    };
    let number = |text: &str| text.parse::<u64>().ok();
    match &code[..2] {
        "DE" => {
            let product =
                body.iter().fold(10, |product, digit| ((digit + product + 9) % 10 + 1) * 2 % 11);
            (11 - product) % 10 == last
        }
        "AT" => (luhn() + 4).is_multiple_of(10),
        "IT" => luhn().is_multiple_of(10),
        "CH" => (weighted(&[5, 4, 3, 2, 7, 6, 5, 4]) + last).is_multiple_of(11),
        "BE" => number(&code[2..10]).map(|it| 97 - it % 97) == number(&code[10..]),
        "FR" => number(&code[2..4])
            .is_none_or(|key| number(&code[4..]).map(|it| (12 + 3 * (it % 97)) % 97) == Some(key)),
        "NL" => {
            weighted(&[9, 8, 7, 6, 5, 4, 3, 2]) % 11 == digits[8]
                || check_digits::remainder(code) == Some(1)
        }
        _ => true,
    }
}

/// The codes that some words in a row spell, each with the words before it.
fn spelled(words: &[Word], is_valid: fn(&str) -> bool) -> Vec<(String, &[Word])> {
    let mut found = Vec::new();
    for start in 0..words.len() {
        if !words[start]
            .text
            .trim_start_matches('(')
            .starts_with(|it: char| it.is_ascii_uppercase())
        {
            continue;
        }
        let mut code = String::new();
        for word in words[start..].iter().take(10) {
            code += &compact(&word.text);
            if is_valid(&code) {
                found.push((code, &words[..start]));
                break;
            }
        }
    }
    found
}

fn label<'a>(sheet: &'a Sheet, cell: &Cell, before: &'a [Word]) -> &'a [Word] {
    let is_unlabelled = before.iter().all(|word| word.key.is_empty());
    let near = sheet
        .left_of(cell)
        .filter(|it| !it.words.iter().any(Word::has_digit))
        .or(sheet.above(cell, 2.0));
    let label = near.filter(|_| is_unlabelled).map_or(before, |cell| &cell.words);
    &label[label.len().saturating_sub(5)..]
}

fn without_repeats(mut codes: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    codes.retain(|code| seen.insert(code.clone()));
    codes
}

/// The accounts to pay to. One from which the amount is collected is the buyer's own.
pub fn ibans(sheet: &Sheet, buyer_cells: &HashSet<usize>) -> Vec<String> {
    let mut ibans = Vec::new();
    for cell in sheet.cells.iter().filter(|cell| !buyer_cells.contains(&cell.index)) {
        // In running text, the line may break within it.
        let next_line = sheet.below(cell, 1.8).filter(|it| it.words[0].has_digit());
        let words = [&cell.words[..], next_line.map_or(&[], |it| &it.words)].concat();
        let mut found = spelled(&words, is_printed_iban);
        found.retain(|(_, before)| before.len() < cell.words.len());
        for (iban, before) in found {
            let start = sheet.left_of(cell).filter(|_| before.is_empty()).unwrap_or(cell);
            let starts_anew = |line: &Cell| {
                line.words[0].is("bankverbindung unsere")
                    && sheet.above(line, 2.0).is_some_and(|it| it.text().ends_with('.'))
            };
            let above = std::iter::successors(Some(start), |line| {
                sheet.above(line, 2.0).filter(|_| !starts_anew(line))
            })
            .take(3);
            let mut around = above.chain([cell]).chain(sheet.below(cell, 1.6));
            let is_same_text =
                |line: &Cell| cell.depth < 0.9 || (line.size - cell.size).abs() < 0.5;
            let is_debited =
                around.any(|line| is_same_text(line) && contains_any(&line.key(), DEBITS));
            let is_buyers = |word: &Word| word.is(THE_BUYERS) || word.key == "from";
            if !is_debited && !label(sheet, cell, before).iter().any(is_buyers) {
                ibans.push((cell.depth < 0.85, iban));
            }
        }
    }
    // An account in the foot is the supplier's for sure.
    ibans.sort_by_key(|(is_in_body, _)| *is_in_body);
    without_repeats(ibans.into_iter().map(|(_, iban)| iban).collect())
}

/// Those that are not said to be the buyer's.
pub fn vat_ids(sheet: &Sheet, buyer_cells: &HashSet<usize>) -> Vec<String> {
    let (mut ids, mut buyers) = (Vec::new(), Vec::new());
    for cell in &sheet.cells {
        let mut found = spelled(&cell.words, is_vat_id);
        // The start of an IBAN can have the form of one.
        let ibans = spelled(&cell.words, is_printed_iban);
        found.retain(|(id, _)| !ibans.iter().any(|(iban, _)| iban.starts_with(id)));
        // An Italian invoice leaves the country out.
        for (at, word) in cell.words.iter().enumerate() {
            let (code, before) = (format!("IT{}", compact(&word.text)), &cell.words[..at]);
            if before.last().is_some_and(|it| it.key.ends_with("iva")) && is_vat_id(&code) {
                found.push((code, before));
            }
        }
        for (id, before) in found {
            let start = sheet.left_of(cell).filter(|_| before.iter().all(|it| it.key.is_empty()));
            let is_buyers =
                [Some(cell), start].into_iter().flatten().any(|it| buyer_cells.contains(&it.index))
                    || label(sheet, cell, before).iter().any(|word| {
                        word.is(THE_BUYERS)
                            || word.key.starts_with("kundenu")
                            || word.key.ends_with("nehmers")
                    });
            if is_buyers { buyers.push(id) } else { ids.push(id) }
        }
    }
    ids.retain(|id| !buyers.contains(id));
    without_repeats(ids)
}
