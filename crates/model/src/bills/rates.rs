//! Skonto, and amounts in another currency.

use crate::detail::Detail;
use crate::entry::Entry;
use crate::matching::restated;
use crate::values::{Currency, Money};

/// How far a rate may have moved between an invoice and its payment.
const DRIFT_PERCENT: i64 = 6;

pub fn scaled(amount: i64, times: i64, over: i64) -> i64 {
    let doubled =
        (2 * i128::from(amount) * i128::from(times)).checked_div(over.into()).unwrap_or(0);
    i64::try_from((doubled + doubled.signum()) / 2).unwrap_or(i64::MAX)
}

pub fn is_within(percent: i64, one: i64, other: i64) -> bool {
    i128::from(one.abs_diff(other)) * 100
        <= i128::from(one.abs().max(other.abs())) * i128::from(percent)
}

pub fn is_same_but_for_the_rate(one: i64, other: i64) -> bool {
    is_within(DRIFT_PERCENT, one, other)
}

pub fn is_less_discount(full: i64, paid: i64) -> bool {
    is_less_discount_of_many(full, paid, 1)
}

/// Each of so many invoices may have been rounded on its own.
pub fn is_less_discount_of_many(full: i64, paid: i64, count: usize) -> bool {
    let fits = |rate: &i128| {
        (i128::from(full) * (1000 - rate) - i128::from(paid) * 1000).abs() < 1000 * count as i128
    };
    full >= 1000 && restated::DISCOUNT_RATES.iter().any(fits)
}

/// The Skonto that a booking states.
pub fn stated_discount(entry: &Entry) -> i64 {
    let stated = entry.detail(Detail::Discount).and_then(|it| restated::parsed(it, entry.money));
    stated.map_or(0, i64::abs)
}

/// So much of the entry's currency, at the entry's own rate.
pub fn in_base_currency(entry: &Entry, minor: i64) -> Option<Money> {
    let base = restated::in_base_currency(entry)?;
    Some(Money { minor: scaled(minor, base.minor, entry.money.minor), ..base })
}

/// Turns the amounts of one bill into its currency.
pub struct Rates {
    pub currency: Currency,
    /// So much of another currency is so much of the bill's.
    known: Vec<(Money, i64)>,
    /// What the invoice came to.
    invoiced: i64,
}

impl Rates {
    /// The first entry is the invoice. Where nothing gives a rate, the first amount in a currency is taken to be the invoice's.
    pub fn of<'e>(entries: impl Iterator<Item = (&'e Entry, i64)> + Clone, invoiced: i64) -> Self {
        let currency = entries.clone().next().map_or(Currency::EUR, |it| it.0.money.currency);
        let mut known = Vec::new();
        if entries.clone().any(|it| it.0.money.currency != currency) {
            for (entry, _) in entries.clone() {
                known.extend(restated::in_base_currency(entry).and_then(
                    |base| match entry.money {
                        own if own.currency == currency => Some((base, own.minor)),
                        own => (base.currency == currency).then_some((own, base.minor)),
                    },
                ));
            }
            known.extend(
                entries
                    .map(|(entry, share)| (Money { minor: share.abs(), ..entry.money }, invoiced)),
            );
        }
        Self { currency, known, invoiced }
    }

    pub fn value(&self, minor: i64, currency: Currency) -> i64 {
        let rate = self.known.iter().find(|(money, _)| money.currency == currency);
        match rate
            .filter(|_| currency != self.currency)
            .map(|(money, own)| scaled(minor, *own, money.minor))
        {
            Some(value) if is_same_but_for_the_rate(value.abs(), self.invoiced) => {
                self.invoiced * value.signum()
            }
            Some(value) => value,
            None => minor,
        }
    }
}
