//! A JSON number taken apart by its digits, so that no float ever touches it.

#[derive(Debug, PartialEq, Eq)]
pub struct Decimal {
    pub negative: bool,
    /// Without leading or trailing zeros; empty for zero.
    pub digits: String,
    /// The value is `digits` × 10^`exponent`.
    pub exponent: i64,
}

impl Decimal {
    pub fn parse(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (mantissa, power) = match unsigned.split_once(['e', 'E']) {
            Some((mantissa, power)) => (mantissa, power.parse::<i32>().ok()?),
            None => (unsigned, 0),
        };
        let (whole, fraction) = match mantissa.split_once('.') {
            Some((_, "")) => return None,
            Some(parts) => parts,
            None => (mantissa, ""),
        };
        let all = [whole, fraction].concat();
        if whole.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let trimmed = all.trim_end_matches('0');
        let digits = trimmed.trim_start_matches('0').to_owned();
        if digits.is_empty() {
            return Some(Self { negative: false, digits, exponent: 0 });
        }
        let exponent =
            i64::from(power) + (all.len() - trimmed.len()) as i64 - fraction.len() as i64;
        Some(Self { negative: text.starts_with('-'), digits, exponent })
    }
}
