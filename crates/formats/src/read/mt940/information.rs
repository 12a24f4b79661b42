//! Reads field 86, which holds the other party and the purpose: in numbered subfields as German banks
//! write it, between SWIFT's code words, or as free text.

use model::detail::{Detail, Mark};
use model::entry::{Entry, Nature};

use crate::read::reading::kept;
use crate::read::{purpose, statement};

const SUBFIELD_WIDTH: usize = 27;
/// A full line has 65 characters, of which the tag may take four.
const LINE_WIDTH: usize = 61;
/// The German transaction codes of returned direct debits and transfers.
const RETURNS: [&str; 7] = ["009", "059", "108", "109", "159", "181", "184"];
const DIRECT_DEBITS: [&str; 6] = ["004", "005", "104", "105", "171", "174"];
const CODE_WORDS: [&str; 21] = [
    "ADDR", "BENM", "BIC", "CHGS", "CNTP", "CSID", "EREF", "IBAN", "ID", "ISDT", "MARF", "NAME",
    "OCMT", "ORDP", "PREF", "PURP", "REMI", "RTRN", "TRTP", "ULTC", "ULTD",
];

pub fn apply(entry: &mut Entry, lines: &[&str]) {
    // Lines are wrapped anywhere, even within the number of a subfield.
    let text = lines.concat();
    let text = text.trim_start();
    if let Some((code, subfields)) = subfields(text) {
        return apply_subfields(entry, code, &subfields);
    }
    let words: Vec<_> = text.split('/').collect();
    if matches!(words[..], ["", first, ..] if CODE_WORDS.contains(&first)) {
        return apply_code_words(entry, &words[1..]);
    }
    let is_cut = |line: &str, _: &str| line.chars().count() >= LINE_WIDTH;
    purpose::apply(entry, &statement::joined(lines.iter().copied(), is_cut));
}

pub fn mark_returned(entry: &mut Entry) {
    entry.nature = Nature::Reversal;
    entry.add_mark(Mark::Returned);
}

fn starts_with_number(text: &str) -> Option<u8> {
    text.get(..2).filter(|number| number.bytes().all(|byte| byte.is_ascii_digit()))?.parse().ok()
}

/// The transaction code, and each subfield with its number. The separator is whatever follows the code.
fn subfields(text: &str) -> Option<(&str, Vec<(u8, &str)>)> {
    let (code, rest) = text.split_at(text.bytes().take(3).take_while(u8::is_ascii_digit).count());
    let separator = rest.chars().next().filter(|it| "?~><^|".contains(*it))?;
    let starts: Vec<_> = rest
        .match_indices(separator)
        .filter_map(|(start, _)| Some((start, starts_with_number(&rest[start + 1..])?)))
        .collect();
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([rest.len()]);
    let subfields =
        starts.iter().zip(ends).map(|(&(start, number), end)| (number, &rest[start + 3..end]));
    (starts.first()?.0 == 0).then(|| (code, subfields.collect()))
}

fn apply_subfields(entry: &mut Entry, code: &str, subfields: &[(u8, &str)]) {
    let text = |is_wanted: fn(u8) -> bool| {
        let pieces = subfields.iter().filter(|(number, _)| is_wanted(*number));
        let is_cut = |piece: &str, _: &str| piece.chars().count() >= SUBFIELD_WIDTH;
        statement::joined(pieces.map(|(_, piece)| *piece), is_cut)
    };
    if RETURNS.contains(&code) {
        mark_returned(entry);
    } else if DIRECT_DEBITS.contains(&code) {
        entry.add_mark(Mark::DirectDebit);
    }
    entry.party.name = kept(&text(|number| matches!(number, 32 | 33)));
    let accounts = [text(|number| number == 31), text(|number| number == 38)];
    entry.party.iban = accounts.iter().find_map(|account| iban(account)).unwrap_or_default();
    purpose::apply(entry, &text(|number| matches!(number, 20..=29 | 60..=63)));
    if entry.text.is_empty() {
        entry.text = kept(&text(|number| number == 0));
    }
}

/// `words` is what stands between the slashes, such as `NAME`, `Elbe KG`, `REMI` and `Rechnung 4711`.
fn apply_code_words(entry: &mut Entry, words: &[&str]) {
    let mut text = String::new();
    for group in words.chunk_by(|_, next| !CODE_WORDS.contains(next)) {
        let value = group[1..].join("/");
        let value = value.trim_matches('/');
        match group {
            ["CNTP", account, _, name, ..] => {
                (entry.party.iban, entry.party.name) =
                    (iban(account).unwrap_or_default(), kept(name));
            }
            ["NAME" | "BENM" | "ORDP", ..] if entry.party.name.is_empty() => {
                entry.party.name = kept(value);
            }
            ["IBAN", ..] => entry.party.iban = iban(value).unwrap_or_default(),
            ["EREF", ..] => purpose::add_id(entry, Detail::EndToEndId, value),
            ["MARF", ..] => purpose::add_id(entry, Detail::MandateId, value),
            ["CSID", ..] => purpose::add_id(entry, Detail::CreditorId, value),
            ["PREF", ..] => purpose::add_id(entry, Detail::BatchId, value),
            ["RTRN", ..] => mark_returned(entry),
            ["REMI", ..] => {
                let kinds = ["USTD", "STRD", "CUR", "ISO", ""];
                let rest = group[1..].iter().skip_while(|word| kinds.contains(word));
                text = rest.copied().collect::<Vec<_>>().join("/");
            }
            _ => {}
        }
    }
    purpose::apply(entry, text.trim_end_matches('/'));
}

/// None for a national account number.
fn iban(account: &str) -> Option<String> {
    let account = statement::account(account);
    matches!(account.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', b'0'..=b'9', b'0'..=b'9', _, ..])
        .then_some(account)
}
