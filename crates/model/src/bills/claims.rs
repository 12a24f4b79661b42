//! What a payment can be for: each invoice and credit note with its amount, and how much of its bill is paid.

use std::collections::HashMap;

use super::debts::Debts;
use super::numbers::Named;
use super::rates;
use super::rows::Row;
use crate::bill_codes::{Part, Stage};
use crate::values::Money;

/// More bills than this under one number of unrelated parties say nothing.
const MOST_STRANGERS: usize = 40;

/// The lines of one document.
pub struct Claim {
    /// Its first line.
    pub row: usize,
    pub bill: usize,
    pub day: i32,
    pub amount: Money,
    /// What that is in the currency of the books.
    pub base: Option<Money>,
}

#[derive(Clone, Copy, Default)]
pub struct Account {
    pub owed: i64,
    pub credited: i64,
    /// What would be paid if nobody noticed that some rows are too many.
    pub demanded: i64,
    pub paid: i64,
}

impl Account {
    /// Less than a Skonto left over is nothing left over.
    fn lacks(self, total: i64) -> bool {
        (total - self.credited - self.paid) * 100 > total * 6
    }

    pub fn is_open(self) -> bool {
        self.lacks(self.owed)
    }

    pub fn is_demanded(self) -> bool {
        self.lacks(self.demanded)
    }
}

#[derive(Default)]
pub struct Claims {
    /// By date.
    pub all: Vec<Claim>,
    pub accounts: HashMap<usize, Account>,
    by_number: HashMap<Vec<u8>, Vec<usize>>,
    by_own_number: HashMap<(u32, Vec<u8>), Vec<usize>>,
    by_business: HashMap<u32, Vec<usize>>,
}

impl Claims {
    pub fn of(rows: &[Row<'_>], debts: &Debts) -> Self {
        let is_claim = |&index: &usize| {
            let is_linked = !rows[index].is_apart || debts.groups.size(index) > 1;
            !rows[index].stage.is_payment()
                && is_linked
                && !matches!(debts.parts[index], Part::Reversal | Part::NotRun | Part::Repeated)
        };
        let document = |&index: &usize| {
            let row = &rows[index];
            (
                debts.groups.root(index),
                row.stage as u8,
                debts.parts[index] as u8,
                row.day,
                &row.entry.reference,
                row.entry.money.currency.number(),
            )
        };
        let mut indices: Vec<_> = (0..rows.len()).filter(is_claim).collect();
        indices.sort_unstable_by_key(|index| (document(index), rows[*index].order()));
        let mut claims = Self::default();
        for bill in indices.chunk_by(|one, other| document(one).0 == document(other).0) {
            if bill.iter().all(|&index| debts.parts[index] == Part::Cancelled) {
                continue;
            }
            let (root, first) = (debts.groups.root(bill[0]), claims.all.len());
            let sum = |stage, parts: &[Part]| -> i64 {
                let counted = bill
                    .iter()
                    .filter(|&&it| rows[it].stage == stage && parts.contains(&debts.parts[it]));
                counted.fold(0, |sum, &it| sum.saturating_add(rows[it].value.abs()))
            };
            let most = |parts: &[Part]| sum(Stage::Received, parts).max(sum(Stage::Booked, parts));
            let (owed, credited) = (most(&[Part::Counts]), most(&[Part::Credit]));
            let demanded = owed.max(
                sum(Stage::Booked, &[Part::Counts, Part::Surplus, Part::Cancelled])
                    .min(owed.saturating_mul(4)),
            );
            let demanded = if bill
                .iter()
                .any(|it| debts.parts[*it] == Part::Surplus || debts.reversed_twins.contains(it))
            {
                demanded
            } else {
                owed
            };
            claims.accounts.insert(root, Account { owed, credited, demanded, paid: 0 });
            for lines in bill.chunk_by(|one, other| document(one) == document(other)) {
                let row = &rows[lines[0]];
                let minor = lines.iter().fold(0_i64, |sum, &it| sum.saturating_add(rows[it].value));
                let amount = Money { minor, ..row.entry.money };
                let is_known = |it: &Claim| {
                    it.amount == amount && rows[it.row].entry.reference == row.entry.reference
                };
                if !claims.all[first..].iter().any(is_known) {
                    let base = rates::in_base_currency(row.entry, minor);
                    claims.all.push(Claim {
                        row: lines[0],
                        bill: root,
                        day: row.day,
                        amount,
                        base,
                    });
                }
            }
        }
        claims.all.sort_by_key(|claim| rows[claim.row].order());
        for (place, claim) in claims.all.iter().enumerate() {
            let Row { business, reference, .. } = &rows[claim.row];
            business.iter().for_each(|&it| claims.by_business.entry(it).or_default().push(place));
            if let Some(core) = reference.as_ref().map(|it| it.core()) {
                business.iter().for_each(|&it| {
                    claims.by_own_number.entry((it, core.clone())).or_default().push(place)
                });
                claims.by_number.entry(core).or_default().push(place);
            }
        }
        claims
    }

    pub fn account(&self, bill: usize) -> Account {
        self.accounts.get(&bill).copied().unwrap_or_default()
    }

    pub fn under(&self, business: Option<u32>, named: &Named<'_>) -> &[usize] {
        let found = business.and_then(|it| self.by_own_number.get(&(it, named.core.clone())));
        found.map_or(&[], |it| it)
    }

    /// Whoever's they are.
    pub fn anyones_under(&self, named: &Named<'_>) -> &[usize] {
        let found = self.by_number.get(&named.core).filter(|it| it.len() <= MOST_STRANGERS);
        found.filter(|_| named.core.len() >= 3).map_or(&[], |it| it)
    }

    /// The business's claims of these days.
    pub fn between(&self, business: Option<u32>, first_day: i32, last_day: i32) -> &[usize] {
        let own = business.and_then(|it| self.by_business.get(&it)).map_or(&[][..], |it| it);
        let start = own.partition_point(|&it| self.all[it].day < first_day);
        &own[start..own.partition_point(|&it| self.all[it].day <= last_day).max(start)]
    }
}
