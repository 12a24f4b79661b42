//! Payments that name their invoices.

use std::collections::{HashMap, HashSet};

use super::Allocator;
use crate::bill_codes::LinkGround;
use crate::bills::numbers::{self, Named, Naming};
use crate::bills::{rates, sums};
use crate::detail::Detail;
use crate::matching::{judge, wording};

/// From an invoice's date to its payment. Money may come back for as long as it can be claimed.
const PAYING_DAYS: std::ops::RangeInclusive<i32> = -120..=400;
const REFUNDING_DAYS: i32 = 4 * 365;
/// Under a contract's number, a payment is for a charge that is at most so many days ahead.
const AHEAD_DAYS: i32 = 20;

/// A claim that a movement names.
#[derive(Clone, Copy)]
struct Choice {
    claim: usize,
    is_sure: bool,
    /// Whether the amount fits, and then whether less Skonto.
    settles: Option<bool>,
}

/// On which days each party was paid under each number.
type Uses = HashMap<(Option<u32>, Vec<u8>), HashSet<i32>>;

impl Allocator<'_, '_> {
    pub(super) fn by_number(&mut self) {
        let mut uses = Uses::new();
        for movement in self.movements.iter().filter(|it| it.value > 0) {
            let row = &self.rows[movement.lead];
            row.reference.iter().for_each(|it| {
                _ = uses.entry((row.business, it.core())).or_default().insert(row.day / 25)
            });
        }
        for movement in self.free() {
            // A booking's number is entered with more care than a purpose.
            for index in self.movements[movement].rows() {
                let named = numbers::named(self.rows[index].entry);
                for is_own in [true, false] {
                    if self.is_free(movement) {
                        let choices = named
                            .iter()
                            .filter_map(|it| self.choose(movement, index, it, is_own, &uses));
                        let mut choices: Vec<_> = choices.collect();
                        let mut seen = HashSet::new();
                        choices.retain(|choice| seen.insert(choice.claim));
                        self.share_among(movement, index, &choices);
                    }
                }
            }
        }
    }

    /// Of the claims under one number, the one that the movement is most likely for.
    fn choose(
        &self,
        movement: usize,
        index: usize,
        named: &Named<'_>,
        is_own: bool,
        uses: &Uses,
    ) -> Option<Choice> {
        let (moved, row) = (self.movements[movement], &self.rows[index]);
        let all = if is_own {
            self.claims.under(row.business, named)
        } else {
            self.claims.anyones_under(named)
        };
        let latest = if moved.value < 0 { REFUNDING_DAYS } else { *PAYING_DAYS.end() };
        let is_in_time = |&&place: &&usize| {
            (*PAYING_DAYS.start()..=latest).contains(&(moved.day - self.claims.all[place].day))
        };
        let candidates: Vec<_> = all.iter().filter(is_in_time).copied().collect();
        let invoices =
            || candidates.iter().map(|&it| &self.claims.all[it]).filter(|it| it.amount.minor > 0);
        let first = invoices().next().or(candidates.first().map(|&it| &self.claims.all[it]))?;
        let is_series = is_own
            && (invoices().any(|it| it.bill != first.bill)
                || uses
                    .get(&(row.business, named.core.clone()))
                    .is_some_and(|periods| periods.len() > 3)
                || self.rows[first.row]
                    .reference
                    .as_ref()
                    .is_some_and(|it| judge::names_a_contract(self.rows[first.row].entry, it)));
        let portion = if is_series { wording::portion(row.entry) } else { None };
        let rank = |&place: &usize| {
            let (claim, age) = (&self.claims.all[place], moved.day - self.claims.all[place].day);
            let (invoice, account) = (&self.rows[claim.row], self.claims.account(claim.bill));
            let is_for_it =
                portion.is_some() && age < 300 && portion == wording::portion(invoice.entry);
            let is_due = match moved.value > 0 {
                true => claim.amount.minor > 0 && account.is_demanded(),
                false => account.paid > account.owed - account.credited,
            };
            let is_ruled_out = is_series
                && moved.value > 0
                && !is_for_it
                && (age < -AHEAD_DAYS
                    || !is_due && claim.amount.minor > 0
                    || portion.is_some() && wording::name_other_portions(row.entry, invoice.entry));
            let is_spelled = invoice.reference.as_ref().is_some_and(|it| named.is_spelled_as(it));
            let settles = self.settles(moved, claim);
            (!is_ruled_out).then_some((
                settles.is_none(),
                !is_for_it,
                !is_spelled,
                !is_due,
                age < 0,
                age.abs(),
                place,
            ))
        };
        let claim = candidates.iter().filter_map(rank).min()?.6;
        let invoice = &self.rows[self.claims.all[claim].row];
        let is_sure = invoice.reference.as_ref().is_some_and(|it| named.is_surely(it));
        let settles = self.settles(moved, &self.claims.all[claim]);
        match is_own {
            true => Some(Choice { claim, is_sure, settles }),
            // Of another party's invoice, only number and amount together speak.
            false => (is_sure
                || named.naming > Naming::Digits && row.could_be_of_same_business(invoice))
            .then_some(Choice {
                claim,
                is_sure: is_sure && named.core.len() >= 5 && row.could_be_of_same_business(invoice),
                settles,
            }),
        }
    }

    fn share_among(&mut self, movement: usize, index: usize, choices: &[Choice]) {
        let settled = choices
            .iter()
            .filter(|it| it.settles.is_some())
            .min_by_key(|it| (it.settles, !it.is_sure));
        if let Some(choice) = settled {
            return self.give_all(
                movement,
                self.claims.all[choice.claim].bill,
                LinkGround::NamesNumber,
            );
        }
        let sure: Vec<_> = choices.iter().filter(|it| it.is_sure).map(|it| it.claim).collect();
        let all: Vec<_> = choices.iter().map(|it| it.claim).collect();
        if self.share_exactly(movement, &sure) || self.share_exactly(movement, &all) {
            return;
        }
        let Some(&first) = sure.first() else { return };
        let (moved, bill) = (self.movements[movement], self.claims.all[first].bill);
        let names_more = self.rows[index].entry.details_of(Detail::MentionedReference).count() > 1;
        let is_for_one = sure.iter().all(|&it| self.claims.all[it].bill == bill);
        if moved.value < 0
            || self.rows[moved.lead].entry.money.currency != self.claims.all[first].amount.currency
        {
            return if is_for_one {
                self.give_all(movement, bill, LinkGround::NamesNumber)
            };
        }
        // A purpose has little room, and may name only the first invoices.
        let mut with_others = sure.clone();
        with_others.extend(self.open_claims(movement).into_iter().filter(|it| !sure.contains(it)));
        if moved.value > self.claims.all[first].amount.minor
            && self.share_exactly_with(movement, &with_others, sure.len())
        {
            return;
        }
        if is_for_one && !names_more {
            return self.give_all(movement, bill, LinkGround::NamesNumber);
        }
        // Some of its invoices are unknown, so it is not taken to overpay the others.
        let mut rest = moved.value;
        for claim in sure {
            let bill = self.claims.all[claim].bill;
            let account = self.claims.account(bill);
            let value = (account.owed - account.credited - account.paid).min(rest);
            if value > 0 && account.is_open() {
                self.give(movement, bill, value, Some(LinkGround::Collective));
                rest -= value;
            }
        }
    }

    pub(super) fn share_exactly(&mut self, movement: usize, claims: &[usize]) -> bool {
        self.share_exactly_with(movement, claims, 0)
    }

    /// Shares the movement out if some of the claims add up to it, the first `required` among them.
    fn share_exactly_with(&mut self, movement: usize, claims: &[usize], required: usize) -> bool {
        let moved = self.movements[movement];
        let currency = self.rows[moved.lead].entry.money.currency;
        if claims.len() < 2
            || claims.iter().any(|&it| self.claims.all[it].amount.currency != currency)
        {
            return false;
        }
        let amounts: Vec<_> = claims.iter().map(|&it| self.claims.all[it].amount.minor).collect();
        let sum = |amounts: &[i64]| amounts.iter().fold(0_i64, |sum, it| sum.saturating_add(*it));
        let (total, rest) = (sum(&amounts), moved.value.saturating_sub(sum(&amounts[..required])));
        let is_all = total == moved.value
            || rates::is_less_discount_of_many(total, moved.value, claims.len());
        let places: Vec<_> = match sums::making(&amounts[required..], rest) {
            _ if is_all => (0..claims.len()).collect(),
            Some(places) => {
                (0..required).chain(places.into_iter().map(|it| it + required)).collect()
            }
            None => return false,
        };
        let (total, mut rest) = (if is_all { total } else { moved.value }, moved.value);
        for (count, &place) in places.iter().enumerate() {
            let is_last = count + 1 == places.len();
            let value =
                if is_last { rest } else { rates::scaled(amounts[place], moved.value, total) };
            self.give(
                movement,
                self.claims.all[claims[place]].bill,
                value,
                Some(LinkGround::Collective),
            );
            rest -= value;
        }
        true
    }
}
