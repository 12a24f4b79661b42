//! An overpayment or a credit note that is set against a later invoice, whose payment is short by it.

use std::collections::HashMap;

use super::balance::Sums;
use super::numbers;
use super::parts::{Paid, Parts};
use super::rates;
use super::rows::Row;
use crate::bill_codes::LinkGround;

const MOST_CANDIDATES: usize = 200;

fn business_of(rows: &[Row<'_>], parts: &Parts) -> Option<u32> {
    parts.indices().find_map(|index| rows[index].business)
}

fn is_short(parts: &Parts, sums: &Sums) -> bool {
    sums.gross > 0 && sums.shortfall() > 0 && parts.payments.last().is_some_and(|it| it.value > 0)
}

/// Gives both bills a share of the short payment, which add up to nothing. Returns the bills that have changed.
pub fn link(rows: &[Row<'_>], all: &mut [Parts], sums: &[Sums]) -> Vec<usize> {
    let mut short = HashMap::<u32, Vec<usize>>::new();
    for place in (0..all.len()).filter(|&place| is_short(&all[place], &sums[place])) {
        business_of(rows, &all[place])
            .into_iter()
            .for_each(|it| short.entry(it).or_default().push(place));
    }
    let mut changed = Vec::new();
    for place in 0..all.len() {
        let Some(mut excess) = sums[place].balance.overpaid.filter(|&it| it > 0) else { continue };
        let Some(candidates) = business_of(rows, &all[place]).and_then(|it| short.get_mut(&it))
        else {
            continue;
        };
        let since = all[place].indices().map(|index| rows[index].day).max().unwrap_or(0);
        let own: Vec<_> = all[place]
            .debts
            .iter()
            .filter_map(|it| Some(rows[it.index].reference.as_ref()?.core()))
            .collect();
        while excess > 0 {
            let offset = |(number, &other): (usize, &usize)| {
                let (paid, lacking) = (*all[other].payments.last()?, sums[other].shortfall());
                let due = paid.value + lacking;
                let names_it = || {
                    paid.movement
                        .rows()
                        .flat_map(|it| numbers::named(rows[it].entry))
                        .any(|it| own.contains(&it.core))
                };
                let value = match () {
                    _ if paid.movement.day < since
                        || sums[other].rates.currency != sums[place].rates.currency =>
                    {
                        None
                    }
                    _ if lacking == excess
                        || rates::is_less_discount(due, paid.value + excess)
                        || rates::is_less_discount(due - excess, paid.value) =>
                    {
                        Some(excess)
                    }
                    _ => names_it().then_some(lacking.min(excess)),
                };
                Some((number, other, paid, value?))
            };
            let later = candidates
                .iter()
                .enumerate()
                .filter(|it| all[*it.1].payments.last().is_some_and(|it| it.movement.day >= since));
            let Some((number, other, paid, value)) = later.take(MOST_CANDIDATES).find_map(offset)
            else {
                break;
            };
            candidates.remove(number);
            let offset = |value| Paid {
                value,
                ground: Some(LinkGround::Offset),
                is_shared: [true; 2],
                ..paid
            };
            all[place].payments.push(offset(-value));
            // Before the payment, so that a Skonto is reckoned on the rest.
            let last = all[other].payments.len() - 1;
            all[other].payments.insert(last, offset(value));
            changed.extend([place, other]);
            excess -= value;
        }
    }
    changed
}

/// By business: whether it is ever paid, and the last day of a payment that no invoice explains in full.
pub struct PayingHabits(HashMap<u32, i32>);

impl PayingHabits {
    pub fn of(rows: &[Row<'_>], all: &[Parts], sums: &[Sums]) -> Self {
        let mut unexplained = HashMap::new();
        for (parts, sums) in all.iter().zip(sums) {
            if let Some((business, last)) = business_of(rows, parts).zip(parts.payments.last()) {
                let day = unexplained.entry(business).or_insert(0);
                if sums.gross == 0 && sums.balance.credited == 0 || is_short(parts, sums) {
                    *day = last.movement.day.max(*day);
                }
            }
        }
        Self(unexplained)
    }

    /// Whether no payment since this day can have taken a credit note unnoticed.
    pub fn are_explained_since(&self, business: Option<u32>, day: i32) -> bool {
        business.and_then(|it| self.0.get(&it)).is_some_and(|&last| last < day)
    }
}
