//! Joins letters into words. Distances are in ems, so that they hold for every size of type.

use unicode_normalization::UnicodeNormalization;

use model::values::fold;

use super::glyphs::Letter;

/// A narrower gap is kerning, and a wider one a space.
const SPACE: f64 = 0.16;
const USUAL_WIDTH: f64 = 0.55;

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    /// The text as labels are compared: see [`key`].
    pub key: String,
}

/// Small letters and digits only, so that `Rechnungs-Nr.` and `RECHNUNGS NR` are alike.
pub fn key(text: &str) -> String {
    fold(text).replace('#', "no").chars().filter(|character| character.is_alphanumeric()).collect()
}

/// A symbol such as `✚` or `☎`, which says nothing.
pub fn is_ornament(text: &str) -> bool {
    text.chars().all(|character| ('\u{25a0}'..'\u{27c0}').contains(&character))
}

pub fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}

pub fn joined_keys(words: &[Word]) -> String {
    words.iter().map(|word| word.key.as_str()).collect()
}

/// Whether the key is in a list that is written with spaces between its words.
pub fn is_among(key: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == key)
}

pub fn contains_any(key: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|known| key.contains(known))
}

impl Word {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), key: key(text) }
    }

    pub fn is(&self, list: &str) -> bool {
        is_among(&self.key, list)
    }

    pub fn has_digit(&self) -> bool {
        self.text.bytes().any(|byte| byte.is_ascii_digit())
    }

    /// Without the punctuation of the sentence around it.
    pub fn bare(&self) -> &str {
        self.text.trim_start_matches(['(', '[']).trim_end_matches([',', ';', '.', ')', ']', ':'])
    }

    /// A mark that stands between the parts of a line, as in `Elbe KG · Kai 1 · 20457 Hamburg`.
    pub fn is_divider(&self) -> bool {
        self.key.is_empty() && !self.text.contains(['&', '+', ':', '%', '€', '$', '£'])
    }

    /// Parts a label from a value that clings to it, as in `Nr.:17`, `Nr.17` and `#17`.
    pub fn split(text: &str) -> Vec<Self> {
        let (mut words, mut start) = (Vec::new(), 0);
        for (at, character) in text.char_indices() {
            let end = at + character.len_utf8();
            let ends_label = match character {
                ':' => !text[end..].starts_with('/') && !text[..at].ends_with(char::is_numeric),
                '#' | '°' | '|' | '•' | '·' => true,
                '.' => {
                    let label = key(&text[start..at]);
                    (label.ends_with("nr") || label == "no" || label == "n")
                        && text[end..].contains(char::is_numeric)
                }
                'r' => {
                    ["nummer", "umber"].iter().any(|it| text[..end].ends_with(it))
                        && text[end..].starts_with(|it: char| it.is_numeric() || it.is_uppercase())
                }
                _ => false,
            };
            if ends_label && end < text.len() {
                words.push(Self::new(&text[start..end]));
                start = end;
            }
        }
        match text[start..].rsplit_once('/') {
            // The writer's initials, as in `15.10.2026/rb`.
            Some((date, initials))
                if date.matches('.').count() == 2
                    && date.len() > 7
                    && initials.chars().all(char::is_lowercase) =>
            {
                words.extend([date, "/", initials].map(Self::new));
            }
            _ => words.push(Self::new(&text[start..])),
        }
        words
    }
}

/// Letters without a gap between them.
pub struct Run {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub y: f64,
    pub size: f64,
    /// Whether a space was written after it.
    pub is_closed: bool,
}

impl Run {
    pub fn touches(&self, left: f64) -> bool {
        !self.is_closed && (-0.4..SPACE).contains(&((left - self.right) / self.size))
    }
}

pub fn runs<'a>(letters: impl Iterator<Item = &'a Letter>) -> Vec<Run> {
    let (mut runs, mut previous) = (Vec::<Run>::new(), None::<&Letter>);
    for letter in letters {
        let Letter { x, y, size, .. } = *letter;
        let before = previous.replace(letter).filter(|before| (before.y - y).abs() < size * 0.3);
        // Some programs make type bold by printing it twice.
        if before.is_some_and(|it| it.text == letter.text && (it.x - x).abs() < size * 0.1) {
            continue;
        }
        let text: String = letter.text.nfkc().map(plain).collect();
        let right = x + letter.width.unwrap_or(size * USUAL_WIDTH);
        let follows = |run: &Run| {
            before.is_some_and(|before| match before.width {
                Some(_) => run.touches(x),
                None => !run.is_closed && (0.0..size * 1.1).contains(&(x - before.x)),
            })
        };
        match runs.last_mut() {
            Some(run) if text.trim().is_empty() => run.is_closed = true,
            None if text.trim().is_empty() => {}
            Some(run) if follows(run) => {
                run.text += &text;
                run.right = right;
            }
            _ => runs.push(Run { text, left: x, right, y, size, is_closed: false }),
        }
    }
    runs
}

fn plain(character: char) -> char {
    match character {
        '\u{ad}' | '\u{2010}'..='\u{2013}' | '\u{2212}' => '-',
        '’' | '‘' => '\'',
        _ if character.is_control() => ' ',
        _ => character,
    }
}
