//! Reading cases: one, a page of them, or how many there are.

use rusqlite::types::Value;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Nothing, dispatch, foreign_cursor, page_size};
use crate::Result;
use crate::access::{Permission, Scope};
use crate::language::vocabulary;
use crate::matching::Confidence;
use crate::model::rows::Case;
use crate::model::{Auth, Choice, DeliveryStatus, Reason, Status};
use crate::store::queue::{self, Place};
use crate::store::{cases, dossiers, outbox, row};
use crate::transaction::Read;
use crate::upkeep::gap::{self, Gap};
use crate::values::{Currency, Name, Time};
use crate::views::{self, CaseDetail, CaseSummary};

vocabulary! {
    Sort {
        Oldest = "oldest", "Älteste zuerst", "Oldest first";
        Newest = "newest", "Neueste zuerst", "Newest first";
        Amount = "amount", "Höchster Betrag", "Largest amount";
        Party = "party", "Partner A–Z", "Party A–Z";
        Risk = "risk", "Dringendste zuerst", "Most pressing first";
        Due = "due", "Nächste Frist", "Next due";
        Changed = "changed", "Zuletzt geändert", "Last changed";
    }
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ListCases {
    pub status: Option<Status>,
    /// Open or awaiting a second approval.
    pub undecided: Option<bool>,
    pub reason: Option<Reason>,
    pub tenant: Option<Name>,
    pub assignee: Option<Name>,
    pub assigned: Option<bool>,
    /// The caller's, and those of anyone for whom they stand in.
    pub mine: Option<bool>,
    /// Whether it has passed its due time undecided. False asks for those that have one and have not.
    pub overdue: Option<bool>,
    /// Whether it waits for its follow-up date.
    pub postponed: Option<bool>,
    pub source: Option<Name>,
    pub kind: Option<Name>,
    pub currency: Option<Currency>,
    /// The latest decision is one of these. An empty list asks for cases without any.
    pub decisions: Option<Vec<Choice>>,
    /// Inclusive and exclusive.
    pub opened_from: Option<Time>,
    pub opened_until: Option<Time>,
    pub changed_from: Option<Time>,
    pub changed_until: Option<Time>,
    /// The cases that a figure of the overview counted. `reason` and `source` are then what they were.
    pub counted: Option<Counted>,
    /// Only the cases that imports found, or only the others.
    pub imported: Option<bool>,
    /// Only those that this import opened.
    pub import_id: Option<Name>,
    pub confidence: Option<Confidence>,
    /// Words that must all occur, each anywhere in the case. No character has a special meaning.
    pub search: Option<String>,
    /// `oldest` if not given.
    pub sort: Option<Sort>,
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum PastFigure {
    DeadlinesMet,
    DeadlinesMissed,
    Resolved,
    Stopped,
    Recovered,
    ToRecover,
    HeldDuplicates,
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Counted {
    pub figure: PastFigure,
    /// Inclusive and exclusive.
    pub from: Option<Time>,
    pub until: Option<Time>,
}

/// The cases that a request asks for, among those that its caller may see.
pub(crate) struct Selection<'a> {
    pub scope: &'a Scope,
    pub request: ListCases,
    /// Whose cases count as the caller's, where that is asked.
    pub mine: Option<Vec<String>>,
}

impl<'a> Selection<'a> {
    pub fn new(read: &'a Read<'_>, request: ListCases) -> Result<Self> {
        request.tenant.iter().try_for_each(|tenant| read.scope.require(Some(tenant)))?;
        let mine =
            (request.mine == Some(true)).then(|| dispatch::covered_by_caller(read)).transpose()?;
        Ok(Self { scope: &read.scope, request, mine })
    }
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct CasePage {
    pub cases: Vec<CaseSummary>,
    pub total: i64,
    pub next_cursor: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct GetCase {
    pub case_id: Name,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct QueueSummary {
    pub me: String,
    pub auth: Auth,
    pub permitted: Vec<Permitted>,
    pub standing_in_for: Vec<String>,
    /// Open cases that are assigned to the caller.
    pub mine: i64,
    /// Open cases from workflows.
    pub open: i64,
    /// Open cases from imports.
    pub findings: i64,
    pub overdue: i64,
    /// The three open counts above leave these out.
    pub postponed: i64,
    pub awaiting_approval: i64,
    pub awaiting_outcome: i64,
    pub resolved: i64,
    pub dead_deliveries: i64,
    pub tenants: Vec<String>,
    /// Given from a restore until an administrator has reconciled it.
    pub gap: Option<Gap>,
    /// Whether the last verification, anchor or backup failed.
    pub has_upkeep_trouble: bool,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Permitted {
    pub permission: Permission,
    /// Null for all.
    pub tenants: Option<Vec<String>>,
}

pub fn list(read: &Read<'_>, request: ListCases) -> Result<CasePage> {
    let selection = Selection::new(read, request.clone())?;
    let (sort, size) = (request.sort.unwrap_or(Sort::Oldest), page_size(request.limit)?);
    let is_first = request.cursor.is_none();
    let after = request
        .cursor
        .map(|cursor| read_cursor(&cursor, sort).ok_or_else(foreign_cursor))
        .transpose()?;
    let mut places = queue::page(read.db, &selection, sort, after, size + 1)?;
    let has_more = places.len() > size as usize;
    places.truncate(size as usize);
    let summary = |place: &Place| {
        let case: Case = row::get(read.db, place.case_id)?;
        views::case_summary(read.db, &dossiers::by_id(read.db, case.operation_id)?, &case)
    };
    Ok(CasePage {
        cases: places.iter().map(summary).collect::<Result<_>>()?,
        total: if is_first && !has_more {
            places.len() as i64
        } else {
            queue::count(read.db, &selection)?
        },
        next_cursor: places.last().filter(|_| has_more).map(|place| cursor_at(place, sort)),
    })
}

fn cursor_at(place: &Place, sort: Sort) -> String {
    let sorted_by = match &place.sorted_by {
        Value::Integer(number) => number.to_string(),
        Value::Text(text) => text.clone(),
        _ => String::new(),
    };
    hex::encode(format!("{} {} {sorted_by}", sort.code(), place.case_id))
}

fn read_cursor(cursor: &str, sort: Sort) -> Option<(Value, i64)> {
    let text = String::from_utf8(hex::decode(cursor).ok()?).ok()?;
    let (case_id, sorted_by) =
        text.strip_prefix(sort.code())?.strip_prefix(' ')?.split_once(' ')?;
    let sorted_by = match sort {
        Sort::Party => Value::Text(sorted_by.to_owned()),
        _ => Value::Integer(sorted_by.parse().ok()?),
    };
    Some((sorted_by, case_id.parse().ok()?))
}

pub fn get(read: &Read<'_>, request: GetCase) -> Result<CaseDetail> {
    let case = read.case(&request.case_id)?;
    views::case_detail(read, &dossiers::by_id(read.db, case.operation_id)?, &case)
}

pub fn summary(read: &Read<'_>, _: Nothing) -> Result<QueueSummary> {
    let count = |request| queue::count(read.db, &Selection::new(read, request)?);
    let in_status = |status| ListCases { status: Some(status), ..ListCases::default() };
    let waiting = || ListCases { postponed: Some(false), ..in_status(Status::Open) };
    let permitted = |&permission: &Permission| {
        let tenants = match read.actor.scope(permission).ok()? {
            Scope::All => None,
            Scope::Only(tenants) => Some(tenants),
        };
        Some(Permitted { permission, tenants })
    };
    Ok(QueueSummary {
        me: read.actor.name.clone(),
        gap: gap::gap(read.db)?,
        has_upkeep_trouble: crate::upkeep::has_trouble(read)?,
        auth: read.actor.auth,
        permitted: Permission::ALL.iter().filter_map(permitted).collect(),
        standing_in_for: dispatch::covered_by_caller(read)?
            .into_iter()
            .filter(|name| *name != read.actor.name)
            .collect(),
        mine: count(ListCases { mine: Some(true), ..waiting() })?,
        open: count(ListCases { imported: Some(false), ..waiting() })?,
        findings: count(ListCases { imported: Some(true), ..waiting() })?,
        overdue: count(ListCases {
            undecided: Some(true),
            overdue: Some(true),
            ..ListCases::default()
        })?,
        postponed: count(ListCases { postponed: Some(true), ..in_status(Status::Open) })?,
        awaiting_approval: count(in_status(Status::AwaitingApproval))?,
        awaiting_outcome: count(in_status(Status::AwaitingOutcome))?,
        resolved: count(in_status(Status::Resolved))?,
        dead_deliveries: outbox::count(read.db, &read.scope, DeliveryStatus::Dead, None)?,
        tenants: match &read.scope {
            Scope::All => cases::tenants(read.db)?,
            Scope::Only(tenants) => {
                Vec::from_iter(std::collections::BTreeSet::from_iter(tenants.clone()))
            }
        },
    })
}
