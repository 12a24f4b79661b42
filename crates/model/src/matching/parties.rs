//! Which party records stand for the same business.

use std::collections::HashMap;

use super::references::keystroke;
use super::sets::Sets;
use crate::entry::Party;
use crate::values::fold;

const LEGAL_FORMS: &[&str] = &[
    "gmbh",
    "mbh",
    "ag",
    "kg",
    "kgaa",
    "ohg",
    "gbr",
    "ug",
    "haftungsbeschrankt",
    "ek",
    "ev",
    "eg",
    "se",
    "co",
    "cie",
    "partg",
    "mbb",
    "gesmbh",
    "og",
    "ltd",
    "limited",
    "plc",
    "llc",
    "llp",
    "inc",
    "corp",
    "sa",
    "sarl",
    "sas",
    "bv",
    "nv",
    "srl",
    "spa",
    "und",
    "and",
    "u",
    "the",
    "firma",
    "fa",
];
const SHORTEST_NAME: usize = 5;
/// How many names that follow in the alphabet are tried as the long form of a name.
const NEIGHBOURS: usize = 30;

/// The words of a name, without legal form, and with `ü`, `ue` and `u` alike.
pub fn name_words(name: &str) -> Vec<String> {
    let folded = fold(name).replace("ae", "a").replace("oe", "o").replace("ue", "u");
    let mut words: Vec<String> = Vec::new();
    let mut follows_initial = false;
    for word in
        folded.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
    {
        // `G.m.b.H.` and `e. K.` are one word each.
        let is_initial =
            word.len() == 1 && !word.starts_with(|character: char| character.is_ascii_digit());
        match words.last_mut() {
            Some(last) if is_initial && follows_initial => last.push_str(word),
            _ => words.push(word.to_owned()),
        }
        follows_initial = is_initial;
    }
    if words.iter().any(|word| !LEGAL_FORMS.contains(&word.as_str())) {
        words.retain(|word| !LEGAL_FORMS.contains(&word.as_str()));
    }
    words
}

fn code(text: &str) -> String {
    let code: String = text.chars().filter(|character| character.is_alphanumeric()).collect();
    code.trim_start_matches('0').to_uppercase()
}

/// Empty for "n/a" and the like.
fn id(text: &str) -> String {
    if text.bytes().filter(u8::is_ascii_digit).count() >= 5 { code(text) } else { String::new() }
}

fn is_number(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_digit())
}

/// Everything that the party is known by, the name first. One in common makes two records one party.
pub fn keys(party: &Party) -> Vec<String> {
    // A ledger's supplier column often holds the account number.
    let name = if is_number(&party.name) {
        ('#', code(&party.name))
    } else {
        ('n', name_words(&party.name).concat())
    };
    let keys = [name, ('#', code(&party.number)), ('v', id(&party.vat_id)), ('i', id(&party.iban))];
    keys.into_iter()
        .filter(|(_, key)| !key.is_empty())
        .map(|(kind, key)| format!("{kind}{key}"))
        .collect()
}

/// Whether `short` is `long` with words left off the end or abbreviated.
pub fn is_short_for(short: &[String], long: &[String]) -> bool {
    let abbreviates = |(part, word): (&String, &String)| {
        part == word
            || (part.len() >= 3
                && word.starts_with(part.as_str())
                && !word.contains(|character: char| character.is_ascii_digit()))
    };
    short.iter().map(String::len).sum::<usize>() >= SHORTEST_NAME
        && short.len() <= long.len()
        && short.iter().zip(long).all(abbreviates)
}

/// What no abbreviation changes, of the name's first word, its first two, and so on. A short form's
/// last outline is among those of its long form.
pub fn outlines(name: &str) -> Vec<String> {
    let mut outline = String::new();
    let extend = |word: String| {
        let has_digit = word.contains(|character: char| character.is_ascii_digit());
        outline.extend(word.chars().take(if has_digit { usize::MAX } else { 3 }).chain([' ']));
        outline.clone()
    };
    name_words(name).into_iter().map(extend).collect()
}

pub fn have_other_vat_ids(first: &Party, second: &Party) -> bool {
    let (one, other) = (id(&first.vat_id), id(&second.vat_id));
    !one.is_empty() && !other.is_empty() && one != other
}

/// Whether the VAT ids show that two parties of one name are two. An id with a slip in it does not.
fn are_namesakes(first: &Party, second: &Party) -> bool {
    if !have_other_vat_ids(first, second) {
        return false;
    }
    let (one, other) = (id(&first.vat_id), id(&second.vat_id));
    let (long, short) = if one.len() >= other.len() { (one, other) } else { (other, one) };
    let is_slip = keystroke(long.as_bytes(), short.as_bytes()).is_some() || long.ends_with(&short);
    match (is_sound_german_id(&long), is_sound_german_id(&short)) {
        (true, true) => true,
        (false, false) => !is_slip,
        // One passes its check, and the other is meant to be German and fails it.
        _ => {
            !(is_slip
                || long.starts_with("DE")
                    && short.starts_with("DE")
                    && differences(&long, &short) <= 2)
        }
    }
}

fn differences(long: &str, short: &str) -> usize {
    long.len() - short.bytes().zip(long.bytes()).filter(|(one, other)| one == other).count()
}

/// Nine digits, of which the last checks the others by ISO 7064, MOD 11,10.
fn is_sound_german_id(id: &str) -> bool {
    let digits = id.strip_prefix("DE").unwrap_or_default().as_bytes();
    let step = |product: u8, digit: &u8| (((product + digit - b'0') + 9) % 10 + 1) * 2 % 11;
    digits.len() == 9
        && digits.iter().all(u8::is_ascii_digit)
        && (digits[..8].iter().fold(10, step) + digits[8] - b'0') % 10 == 1
}

pub fn have_one_name(first: &Party, second: &Party) -> bool {
    !first.name.is_empty() && name_words(&first.name) == name_words(&second.name)
}

/// A number for each record, equal for those of one business. None where nothing names the party.
pub fn businesses<'a>(parties: impl Iterator<Item = &'a Party>) -> Vec<Option<u32>> {
    let (mut distinct, mut places) = (Vec::new(), HashMap::new());
    let of_record: Vec<usize> = parties
        .map(|party| {
            *places.entry(party).or_insert_with(|| {
                distinct.push(party);
                distinct.len() - 1
            })
        })
        .collect();

    let (mut sets, mut holders, mut names) =
        (Sets::new(distinct.len()), HashMap::new(), Vec::new());
    let mut is_named = vec![false; distinct.len()];
    for (place, party) in distinct.iter().enumerate() {
        for key in keys(party) {
            is_named[place] = true;
            let is_name = key.starts_with('n');
            let holder = *holders.entry(key).or_insert(place);
            if is_name && holder == place {
                names.push((name_words(&party.name), place));
            } else if !have_other_vat_ids(party, distinct[holder])
                || is_name && !are_namesakes(party, distinct[holder])
            {
                sets.join(place, holder);
            }
        }
    }
    names.sort_unstable();
    for (index, (short, place)) in names.iter().enumerate() {
        let following = names[index + 1..].iter().take(NEIGHBOURS);
        let long: Vec<_> = following.filter(|(long, _)| is_short_for(short, long)).collect();
        // "Stadtwerke" is short for many, and so stands for none of them.
        if let Some((longest, other)) = long.last()
            && long.iter().all(|(words, _)| is_short_for(words, longest))
            && !are_namesakes(distinct[*place], distinct[*other])
        {
            sets.join(*place, *other);
        }
    }
    of_record.into_iter().map(|place| is_named[place].then(|| sets.root(place) as u32)).collect()
}
