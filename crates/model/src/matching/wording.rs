//! What a record's text says of it: which part or period it is for, and whether it only announces or recalls an invoice.

use crate::detail::Mark;
use crate::entry::Entry;
use crate::values::fold;

const PART_WORDS: &[&str] =
    &["rate", "teil", "abschlag", "tranche", "instalment", "installment", "part"];
const MONTHS: [&[&str]; 12] = [
    &["januar", "january", "jaenner", "jan"],
    &["februar", "february", "feb"],
    &["maerz", "march", "mrz"],
    &["april", "apr"],
    &["mai"],
    &["juni", "june"],
    &["juli", "july"],
    &["august", "aug"],
    &["september", "sept", "sep"],
    &["oktober", "october", "okt"],
    &["november", "nov"],
    &["dezember", "december", "dez"],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Portion {
    Instalment(u32),
    Week(u32),
    Month(u32),
}

/// Such as `2. Rate`, `KW 14`, `07/26` or `Juli`.
pub fn portion(entry: &Entry) -> Option<Portion> {
    let text = fold(&entry.text);
    let words: Vec<_> = (text.split(|it: char| !it.is_alphanumeric() && it != '/'))
        .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case(&entry.reference))
        .collect();
    let small =
        |word: &str| word.split('/').next()?.parse::<u32>().ok().filter(|_| word.len() <= 5);
    words.iter().enumerate().find_map(|(place, &word)| {
        let before = place.checked_sub(1).and_then(|place| small(words[place]));
        let after = words.get(place + 1).and_then(|word| small(word));
        let letters = word.trim_end_matches(|it: char| it.is_ascii_digit());
        let own = word[letters.len()..].parse().ok();
        match letters {
            "anzahlung" => Some(Portion::Instalment(1)),
            "restzahlung" | "restbetrag" | "schlusszahlung" => Some(Portion::Instalment(u32::MAX)),
            "kw" => own.or(after).map(Portion::Week),
            _ if is_part_word(letters) => own
                .into_iter()
                .chain(after)
                .chain(before)
                .find(|&it| it < 100)
                .map(Portion::Instalment),
            // After a day's number, a month is part of a date.
            _ => month(word).filter(|_| word.contains('/') || before.is_none_or(|it| it > 31)),
        }
    })
}

fn is_part_word(word: &str) -> bool {
    let endings = ["", "zahlung", "szahlung", "betrag", "rechnung", "srechnung"];
    let rests = PART_WORDS.iter().filter_map(|start| word.strip_prefix(start));
    rests.into_iter().any(|rest| endings.contains(&rest))
}

fn month(word: &str) -> Option<Portion> {
    let number = match word.split_once('/') {
        Some((month, year)) if month.len() == 2 && matches!(year.len(), 2 | 4) => {
            year.parse::<u32>().ok().and(month.parse().ok())?
        }
        _ => MONTHS.iter().position(|names| names.contains(&word))? as u32 + 1,
    };
    (1..=12).contains(&number).then_some(Portion::Month(number))
}

pub fn name_other_portions(first: &Entry, second: &Entry) -> bool {
    use std::mem::discriminant;
    first.text != second.text
        && portion(first)
            .zip(portion(second))
            .is_some_and(|(one, other)| one != other && discriminant(&one) == discriminant(&other))
}

/// Whether any word of the text begins with one of these.
pub fn says(entry: &Entry, starts: &[&str]) -> bool {
    !entry.text.is_empty()
        && (fold(&entry.text).split(|it: char| !it.is_alphanumeric()))
            .any(|word| starts.iter().any(|start| word.starts_with(start)))
}

pub fn is_pro_forma(entry: &Entry) -> bool {
    let letters = entry.reference.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
    entry.has_mark(Mark::ProForma)
        || ["pf", "pfr", "proforma"].iter().any(|it| letters.eq_ignore_ascii_case(it))
        || says(entry, &["proforma", "forma", "vorkasse", "vorausrechnung"])
            && !says(entry, &["format", "formal"])
}

pub fn is_reminder(entry: &Entry) -> bool {
    entry.has_mark(Mark::Reminder)
        || says(entry, &["mahn", "zahlungserinnerung", "erinnerung", "reminder", "dunning"])
}
