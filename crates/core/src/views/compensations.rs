//! A compensation as a line of a work list: which record to offset, and how.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::case_filter::ListCases;
use model::rows::{Case, Decision, Version};
use model::values::{Money, Time};
use model::{Action, Class, Document, Progress, Result};
use store::{Connection, Read, contents, operations, row, statistics};

use super::selections;
use super::source::sourced;

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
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
    pub reason: String,
    pub decided_by: String,
    pub decided_at: Time,
    pub assignee: Option<String>,
    /// It throws away a second copy of an imported invoice, which moves no money.
    pub is_of_a_copy: bool,
}

impl Compensation {
    pub fn size(&self) -> Option<Money> {
        self.document.as_ref()?.money().map(|money| Money { minor: money.minor.abs(), ..money })
    }
}

pub fn compensations(db: &Connection, decision: &Decision) -> Result<Vec<Compensation>> {
    let case: Case = row::get(db, decision.case_id)?;
    let offset = operations::dispositions(db, decision.id)?.into_iter().filter(|it| it.is_offset);
    let mut version_ids: Vec<_> = offset.map(|disposition| disposition.version_id).collect();
    if version_ids.is_empty() {
        version_ids.push(decision.version_id);
    }
    let named = decision.target_id.clone().filter(|_| version_ids.len() == 1);
    let line = |version_id| {
        let version: Version = row::get(db, version_id)?;
        let state = operations::by_id(db, version.operation_id)?;
        let source = sourced(db, &state.operation, &version)?;
        let class = source.document.as_ref().and_then(|document| document.class);
        Ok(Compensation {
            case_id: case.public_id(),
            number: case.number(),
            tenant: case.tenant.clone(),
            action: decision.action,
            target_id: named
                .clone()
                .or(state.target_id())
                .or(source.file.and_then(|file| file.voucher)),
            target: state.operation.target,
            is_of_a_copy: case.import_id.is_some()
                && (class, decision.action) == (Some(Class::Invoice), Some(Action::Delete)),
            key: source.key,
            document: source.document,
            reason: contents::text(db, decision.reason)?,
            decided_by: decision.decided_by.clone(),
            decided_at: decision.decided_at,
            assignee: case.assignee.clone(),
        })
    };
    version_ids.into_iter().map(line).collect()
}

pub fn offsets(
    read: &Read<'_>,
    filter: ListCases,
    progress: Progress,
) -> Result<Vec<Compensation>> {
    let decisions =
        statistics::compensations(read.db, &selections::select_cases(read, filter)?, progress)?;
    let lines = decisions.iter().map(|decision| compensations(read.db, decision));
    Ok(lines.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}
