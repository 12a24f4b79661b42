//! How one target says "there is no such record". Any other empty reply may be a failure, such as
//! `"success": 0` or a gateway's 404, so this is learned from the target and not guessed from words.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use model::hashes;

use crate::listing::{Listing, spelled};

/// A longer reply is not learned, which keeps a target's stored description small.
const MOST_WORDS: usize = 300;
const HASH_CHARACTERS: usize = 12;

/// Each word of the reply by its place, or None where the word varies, as a request id does. Both
/// are hashed, since a reply may repeat a secret of the URL.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NoneReply(BTreeMap<String, Option<String>>);

impl NoneReply {
    /// From the replies to two keys that cannot exist, and the replies with a known record that came
    /// just before and after them. None unless the two say the same.
    pub fn learn(empty: [&Listing; 2], found: [&Listing; 2]) -> Option<Self> {
        let ([first, second], [before, after]) = (empty.map(words), found.map(words));
        if first.len() > MOST_WORDS || !first.keys().eq(second.keys()) {
            return None;
        }
        let learn_word = |((place, one), other): ((&String, &String), &String)| {
            // What both successes say, and only one of the two, tells a success from a failure.
            let of_success = before.get(place).filter(|&word| after.get(place) == Some(word));
            let word = match (one, other) {
                _ if is_time(one) && is_time(other) => None,
                _ if one == other => Some(hash(one)),
                _ if of_success.is_some_and(|word| word == one || word == other) => return None,
                _ if may_be_ids(one, other) => None,
                _ => return None,
            };
            Some((hash(place), word))
        };
        first.iter().zip(second.values()).map(learn_word).collect::<Option<_>>().map(Self)
    }

    pub fn fits(&self, listing: &Listing) -> bool {
        let words = words(listing);
        words.len() == self.0.len()
            && words.iter().all(|(place, word)| {
                let known = self.0.get(&hash(place));
                known.is_some_and(|known| known.as_ref().is_none_or(|known| *known == hash(word)))
            })
    }

    /// A duration may have been equal in the first two replies by chance. What else has changed
    /// since could be a warning, and is accepted only by an administrator's test.
    pub fn widened_by(&self, later: &Self) -> Self {
        let widen = |(place, word): (&String, &Option<String>)| {
            (place.clone(), word.clone().filter(|_| later.0.get(place) != Some(&None)))
        };
        Self(self.0.iter().map(widen).collect())
    }
}

fn hash(text: &str) -> String {
    hashes::plain(text.as_bytes())[..HASH_CHARACTERS].to_owned()
}

fn words(listing: &Listing) -> BTreeMap<String, String> {
    let mut words = BTreeMap::from([("status".to_owned(), listing.status.to_string())]);
    let mut asked: Vec<_> = listing.asked.values().collect();
    asked.sort_by_key(|value| std::cmp::Reverse(value.len()));
    let without_echoes =
        |text: &str| asked.iter().fold(text.to_owned(), |text, value| without_echo(&text, value));
    for (pointer, value) in &listing.remarks {
        let text = match value {
            Value::String(text) if httpdate::parse_http_date(text).is_ok() => "date".to_owned(),
            Value::String(text) => without_echoes(text),
            _ => spelled(value),
        };
        let sort = if value.is_string() { "text" } else { "value" };
        let text = if text.trim().is_empty() { "\"\"" } else { &text };
        for (index, word) in text.split_whitespace().enumerate() {
            words.insert(format!("{pointer} {sort} {index}"), word.to_owned());
        }
    }
    words
}

/// Leaves a mark where the text repeats the value as a whole.
fn without_echo(text: &str, value: &str) -> String {
    let (mut rest, mut from) = (String::new(), 0);
    for (start, _) in text.match_indices(value) {
        let end = start + value.len();
        if !text[..start].ends_with(char::is_alphanumeric)
            && !text[end..].starts_with(char::is_alphanumeric)
        {
            rest += &text[from..start];
            rest += "{}";
            from = end;
        }
    }
    rest + &text[from..]
}

/// A day or a time, which stays the same for a while and then changes.
fn is_time(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    word.starts_with(|first: char| first.is_ascii_digit())
        && (digits >= 8 || digits >= 4 && word.contains(':'))
}

fn may_be_ids(one: &str, other: &str) -> bool {
    let has_digit = |word: &str| word.bytes().any(|byte| byte.is_ascii_digit());
    has_digit(one) && has_digit(other) || one.len() == other.len() && one.len() >= 16
}
