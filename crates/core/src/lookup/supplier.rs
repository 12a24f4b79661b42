//! One supplier: its bills, what recurs among them, its IBANs, and what has been decided before.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use model::bills::{Stage, stage_of};
use model::matching::{calendar, parties};
use model::values::{Amount, Currency, Date, Money, Sums, Time};
use model::{Choice, Result, Status, limits};
use store::bills::{findings, lookup};
use store::keys::Keys;
use store::{Read, contents, entries, operations, tenants};

use super::find::GetBill;
use crate::bills::context::Heed;
use crate::bills::survey::{Survey, named_entry};
use crate::views::bill::{self, BillLine};
use crate::views::{self, CaseSummary};

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Supplier {
    pub tenant: String,
    /// The most usual first.
    pub names: Vec<String>,
    pub accounts: BTreeSet<String>,
    pub ibans: Vec<IbanView>,
    pub series: Vec<SeriesView>,
    /// The newest first.
    pub bills: Vec<BillLine>,
    /// There are older bills, which a search finds.
    pub has_more: bool,
    pub overpaid: Sums,
    /// The newest first.
    pub cases: Vec<SupplierCase>,
}

#[derive(Debug, Default, Serialize, JsonSchema, TS)]
pub struct IbanView {
    pub iban: String,
    /// How often the bank shows a payment to it. Without any, it only stands in master data or on an invoice.
    pub payments: usize,
    pub first_paid: Option<Date>,
    pub last_paid: Option<Date>,
}

/// Bills of one amount that come in a rhythm.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct SeriesView {
    pub amount: Amount,
    pub currency: Currency,
    pub every_days: i32,
    pub count: usize,
    pub last_date: Option<Date>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct SupplierCase {
    pub case: CaseSummary,
    /// Of the latest decision.
    pub reason: Option<String>,
    pub decided_at: Option<Time>,
}

fn series(bills: &[BillLine]) -> Vec<SeriesView> {
    let mut days = BTreeMap::<_, (Money, BTreeSet<i32>)>::new();
    for (money, date) in bills.iter().filter_map(|it| it.document.money().zip(it.document.date)) {
        days.entry((money.currency.code(), money.minor))
            .or_insert((money, BTreeSet::new()))
            .1
            .insert(date.number());
    }
    let of = |(money, days): (Money, BTreeSet<i32>)| {
        let days = Vec::from_iter(days);
        let (every_days, last_date) =
            (calendar::rhythm(&days)?, days.last().and_then(|&it| Date::of_number(it)));
        Some(SeriesView {
            amount: money.into(),
            currency: money.currency,
            every_days,
            count: days.len(),
            last_date,
        })
    };
    days.into_values().filter_map(of).collect()
}

/// The supplier of a record's bill.
pub fn get(read: &Read<'_>, GetBill { entry_id }: GetBill) -> Result<Supplier> {
    let (tenant, id) = named_entry(read, &entry_id, "entry_id")?;
    let mut own = [entries::get(read.db, id)?];
    tenants::complete_parties(read.db, &tenant, &mut own)?;
    let mut ids = lookup::by_party(
        read.db,
        Keys::of_tenant(&tenant),
        &own[0].party,
        limits::SUPPLIER_RECORDS,
    )?;
    let has_more = ids.len() == limits::SUPPLIER_RECORDS as usize;
    ids.push(id);
    let survey = Survey::around(read.db, &tenant, &ids, Vec::new(), Heed::default())?;
    let businesses = parties::businesses(survey.entries.iter().map(|it| &it.party));
    let business = survey.places_of(&[id]).first().and_then(|&index| businesses[index]);
    let places: Vec<_> = (0..businesses.len())
        .filter(|&it| {
            business.is_some() && businesses[it] == business || survey.entries[it].id == id
        })
        .collect();
    let bills = survey.bills(Some(&places));

    let (mut names, mut accounts, mut ibans) =
        (BTreeMap::<&str, usize>::new(), BTreeSet::new(), BTreeMap::<String, IbanView>::new());
    for index in BTreeSet::from_iter(bills.iter().flat_map(|it| &it.members).map(|it| it.index)) {
        let entry = &survey.entries[index];
        *names.entry(&entry.party.name).or_default() += 1;
        accounts.insert(entry.party.number.clone());
        let iban = entry.party.iban.replace(' ', "").to_uppercase();
        let seen = ibans.entry(iban.clone()).or_insert(IbanView { iban, ..IbanView::default() });
        if stage_of(entry) == Stage::Paid && entry.money.minor < 0 {
            (seen.payments, seen.first_paid, seen.last_paid) = (
                seen.payments + 1,
                seen.first_paid.or(entry.date).min(entry.date),
                seen.last_paid.max(entry.date),
            );
        }
    }
    let mut names = Vec::from_iter(names.into_iter().filter(|(name, _)| !name.is_empty()));
    names.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    accounts.remove("");
    ibans.remove("");

    let mut cases = Vec::new();
    let in_cases = survey.context.cases.values().rev().filter(|(case, records)| {
        case.joined_to.is_none() && records.iter().any(|it| places.binary_search(it).is_ok())
    });
    for (case, _) in in_cases.take(limits::DEFAULT_PAGE_ROWS as usize) {
        let latest = findings::decisions_of(read.db, case.id)?.pop();
        cases.push(SupplierCase {
            case: views::case_summary(
                read.db,
                &operations::by_id(read.db, case.operation_id)?,
                case,
            )?,
            reason: contents::optional_text(read.db, latest.as_ref().map(|it| it.reason))?,
            decided_at: latest.map(|it| it.decided_at),
        });
    }
    let mut lines: Vec<_> = bills.iter().map(|it| bill::line(&survey, &tenant, it)).collect();
    lines.sort_by_key(|it| std::cmp::Reverse(it.document.date));
    let is_unsettled = |it: &&BillLine| {
        it.incident.is_some()
            && it
                .cases
                .iter()
                .all(|it| it.status != Status::Resolved || it.decision != Some(Choice::Compensate))
    };
    let mut overpaid = Sums::default();
    overpaid.extend(
        lines
            .iter()
            .filter(is_unsettled)
            .filter_map(|it| Money::new(it.balance.overpaid.as_ref()?, it.balance.currency).ok())
            .filter(|it| it.minor > 0),
    );
    Ok(Supplier {
        names: names.into_iter().map(|(name, _)| name.to_owned()).collect(),
        accounts,
        ibans: ibans.into_values().collect(),
        series: series(&lines),
        bills: lines,
        has_more,
        overpaid,
        cases,
        tenant,
    })
}
