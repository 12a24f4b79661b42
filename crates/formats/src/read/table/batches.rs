//! Swiss banks list a batch as one row with its sum, and its payments in the rows below.

use model::detail::Detail;
use model::entry::Entry;

use crate::read::reading::{PassedOver, Reading};

/// Puts the parts in the place of the record above them, if they add up to it. Otherwise that record
/// stands, and they only comment on it.
pub fn split(parts: &mut Vec<Entry>, reading: &mut Reading) {
    if parts.is_empty() {
        return;
    }
    let sum = parts.iter().fold(0_i64, |sum, part| sum.saturating_add(part.money.minor));
    let adds_up = |batch: &mut Entry| {
        batch.money.minor == sum && parts.iter().all(|it| it.money.currency == batch.money.currency)
    };
    let Some(batch) = reading.entries.pop_if(adds_up) else {
        for line in parts.drain(..).filter_map(|part| part.line()) {
            reading.pass_over(line, PassedOver::Note);
        }
        return;
    };
    reading.pass_over(batch.line().unwrap_or_default(), PassedOver::Total);
    for mut part in parts.drain(..) {
        for detail in [Detail::OwnAccount, Detail::ValueDate] {
            if part.detail(detail).is_none() {
                part.add_detail(detail, batch.detail(detail).unwrap_or_default());
            }
        }
        part.add_detail(Detail::BatchId, batch.detail(Detail::BankReference).unwrap_or_default());
        reading.entries.push(part);
    }
}
