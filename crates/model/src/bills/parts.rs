//! The rows and shares of each bill, brought together.

use std::collections::{HashMap, HashSet};

use super::allocation::Share;
use super::debts::Debts;
use super::movements::Movement;
use super::rows::Row;
use super::suspicions::Suspicions;
use crate::bill_codes::{LinkGround, Part};
use crate::matching::Pair;

#[derive(Clone, Copy)]
pub struct Debt {
    pub index: usize,
    pub part: Part,
    pub ground: Option<LinkGround>,
    pub was_surplus: bool,
}

#[derive(Clone, Copy)]
pub struct Paid {
    pub movement: Movement,
    pub value: i64,
    pub ground: Option<LinkGround>,
    /// Whether other bills have a share of the booking, and of the transfer.
    pub is_shared: [bool; 2],
}

#[derive(Default)]
pub struct Parts {
    /// By date, as are the payments.
    pub debts: Vec<Debt>,
    pub payments: Vec<Paid>,
    /// Rows that are only shown.
    pub bystanders: Vec<Debt>,
    /// The likeliest first.
    pub pairs: Vec<Pair>,
}

/// Without `wanted`, an invoice that stands alone is left out, since nothing can be wrong with it.
pub fn collect(
    rows: &[Row<'_>],
    debts: &Debts,
    suspicions: &Suspicions,
    (movements, shares): (&[Movement], Vec<Share>),
    wanted: Option<&[usize]>,
) -> Vec<Parts> {
    let mut bills = HashMap::<usize, Parts>::new();
    let mut bills_of = HashMap::<usize, Vec<usize>>::new();
    for share in &shares {
        for index in movements[share.movement].rows() {
            let own = bills_of.entry(index).or_default();
            own.extend((!own.contains(&share.bill)).then_some(share.bill));
        }
    }
    for Share { movement, bill, value, ground } in shares {
        let movement = movements[movement];
        let is_shared = [movement.books, movement.bank]
            .map(|row| row.is_some_and(|it| bills_of[&it].len() > 1));
        bills.entry(bill).or_default().payments.push(Paid { movement, value, ground, is_shared });
    }
    let homes = |index: usize| {
        bills_of.get(&index).cloned().unwrap_or_else(|| vec![debts.groups.root(index)])
    };
    let mut bystanders = Vec::from_iter(&suspicions.bystanders);
    bystanders.sort_unstable_by_key(|(index, _)| **index);
    for (&index, it) in bystanders {
        let chain =
            std::iter::successors(Some(index), |row| suspicions.bystanders.get(row)?.beside);
        let home = homes(chain.take(8).last().unwrap_or(index))[0];
        let debt =
            Debt { index, part: it.part, ground: it.beside.map(|_| it.ground), was_surplus: false };
        bills.entry(home).or_default().bystanders.push(debt);
    }
    for pair in &suspicions.pairs {
        let others = homes(pair.second);
        for bill in homes(pair.first).into_iter().filter(|bill| others.contains(bill)) {
            bills.entry(bill).or_default().pairs.push(*pair);
        }
    }
    let wanted: HashSet<_> = wanted.into_iter().flatten().copied().collect();
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| !row.stage.is_payment()) {
        let root = debts.groups.root(index);
        let matters = debts.groups.size(index) > 1
            || row.value < 0
            || bills.contains_key(&root)
            || wanted.contains(&index);
        if matters && !suspicions.bystanders.contains_key(&index) {
            let was_surplus = debts.reversed_twins.contains(&index);
            let debt =
                Debt { index, part: debts.parts[index], ground: debts.grounds[index], was_surplus };
            bills.entry(root).or_default().debts.push(debt);
        }
    }
    let mut bills: Vec<_> = bills.into_values().collect();
    for bill in &mut bills {
        bill.debts.sort_by_key(|it| {
            (rows[it.index].day, it.part as u8, rows[it.index].order(), it.index)
        });
    }
    bills.sort_by_cached_key(|bill| bill.indices().next().map(|it| (rows[it].order(), it)));
    bills
}

impl Parts {
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        let payments = self.payments.iter().flat_map(|it| it.movement.rows());
        self.debts
            .iter()
            .map(|it| it.index)
            .chain(payments)
            .chain(self.bystanders.iter().map(|it| it.index))
    }
}
