//! A compensation as lines of a work list: which record to offset, how, and by how much.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::bills::Stage;
use model::case_filter::ListCases;
use model::detail::Detail;
use model::rows::{Case, Decision, Version};
use model::values::{Amount, Money, Time};
use model::{Action, Class, Document, Progress, Result};
use store::bills::remedies as stored;
use store::{Connection, Read, contents, operations, row, statistics};

use super::remedies::{self, Due};
use super::selections;
use super::source::sourced;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Compensation {
    pub case_id: String,
    pub number: String,
    pub tenant: String,
    pub action: Option<Action>,
    pub target: Option<String>,
    /// For an imported record, its own number in the file, if that has one.
    pub target_id: Option<String>,
    /// The key, or the file and line.
    pub key: String,
    pub document: Option<Document>,
    /// What is still to be reversed or to come back, in the document's currency.
    pub outstanding: Option<Amount>,
    /// The creditor's account, and the account that the record was booked against.
    pub creditor: Option<String>,
    pub account: Option<String>,
    pub reason: String,
    pub decided_by: String,
    pub decided_at: Time,
    pub assignee: Option<String>,
    /// It throws away a second copy of an imported invoice, which moves no money.
    pub is_of_a_copy: bool,
}

/// A line for each record that is to be offset, with its stage.
pub fn of_records(
    db: &Connection,
    decision: &Decision,
) -> Result<Vec<(Compensation, Option<Stage>)>> {
    let case: Case = row::get(db, decision.case_id)?;
    let version_ids = remedies::offset_versions(db, decision)?;
    let named = decision.target_id.clone().filter(|_| version_ids.len() == 1);
    let line = |version_id| {
        let version: Version = row::get(db, version_id)?;
        let state = operations::by_id(db, version.operation_id)?;
        let source = sourced(db, &state.operation, &version)?;
        let document = source.document.as_ref();
        let detail = |kind| {
            Some(source.file.as_ref()?.details.iter().find(|it| it.kind == kind)?.text.clone())
        };
        let size =
            document.and_then(Document::money).map(|it| Money { minor: it.minor.abs(), ..it });
        let line = Compensation {
            case_id: case.public_id(),
            number: case.number(),
            tenant: case.tenant.clone(),
            action: decision.action,
            target_id: (named.clone().or(state.target_id()))
                .or(source.file.as_ref().and_then(|file| file.voucher.clone())),
            target: state.operation.target,
            outstanding: size.map(Amount::from),
            creditor: document
                .and_then(|it| it.party_number.clone())
                .map(String::from)
                .or_else(|| detail(Detail::Account)),
            account: detail(Detail::ContraAccount)
                .or_else(|| source.file.as_ref()?.allocation.clone()),
            is_of_a_copy: case.import_id.is_some()
                && (document.and_then(|it| it.class), decision.action)
                    == (Some(Class::Invoice), Some(Action::Delete)),
            key: source.key,
            document: source.document,
            reason: contents::text(db, decision.reason)?,
            decided_by: decision.decided_by.clone(),
            decided_at: decision.decided_at,
            assignee: case.assignee.clone(),
        };
        Ok((line, source.stage))
    };
    version_ids.into_iter().map(line).collect()
}

/// What is to be done: a line for each booking to reverse, and one for all that is to come back.
pub fn compensations(db: &Connection, decision: &Decision) -> Result<Vec<Compensation>> {
    let records = of_records(db, decision)?;
    let is_plain = stored::of_decision(db, decision.id)?.is_empty()
        && stored::receipts(db, decision.case_id)?.is_empty()
        && records.iter().all(|(_, stage)| *stage == records[0].1);
    if is_plain {
        return Ok(records.into_iter().map(|(line, _)| line).collect());
    }
    let creditor = records.iter().find_map(|(line, _)| line.creditor.clone());
    let mut lines = Vec::new();
    for Due { action, whole, rest } in remedies::dues(db, decision)? {
        let order = match action.is_cash() {
            true => [Stage::Paid, Stage::PaymentBooked, Stage::Booked, Stage::Received],
            false => [Stage::Booked, Stage::PaymentBooked, Stage::Received, Stage::Paid],
        };
        let stage = order.into_iter().find(|&it| records.iter().any(|(_, own)| *own == Some(it)));
        let own: Vec<_> = records
            .iter()
            .filter(|(_, own)| *own == stage)
            .take(if action.is_cash() { 1 } else { usize::MAX })
            .collect();
        let mut rest = if decision.progress == Progress::Done { whole.minor } else { rest };
        for (place, (line, _)) in own.iter().enumerate() {
            let mut document = line.document.clone().unwrap_or_default();
            let size = document
                .money()
                .filter(|it| it.currency == whole.currency && place + 1 < own.len());
            let minor = size.map_or(rest, |it| it.minor.abs().min(rest));
            if document.currency != Some(whole.currency) {
                (document.amount, document.currency) = (Some(whole.into()), Some(whole.currency));
            }
            let (outstanding, creditor) = (Some(Money { minor, ..whole }.into()), creditor.clone());
            let line = Compensation {
                action: Some(action),
                outstanding,
                creditor,
                document: Some(document),
                ..line.clone()
            };
            lines.extend((minor > 0).then_some(line));
            rest -= minor;
        }
    }
    Ok(lines)
}

pub fn decisions(read: &Read<'_>, filter: ListCases, progress: Progress) -> Result<Vec<Decision>> {
    statistics::compensations(read.db, &selections::select_cases(read, filter)?, progress)
}

pub fn offsets(
    read: &Read<'_>,
    filter: ListCases,
    progress: Progress,
) -> Result<Vec<Compensation>> {
    let lines = decisions(read, filter, progress)?
        .into_iter()
        .map(|decision| compensations(read.db, &decision));
    Ok(lines.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// What the incident came to, whichever way it is set right. None for a mere copy, which moves no money.
pub fn size(db: &Connection, decision: &Decision) -> Result<Option<Money>> {
    if of_records(db, decision)?.iter().all(|(line, _)| line.is_of_a_copy) {
        return Ok(None);
    }
    let size = |it: Due| {
        if decision.progress == Progress::Done {
            it.whole
        } else {
            Money { minor: it.rest, ..it.whole }
        }
    };
    Ok(remedies::dues(db, decision)?.into_iter().map(size).max_by_key(|it| it.minor))
}
