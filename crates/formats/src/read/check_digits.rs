//! The check digits of IBANs and creditor references: ISO 7064, MOD 97-10.

/// Letters count as 10 to 35. None if the text holds anything but letters and digits.
pub fn remainder(text: &str) -> Option<u32> {
    text.chars().try_fold(0, |rest, character| {
        let value = character.to_digit(36)?;
        Some((rest * if value < 10 { 10 } else { 100 } + value) % 97)
    })
}

/// For a code without blanks that begins with two capitals and its two check digits.
pub fn are_right(code: &str) -> bool {
    matches!(code.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', b'0'..=b'9', b'0'..=b'9', ..])
        && remainder(&format!("{}{}", &code[4..], &code[..4])) == Some(1)
}

pub fn leading_iban(text: &str) -> Option<(String, &str)> {
    with_check_digits(text, 15..=34)
}

/// IBANs and creditor references (ISO 11649) are checked alike.
pub fn with_check_digits(
    text: &str,
    lengths: std::ops::RangeInclusive<usize>,
) -> Option<(String, &str)> {
    let (mut code, mut rest) = (String::new(), text.trim_start());
    while code.len() < *lengths.end() {
        let end = rest.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(rest.len());
        code += &rest[..end].to_ascii_uppercase();
        rest = &rest[end..];
        let [b'A'..=b'Z', b'A'..=b'Z', b'0'..=b'9', b'0'..=b'9', ..] = code.as_bytes() else {
            return None;
        };
        if lengths.contains(&code.len()) && are_right(&code) {
            return Some((code, rest));
        }
        rest = rest.strip_prefix(' ').filter(|_| end > 0)?;
    }
    None
}
