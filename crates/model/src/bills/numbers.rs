//! The invoice numbers that a record may name, however a person or a bank has worded them.
//! Any run of digits could be one, so they are only ever looked up among the numbers that exist.

use crate::detail::Detail;
use crate::entry::Entry;
use crate::matching::references::{self, Reference};

const MOST_WORDS: usize = 300;
/// `RE 2026 / 04 12` is three runs of digits.
const MOST_RUNS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// Digits that stand together, perhaps inside something else.
    Digits,
    Word,
    /// The record's own number, or one that its text announces as an invoice's.
    Announced,
}

pub struct Named<'e> {
    /// As [`Reference::core`].
    pub core: Vec<u8>,
    pub written: &'e str,
    pub naming: Naming,
}

impl Named<'_> {
    /// Whether it is this number beyond doubt, whatever the amounts.
    pub fn is_surely(&self, number: &Reference<'_>) -> bool {
        Reference::new(self.written).is_some_and(|own| match self.naming {
            Naming::Digits => false,
            Naming::Word => {
                own.is_spelling_of(number) && self.core.len() >= 4 && !is_year(self.written)
            }
            Naming::Announced => {
                self.core.len() >= 3
                    && references::slip(&own, number).is_some_and(|slip| slip.shared.is_none())
            }
        })
    }

    pub fn is_spelled_as(&self, number: &Reference<'_>) -> bool {
        Reference::new(self.written).is_some_and(|own| own.is_spelling_of(number))
    }
}

fn is_year(text: &str) -> bool {
    text.len() == 4 && text.parse::<u32>().is_ok_and(|year| (1990..2100).contains(&year))
}

/// Such as `12.03.2026`, `12.03.` or `1.190,00`.
fn is_date_or_amount(word: &str) -> bool {
    let parts: Vec<_> = word.split('.').map(str::len).collect();
    let is_numeric = word.bytes().all(|byte| byte.is_ascii_digit() || b".,%".contains(&byte));
    is_numeric
        && (matches!(parts[..], [1 | 2, 1 | 2] | [1 | 2, 1 | 2, 2 | 4])
            || word.ends_with('%')
            || word.rsplit_once(',').is_some_and(|(_, cents)| cents.len() == 2))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    (text.split(|it: char| it.is_whitespace() || ";:+&()".contains(it)))
        .map(|word| word.trim_matches(|it: char| !it.is_alphanumeric() && it != '%'))
        .filter(|word| !is_date_or_amount(word))
        .flat_map(|word| word.split(','))
        .take(MOST_WORDS)
}

/// The surest first, and each number once.
pub fn named(entry: &Entry) -> Vec<Named<'_>> {
    let of_text =
        |written, naming| Some(Named { core: Reference::new(written)?.core(), written, naming });
    let announced = [Detail::PrecedingReference, Detail::MentionedReference]
        .into_iter()
        .flat_map(|detail| entry.details_of(detail))
        .chain([&*entry.reference]);
    let mut found: Vec<_> = announced.filter_map(|it| of_text(it, Naming::Announced)).collect();
    let others = [Detail::EndToEndId, Detail::OtherReference].map(|detail| entry.detail(detail));
    for text in others.into_iter().flatten().chain([&*entry.text]) {
        let mut runs: Vec<&str> = Vec::new();
        for word in words(text) {
            let own = word.split(|it: char| !it.is_ascii_digit()).filter(|run| !run.is_empty());
            let count = runs.len();
            for run in own {
                runs.push(run);
                for start in runs.len().saturating_sub(MOST_RUNS)..runs.len() {
                    let core = runs[start..].concat().trim_start_matches('0').as_bytes().to_vec();
                    found.extend((core.len() >= 3).then_some(Named {
                        core,
                        written: run,
                        naming: Naming::Digits,
                    }));
                }
            }
            if runs.len() == count {
                runs.clear();
            } else {
                found.extend(of_text(word, Naming::Word).filter(|it| it.core.len() >= 3));
            }
        }
    }
    found.sort_by_key(|it| std::cmp::Reverse(it.naming));
    let mut distinct = Vec::<Named<'_>>::with_capacity(found.len());
    for one in found {
        let is_known = |it: &Named<'_>| {
            it.core == one.core && (one.naming == Naming::Digits || it.written == one.written)
        };
        if !distinct.iter().any(is_known) {
            distinct.push(one);
        }
    }
    distinct
}

/// Those that are worth a place in an index: whole words, and long runs of digits.
pub fn worth_indexing(entry: &Entry) -> impl Iterator<Item = Vec<u8>> {
    let is_worth = |it: &Named<'_>| match it.naming {
        Naming::Announced => it.written != entry.reference,
        _ if is_year(it.written) || it.core.len() < 4 && it.written.len() < 5 => false,
        Naming::Word => true,
        Naming::Digits => it.core == it.written.trim_start_matches('0').as_bytes(),
    };
    named(entry).into_iter().filter(is_worth).map(|it| it.core)
}
