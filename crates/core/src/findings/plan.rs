//! What some bills mean for the queue. A finding waits in a table from its import's commit until its
//! case is open, so that no workflow waits for thousands of them.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use model::bills::{Bill, Incident, Suspicion, patterns};
use model::entry::Entry;
use model::grounds::Score;
use model::rows::{Case, EntryId, Id, Import};
use model::values::{Currency, Money};
use model::{Choice, Error, Reason, Result, Status, limits};
use store::{Connection, imports};

use crate::bills::context::Context;
use crate::bills::survey::bill_of;

/// Its records are places among the entries while it is planned, and ids once it is stored.
#[derive(Serialize, Deserialize)]
pub struct Finding<Record = EntryId> {
    /// The cases that hold records of its bill, and have not been cleared.
    pub case_ids: Vec<Id<Case>>,
    /// None where nothing is wrong with the bill.
    pub fault: Option<Fault>,
    pub suspects: Vec<Record>,
    /// Whether the bill has a record that its cases have not seen.
    pub has_news: bool,
    /// Whether it is sure and large enough for a case of its own.
    pub is_worth_a_case: bool,
}

/// Amounts are in minor units of `currency`.
#[derive(Serialize, Deserialize)]
pub struct Fault {
    pub incident: Incident,
    pub score: Score,
    pub grounds: String,
    pub pattern: Option<u64>,
    pub currency: Currency,
    pub at_risk: i64,
    pub found: i64,
    pub overpaid: i64,
    pub overbooked: i64,
    /// So much of another currency is so much of this one.
    pub rates: Vec<(Currency, i64, i64)>,
}

impl Fault {
    fn of(entries: &[Entry], bill: &Bill, it: &Suspicion) -> Self {
        let currency = bill.balance.currency;
        let foreign = bill.members.iter().filter(|it| it.share.currency != currency);
        Self {
            incident: it.incident,
            score: it.score,
            grounds: it.grounds.stored(),
            pattern: it.pair.map(|pair| patterns::of(entries, &pair)),
            currency,
            at_risk: it.at_risk,
            found: it.found,
            overpaid: it.found_overpaid,
            overbooked: it.found_overbooked,
            rates: foreign.map(|it| (it.share.currency, it.share.minor, it.value)).collect(),
        }
    }

    /// A case keeps its amounts in the currency of its subject.
    pub fn converted(&self, minor: i64, currency: Currency) -> i64 {
        let rate = self.rates.iter().find(|it| it.0 == currency);
        rate.map_or(minor, |&(_, other, own)| model::bills::scaled(minor, other, own))
    }

    pub fn money_at_risk(&self) -> Money {
        Money { minor: self.at_risk, currency: self.currency }
    }

    pub fn reaches(&self, least_score: Score, least_amount: i64) -> bool {
        self.at_risk > 0
            && self.score >= least_score
            && self.at_risk >= least_amount.saturating_mul(10_i64.pow(self.currency.decimals()))
    }
}

impl Finding<usize> {
    pub fn with_ids(self, entries: &[Entry]) -> Finding {
        let Self { case_ids, fault, suspects, has_news, is_worth_a_case } = self;
        let suspects = suspects.into_iter().map(|index| entries[index].id).collect();
        Finding { case_ids, fault, suspects, has_news, is_worth_a_case }
    }
}

fn is_finding(case: &Case) -> bool {
    let is_cleared = case.status == Status::Resolved && case.decision == Some(Choice::NotDuplicate);
    case.import_id.is_some()
        && case.reason == Reason::SuspectedDuplicate
        && case.joined_to.is_none()
        && !is_cleared
}

/// A finding for each bill that is `concerned`, and has a case or is worth one. The likeliest come first.
pub fn of(
    entries: &[Entry],
    context: &Context,
    bills: &[Bill],
    is_concerned: impl Fn(&Bill) -> bool,
    is_news: impl Fn(usize) -> bool,
    is_worth_a_case: impl Fn(&Fault, &[usize]) -> bool,
) -> Vec<Finding<usize>> {
    let in_cases: HashSet<_> = context.cases.values().flat_map(|(_, records)| records).collect();
    let mut bills_of = HashMap::<usize, Vec<&Bill>>::new();
    for bill in bills.iter().filter(|_| !in_cases.is_empty()) {
        bill.own()
            .filter(|index| in_cases.contains(index))
            .for_each(|index| bills_of.entry(index).or_default().push(bill));
    }
    let mut cases_of = HashMap::<*const Bill, Vec<Id<Case>>>::new();
    for (case, records) in context.cases.values().filter(|(case, _)| is_finding(case)) {
        let own = records.iter().filter_map(|index| bills_of.get(index)).flatten().copied();
        bill_of(own, records)
            .into_iter()
            .for_each(|bill| cases_of.entry(bill).or_default().push(case.id));
    }
    let is_touched = |case_id: &Id<Case>| {
        let own = context.cases[case_id].1.iter().filter_map(|index| bills_of.get(index));
        own.flatten().any(|bill| is_concerned(bill))
    };
    let finding = |bill: &Bill| {
        let case_ids = cases_of.get(&std::ptr::from_ref(bill)).cloned().unwrap_or_default();
        if case_ids.is_empty() && bill.suspicion.is_none()
            || !is_concerned(bill) && !case_ids.iter().any(is_touched)
        {
            return None;
        }
        let fault = bill.suspicion.as_ref().map(|it| Fault::of(entries, bill, it));
        let suspects = bill.suspicion.as_ref().map_or(&[][..], |it| &it.suspects);
        // The latest are the likeliest to be too many.
        let suspects = suspects[suspects.len().saturating_sub(limits::RECORDS_PER_CASE)..].to_vec();
        let is_worth_a_case = fault.as_ref().is_some_and(|it| is_worth_a_case(it, &suspects));
        let has_news = bill.members.iter().any(|it| is_news(it.index));
        (is_worth_a_case || !case_ids.is_empty()).then_some(Finding {
            case_ids,
            fault,
            suspects,
            has_news,
            is_worth_a_case,
        })
    };
    let mut findings: Vec<_> = bills.iter().filter_map(finding).collect();
    findings.sort_by_key(|it| {
        (it.fault.as_ref().map(|it| -it.score), it.suspects.iter().copied().min())
    });
    findings
}

pub fn store(
    db: &Connection,
    import_id: Id<Import>,
    entries: &[Entry],
    findings: Vec<Finding<usize>>,
) -> Result<()> {
    findings.into_iter().try_for_each(|finding| {
        imports::add_pending_finding(
            db,
            import_id,
            &serde_json::to_string(&finding.with_ids(entries))?,
        )
    })
}

/// As many as one commit opens.
pub fn take(db: &Connection, import_id: Id<Import>) -> Result<Vec<Finding>> {
    let rows = imports::take_pending_findings(db, import_id, limits::CASES_PER_COMMIT)?;
    rows.iter().map(|json| serde_json::from_str(json).map_err(Error::corrupt)).collect()
}
