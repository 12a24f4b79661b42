//! Whether a tenant's name that nobody has used yet is a slip for one that is in use.

use model::matching::parties::name_words;
use model::matching::references::keystroke;
use model::values::fold;

/// Shorter names and words that differ by a letter, such as `kunde-a` and `kunde-b`, are a series.
const SHORTEST_MISTYPED_NAME: usize = 5;
const SHORTEST_MISTYPED_WORD: usize = 4;

fn words(name: &str) -> Vec<String> {
    let folded = fold(name);
    let words = folded.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn is_letters(word: &str) -> bool {
    word.chars().all(char::is_alphabetic)
}

/// `Hansa KG` beside `Hansa GmbH`, `Hansa Nord` beside `Hansa`, and `Werk 2` beside `Werk 1` are none.
pub fn is_slip(new: &str, known: &str) -> bool {
    let (own, other) = (words(new), words(known));
    if own.is_empty() || other.is_empty() {
        return false;
    }
    let digits = |words: &[String]| -> Vec<String> {
        let runs = words.iter().flat_map(|word| word.split(char::is_alphabetic));
        runs.filter(|run| !run.is_empty()).map(str::to_owned).collect()
    };
    digits(&own) == digits(&other)
        && (own.concat() == other.concat()
            || differs_in_having_a_legal_form(new, known)
            || is_cut_short(&own, &other)
            || is_mistyped(new, known))
}

fn differs_in_having_a_legal_form(new: &str, known: &str) -> bool {
    let has_none = |name: &str| name_words(name).len() == words(name).len();
    name_words(new) == name_words(known) && (has_none(new) || has_none(known))
}

fn is_cut_short(own: &[String], other: &[String]) -> bool {
    other.strip_prefix(own).is_some_and(|rest| rest.iter().any(|word| word.len() > 1))
}

fn is_mistyped(new: &str, known: &str) -> bool {
    let (own, other) = (words(new), words(known));
    let mut differing = own.iter().zip(&other).filter(|(one, another)| one != another);
    let (Some((one, another)), None) = (differing.next(), differing.next()) else { return false };
    let (long, short) = if one.len() < another.len() { (another, one) } else { (one, another) };
    let is_series = before_label(new).is_some() && before_label(new) == before_label(known);
    own.len() == other.len()
        && !is_series
        && other.concat().len() >= SHORTEST_MISTYPED_NAME
        && long.len() >= SHORTEST_MISTYPED_WORD
        && is_letters(long)
        && keystroke(long.as_bytes(), short.as_bytes()).is_some()
}

/// `Kunde` of `KundeA`.
fn before_label(name: &str) -> Option<&str> {
    name.strip_suffix(char::is_uppercase).filter(|rest| rest.ends_with(char::is_lowercase))
}
