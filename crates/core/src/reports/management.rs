//! The report for management: what was checked in a period, what was found, and what has come of it.
//! Every figure counts an incident once.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::access::Scope;
use model::bills::Incident;
use model::case_filter::{ListCases, PastFigure};
use model::grounds::{Ground, Grounds};
use model::language::Phrase;
use model::rows::{Case, Id};
use model::values::{Date, Money, Name, Sums};
use model::{Error, Progress, Reason, Result, phrase};
use store::bills::remedies as stored;
use store::{Read, operations, row, statistics};

use super::figures::{self, Figure};
use crate::bills::sent;
use crate::settings::tenants::Tenants;
use crate::views::{self, compensations, remedies, selections};
use model::{Choice, Status};
use store::runs;

const LISTED: usize = 6;
/// Nearly every finding has these, so they explain none.
const USUAL: [Ground; 7] = [
    Ground::ShiftedDate,
    Ground::SameAmount,
    Ground::RareAmount,
    Ground::SameDate,
    Ground::SameParty,
    Ground::SameReference,
    Ground::MoreThanOwed,
];

#[derive(Debug, Default, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct GetReport {
    pub tenant: Option<Name>,
    pub first_day: Option<Date>,
    pub last_day: Option<Date>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Report {
    /// The rows that were imported in the period, and the requests that workflows made.
    pub checked_rows: i64,
    pub checked_operations: i64,
    /// The incidents whose cases were opened in the period, unless they turned out to be nothing.
    pub found: Figure,
    /// Those of them that nobody has decided yet.
    pub undecided: Figure,
    /// Duplicates that were stopped before any money left: at the gate, in a payment run, as a copy, or by a reversal alone.
    pub prevented: Figure,
    pub reversed: Figure,
    /// Refunded, or offset against a later invoice.
    pub recovered: Figure,
    /// What suppliers still owe today, whenever it was found.
    pub outstanding: Figure,
    pub causes: Vec<Share>,
    pub suppliers: Vec<Share>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Share {
    pub label: Phrase,
    pub cases: Figure,
}

/// By the case that stands for each incident.
#[derive(Default)]
struct Amounts(BTreeMap<Id<Case>, BTreeMap<Id<Case>, Vec<Money>>>);

impl Amounts {
    fn add(&mut self, case: &Case, money: Money) {
        if money.minor > 0 {
            self.0
                .entry(case.joined_to.unwrap_or(case.id))
                .or_default()
                .entry(case.id)
                .or_default()
                .push(money);
        }
    }

    /// Of several decided cases about one incident, the largest counts.
    fn counted(&self) -> impl Iterator<Item = Money> {
        let total = |all: &&Vec<Money>| all.iter().map(|it| i128::from(it.minor)).sum::<i128>();
        self.0.values().filter_map(move |cases| cases.values().max_by_key(total)).flatten().copied()
    }

    fn figure(&self) -> Figure {
        let mut sums = Sums::default();
        sums.extend(self.counted());
        let numbers = Some(self.0.keys().map(|id| id.number()).collect());
        Figure {
            count: self.0.len() as i64,
            sums,
            filter: ListCases { numbers, ..ListCases::default() },
        }
    }
}

fn largest(all: BTreeMap<(String, String), Amounts>) -> Vec<Share> {
    let mut all = Vec::from_iter(all);
    all.sort_by_cached_key(|(_, amounts)| {
        -amounts.counted().map(|it| i128::from(it.minor)).sum::<i128>()
    });
    all.into_iter()
        .take(LISTED)
        .map(|((de, en), amounts)| Share { label: Phrase { de, en }, cases: amounts.figure() })
        .collect()
}

fn cause(case: &Case) -> (String, String) {
    let (de, en) = case.incident.map_or(Reason::SuspectedDuplicate.labels(), Incident::labels);
    let grounds = Grounds::read(case.grounds.as_deref().unwrap_or_default()).all();
    let telling = grounds.iter().find(|it| !USUAL.contains(it) && **it != Ground::CreditOpen);
    telling.map_or((de.to_owned(), en.to_owned()), |it| {
        (format!("{de}: {}", it.labels().0), format!("{en}: {}", it.labels().1))
    })
}

pub fn get(
    read: &Read<'_>,
    GetReport { tenant, first_day, last_day }: GetReport,
) -> Result<Report> {
    if first_day.zip(last_day).is_some_and(|(first, last)| last < first) {
        return Err(Error::invalid(
            "last_day",
            phrase!("liegt vor dem ersten Tag", "lies before the first day"),
        ));
    }
    let zone = read
        .policy(tenant.as_deref().unwrap_or(model::access::DEFAULT_TENANT), None)?
        .time_zone
        .map_or(chrono_tz::UTC, |it| it.0);
    let times = [first_day.map(|it| it.start_in(0, zone)), last_day.map(|it| it.start_in(1, zone))];
    let all = ListCases { tenant: tenant.clone(), ..ListCases::default() };
    let period = ListCases { changed_from: times[0], changed_until: times[1], ..all.clone() };
    let checked_operations =
        statistics::figures(read.db, &selections::select_cases(read, period.clone())?)?
            .operations
            .0;
    let scope = tenant.map_or_else(|| read.scope.clone(), |it| Scope::Only(vec![it.into()]));

    let [mut found, mut undecided, mut prevented, mut reversed, mut recovered, mut outstanding] =
        <[Amounts; 6]>::default();
    let (mut causes, mut suppliers) =
        (BTreeMap::<_, Amounts>::new(), BTreeMap::<_, Amounts>::new());
    let subject = |case: &Case| {
        let operation = operations::by_id(read.db, case.operation_id)?.operation;
        Ok::<_, Error>(
            views::sourced(read.db, &operation, &row::get(read.db, case.subject_id)?)?
                .document
                .unwrap_or_default(),
        )
    };
    for case in stored::findings_of(read.db, &scope, times)? {
        let document = subject(&case)?;
        let Some(money) = case
            .stake(document.money())
            .map(|it| Money { minor: case.found.unwrap_or(it.minor), ..it })
        else {
            continue;
        };
        let name = document.party.map(String::from).unwrap_or_default();
        found.add(&case, money);
        causes.entry(cause(&case)).or_default().add(&case, money);
        suppliers.entry((name.clone(), name)).or_default().add(&case, money);
        if matches!(case.status, Status::Open | Status::AwaitingApproval) {
            undecided.add(&case, money);
        }
    }
    for receipt in stored::receipts_between(read.db, &scope, first_day, last_day)? {
        let side = if receipt.way.is_cash() { &mut recovered } else { &mut reversed };
        side.add(
            &row::get(read.db, receipt.case_id)?,
            Money { minor: receipt.amount, currency: receipt.currency },
        );
    }
    for decision in compensations::decisions(read, period.clone(), Progress::Done)? {
        let (case, dues): (Case, _) =
            (row::get(read.db, decision.case_id)?, remedies::dues(read.db, &decision)?);
        let is_of_a_copy = compensations::size(read.db, &decision)?.is_none();
        let was_never_paid =
            matches!(case.incident, Some(Incident::BookedTwice | Incident::ReceivedTwice))
                && dues.iter().all(|it| !it.action.is_cash());
        for due in dues {
            if is_of_a_copy || was_never_paid {
                prevented.add(&case, due.whole);
            }
            // What was not put on record piece by piece was done by the day on which the case ended.
            let side = if due.action.is_cash() { &mut recovered } else { &mut reversed };
            side.add(&case, Money { minor: if is_of_a_copy { 0 } else { due.rest }, ..due.whole });
        }
    }
    for case in figures::cases(read, figures::counted(&period, PastFigure::Stopped))? {
        case.stake(subject(&case)?.money())
            .into_iter()
            .for_each(|money| prevented.add(&case, money));
    }
    let held = ListCases {
        reason: Some(Reason::PaymentHeld),
        status: Some(Status::Resolved),
        decisions: Some(vec![Choice::LeaveOut]),
        ..period.clone()
    };
    let mut by_bill = BTreeMap::new();
    for case in figures::cases(read, held)? {
        let Some(transfer) = runs::of_case(read.db, case.id)? else { continue };
        let Some(objection) = sent::objections(&transfer).first().copied() else { continue };
        let Some((sent, None)) = sent::at_bank(read.db, std::slice::from_ref(&transfer))?.pop()
        else {
            continue;
        };
        if !sent.is_left_out {
            continue;
        }
        // With its bill's case it is one incident, and so it is however many runs it stood in.
        let bill = views::transfer::evidence_of(read.db, &transfer)?.entry_id;
        let first = *by_bill.entry(bill.unwrap_or(transfer.mark.clone())).or_insert(case.id);
        let is_repeated = first != case.id;
        let joined_to = transfer.bill_case_id.or(is_repeated.then_some(first));
        let (case, money) = (Case { joined_to, ..case }, sent.entry.money);
        let ((de, en), name) = (objection.labels(), sent.entry.party.label().to_owned());
        prevented.add(&case, money);
        found.add(&case, money);
        if transfer.bill_case_id.is_none() {
            causes
                .entry((format!("Zahllauf: {de}"), format!("Payment run: {en}")))
                .or_default()
                .add(&case, money);
        }
        suppliers.entry((name.clone(), name)).or_default().add(&case, money);
    }
    for decision in compensations::decisions(read, all, Progress::Pending)? {
        for due in remedies::dues(read.db, &decision)?.into_iter().filter(|it| it.action.is_cash())
        {
            outstanding
                .add(&row::get(read.db, decision.case_id)?, Money { minor: due.rest, ..due.whole });
        }
    }
    Ok(Report {
        checked_rows: stored::imported_rows(read.db, &scope, times)?,
        checked_operations,
        found: found.figure(),
        undecided: undecided.figure(),
        prevented: prevented.figure(),
        reversed: reversed.figure(),
        recovered: recovered.figure(),
        outstanding: outstanding.figure(),
        causes: largest(causes),
        suppliers: largest(suppliers),
    })
}

/// For the overview, which counts a compensation once however it is carried out.
pub fn compensated(read: &Read<'_>, period: &ListCases, progress: Progress) -> Result<(i64, Sums)> {
    let (mut amounts, mut cases) = (Amounts::default(), BTreeSet::new());
    for decision in compensations::decisions(read, period.clone(), progress)? {
        let case: Case = row::get(read.db, decision.case_id)?;
        compensations::size(read.db, &decision)?
            .into_iter()
            .for_each(|money| amounts.add(&case, money));
        cases.insert(case.id);
    }
    Ok((cases.len() as i64, amounts.figure().sums))
}
