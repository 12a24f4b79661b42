//! Telling apart the terms that someone has typed on one line.

use model::{Error, Result, phrase};

/// With so many digits a number stands for the person by itself.
const LONG_NUMBER: usize = 8;
const SHORTEST_IBAN: usize = 15;
/// What people put in front of a mail address or an IBAN. As terms, these would erase everyone's texts.
const LEAD_INS: [&str; 8] = ["und", "and", "oder", "or", "iban", "mail", "email", "e-mail"];

#[derive(Clone, Debug, PartialEq)]
pub enum Typed {
    Words(String),
    MailAddress(String),
    Number(String),
}

impl Typed {
    pub fn text(&self) -> &str {
        let (Self::Words(text) | Self::MailAddress(text) | Self::Number(text)) = self;
        text
    }
}

/// A line break or a semicolon always ends a term. A comma does unless it stands within a name.
pub fn split<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<Typed>> {
    let (mut terms, mut list) = (Vec::new(), String::new());
    for piece in lines.flat_map(|line| line.split(['\n', ';', '|'])).chain([""]) {
        list.push_str(piece.trim());
        // A shell makes two arguments of `Beispiel, Erika`.
        if !piece.trim().ends_with(',') {
            for term in split_list(&std::mem::take(&mut list))? {
                if !terms.contains(&term) {
                    terms.push(term);
                }
            }
        }
    }
    Ok(terms)
}

fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

fn is_mail_address(word: &str) -> bool {
    word.split_once('@').is_some_and(|(name, host)| !name.is_empty() && !host.is_empty())
}

/// A country and two digits, as an IBAN and a VAT id begin.
fn has_country(word: &str) -> bool {
    matches!(word.as_bytes(), [a, b, c, d, ..] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic()
        && c.is_ascii_digit() && d.is_ascii_digit())
}

/// Without brackets around it, and without a label such as `IBAN:`.
fn bare(word: &str) -> &str {
    let value = word.rsplit(':').next().unwrap_or_default();
    let is_labelled = value.is_empty() || is_mail_address(value) || has_country(value);
    let word = if is_labelled { value } else { word };
    word.trim_matches(['<', '>', '(', ')', '"', '„', '“', '”'])
}

/// How many of the words, from the first, are one long number.
fn number_length(words: &[&str]) -> Option<usize> {
    let is_iban = has_country(words[0]);
    let mut length = 0;
    for (place, word) in words.iter().enumerate() {
        let is_bank_code =
            is_iban && word.len() == 4 && (place == 1 || *word == word.to_uppercase());
        if is_mail_address(word)
            || place > 0 && has_country(word)
            || digits(word) == 0 && !is_bank_code
        {
            break;
        }
        length = if digits(word) > 0 { place + 1 } else { length };
        let is_whole = place == 0 && digits(word) >= LONG_NUMBER;
        let is_last_group = word.len() < 4 && words[..length].concat().len() >= SHORTEST_IBAN;
        if is_whole || is_iban && is_last_group {
            break;
        }
    }
    (digits(&words[..length].concat()) >= LONG_NUMBER).then_some(length)
}

/// Titles and the "von" of a surname do not make it a whole name.
fn is_half_a_name(part: &[&str]) -> bool {
    let has_capitals = part.concat().contains(char::is_uppercase);
    let counts =
        |word: &&&str| !word.ends_with('.') && (!has_capitals || word.contains(char::is_uppercase));
    part.iter().filter(counts).count() < 2 && digits(&part.concat()) == 0
}

fn split_list(list: &str) -> Result<Vec<Typed>> {
    let (mut names, mut identifiers) = (Vec::<Vec<&str>>::new(), Vec::new());
    let list = list.replace(" / ", ",");
    for part in list.split([',', '\t']) {
        let words = part.split_whitespace().map(bare);
        let words: Vec<_> = words.filter(|word| word.contains(char::is_alphanumeric)).collect();
        let (mut rest, mut name) = (&words[..], Vec::<&str>::new());
        while let Some(&word) = rest.first() {
            let Some(length) = is_mail_address(word).then_some(1).or_else(|| number_length(rest))
            else {
                name.push(word);
                rest = &rest[1..];
                continue;
            };
            while name.pop_if(|last| LEAD_INS.contains(&&*last.to_lowercase())).is_some() {}
            // One word before a plain number says what it is, as in "Rechnung 2026-48151".
            let awaits_first_name = names.last().is_some_and(|it| is_half_a_name(it));
            if name.len() == 1 && !is_mail_address(word) && !has_country(word) && !awaits_first_name
            {
                name.clear();
            }
            names.extend((!name.is_empty()).then(|| std::mem::take(&mut name)));
            let kind = if is_mail_address(word) { Typed::MailAddress } else { Typed::Number };
            identifiers.push(kind(rest[..length].join(" ")));
            rest = &rest[length..];
        }
        names.extend((!name.is_empty()).then_some(name));
    }
    Ok(join_halves(&names)?
        .iter()
        .flat_map(|name| bare_names(name))
        .map(Typed::Words)
        .chain(identifiers)
        .collect())
}

/// Whole names that "und" joins are two, and a whole name is found without its form of address.
fn bare_names(name: &str) -> Vec<String> {
    const ADDRESSES: [&str; 9] = ["frau", "herr", "herrn", "mr", "mrs", "ms", "miss", "dr", "prof"];
    let words: Vec<_> = name.split(' ').collect();
    let parts: Vec<_> = words.split(|word| matches!(*word, "und" | "and")).collect();
    let parts =
        if parts.iter().any(|part| is_half_a_name(part)) { vec![&words[..]] } else { parts };
    let is_address =
        |word: &&&str| ADDRESSES.contains(&&*word.trim_end_matches('.').to_lowercase());
    let bare = |part: &[&str]| {
        let rest = &part[part.iter().take_while(is_address).count()..];
        if is_half_a_name(rest) { part.join(" ") } else { rest.join(" ") }
    };
    parts.into_iter().map(bare).collect()
}

/// Half a name never becomes a term because of a comma: "Beispiel, Erika" is not every Erika.
fn join_halves(parts: &[Vec<&str>]) -> Result<Vec<String>> {
    let (mut names, mut rest) = (Vec::new(), parts);
    while let [part, later @ ..] = rest {
        let (own, is_half) = (part.join(" "), is_half_a_name(part));
        rest = later;
        match (later.first().filter(|next| digits(&next.concat()) == 0), names.last()) {
            (Some(next), _) if is_half => {
                names.push(format!("{own}, {}", next.join(" ")));
                rest = &later[1..];
            }
            (None, Some(before)) if is_half => {
                let fault = phrase!(
                    "Gehört „{own}“ zu „{before}“? Dann lassen Sie bitte das Komma weg. Sonst trennen Sie beide mit einem Semikolon.",
                    "Is “{own}” part of “{before}”? Then please leave out the comma. If not, put a semicolon between them."
                );
                return Err(Error::invalid("terms", fault));
            }
            _ => names.push(own),
        }
    }
    Ok(names)
}
