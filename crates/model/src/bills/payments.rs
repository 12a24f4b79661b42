//! A bill's payments, each counted once, and what each of them did.

use std::collections::HashSet;

use super::known::Known;
use super::parts::Parts;
use super::rates::{self, Rates};
use super::rows::Row;
use crate::bill_codes::{LinkGround, Part};
use crate::detail::Detail;
use crate::matching::wording;

/// How far outside its batch's period a booked payment can have left the bank.
const NEAR_DAYS: i32 = 14;

/// In the bill's currency.
pub struct Payment {
    /// Its places among the bill's shares.
    pub shares: Vec<usize>,
    pub books: Option<usize>,
    pub bank: Option<usize>,
    pub value: i64,
    pub day: i32,
    pub discount: i64,
    pub part: Part,
    /// For money that came back: how much of it had been paid too much.
    pub recovered: i64,
}

impl Payment {
    pub fn rows(&self) -> impl Iterator<Item = usize> + use<> {
        self.books.into_iter().chain(self.bank)
    }
}

/// By date.
pub fn of(rows: &[Row<'_>], parts: &Parts, rates: &Rates) -> Vec<Payment> {
    let payment = |(place, paid): (usize, &super::parts::Paid)| {
        let entry = rows[paid.movement.lead].entry;
        let is_offset = paid.ground == Some(LinkGround::Offset);
        let stated = rates::scaled(
            rates::stated_discount(entry),
            paid.value.abs(),
            paid.movement.value.abs(),
        );
        Payment {
            shares: vec![place],
            books: paid.movement.books,
            bank: paid.movement.bank,
            value: rates.value(paid.value, entry.money.currency),
            day: paid.movement.day,
            discount: if is_offset || paid.value < 0 {
                0
            } else {
                rates.value(stated, entry.money.currency)
            },
            part: if is_offset { Part::Offset } else { Part::Counts },
            recovered: 0,
        }
    };
    let mut payments: Vec<_> = parts.payments.iter().enumerate().map(payment).collect();
    count_once(rows, &mut payments);
    payments.sort_by_key(|it| (it.day, it.value < 0));
    payments
}

/// Books and bank may disagree on a payment's day, or on its amount by a Skonto or a fee. The bank is right.
fn count_once(rows: &[Row<'_>], payments: &mut Vec<Payment>) {
    for needs_like_amount in [true, false] {
        for place in 0..payments.len() {
            let own = &payments[place];
            let Some(booking) =
                own.books.filter(|_| own.bank.is_none() && own.part == Part::Counts)
            else {
                continue;
            };
            let (first, last) = rows[booking]
                .entry
                .posted
                .filter(|_| needs_like_amount)
                .unwrap_or((own.day, own.day));
            let days = first.min(own.day) - NEAR_DAYS..=last.max(own.day) + NEAR_DAYS;
            let is_same = |it: &&Payment| {
                it.bank.is_some()
                    && it.books.is_none()
                    && it.part == Part::Counts
                    && (it.value > 0) == (own.value > 0)
                    && days.contains(&it.day)
                    && (!needs_like_amount || rates::is_within(6, it.value, own.value))
            };
            let twins = payments.iter().enumerate().filter(|(_, it)| is_same(it));
            let Some((twin, _)) = twins.min_by_key(|(_, it)| (it.day - own.day).abs()) else {
                continue;
            };
            let (shares, value, discount) = (
                std::mem::take(&mut payments[place].shares),
                payments[place].value,
                payments[place].discount,
            );
            payments[place].books = None;
            let twin = &mut payments[twin];
            twin.shares.extend(shares);
            twin.discount +=
                discount + if needs_like_amount { (value - twin.value).max(0) } else { 0 };
            twin.books = twin.books.or(Some(booking).filter(|_| needs_like_amount));
        }
    }
    payments.retain(|it| !it.shares.is_empty());
}

/// Marks the booked payments that the statement should show and does not, where they repeat one that it does.
pub fn mark_not_at_bank(rows: &[Row<'_>], payments: &mut [Payment], known: &Known) {
    for place in 0..payments.len() {
        let own = &payments[place];
        let Some(booking) = own.books.filter(|_| own.bank.is_none() && own.value > 0) else {
            continue;
        };
        let account = |index: usize| rows[index].entry.detail(Detail::OwnAccount);
        let repeats = |it: &Payment| {
            it.books.zip(it.bank).is_some_and(|(books, bank)| {
                account(books) == account(booking)
                    && rates::is_within(6, it.value, own.value)
                    && known.coverage.statements_from(own.day, rows[bank].entry)
                        >= Some(own.day + NEAR_DAYS / 2)
            })
        };
        if own.part == Part::Counts && payments.iter().any(repeats) {
            payments[place].part = Part::NotAtBank;
        }
    }
}

/// What is owed where only payments are known: those that do not repeat an earlier one. None if none does.
pub fn owed_by_look_alikes(parts: &Parts, payments: &[Payment]) -> Option<i64> {
    let place_of = |index: usize| payments.iter().position(|it| it.rows().any(|row| row == index));
    let later = |pair: &crate::matching::Pair| {
        place_of(pair.first)
            .zip(place_of(pair.second))
            .filter(|(one, other)| one != other)
            .map(|(one, other)| one.max(other))
    };
    let repeats: HashSet<_> =
        parts.pairs.iter().filter_map(later).filter(|&it| payments[it].value > 0).collect();
    let others =
        payments.iter().enumerate().filter(|(place, it)| it.value > 0 && !repeats.contains(place));
    (!repeats.is_empty()).then(|| others.fold(0_i64, |sum, (_, it)| sum.saturating_add(it.value)))
}

/// Keeps the Skonto of the payments that settle the debt, and returns it. A repeat earns none.
pub fn take_discounts(rows: &[Row<'_>], payments: &mut [Payment], gross: i64, due: i64) -> i64 {
    let mut rest = due;
    for place in 0..payments.len() {
        let Payment { value, discount, part, .. } = payments[place];
        if part == Part::NotAtBank {
            payments[place].discount = 0;
        } else if value < 0 {
            // A payment that has come back takes its Skonto with it.
            let returned =
                payments[..place].iter_mut().rfind(|it| it.value == -value).filter(|_| rest >= 0);
            rest += -value + returned.map_or(0, |it| std::mem::take(&mut it.discount));
        } else {
            let is_said = || {
                payments[place]
                    .rows()
                    .any(|it| wording::says(rows[it].entry, &["skonto", "discount"]))
            };
            let full = [rest, gross].into_iter().find(|&full| {
                rates::is_less_discount_of_many(full, value, 2)
                    || value < full && rates::is_within(6, full, value) && is_said()
            });
            let taken = if discount > 0 { discount } else { full.map_or(0, |full| full - value) };
            payments[place].discount = taken.min(rest - value).max(0);
            rest -= value + payments[place].discount;
        }
    }
    // A supplier who refuses the Skonto gets it afterwards.
    let taken = payments.iter().map(|it| it.discount).sum();
    if (0..=taken).contains(&-rest) { taken + rest } else { taken }
}

/// Says which payments were too many, and which money that came back made up for that.
pub fn mark_excess(payments: &mut [Payment], owed: i64) {
    let mut paid = 0_i64;
    for payment in payments.iter_mut().filter(|it| it.part != Part::NotAtBank) {
        let excess = paid.saturating_sub(owed).max(0);
        if payment.value < 0 {
            payment.recovered = excess.min(-payment.value);
        }
        let had_paid = paid > 0;
        paid = paid.saturating_add(payment.value);
        let is_mostly_excess = i128::from(paid - owed) * 10 >= i128::from(payment.value) * 8;
        payment.part = match payment.part {
            Part::Offset => Part::Offset,
            _ if payment.value < 0 && payment.recovered > 0 => Part::Refund,
            _ if payment.value < 0 => Part::Returned,
            _ if had_paid && is_mostly_excess => Part::Surplus,
            _ => Part::Counts,
        };
    }
}
