//! What went wrong with a bill, how sure that is, and what has set it right since.

use super::balance::Sums;
use super::known::Known;
use super::offsets::PayingHabits;
use super::parts::Parts;
use super::payments::Payment;
use super::rows::Row;
use crate::bill_codes::{Incident, LinkGround, Part, Stage, Way};
use crate::grounds::{Confidence, Ground, Grounds, Score};
use crate::limits;
use crate::matching::{Pair, amounts};

/// Amounts are in minor units of the bill's currency.
#[derive(Clone, Debug)]
pub struct Suspicion {
    pub incident: Incident,
    pub score: Score,
    pub grounds: Grounds,
    /// The two look-alikes, where nothing but their likeness speaks for it.
    pub pair: Option<Pair>,
    /// The records that a person has to compare, by date within each stage.
    pub suspects: Vec<usize>,
    /// Nothing once all is set right.
    pub at_risk: i64,
    /// The same before anything was set right, and its two sides.
    pub found: i64,
    pub found_overpaid: i64,
    pub found_overbooked: i64,
    pub arrivals: Vec<Arrival>,
}

/// A record that sets some of it right.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub index: usize,
    pub way: Way,
    pub value: i64,
}

/// One thing that is wrong, with what is left of it and what it was at first.
struct Fault {
    incident: Incident,
    likeness: (Score, Grounds),
    pair: Option<Pair>,
    left: i64,
    found: i64,
    suspects: Vec<usize>,
}

struct Judge<'a, 'e> {
    rows: &'a [Row<'e>],
    parts: &'a Parts,
    sums: &'a Sums,
    known: &'a Known,
}

pub fn find(
    rows: &[Row<'_>],
    parts: &Parts,
    sums: &Sums,
    known: &Known,
    habits: &PayingHabits,
) -> Option<Suspicion> {
    if parts.pairs.is_empty()
        && sums.balance.overpaid.unwrap_or(0) == 0
        && sums.payments.iter().all(|it| it.recovered == 0 && it.part != Part::NotAtBank)
    {
        return None;
    }
    let judge = Judge { rows, parts, sums, known };
    let (cash, booked) =
        (judge.overpayment().or_else(|| judge.credit_not_taken(habits)), judge.booked_twice());
    let found = [&cash, &booked].map(|fault| fault.as_ref().map_or(0, |it| it.found));
    let arrivals = judge.arrivals(cash.as_ref());
    let faults: Vec<_> = [cash, booked, judge.received_twice()].into_iter().flatten().collect();
    let main = faults.iter().find(|it| it.left > 0).or(faults.first())?;
    // A copy puts no further money at risk once it has been booked or paid.
    let most = |amount: fn(&Fault) -> i64| {
        let counted =
            faults.iter().filter(|it| it.incident != Incident::ReceivedTwice || faults.len() == 1);
        counted.map(amount).max().unwrap_or(0)
    };
    let mut suspects: Vec<_> = faults.iter().flat_map(|it| it.suspects.iter().copied()).collect();
    suspects.sort_by_key(|&it| (rows[it].stage as u8, rows[it].day, it));
    suspects.dedup();
    Some(Suspicion {
        incident: main.incident,
        score: faults
            .iter()
            .filter(|it| it.left > 0)
            .map(|it| it.likeness.0)
            .max()
            .unwrap_or(main.likeness.0),
        grounds: main.likeness.1,
        pair: main.pair,
        suspects,
        at_risk: most(|it| it.left),
        found: most(|it| it.found),
        found_overpaid: found[0],
        found_overbooked: found[1],
        arrivals,
    })
}

impl Judge<'_, '_> {
    fn pairs_of(&self, stage: impl Fn(Stage) -> bool) -> impl Iterator<Item = &Pair> {
        self.parts.pairs.iter().filter(move |pair| stage(self.rows[pair.first].stage))
    }

    fn surplus(&self, stage: Stage) -> impl Iterator<Item = i64> {
        let rows = self
            .parts
            .debts
            .iter()
            .filter(|it| it.part == Part::Surplus)
            .map(|it| &self.rows[it.index]);
        rows.filter(move |row| row.stage == stage)
            .map(|row| self.sums.rates.value(row.value, row.entry.money.currency))
    }

    fn of_pairs(&self, incident: Incident, stage: Stage, left: i64, found: i64) -> Option<Fault> {
        let best = self.pairs_of(|it| it == stage).next().filter(|_| found > 0)?;
        let suspects =
            self.pairs_of(|it| it == stage).flat_map(|it| [it.first, it.second]).collect();
        Some(Fault {
            incident,
            likeness: (best.score, best.grounds),
            pair: Some(*best),
            left,
            found,
            suspects,
        })
    }

    fn booked_twice(&self) -> Option<Fault> {
        let credits_twice = -self.surplus(Stage::Booked).filter(|&it| it < 0).sum::<i64>();
        // A list may show each booking's payment as its negative twin.
        let left = self.sums.balance.overbooked.unwrap_or(0).max(credits_twice);
        let fault =
            self.of_pairs(Incident::BookedTwice, Stage::Booked, left, left + self.sums.reversed);
        let payments = &self.sums.payments;
        if !payments.iter().any(|it| it.part == Part::NotAtBank) {
            return fault;
        }
        let booked = payments.iter().filter(|it| it.value > 0).filter_map(|it| it.books);
        let mut fault = fault.unwrap_or(Fault {
            incident: Incident::BookedTwice,
            likeness: (Confidence::High.least_score(), Grounds::of(&[Ground::NotAtBank])),
            pair: None,
            left,
            found: left,
            suspects: Vec::new(),
        });
        fault.suspects.extend(booked);
        Some(fault)
    }

    /// However many copies come, one further payment is what they threaten.
    fn received_twice(&self) -> Option<Fault> {
        let found = self.surplus(Stage::Received).map(i64::abs).max()?;
        let balance = self.sums.balance;
        let is_settled =
            (balance.times_booked, balance.times_paid) == (1, 1) && self.sums.shortfall() <= 0;
        self.of_pairs(
            Incident::ReceivedTwice,
            Stage::Received,
            if is_settled { 0 } else { found },
            found,
        )
    }

    fn recovered(&self) -> i64 {
        self.sums.payments.iter().map(|it| it.recovered).sum()
    }

    fn overpayment(&self) -> Option<Fault> {
        let Sums { balance, payments, gross, .. } = self.sums;
        let left = balance.overpaid?;
        let paid: Vec<_> =
            payments.iter().filter(|it| it.value > 0 && it.part != Part::NotAtBank).collect();
        let beyond_credits = left + self.recovered() - balance.credited;
        let last = paid.last()?;
        // A credit note that came after the last payment made no payment one too many.
        let later_credits = self
            .parts
            .debts
            .iter()
            .filter(|it| it.part == Part::Credit && self.rows[it.index].day > last.day);
        let is_twice = paid.iter().any(|it| it.part == Part::Surplus)
            && (later_credits.count() == 0 || beyond_credits > 0);
        let unit = 10_i64.pow(balance.currency.decimals());
        if self.sums.stopped == 0 && (!is_twice && beyond_credits < unit || self.is_excepted()) {
            return None;
        }
        let found = left + self.recovered() - self.refunded_credit().map_or(0, |it| it.recovered);
        let alike = self.pairs_of(Stage::is_payment).next().copied();
        let booked_alike = self.pairs_of(|stage| !stage.is_payment()).next().copied();
        let is_named = |it: &&Payment| {
            it.shares.iter().any(|&place| {
                matches!(
                    self.parts.payments[place].ground,
                    Some(LinkGround::NamesNumber | LinkGround::Collective | LinkGround::ByHand)
                )
            })
        };
        let own = match is_twice {
            _ if *gross == 0 => 0,
            true if paid.iter().all(is_named) => 92,
            true => 62,
            // A fee, or interest.
            false
                if amounts::slip(found + gross, *gross).is_none()
                    && (found < 25 * unit || found * 20 < *gross) =>
            {
                45
            }
            false => 66,
        };
        let of_balance = (own, Grounds::of(&[Ground::MoreThanOwed]));
        // Two bookings that were paid once each are no surer a duplicate for that.
        let demanded = gross
            + self.surplus(Stage::Booked).sum::<i64>().max(self.surplus(Stage::Received).sum())
            + self.sums.reversed;
        let (likeness, pair) = match (booked_alike, alike) {
            (Some(pair), _) if balance.paid? <= demanded => {
                ((pair.score, pair.grounds), Some(pair))
            }
            (_, Some(pair)) if is_twice || *gross == 0 => {
                ((pair.score.max(own), pair.grounds), (*gross == 0).then_some(pair))
            }
            _ => (of_balance, None),
        };
        let mut suspects: Vec<_> = paid.iter().flat_map(|it| it.rows()).collect();
        let is_shared = |it: &&Payment| {
            it.shares.iter().any(|&place| self.parts.payments[place].is_shared != [false; 2])
        };
        if booked_alike.is_none() && (!is_twice || paid.iter().any(is_shared)) {
            suspects.extend(
                self.parts.debts.iter().find(|it| it.part == Part::Counts).map(|it| it.index),
            );
        }
        if self.sums.stopped > 0 {
            let incident = if is_twice && balance.owed.is_some() {
                Incident::PaidTwice
            } else {
                Incident::PaidAnyway
            };
            return Some(Fault {
                incident,
                likeness: (100, Grounds::of(&[Ground::LeftOut])),
                pair: None,
                left,
                found,
                suspects,
            });
        }
        let incident = if is_twice { Incident::PaidTwice } else { Incident::Overpaid };
        Some(Fault { incident, likeness, pair, left, found, suspects })
    }

    fn is_excepted(&self) -> bool {
        self.parts.pairs.is_empty()
            && self.parts.indices().all(|it| self.known.excepted.contains(&it))
    }

    fn credit_not_taken(&self, habits: &PayingHabits) -> Option<Fault> {
        let left = self.sums.balance.overpaid?;
        let credits = self.parts.debts.iter().filter(|it| it.part == Part::Credit);
        let index = credits
            .map(|it| it.index)
            .min_by_key(|&it| (self.rows[it].value, self.rows[it].stage as u8))?;
        let credit = &self.rows[index];
        let is_raised = self.known.suspected.iter().any(|case| case.records.contains(&index));
        let is_old = self.known.coverage.payments_from(credit.day)
            >= Some(credit.day + limits::CREDIT_NOTE_DAYS);
        let is_lost = left >= 10_i64.pow(self.sums.balance.currency.decimals())
            && is_old
            && !credit.is_apart
            && !credit.is_incoming
            && !self.is_excepted()
            && habits.are_explained_since(credit.business, credit.day);
        let was_cleared = self
            .parts
            .debts
            .iter()
            .any(|it| it.part == Part::Credit && self.known.cleared.contains_key(&it.index));
        let found = left + self.recovered();
        ((is_lost || is_raised) && !was_cleared && found > 0).then(|| Fault {
            incident: Incident::CreditNotTaken,
            likeness: (66, Grounds::of(&[Ground::CreditOpen])),
            pair: None,
            left,
            found,
            suspects: vec![index],
        })
    }

    /// A credit note that was paid out is no part of what was paid twice.
    fn refunded_credit(&self) -> Option<&Payment> {
        let credited = self.sums.balance.credited;
        self.sums.payments.iter().find(|it| credited > 0 && it.value == -credited)
    }

    fn arrivals(&self, cash: Option<&Fault>) -> Vec<Arrival> {
        let is_of_credit = cash.is_some_and(|it| it.incident == Incident::CreditNotTaken);
        let passed_over = self.refunded_credit().filter(|_| !is_of_credit);
        let counts = |it: &&Payment| {
            cash.is_some()
                && it.recovered > 0
                && passed_over.is_none_or(|other| !std::ptr::eq(other, *it))
        };
        let came_back = |it: &Payment| {
            let way = if it.part == Part::Offset { Way::Offset } else { Way::Refund };
            Some(Arrival { index: it.bank.or(it.books)?, way, value: it.recovered })
        };
        let mut arrivals: Vec<_> =
            self.sums.payments.iter().filter(counts).filter_map(came_back).collect();
        let mut rest = self.sums.reversed;
        for debt in self.parts.debts.iter().rev().filter(|it| it.part == Part::Reversal) {
            let row = &self.rows[debt.index];
            let value = rest.min(-self.sums.rates.value(row.value, row.entry.money.currency));
            arrivals.extend((value > 0).then_some(Arrival {
                index: debt.index,
                way: Way::Reversal,
                value,
            }));
            rest -= value;
        }
        arrivals.sort_by_key(|it| self.rows[it.index].day);
        arrivals
    }
}
