//! What is known about the numbers that a person types into a decision, where a slip costs money.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::rows::Case;
use model::values::Name;
use model::{Document, Result};
use store::{Read, cases, operations, row};

use crate::views;

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct CheckNumbers {
    pub case_id: Name,
    pub target_id: Option<Name>,
    pub reference: Option<Name>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct CheckedNumbers {
    /// Another operation that has `target_id` in the same target.
    pub holder: Option<Holder>,
    /// The number of another case whose compensation has this `reference`.
    pub reference_used_in: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Holder {
    pub case_number: Option<String>,
    pub key: String,
    pub document: Option<Document>,
}

pub fn check(read: &Read<'_>, request: CheckNumbers) -> Result<CheckedNumbers> {
    let (db, case) = (read.db, read.case(&request.case_id)?);
    let own = operations::by_id(db, case.operation_id)?.operation;
    let holders = request.target_id.map(|id| operations::holders_of(db, &own, &id)).transpose()?;
    let mut holder = None;
    if let Some(other) = holders.and_then(|mut all| all.pop()) {
        let source = views::sourced(db, &other.operation, &row::get(db, other.current())?)?;
        let case_number = other.case.as_ref().map(Case::number);
        holder = Some(Holder { case_number, key: source.key, document: source.document });
    }
    let user = request.reference.map(|it| cases::other_with_reference(db, &case, &it));
    let reference_used_in = user.transpose()?.flatten().map(|it| it.number());
    Ok(CheckedNumbers { holder, reference_used_in })
}
