//! Invoice numbers, and the ways in which one number gets entered differently a second time.

use crate::grounds::{Ground, Grounds, Score};
use crate::values::fold;

/// Longer text is no number that someone typed twice, and comparing it would be slow.
const LONGEST: usize = 48;
const PLACEHOLDERS: &[&str] = &[
    "na",
    "ka",
    "none",
    "null",
    "ohne",
    "keine",
    "diverse",
    "unbekannt",
    "unknown",
    "notprovided",
];
const LABELS: &[&str] = &[
    "r", "re", "rg", "rn", "rnr", "renr", "er", "ar", "nr", "no", "in", "inv", "rech", "rechnung",
    "invoice",
];

/// A usable reference, in the forms that are compared. All forms are ASCII.
pub struct Reference<'a> {
    raw: &'a str,
    /// Letters and digits only.
    compact: Vec<u8>,
    /// Also without leading zeros, and with look-alike letters as digits.
    pub plain: Vec<u8>,
}

/// How two references differ.
pub struct Slip {
    pub grounds: Grounds,
    pub score: Score,
    /// Where a slip could also be chance: the length of the beginning that both share.
    pub shared: Option<usize>,
}

fn digit_like(byte: u8) -> u8 {
    match byte {
        b'o' => b'0',
        b'i' | b'l' => b'1',
        b'z' => b'2',
        b's' => b'5',
        b'b' => b'8',
        _ => byte,
    }
}

fn without_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|&&byte| byte == b'0').count()..]
}

fn plain(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|&byte| digit_like(byte)).skip_while(|&byte| byte == b'0').collect()
}

/// Such as `2.10835E+13`: a spreadsheet has rounded the number, and its last digits are gone.
fn is_destroyed(raw: &str) -> bool {
    raw.split_once("E+").or_else(|| raw.split_once("e+")).is_some_and(|(mantissa, power)| {
        power.parse::<u8>().is_ok() && mantissa.replace(',', ".").parse::<f64>().is_ok()
    })
}

impl<'a> Reference<'a> {
    pub fn new(raw: &'a str) -> Option<Self> {
        let compact: Vec<u8> = if raw.is_ascii() {
            raw.bytes()
                .filter(u8::is_ascii_alphanumeric)
                .map(|byte| byte.to_ascii_lowercase())
                .collect()
        } else {
            // Other scripts keep their identity, as letters that nothing is mistaken for.
            let spell = |character: char| match character {
                _ if character.is_ascii() => character.to_string(),
                _ => format!("x{:x}", character as u32),
            };
            fold(raw)
                .chars()
                .filter(|character| character.is_alphanumeric())
                .map(spell)
                .collect::<String>()
                .into_bytes()
        };
        let plain = plain(&compact);
        let is_placeholder = PLACEHOLDERS.iter().any(|word| word.as_bytes() == compact);
        (!plain.is_empty() && !is_placeholder && !is_destroyed(raw)).then_some(Self {
            raw,
            compact,
            plain,
        })
    }

    /// The letters in front, the number itself, and the letters behind it.
    fn parts(&self) -> (&[u8], &[u8], &[u8]) {
        let start = self.compact.iter().position(|byte| matches!(byte, b'1'..=b'9')).unwrap_or(0);
        let end = self
            .compact
            .iter()
            .rposition(u8::is_ascii_digit)
            .map_or(self.compact.len(), |last| last + 1);
        let letters =
            self.compact[..start].iter().rposition(|&byte| byte != b'0').map_or(0, |last| last + 1);
        (&self.compact[..letters], &self.compact[start..end], &self.compact[end..])
    }

    pub fn is_labelled_invoice(&self) -> bool {
        LABELS.iter().any(|label| label.as_bytes() == self.parts().0)
    }

    pub fn is_labelled_contract(&self) -> bool {
        matches!(self.parts().0, b"v" | b"mv" | b"lv" | b"vk" | b"vs" | b"kd")
    }

    pub fn core(&self) -> Vec<u8> {
        plain(self.parts().1)
    }

    /// Without the zeros that pad any of its parts: `2026-0815` and `2026/815` agree in this.
    pub fn unpadded(&self) -> Vec<u8> {
        let mut is_padding = true;
        let bytes = self.raw.bytes().filter(|&byte| {
            let keep = byte.is_ascii_alphanumeric() && !(is_padding && byte == b'0');
            is_padding = !byte.is_ascii_digit() || (is_padding && byte == b'0');
            keep
        });
        if self.raw.is_ascii() {
            bytes.map(|byte| byte.to_ascii_lowercase()).collect()
        } else {
            self.compact.clone()
        }
    }

    /// Whether both are one number for sure, but for punctuation, zeros and look-alike characters.
    pub fn is_spelling_of(&self, other: &Reference<'_>) -> bool {
        self.plain == other.plain || self.unpadded() == other.unpadded()
    }

    pub fn digits(&self) -> usize {
        without_zeros(&self.compact).iter().filter(|byte| byte.is_ascii_digit()).count()
    }

    pub fn is_short_enough_to_mistype(&self) -> bool {
        self.plain.len() <= LONGEST
    }

    /// Whether it ends in a short part of its own, such as `-2` or ` (2)`, of this length.
    fn ends_in_part_of(&self, length: usize) -> bool {
        let mut parts = self
            .raw
            .rsplit(|character: char| !character.is_alphanumeric())
            .filter(|part| !part.is_empty());
        length <= 2 && parts.next().is_some_and(|last| last.len() == length)
    }
}

fn shared_start(first: &[u8], second: &[u8]) -> usize {
    first.iter().zip(second).take_while(|(one, other)| one == other).count()
}

/// The one keystroke that turns `long` into `short`, if there is one.
pub fn keystroke(long: &[u8], short: &[u8]) -> Option<Ground> {
    let shared = shared_start(long, short);
    match (&long[shared..], &short[shared..]) {
        ([_, rest @ ..], other) if rest == other => Some(Ground::Dropped),
        ([a, b, rest @ ..], [c, d, other @ ..]) if (a, b, rest) == (d, c, other) => {
            Some(Ground::Swapped)
        }
        ([_, rest @ ..], [_, other @ ..]) if rest == other => Some(Ground::Mistyped),
        _ => None,
    }
}

/// The mildest explanation of the difference, or None where these are simply two numbers.
pub fn slip(first: &Reference<'_>, second: &Reference<'_>) -> Option<Slip> {
    let certain =
        |ground, score| Some(Slip { grounds: Grounds::of(&[ground]), score, shared: None });
    if first.raw == second.raw {
        return certain(Ground::SameReference, 100);
    } else if first.compact == second.compact {
        return certain(Ground::Punctuation, 97);
    } else if without_zeros(&first.compact) == without_zeros(&second.compact) {
        return certain(Ground::LeadingZeros, 95);
    } else if first.plain == second.plain {
        return certain(Ground::LookAlike, 92);
    }
    let (first_unpadded, second_unpadded) = (first.unpadded(), second.unpadded());
    if first_unpadded == second_unpadded {
        return certain(Ground::LeadingZeros, 92);
    }
    let (long, short) =
        if first.plain.len() >= second.plain.len() { (first, second) } else { (second, first) };
    if !long.is_short_enough_to_mistype() {
        return None;
    }
    let ((long_prefix, _, long_suffix), (short_prefix, _, short_suffix)) =
        (long.parts(), short.parts());
    let (long_core, short_core) = (long.core(), short.core());
    let has_other_prefix =
        !long_prefix.ends_with(short_prefix) && !short_prefix.ends_with(long_prefix);
    let has_other_suffix =
        !long_suffix.starts_with(short_suffix) && !short_suffix.starts_with(long_suffix);
    let extra = long.plain.len() - short.plain.len();
    if long_core == short_core && !has_other_prefix && !has_other_suffix && short.digits() >= 2 {
        return certain(Ground::Affix, 86);
    } else if long.plain.starts_with(&short.plain)
        && long.ends_in_part_of(extra)
        && short.plain.len() >= 3
    {
        return certain(Ground::Affix, 82);
    }

    let shared = shared_start(&long.plain, &short.plain);
    let doubtful = |grounds: &[Ground], score| {
        Some(Slip { grounds: Grounds::of(grounds), score, shared: Some(shared) })
    };
    // The zeros that pad a running number belong to it: `0865` of `RE-2026-0865`.
    let is_padded_end = short.compact.len() >= 4
        && short.plain.len() >= 2
        && extra >= 2
        && long.compact.ends_with(&short.compact);
    match keystroke(&long.plain, &short.plain) {
        _ if long.plain.len() < 4 => return None,
        // Numbers that differ only near the end follow each other.
        Some(Ground::Mistyped) if long.plain.len() - shared <= 3 => return None,
        Some(Ground::Mistyped) => return doubtful(&[Ground::Mistyped], 58),
        Some(ground) => return doubtful(&[ground], 76),
        None => {}
    }
    let is_end_of = |long: &[u8], short: &[u8]| {
        short.len() >= 4
            && long.len() > short.len()
            && (long.starts_with(short) || long.ends_with(short))
    };
    if is_end_of(&long.plain, &short.plain) || is_padded_end {
        return doubtful(&[Ground::CutOff], 74);
    }
    // `4711-A` and `4711-B` are two instalments.
    if has_other_suffix {
        return None;
    }
    // Two prefixes name two number ranges, unless one merely says "invoice".

    let handicap = match has_other_prefix {
        false => 0,
        true if long.is_labelled_invoice() || short.is_labelled_invoice() => 6,
        true => 24,
    };
    let (long_core, short_core) = if long_core.len() >= short_core.len() {
        (long_core, short_core)
    } else {
        (short_core, long_core)
    };
    let shared = shared_start(&long_core, &short_core);
    let doubtful = |grounds: &[Ground], score| {
        Some(Slip { grounds: Grounds::of(grounds), score, shared: Some(shared) })
    };
    let number = |unpadded: &[u8]| {
        plain(&unpadded[unpadded.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()..])
    };
    match keystroke(&long_core, &short_core) {
        _ if short_core.len() < 4 => None,
        _ if long_core == short_core => doubtful(&[Ground::Affix], 76 - handicap),
        _ if short.digits() > 0 && number(&first_unpadded) == number(&second_unpadded) => {
            doubtful(&[Ground::Affix, Ground::LeadingZeros], 76 - handicap)
        }
        Some(ground @ (Ground::Swapped | Ground::Dropped)) => {
            doubtful(&[Ground::Affix, ground], 70 - handicap)
        }
        _ if is_end_of(&long_core, &short_core) => {
            doubtful(&[Ground::Affix, Ground::CutOff], 68 - handicap)
        }
        _ => None,
    }
}
