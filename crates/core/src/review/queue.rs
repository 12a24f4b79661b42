//! Reading cases: one, a page of them, or how many there are.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::access::{Permission, Scope};
use model::case_filter::{ListCases, Sort};
use model::jobs::Gap;
use model::requests::{Nothing, foreign_cursor, page_size};
use model::rows::{Case, Id};
use model::{Auth, DeliveryStatus, Result, Status, limits};
use store::queue::{self, Place, SortValue};
use store::{Read, gap, operations, outbox, row};

use crate::accounts::stand_ins;
use crate::integrity::schedule;
use crate::settings::tenants;
use crate::views::{self, CaseSummary, selections};

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct CasePage {
    pub cases: Vec<CaseSummary>,
    pub total: i64,
    /// True if there are more than `total`. Only a search for common words stops counting.
    #[serde(default)]
    pub is_total_capped: bool,
    pub next_cursor: Option<String>,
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
    /// Of those, the ones whose supplier has let a letter's deadline pass.
    pub reclaims_overdue: i64,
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
    let selection = selections::select_cases(read, request.clone())?;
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
        views::case_summary(read.db, &operations::by_id(read.db, case.operation_id)?, &case)
    };
    let (total, is_total_capped) = if is_first && !has_more {
        (places.len() as i64, false)
    } else if queue::has_countless_hits(read.db, &selection)? {
        (limits::COUNTED_HITS, true)
    } else {
        (queue::count(read.db, &selection)?, false)
    };
    Ok(CasePage {
        cases: places.iter().map(summary).collect::<Result<_>>()?,
        total,
        is_total_capped,
        next_cursor: places.last().filter(|_| has_more).map(|place| cursor_at(place, sort)),
    })
}

fn cursor_at(place: &Place, sort: Sort) -> String {
    let sorted_by = match &place.sorted_by {
        SortValue::Integer(number) => number.to_string(),
        SortValue::Text(text) => text.clone(),
    };
    hex::encode(format!("{} {} {sorted_by}", sort.code(), place.case_id))
}

fn read_cursor(cursor: &str, sort: Sort) -> Option<(SortValue, Id<Case>)> {
    let text = String::from_utf8(hex::decode(cursor).ok()?).ok()?;
    let (case_id, sorted_by) =
        text.strip_prefix(sort.code())?.strip_prefix(' ')?.split_once(' ')?;
    let sorted_by = match sort {
        Sort::Party => SortValue::Text(sorted_by.to_owned()),
        _ => SortValue::Integer(sorted_by.parse().ok()?),
    };
    Some((sorted_by, Id::of(case_id.parse().ok()?)))
}

pub fn summary(read: &Read<'_>, _: Nothing) -> Result<QueueSummary> {
    let count = |request| queue::count(read.db, &selections::select_cases(read, request)?);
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
        has_upkeep_trouble: schedule::has_trouble(read)?,
        auth: read.actor.auth,
        permitted: Permission::ALL.iter().filter_map(permitted).collect(),
        standing_in_for: stand_ins::covered_by_caller(read)?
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
        reclaims_overdue: count(ListCases { reclaim_overdue: Some(true), ..ListCases::default() })?,
        resolved: count(in_status(Status::Resolved))?,
        dead_deliveries: outbox::count(read.db, &read.scope, DeliveryStatus::Dead, None)?,
        tenants: tenants::visible(read)?,
    })
}
