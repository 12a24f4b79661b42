//! Recognising a person in a text. Every place that holds text is judged by [`Person::is_in`].

use serde_json::Value;

use model::content::ERASED;
use model::entry::Party;
use model::values::{Note, printable};
use model::{Error, Result, limits, phrase};

use super::spelling::{Edge, Letters, Umlauts, outline, readings};
use super::terms::{self, Typed};

/// Fewer letters turn up by chance in hashes and encoded files, so they count only as a word of their own.
const LETTERS_WITHIN_A_WORD: usize = 6;

struct Term {
    typed: Typed,
    /// The spellings of each word. A mail address or a number is one word.
    words: Vec<[String; 2]>,
    outlines: Vec<String>,
}

/// Any one term names them.
pub struct Person(Vec<Term>);

fn add_leaves(value: &Value, text: &mut String) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_leaves(item, text)),
        Value::Object(fields) => fields.iter().for_each(|(name, field)| {
            text.extend([name, " "]);
            add_leaves(field, text);
        }),
        Value::String(string) => text.extend([string, " "]),
        Value::Number(number) => text.extend([number.as_str(), " "]),
        Value::Bool(_) | Value::Null => {}
    }
}

impl Term {
    fn new(typed: Typed) -> Self {
        let [full, bare] =
            [Umlauts::WrittenOut, Umlauts::Dropped].map(|it| Letters::of(typed.text(), it));
        let mut words: Vec<_> = match typed {
            Typed::Words(_) => (full.words().into_iter().zip(bare.words()))
                .map(|(full, bare)| [full.to_owned(), bare.to_owned()])
                .collect(),
            _ => vec![[full.text, bare.text]],
        };
        words.sort();
        words.dedup();
        // Alone, "Schön" would be every "schon".
        if let ([[full, bare]], Typed::Words(_)) = (&mut words[..], &typed) {
            bare.clone_from(full);
        }
        Self { outlines: words.iter().map(|[full, _]| outline(full)).collect(), words, typed }
    }

    fn is_in(&self, text: &str, counts_genitive: bool) -> bool {
        let is_in = |umlauts| {
            let letters = Letters::of(text, umlauts);
            match self.typed {
                Typed::Number(_) => letters.text.contains(&self.words[0][0]),
                Typed::MailAddress(_) => letters.edges.iter().any(|&(at, _)| {
                    self.words[0].iter().any(|address| {
                        letters.text[at..].starts_with(address)
                            && letters.edge_at(at + address.len()).is_some()
                    })
                }),
                Typed::Words(_) => self.has_all_words_in(&letters, counts_genitive),
            }
        };
        is_in(Umlauts::WrittenOut) || self.words.len() > 1 && is_in(Umlauts::Dropped)
    }

    /// In any order and anywhere, each whole or run together with the others.
    fn has_all_words_in(&self, letters: &Letters, counts_genitive: bool) -> bool {
        let (mut seen, mut run) = (vec![false; self.words.len()], Vec::new());
        for &(start, first_edge) in &letters.edges {
            let mut end = start;
            run.clear();
            while run.len() < self.words.len()
                && let Some((length, index)) = self.longest_word_at(letters, end)
            {
                end += length;
                run.push(index);
                let found = &letters.text[start..end];
                let is_long =
                    found.chars().filter(|it| it.is_alphabetic()).count() >= LETTERS_WITHIN_A_WORD;
                let is_clear = |edge| is_long || edge > Edge::Faint;
                let endings: &[&str] = match found.chars().next_back() {
                    Some('s' | 'x' | 'z') if counts_genitive => &["", "s", "es", "ens"],
                    Some(last) if counts_genitive && last.is_alphabetic() => &["", "s"],
                    _ => &[""],
                };
                let ends_here = |ending: &&str| {
                    letters.has_word_at(end, ending)
                        && letters.edge_at(end + ending.len()).is_some_and(is_clear)
                };
                if is_clear(first_edge) && endings.iter().any(ends_here) {
                    run.iter().for_each(|&index| seen[index] = true);
                }
            }
        }
        !seen.contains(&false)
    }

    /// Its length, and which of the words it is.
    fn longest_word_at(&self, letters: &Letters, place: usize) -> Option<(usize, usize)> {
        let spellings = self.words.iter().enumerate();
        spellings
            .flat_map(|(index, spellings)| spellings.iter().map(move |word| (word, index)))
            .filter(|(word, _)| letters.has_word_at(place, word))
            .map(|(word, index)| (word.len(), index))
            .max()
    }
}

impl Person {
    pub fn new(lines: &[Note]) -> Result<Self> {
        let terms = terms::split(lines.iter().map(|line| &**line))?;
        let (most, least, longest) =
            (limits::SEARCH_WORDS, limits::ERASURE_TERM_CHARACTERS, limits::NAME_CHARACTERS);
        let is_fit = |term: &Typed| {
            let letters = Letters::of(term.text(), Umlauts::WrittenOut).text.chars().count();
            (least..=longest).contains(&letters)
        };
        if !(1..=most).contains(&terms.len()) || !terms.iter().all(is_fit) {
            let fault = phrase!(
                "braucht 1 bis {most} Begriffe mit je {least} bis {longest} Buchstaben oder Ziffern",
                "needs 1 to {most} terms of {least} to {longest} letters or digits each"
            );
            return Err(Error::invalid("terms", fault));
        }
        Ok(Self(terms.into_iter().map(Term::new).collect()))
    }

    /// As they were understood.
    pub fn terms(&self) -> Vec<String> {
        self.0.iter().map(|term| printable(term.typed.text())).collect()
    }

    fn has_term(&self, text: &str, is_in: impl Fn(&Term, &str) -> bool) -> bool {
        let text = readings(text);
        let outline = outline(&text);
        let may_be_in = |term: &&Term| term.outlines.iter().all(|word| outline.contains(word));
        self.0.iter().filter(may_be_in).any(|term| is_in(term, &text))
    }

    /// Quick, and true of all that holds a text which names them, even folded or as JSON.
    pub fn may_be_in(&self, text: &str) -> bool {
        self.has_term(text, |_, _| true)
    }

    pub fn is_in(&self, text: &str) -> bool {
        text != ERASED && self.has_term(text, |term, text| term.is_in(text, true))
    }

    pub fn is_in_json(&self, value: &Value) -> bool {
        let mut text = String::new();
        add_leaves(value, &mut text);
        self.is_in(text.trim_end())
    }

    /// A party that is called just "Erika Peters" is not Erika Peter in the genitive.
    pub fn is_namesake(&self, name: &str) -> bool {
        let words = || Letters::of(name, Umlauts::WrittenOut).words().len();
        self.has_term(name, |term, text| words() <= term.words.len() && term.is_in(text, true))
            && !self.has_term(name, |term, text| term.is_in(text, false))
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.is_in(name) && !self.is_namesake(name)
    }

    pub fn is_party(&self, Party { name, number, vat_id, iban }: &Party) -> bool {
        [name, number, vat_id, iban].iter().any(|text| self.is_called(text))
    }
}
