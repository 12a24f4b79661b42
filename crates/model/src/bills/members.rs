//! A bill's records as people see them, each with its share and its grounds.

use super::balance::Sums;
use super::incidents::Suspicion;
use super::movements::Movement;
use super::parts::Parts;
use super::rates;
use super::rows::Row;
use crate::bill_codes::{Incident, LinkGround, Part, Stage};
use crate::values::Money;

/// A record, as far as it belongs to one bill.
#[derive(Clone, Debug)]
pub struct Member {
    pub index: usize,
    pub stage: Stage,
    pub part: Part,
    /// In the record's currency. Negative for a credit and for money that came back.
    pub share: Money,
    /// The same in the bill's currency.
    pub value: i64,
    pub grounds: Vec<LinkGround>,
    /// Equal for the booking of a payment and its line on the statement.
    pub payment: Option<usize>,
    /// Other bills have a share of it.
    pub is_shared: bool,
}

impl Parts {
    pub fn members(
        &self,
        rows: &[Row<'_>],
        sums: &Sums,
        suspicion: Option<&Suspicion>,
    ) -> Vec<Member> {
        let member = |index: usize, part, minor, grounds| {
            let share = Money { minor, ..rows[index].entry.money };
            let value = sums.rates.value(minor, share.currency);
            Member {
                index,
                stage: rows[index].stage,
                part,
                share,
                value,
                grounds,
                payment: None,
                is_shared: false,
            }
        };
        let debts = self.debts.iter().chain(&self.bystanders);
        let mut members: Vec<_> = debts
            .map(|it| member(it.index, it.part, rows[it.index].value, Vec::from_iter(it.ground)))
            .collect();
        let iban =
            self.debts.iter().map(|it| &rows[it.index].entry.party.iban).find(|it| !it.is_empty());
        let is_paid_twice = suspicion
            .is_some_and(|it| matches!(it.incident, Incident::PaidTwice | Incident::BookedTwice));
        for (number, payment) in sums.payments.iter().enumerate() {
            let part = if payment.part == Part::Surplus && !is_paid_twice {
                Part::Counts
            } else {
                payment.part
            };
            for paid in payment.shares.iter().map(|&place| &self.payments[place]) {
                let Movement { books, bank, lead, .. } = paid.movement;
                for (index, is_shared) in [books, bank].into_iter().zip(paid.is_shared) {
                    let Some(index) = index else { continue };
                    let entry = rows[index].entry;
                    let is_to_iban = Some(index) == bank && Some(&entry.party.iban) == iban;
                    let grounds = [
                        if index == lead { paid.ground } else { Some(LinkGround::SamePayment) },
                        (payment.discount != 0).then_some(LinkGround::Discount),
                        (is_shared && paid.ground != Some(LinkGround::Offset))
                            .then_some(LinkGround::Collective),
                        is_to_iban.then_some(LinkGround::SameIban),
                    ];
                    let mut grounds: Vec<_> = grounds.into_iter().flatten().collect();
                    grounds.dedup();
                    let base = rates::in_base_currency(rows[lead].entry, paid.value);
                    let minor = base
                        .filter(|it| it.currency == entry.money.currency)
                        .map_or(paid.value, |it| it.minor);
                    members.push(Member {
                        payment: Some(number),
                        is_shared,
                        ..member(index, part, minor, grounds)
                    });
                }
            }
        }
        members.sort_by_key(|it| {
            (it.stage.is_payment(), it.payment, it.stage as u8, rows[it.index].day)
        });
        members
    }
}
