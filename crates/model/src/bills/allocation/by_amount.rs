//! Payments and refunds that name no known invoice. They take only what the others have left open.

use std::collections::HashMap;

use super::Allocator;
use crate::bill_codes::LinkGround;
use crate::bills::numbers;
use crate::bills::rates;
use crate::matching::groups::Groups;
use crate::matching::{amounts, wording};

/// From an invoice's date to a payment that only its amount links to it.
const MOST_DAYS: i32 = 100;
const AHEAD_DAYS: i32 = 5;
const REFUND_DAYS: i32 = 400;
/// Of a party with very many invoices, the latest so many are tried.
const MOST_CLAIMS: usize = 400;

impl Allocator<'_, '_> {
    fn recent_claims(&self, movement: usize, days: i32) -> impl Iterator<Item = usize> {
        let moved = self.movements[movement];
        let business = moved.rows().find_map(|index| self.rows[index].business);
        let recent = self.claims.between(business, moved.day - days, moved.day + AHEAD_DAYS);
        recent[recent.len().saturating_sub(MOST_CLAIMS)..].iter().copied()
    }

    /// The oldest first, with the credit notes that could be set against them.
    pub(super) fn open_claims(&self, movement: usize) -> Vec<usize> {
        let is_open = |&place: &usize| {
            let claim = &self.claims.all[place];
            let account = self.claims.account(claim.bill);
            match claim.amount.minor > 0 {
                true => account.is_demanded(),
                false => account.paid == 0 || account.paid > account.owed - account.credited,
            }
        };
        self.recent_claims(movement, MOST_DAYS).filter(is_open).collect()
    }

    /// `returned` are the movements that undo another, each with that one.
    pub(super) fn by_amount(&mut self, returned: &[(usize, usize)]) {
        let originals: HashMap<_, _> = returned.iter().copied().collect();
        for movement in self.free() {
            let moved = self.movements[movement];
            if let Some(bill) = originals.get(&movement).and_then(|&paid| self.only_bill(paid)) {
                self.give_all(movement, bill, LinkGround::Reverses);
                continue;
            }
            let (open, entry) = (self.open_claims(movement), self.rows[moved.lead].entry);
            let rank = |&place: &usize| {
                let claim = &self.claims.all[place];
                let is_discounted = self.settles(moved, claim)?;
                let fits = !wording::name_other_portions(entry, self.rows[claim.row].entry);
                fits.then_some((is_discounted, claim.day > moved.day, place))
            };
            if let Some((.., place)) = open.iter().filter_map(rank).min() {
                self.give_all(movement, self.claims.all[place].bill, LinkGround::SameAmount);
            } else if moved.value > 0 {
                self.share_exactly(movement, &open);
            }
        }
    }

    /// An amount that only one invoice has, paid again while the books show no further invoice.
    pub(super) fn repeats_by_amount(&mut self) {
        for movement in self.free() {
            let moved = self.movements[movement];
            let entry = self.rows[moved.lead].entry;
            let mut fitting =
                (self.recent_claims(movement, REFUND_DAYS).map(|it| &self.claims.all[it]))
                    .filter(|claim| moved.value > 0 && self.settles(moved, claim).is_some());
            let Some(claim) = fitting.next() else { continue };
            let is_only = fitting.all(|other| other.bill == claim.bill);
            drop(fitting);
            let names_an_invoice = moved.rows().any(|index| {
                self.rows[index].entry.detail(crate::detail::Detail::MentionedReference).is_some()
            });
            if is_only
                && !names_an_invoice
                && moved.day - claim.day <= MOST_DAYS
                && !amounts::is_price_like(claim.amount)
                && wording::portion(entry).is_none()
                && self.known.coverage.bookings_from(claim.day) >= Some(moved.day)
            {
                self.give_all(movement, claim.bill, LinkGround::SameAmount);
            }
        }
    }

    /// Money that comes in, and is just what the party was paid too much for one bill.
    pub(super) fn refunds_by_amount(&mut self) {
        for movement in self.free() {
            let size = -self.movements[movement].value;
            let fits = |bill: &usize| {
                let account = self.claims.account(*bill);
                let excess = account.paid - account.owed + account.credited;
                // Skonto on the first payment makes the excess look a little smaller.
                size > 0 && excess > 0 && excess <= size && rates::is_within(6, excess, size)
            };
            let bills =
                self.recent_claims(movement, REFUND_DAYS).map(|it| self.claims.all[it].bill);
            let distance = |bill: &usize| {
                let account = self.claims.account(*bill);
                (account.paid - account.owed + account.credited).abs_diff(size)
            };
            if let Some(bill) = bills.filter(fits).min_by_key(distance) {
                self.give_all(movement, bill, LinkGround::SameAmount);
            }
        }
    }

    /// Each refund with the payment that it names, or else with one of two that look alike and have its amount.
    pub(super) fn refunds_without_invoices(
        &self,
        by_number: &HashMap<(u32, Vec<u8>), Vec<usize>>,
        groups: &Groups,
    ) -> Vec<(usize, usize, LinkGround)> {
        let free = self.free();
        let business = |movement: usize| self.rows[self.movements[movement].lead].business;
        let mut twice = HashMap::<_, Vec<usize>>::new();
        for &movement in free.iter().filter(|&&it| groups.size(it) > 1) {
            twice
                .entry((business(movement), self.movements[movement].value))
                .or_default()
                .push(movement);
        }
        let link = |&back: &usize| {
            let (moved, own) = (self.movements[back], business(back)?);
            let latest = |all: &Vec<usize>| {
                let earlier = all
                    .iter()
                    .copied()
                    .filter(|&it| it < back && self.movements[it].value >= -moved.value);
                earlier.max_by_key(|&it| (groups.size(it) > 1, it))
            };
            let named = moved.rows().flat_map(|index| numbers::named(self.rows[index].entry));
            let by_name = named.filter_map(|it| latest(by_number.get(&(own, it.core))?)).next();
            let by_amount = || latest(twice.get(&(Some(own), -moved.value))?);
            let found = by_name.map(|it| (it, LinkGround::NamesNumber));
            found
                .or_else(|| Some((by_amount()?, LinkGround::SameAmount)))
                .map(|(paid, ground)| (back, paid, ground))
        };
        free.iter().filter(|&&it| self.movements[it].value < 0).filter_map(link).collect()
    }
}
