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
