//! Seeing through the ways in which one word gets written: escapes, case, accents and punctuation.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Such as a URL within JSON within a JSON string.
const NESTED_ESCAPES: usize = 5;
const LONGEST_ENTITY: usize = 10;

/// The text as it stands, followed by what it says with each layer of escapes undone.
pub fn readings(text: &str) -> Cow<'_, str> {
    let (mut all, mut last) = (Cow::Borrowed(text), 0);
    for _ in 0..NESTED_ESCAPES {
        let Some(plainer) = unescaped(&all[last..]).or_else(|| as_utf8(&all[last..])) else {
            break;
        };
        last = all.len();
        all.to_mut().extend([" ", &plainer]);
    }
    all
}

/// UTF-8 that some program took for Windows-1252: `MÃ¼ller`.
fn as_utf8(text: &str) -> Option<String> {
    text.contains(['Ã', 'Å']).then(|| {
        let bytes = WINDOWS_1252.encode(text).0;
        bytes.utf8_chunks().flat_map(|chunk| [chunk.valid(), " "]).collect()
    })
}

fn unescaped(text: &str) -> Option<String> {
    const MARKS: [char; 4] = ['\\', '%', '=', '&'];
    let (mut bytes, mut rest, mut has_escapes) = (Vec::new(), text, false);
    while let Some(at) = rest.find(MARKS) {
        bytes.extend_from_slice(&rest.as_bytes()[..at]);
        let length = undo_escape(&rest[at..], &mut bytes);
        has_escapes |= length.is_some();
        bytes.extend(length.is_none().then(|| rest.as_bytes()[at]));
        rest = &rest[at + length.unwrap_or(1)..];
    }
    has_escapes.then(|| {
        bytes.extend_from_slice(rest.as_bytes());
        let decode = |chunk: std::str::Utf8Chunk<'_>| {
            chunk.valid().to_owned() + &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0
        };
        bytes.utf8_chunks().map(decode).collect()
    })
}

/// Those of JSON, URLs, quoted-printable mail and HTML. Returns the length of the one that `text` starts with.
fn undo_escape(text: &str, bytes: &mut Vec<u8>) -> Option<usize> {
    let hex = |range| u32::from_str_radix(text.get(range)?, 16).ok();
    let character = |code| char::from_u32(code).unwrap_or(' ').to_string();
    let (meaning, length) = match text.as_bytes() {
        [b'=', b'\n', ..] => (String::new(), 2),
        [b'=', b'\r', b'\n', ..] => (String::new(), 3),
        [b'%' | b'=', ..] => {
            bytes.push(hex(1..3)? as u8);
            return Some(3);
        }
        [b'\\', b'u', ..] => (character(hex(2..6)?), 6),
        [b'\\', b'n', ..] => ("\n".to_owned(), 2),
        [b'\\', b'r', ..] => ("\r".to_owned(), 2),
        [b'\\', b't' | b'b' | b'f', ..] => (" ".to_owned(), 2),
        [b'\\', b'\\', ..] => ("\\".to_owned(), 2),
        [b'&', rest @ ..] => {
            let name = &text[1..1 + rest.iter().take(LONGEST_ENTITY).position(|&it| it == b';')?];
            let meaning = match name.as_bytes() {
                [b'#', b'x' | b'X', ..] => character(hex(3..name.len() + 1)?),
                [b'#', ..] => character(name[1..].parse().ok()?),
                _ => entity(name)?,
            };
            (meaning, name.len() + 2)
        }
        _ => return None,
    };
    bytes.extend_from_slice(meaning.as_bytes());
    Some(length)
}

/// HTML names a letter by its base and its accent, and of the accents only the umlaut matters here.
fn entity(name: &str) -> Option<String> {
    Some(match (name, name.split_at_checked(1)?) {
        ("amp", _) => "&".to_owned(),
        ("szlig", _) => "ß".to_owned(),
        ("shy", _) => String::new(),
        ("oslash" | "Oslash", _) => "ø".to_owned(),
        (_, (base, "uml")) => format!("{base}\u{308}"),
        (_, (base, "acute" | "grave" | "circ" | "tilde" | "cedil" | "ring" | "caron")) => {
            base.into()
        }
        _ if name.bytes().all(|byte| byte.is_ascii_alphabetic()) => " ".to_owned(),
        _ => return None,
    })
}

/// What lies between two words.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Edge {
    /// Only a capital, or the change between letters and digits.
    Faint,
    /// A hyphen or an apostrophe, which people also leave out.
    Joint,
    Gap,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Umlauts {
    /// `Mueller`
    WrittenOut,
    /// `Muller`
    Dropped,
}

/// A text's letters and digits in lower case, and where its words begin and end.
pub struct Letters {
    pub text: String,
    /// In order, from the start to the end of the text.
    pub edges: Vec<(usize, Edge)>,
}

impl Letters {
    pub fn of(written: &str, umlauts: Umlauts) -> Self {
        let (mut text, mut edges) = (String::with_capacity(written.len()), Vec::new());
        let (mut edge, mut before) = (Some(Edge::Gap), ' ');
        let e = if umlauts == Umlauts::WrittenOut { "e" } else { "" };
        for own in written.nfkd() {
            match own {
                '\u{308}' if edge.is_none() && text.ends_with(['a', 'o', 'u']) => text.push_str(e),
                '\u{ad}' => {}
                _ if is_combining_mark(own) => {}
                '-' | '\u{2010}' | '\'' | '’' | '`' | 'ʼ' | '\u{200b}'..='\u{200d}' => {
                    edge = edge.or(Some(Edge::Joint))
                }
                // A word that is divided at the end of a line.
                '\r' | '\n' if edge == Some(Edge::Joint) => {}
                _ if !own.is_alphanumeric() => edge = Some(Edge::Gap),
                _ => {
                    let is_faint = before.is_lowercase() && own.is_uppercase()
                        || before.is_numeric() != own.is_numeric();
                    let parts_numbers = before.is_numeric() && own.is_numeric();
                    let found = edge.take().map(|it| if parts_numbers { Edge::Gap } else { it });
                    edges.extend(
                        found.or(is_faint.then_some(Edge::Faint)).map(|it| (text.len(), it)),
                    );
                    before = own;
                    own.to_lowercase().for_each(|letter| match letter {
                        'ß' => text.push_str("ss"),
                        'æ' => text.push_str("ae"),
                        'ø' | 'œ' => text.extend(["o", e]),
                        'ł' => text.push('l'),
                        'đ' => text.push('d'),
                        'ı' => text.push('i'),
                        _ => text.push(letter),
                    });
                }
            }
        }
        edges.push((text.len(), Edge::Gap));
        Self { text, edges }
    }

    pub fn edge_at(&self, place: usize) -> Option<Edge> {
        self.edges.binary_search_by_key(&place, |(at, _)| *at).ok().map(|it| self.edges[it].1)
    }

    pub fn has_word_at(&self, place: usize, word: &str) -> bool {
        self.text[place..].starts_with(word)
            && (place + 1..place + word.len()).all(|it| self.edge_at(it) != Some(Edge::Gap))
    }

    pub fn words(&self) -> Vec<&str> {
        let clear = self.edges.iter().filter(|(_, edge)| *edge > Edge::Faint);
        let places: Vec<_> = clear.map(|(at, _)| *at).collect();
        places.windows(2).map(|pair| &self.text[pair[0]..pair[1]]).collect()
    }
}

/// What all spellings of a word have in common: its letters and digits without any `e`.
pub fn outline(text: &str) -> String {
    let mut letters = match text.is_ascii() {
        true => text.to_ascii_lowercase(),
        false => Letters::of(text, Umlauts::Dropped).text,
    };
    letters.retain(|letter| letter != 'e' && letter.is_alphanumeric());
    letters
}
