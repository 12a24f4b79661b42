//! The sums of money in a payload. A refund for a closed order often stands only there.

use serde_json::Value;

use crate::content::Content;
use crate::values::json;

/// Parts of the names of fields that hold money.
const NAMES: &[&str] = &[
    "amount",
    "price",
    "total",
    "refund",
    "credit",
    "fee",
    "charge",
    "balance",
    "betrag",
    "preis",
    "summe",
    "erstatt",
    "gutschrift",
    "gebuehr",
    "saldo",
];

/// Every number under such a name, and every text with cents, in no order of the payload's.
pub fn all(content: &Content) -> Vec<String> {
    let (mut amounts, mut ahead) =
        (Vec::new(), Vec::from_iter(content.payload.iter().map(|it| (it, false))));
    while let Some((value, is_named)) = ahead.pop() {
        match value {
            Value::Object(fields) => ahead.extend(fields.iter().map(|(name, field)| {
                let name = name.to_lowercase();
                (field, is_named || NAMES.iter().any(|part| name.contains(part)))
            })),
            Value::Array(items) => ahead.extend(items.iter().map(|item| (item, is_named))),
            Value::Number(_) if is_named => amounts.push(json::meaning(value)),
            Value::String(text) if is_amount(text, is_named) => amounts.push(text.clone()),
            _ => {}
        }
    }
    amounts.sort_unstable();
    amounts
}

fn is_amount(text: &str, is_named: bool) -> bool {
    let digits = text.trim_start_matches('-');
    let has_cents = digits.rsplit_once(['.', ',']).is_some_and(|(_, cents)| cents.len() == 2);
    digits.starts_with(char::is_numeric)
        && digits.chars().all(|it| it.is_ascii_digit() || matches!(it, '.' | ','))
        && (is_named || has_cents)
}
