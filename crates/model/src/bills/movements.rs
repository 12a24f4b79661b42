//! Money counts once: a payment's booking and its line on the statement are one movement.

use std::collections::{BTreeMap, HashSet};

use super::claims::Claims;
use super::numbers::{self, Naming};
use super::rates;
use super::rows::Row;
use super::suspicions::Suspicions;
use crate::bill_codes::Stage;
use crate::values::Money;

/// Between the day that the books give a payment and the day that the bank does.
const MOST_DAYS: i32 = 7;
const MOST_CANDIDATES: usize = 200;

#[derive(Clone, Copy)]
pub struct Movement {
    pub books: Option<usize>,
    /// One transfer may be several movements, one for each of its bookings.
    pub bank: Option<usize>,
    /// The booking if there is one, since that says more.
    pub lead: usize,
    /// In the lead's currency.
    pub value: i64,
    pub day: i32,
}

impl Movement {
    pub fn rows(self) -> impl Iterator<Item = usize> + Clone {
        self.books.into_iter().chain(self.bank)
    }
}

/// The numbers of known invoices that the row names, or else those that it announces.
fn numbers_of(row: &Row<'_>, claims: &Claims) -> (Vec<Vec<u8>>, Vec<Vec<u8>>) {
    let named = numbers::named(row.entry);
    let is_invoice = |it: &&numbers::Named<'_>| {
        it.naming > Naming::Digits && !claims.under(row.business, it).is_empty()
    };
    let invoices = named.iter().filter(is_invoice).map(|it| it.core.clone()).collect();
    (named.into_iter().map(|it| it.core).collect(), invoices)
}

struct Twins<'r, 'e> {
    rows: &'r [Row<'e>],
    /// The bookings of payments that are still alone, by size and day.
    bookings: BTreeMap<(i64, i32), Vec<usize>>,
    found: Vec<(usize, Vec<usize>)>,
}

fn size_in(currencies: &HashSet<u16>, row: &Row<'_>) -> i64 {
    let base = rates::in_base_currency(row.entry, row.value);
    base.filter(|_| !currencies.contains(&row.entry.money.currency.number()))
        .map_or(row.value, |it: Money| it.minor)
}

impl Twins<'_, '_> {
    /// Gives each of these rows of the bank the nearest booking of its amount that fits. Returns the others.
    fn pair(&mut self, bank: Vec<usize>, fits: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let mut alone = Vec::new();
        for index in bank {
            let Row { value, day, .. } = self.rows[index];
            let near = self.bookings.range((value, day - MOST_DAYS)..=(value, day + MOST_DAYS));
            let candidates = near
                .flat_map(|(key, all)| all.iter().map(move |&it| (*key, it)))
                .take(MOST_CANDIDATES);
            match candidates
                .filter(|it| fits(index, it.1))
                .min_by_key(|((_, other), _)| (other - day).abs())
            {
                Some((key, booking)) => {
                    self.bookings.entry(key).or_default().retain(|&it| it != booking);
                    self.found.push((index, vec![booking]));
                }
                None => alone.push(index),
            }
        }
        alone
    }

    /// The same for a transfer that the books have as one row for each invoice.
    fn pair_with_sums(
        &mut self,
        bank: Vec<usize>,
        agree: impl Fn(usize, usize) -> bool,
    ) -> Vec<usize> {
        let mut by_day = BTreeMap::<i32, BTreeMap<Option<u32>, Vec<_>>>::new();
        for (&key, all) in &self.bookings {
            for &index in all {
                by_day
                    .entry(key.1)
                    .or_default()
                    .entry(self.rows[index].business)
                    .or_default()
                    .push((key, index));
            }
        }
        let mut by_sum = BTreeMap::<_, Vec<_>>::new();
        for (day, lines) in
            by_day.into_iter().flat_map(|(day, all)| all.into_values().map(move |it| (day, it)))
        {
            let sum = lines.iter().fold(0_i64, |sum, ((size, _), _)| sum.saturating_add(*size));
            by_sum.entry((sum, day)).or_default().extend((lines.len() > 1).then_some(lines));
        }
        let mut alone = Vec::new();
        for index in bank {
            let row = &self.rows[index];
            let fits = |lines: &Vec<(_, usize)>| {
                let first = &self.rows[lines[0].1];
                row.is_of_same_business(first)
                    || row.could_be_of_same_business(first)
                    || agree(index, lines[0].1)
            };
            let near = by_sum
                .range_mut((row.value, row.day - MOST_DAYS)..=(row.value, row.day + MOST_DAYS));
            let taken =
                near.into_iter().find_map(|(_, all)| Some(all.remove(all.iter().position(fits)?)));
            match taken {
                Some(lines) => {
                    lines.iter().for_each(|(key, line)| {
                        self.bookings.entry(*key).or_default().retain(|it| it != line)
                    });
                    self.found.push((index, lines.into_iter().map(|(_, line)| line).collect()));
                }
                None => alone.push(index),
            }
        }
        alone
    }
}

/// By date.
pub fn of(rows: &[Row<'_>], suspicions: &Suspicions, claims: &Claims) -> Vec<Movement> {
    let of_stage = |stage| {
        let is_one = |index: &usize| {
            rows[*index].stage == stage && !suspicions.bystanders.contains_key(index)
        };
        let mut indices: Vec<_> = (0..rows.len()).filter(is_one).collect();
        indices.sort_by_key(|&index| (rows[index].order(), &rows[index].entry.party.name));
        indices
    };
    let (books, mut bank) = (of_stage(Stage::PaymentBooked), of_stage(Stage::Paid));
    let currencies = bank.iter().map(|&index| rows[index].entry.money.currency.number()).collect();
    let mut twins = Twins { rows, bookings: BTreeMap::new(), found: Vec::new() };
    for &index in &books {
        twins
            .bookings
            .entry((size_in(&currencies, &rows[index]), rows[index].day))
            .or_default()
            .push(index);
    }
    if !books.is_empty() && !bank.is_empty() {
        let numbers: std::collections::HashMap<_, _> = books
            .iter()
            .chain(&bank)
            .map(|&index| (index, numbers_of(&rows[index], claims)))
            .collect();
        let agree = |movement: usize, booking: usize| {
            let own =
                rows[booking].reference.as_ref().map(|it| it.core()).filter(|it| it.len() >= 3);
            own.iter().chain(&numbers[&booking].1).any(|it| numbers[&movement].0.contains(it))
        };
        let disagree = |movement: usize, booking: usize| {
            !numbers[&movement].1.is_empty() && !numbers[&booking].1.is_empty()
        };
        bank = twins.pair(bank, |one, other| {
            rows[one].is_of_same_business(&rows[other]) && agree(one, other)
        });
        bank = twins.pair(bank, agree);
        bank = twins.pair(bank, |one, other| {
            rows[one].is_of_same_business(&rows[other]) && !disagree(one, other)
        });
        bank = twins.pair_with_sums(bank, agree);
        bank = twins.pair(bank, |one, other| {
            rows[one].could_be_of_same_business(&rows[other]) && !disagree(one, other)
        });
    }
    let movement = |books: Option<usize>, bank: Option<usize>| {
        let (lead, latest) = books.or(bank).zip(bank.or(books))?;
        Some(Movement { books, bank, lead, value: rows[lead].value, day: rows[latest].day })
    };
    let both = twins
        .found
        .iter()
        .flat_map(|(bank, lines)| lines.iter().map(|&it| (Some(it), Some(*bank))));
    let only_booked = twins.bookings.values().flatten().map(|&it| (Some(it), None));
    let all = both.chain(only_booked).chain(bank.into_iter().map(|it| (None, Some(it))));
    let mut movements: Vec<_> = all.filter_map(|(books, bank)| movement(books, bank)).collect();
    movements.sort_by_key(|it| (it.day, rows[it.lead].order(), it.bank.is_none(), it.lead));
    movements
}
