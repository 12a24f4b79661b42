//! How an amount gets mistyped, and how much an amount says.

use super::references::keystroke;
use crate::grounds::{Ground, Score};
use crate::values::Money;

/// In tenths of a percent: Germany, Austria and Switzerland.
const VAT_RATES: [i64; 5] = [190, 70, 200, 100, 81];

/// Prices and fees end like this, so two of them being equal says less.
pub fn is_price_like(money: Money) -> bool {
    matches!(money.minor.abs() % 100, 0 | 50 | 90 | 95 | 99)
}

/// The slip that would turn one amount into the other.
pub fn slip(first: i64, second: i64) -> Option<(Ground, Score)> {
    if first.signum() != second.signum() || first == second {
        return None;
    }
    let (large, small) = (first.abs().max(second.abs()), first.abs().min(second.abs()));
    let score = match keystroke(large.to_string().as_bytes(), small.to_string().as_bytes()) {
        Some(Ground::Swapped) => 80,
        _ if [10, 100, 1000].iter().any(|factor| small * factor == large) => 72,
        Some(_) if large >= 1000 => 66,
        _ if large >= 1000
            && VAT_RATES
                .iter()
                .any(|rate| (small * (1000 + rate) - large * 1000).abs() <= 1000) =>
        {
            return Some((Ground::NetAndGross, 66));
        }
        _ => return None,
    };
    Some((Ground::MistypedAmount, score))
}
