//! Judges a payment run against the bills. Pure functions; `docs/payment-runs.md` gives the reasoning.

mod debts;
pub mod meeting;
mod suppliers;

use crate::bills::{self, Bill, Known};
use crate::entry::{Entry, Party};
use crate::matching;
use crate::run_codes::{Objection, Remark};
use crate::values::Money;

/// Records are named by their place among the entries.
pub struct Proposal<'p> {
    /// The stored records, from `first_sent` on the transfers of earlier runs that no statement shows
    /// one by one, and from `first_new` on those of this run.
    pub entries: &'p [Entry],
    pub first_sent: usize,
    pub first_new: usize,
    /// The day on which the file was made.
    pub made_on: i32,
    pub known: &'p Known,
    pub is_strict: bool,
    pub master_data: &'p [Party],
    /// Older records of the suppliers, which only say what IBANs they have had.
    pub history: &'p [Entry],
}

#[derive(Clone, Default)]
pub struct Judgement {
    pub objections: Vec<Objection>,
    pub remarks: Vec<Remark>,
    /// The bills that it pays, among [`Judged::bills`]. One that is objected to comes first.
    pub bills: Vec<usize>,
    /// The payments and transfers that it repeats.
    pub repeats: Vec<usize>,
    /// What is still owed, where it pays more.
    pub owed: Option<Money>,
    pub known_ibans: Vec<String>,
}

pub struct Judged {
    /// As they stand without this run.
    pub bills: Vec<Bill>,
    pub transfers: Vec<Judgement>,
}

fn bills_of(proposal: &Proposal<'_>, wanted: std::ops::Range<usize>) -> Vec<Bill> {
    let entries = &proposal.entries[..wanted.end];
    let comparison = matching::compare(entries, 0, proposal.is_strict);
    bills::derive(entries, &comparison, proposal.known, Some(&Vec::from_iter(wanted)))
}

/// `is_settled` tells a bill whose refund a person has recorded, though no statement shows it.
pub fn judge(proposal: &Proposal<'_>, is_settled: impl Fn(&Bill) -> bool) -> Judged {
    let (before, after) = std::thread::scope(|scope| {
        let before = scope.spawn(|| bills_of(proposal, 0..proposal.first_new));
        let after = bills_of(proposal, proposal.first_new..proposal.entries.len());
        (before.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), after)
    });
    let mut transfers = debts::judge(proposal, &before, &after);
    suppliers::judge(proposal, (&before, &after), is_settled, &mut transfers);
    Judged { bills: before, transfers }
}
