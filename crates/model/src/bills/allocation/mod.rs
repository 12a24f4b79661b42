//! Shares each movement out among bills, the surest evidence first. A movement's shares add up to it.

mod by_amount;
mod by_number;

use std::collections::HashMap;

use super::claims::{Claim, Claims};
use super::debts::Debts;
use super::known::Known;
use super::movements::{self, Movement};
use super::rates;
use super::rows::Row;
use super::suspicions::Suspicions;
use crate::bill_codes::LinkGround;
use crate::matching::groups::Groups;
use crate::matching::{Comparison, Pair};

/// So many payments under one number, with no invoice, are a contract's.
const MOST_UNDER_ONE_NUMBER: usize = 4;

#[derive(Clone, Copy)]
pub struct Share {
    pub movement: usize,
    /// The root of the bill's rows, or the lead of its first movement.
    pub bill: usize,
    pub value: i64,
    /// None where the movement is the bill's first record.
    pub ground: Option<LinkGround>,
}

struct Allocator<'a, 'e> {
    rows: &'a [Row<'e>],
    movements: &'a [Movement],
    known: &'a Known,
    claims: Claims,
    /// By movement.
    shares: Vec<Vec<Share>>,
}

impl Allocator<'_, '_> {
    fn give(&mut self, movement: usize, bill: usize, value: i64, ground: Option<LinkGround>) {
        if let Some(account) = self.claims.accounts.get_mut(&bill) {
            account.paid = account.paid.saturating_add(value);
        }
        match self.shares[movement].iter_mut().find(|share| share.bill == bill) {
            Some(share) => share.value += value,
            None => self.shares[movement].push(Share { movement, bill, value, ground }),
        }
    }

    fn give_all(&mut self, movement: usize, bill: usize, ground: LinkGround) {
        self.give(movement, bill, self.movements[movement].value, Some(ground));
    }

    fn is_free(&self, movement: usize) -> bool {
        self.shares[movement].is_empty()
            && self.movements[movement].rows().all(|index| !self.rows[index].is_apart)
    }

    fn free(&self) -> Vec<usize> {
        (0..self.movements.len()).filter(|&it| self.is_free(it)).collect()
    }

    fn only_bill(&self, movement: usize) -> Option<usize> {
        if let [share] = self.shares[movement][..] { Some(share.bill) } else { None }
    }

    /// Whether the movement is the claim's whole amount. True for that amount less Skonto.
    fn settles(&self, movement: Movement, claim: &Claim) -> Option<bool> {
        let (entry, value, due) =
            (self.rows[movement.lead].entry, movement.value, claim.amount.minor);
        if entry.money.currency != claim.amount.currency {
            let paid = rates::in_base_currency(entry, value)
                .filter(|it| it.currency == claim.amount.currency);
            let owed = claim.base.filter(|it| it.currency == entry.money.currency);
            let both = paid.map(|it| (it.minor, due)).or(owed.map(|it| (value, it.minor)));
            return both
                .filter(|&(one, other)| rates::is_same_but_for_the_rate(one, other))
                .map(|_| false);
        }
        let net = due - self.claims.account(claim.bill).credited;
        let dues = || [due, net].into_iter().take(if due > 0 && net > 0 { 2 } else { 1 });
        if dues().any(|due| due == value) {
            return Some(false);
        }
        let is_near = |due: &i64| value < *due && rates::is_within(6, *due, value);
        let is_discounted = |due| {
            value + rates::stated_discount(entry) == due || rates::is_less_discount(due, value)
        };
        dues().filter(is_near).any(is_discounted).then_some(true)
    }

    /// A movement goes where its look-alike, or the payment that it returns, has gone.
    fn follow(&mut self, pairs: &[(usize, usize)], ground: LinkGround) {
        for &(first, second) in pairs.iter().chain(pairs.iter().rev()) {
            for (own, other) in [(first, second), (second, first)] {
                if !self.is_free(own) {
                    continue;
                }
                let (value, others) = (self.movements[own].value, self.movements[other].value);
                if let Some(bill) = self.only_bill(other) {
                    self.give_all(own, bill, ground);
                } else if value.abs() == others.abs() {
                    for share in self.shares[other].clone() {
                        self.give(own, share.bill, share.value * (value / others), Some(ground));
                    }
                }
            }
        }
    }

    /// Movements that no invoice accounts for make bills of their own.
    fn found_bills(&mut self, alike: &[Pair], returned: &[(usize, usize)]) {
        let is_left = |it: usize| self.is_free(it);
        let alike: Vec<_> =
            alike.iter().filter(|it| is_left(it.first) && is_left(it.second)).copied().collect();
        let mut groups = Groups::of(&alike, self.movements.len());
        let mut grounds: HashMap<_, _> =
            alike.iter().map(|it| (it.second, LinkGround::LookAlike)).collect();
        let mut links: Vec<_> =
            returned.iter().map(|&(back, paid)| (back, paid, LinkGround::Reverses)).collect();
        let mut by_number = HashMap::<_, Vec<usize>>::new();
        for movement in self.free().into_iter().filter(|&it| self.movements[it].value > 0) {
            let row = &self.rows[self.movements[movement].lead];
            if let Some(key) =
                row.business.zip(row.reference.as_ref().filter(|it| it.digits() >= 3))
            {
                by_number.entry((key.0, key.1.core())).or_default().push(movement);
            }
        }
        for all in by_number.values().filter(|all| all.len() <= MOST_UNDER_ONE_NUMBER) {
            links.extend(all[1..].iter().map(|&it| (it, all[0], LinkGround::SameNumber)));
        }
        links.sort_by_key(|&(own, other, _)| (own, other));
        for (own, other, ground) in links {
            if is_left(own) && is_left(other) && groups.join(own, other) {
                grounds.entry(own).or_insert(ground);
            }
        }
        for (back, paid, ground) in self.refunds_without_invoices(&by_number, &groups) {
            if groups.size(back) == 1 && groups.join(back, paid) {
                grounds.insert(back, ground);
            }
        }
        let mut leads = HashMap::new();
        for movement in 0..self.movements.len() {
            let Movement { lead, value, .. } = self.movements[movement];
            let rest = value - self.shares[movement].iter().map(|share| share.value).sum::<i64>();
            if rest != 0 || self.shares[movement].is_empty() {
                let bill = *leads.entry(groups.root(movement)).or_insert(lead);
                self.give(
                    movement,
                    bill,
                    rest,
                    grounds.get(&movement).copied().filter(|_| bill != lead),
                );
            }
        }
    }

    /// Last of all, since a person may name any record of the bill.
    fn follow_people(&mut self, debts: &Debts, of_row: &HashMap<usize, usize>) {
        let mut links: Vec<_> =
            self.known.by_hand.iter().filter_map(|(&own, &other)| Some((own, other?))).collect();
        links.sort_unstable();
        for (own, other) in links {
            let (own, other) = if of_row.contains_key(&own) { (own, other) } else { (other, own) };
            let Some(&movement) = of_row.get(&own) else { continue };
            let bill =
                of_row.get(&other).map_or(debts.groups.root(other), |&it| self.shares[it][0].bill);
            self.shares[movement].clear();
            self.give_all(movement, bill, LinkGround::ByHand);
        }
    }
}

pub fn allocate(
    rows: &[Row<'_>],
    debts: &Debts,
    suspicions: &Suspicions,
    comparison: &Comparison,
    known: &Known,
) -> (Vec<Movement>, Vec<Share>) {
    if !rows.iter().any(|row| row.stage.is_payment()) {
        return Default::default();
    }
    let claims = Claims::of(rows, debts);
    let movements = movements::of(rows, suspicions, &claims);
    let of_row: HashMap<_, _> = movements
        .iter()
        .enumerate()
        .flat_map(|(place, it)| it.rows().map(move |row| (row, place)))
        .collect();
    let both = |first, second| of_row.get(&first).copied().zip(of_row.get(&second).copied());
    let of_movements = |pair: &Pair| {
        let (one, other) = both(pair.first, pair.second).filter(|(one, other)| one != other)?;
        Some(Pair { first: one.min(other), second: one.max(other), ..*pair })
    };
    let alike: Vec<_> = suspicions.pairs.iter().filter_map(of_movements).collect();
    let returned: Vec<_> =
        comparison.cancelled.iter().filter_map(|&(back, paid)| both(back, paid)).collect();
    let shares = vec![Vec::new(); movements.len()];
    let mut allocator = Allocator { rows, movements: &movements, known, claims, shares };
    if !allocator.claims.all.is_empty() {
        allocator.by_number();
        allocator.follow(&returned, LinkGround::Reverses);
        allocator.by_amount(&returned);
        allocator.follow(
            &Vec::from_iter(alike.iter().map(|it| (it.first, it.second))),
            LinkGround::LookAlike,
        );
        allocator.follow(&returned, LinkGround::Reverses);
        allocator.repeats_by_amount();
        allocator.refunds_by_amount();
    }
    allocator.found_bills(&alike, &returned);
    allocator.follow_people(debts, &of_row);
    let shares = allocator.shares.concat();
    (movements, shares)
}
