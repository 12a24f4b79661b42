//! Text from outside: its bounds, how it is folded for search, and how it is made safe to print.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use ts_rs::TS;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::json::json_string;
use crate::language::{Phrase, phrase};
use crate::limits;

macro_rules! bounded_text {
    ($(#[$meta:meta])* $name:ident, $most:expr, $may_hold_controls:literal) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq, TS)]
        pub struct $name(String);

        json_string!($name, { "type": "string", "minLength": 1, "maxLength": $most });

        impl FromStr for $name {
            type Err = Phrase;

            fn from_str(text: &str) -> Result<Self, Phrase> {
                check(text, $most, $may_hold_controls).map(|()| Self(text.to_owned()))
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&self.0)
            }
        }

        impl From<$name> for String {
            fn from(text: $name) -> Self {
                text.0
            }
        }
    };
}

bounded_text!(
    /// The name of a tenant, account, kind, source or target, or an id in a target.
    Name, limits::NAME_CHARACTERS, false
);

bounded_text!(
    /// Text that a workflow chooses and that is kept exactly as sent.
    Key, limits::KEY_CHARACTERS, true
);

bounded_text!(
    /// Free text.
    Note, limits::NOTE_CHARACTERS, true
);

fn check(text: &str, most: usize, may_hold_controls: bool) -> Result<(), Phrase> {
    if text.trim().is_empty() {
        Err(phrase!("darf nicht leer sein", "must not be empty"))
    } else if text.chars().count() > most {
        Err(phrase!("ist länger als {most} Zeichen", "is longer than {most} characters"))
    } else if !may_hold_controls && text.chars().any(steers_display) {
        Err(phrase!("darf keine Steuerzeichen enthalten", "must not hold control characters"))
    } else {
        Ok(())
    }
}

/// Control characters drive terminals, and direction overrides reorder the text around them.
fn steers_display(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line in which every character that would steer a terminal is spelled out.
pub fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\r' | '\t' => line.push(' '),
            _ if steers_display(character) => {
                line.push_str(&format!("\\u{:04x}", character as u32))
            }
            _ => line.push(character),
        }
    }
    line
}

/// Lower case without accents, with umlauts written out: `Müller` and `MUELLER` fold alike.
pub fn fold(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_control()) {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for character in text.nfkd().flat_map(char::to_lowercase) {
        match character {
            '\u{308}' if folded.ends_with(['a', 'o', 'u']) => folded.push('e'),
            'ß' => folded.push_str("ss"),
            _ if is_combining_mark(character) => {}
            _ if character.is_control() => folded.push(' '),
            _ => folded.push(character),
        }
    }
    folded
}

/// Equal for two spellings of one target's name, such as `ERP` and `erp`.
pub fn plain_name(name: &str) -> String {
    fold(name.trim_matches(' '))
}
