//! What bears on an operation from outside it: the rules, its target, its group and its corrections.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::network_failure::Failure;
use model::operation_state::OperationState;
use model::rows::{Case, Operation};
use model::values::{Name, Time};
use model::{Document, Field, Hold, LookupResult, Result, State, Status, access};
use store::{Read, contents, gap, operations};

use crate::settings::targets;
use crate::settings::tenants::Tenants;

/// What a lookup in the target found.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct SightView {
    pub sighting: LookupResult,
    pub target_ids: Vec<String>,
    pub failure: Option<Failure>,
    pub at: Time,
}

pub fn last_sight(operation: &Operation) -> Option<SightView> {
    Some(SightView {
        sighting: operation.sighting?,
        target_ids: operation
            .sighted_ids
            .iter()
            .flat_map(|ids| ids.lines())
            .map(str::to_owned)
            .collect(),
        failure: operation.sighting_failure.as_deref().and_then(Failure::read),
        at: operation.sighted_at?,
    })
}

/// What a person should know before letting the operation run.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Cautions {
    pub holds: Vec<Hold>,
    pub missing_fields: Vec<Field>,
    pub side_effects: Vec<Name>,
    /// From then on the target no longer knows the earlier attempt's idempotency key.
    pub idempotency_ends_at: Option<Time>,
    /// Something happened to its key in a time that the data has lost, so it may well have run.
    #[serde(default)]
    pub was_used_in_gap: bool,
}

pub fn cautions(read: &Read<'_>, state: &OperationState, case: &Case) -> Result<Cautions> {
    let policy = read.policy(&case.tenant, Some(&state.operation.kind))?;
    let holds = Hold::read(case.holds.as_deref());
    let content =
        holds.contains(&Hold::MissingField).then(|| operations::content(read.db, case.subject_id));
    Ok(Cautions {
        missing_fields: content
            .transpose()?
            .map(|content| policy.missing_in(&content))
            .unwrap_or_default(),
        holds,
        was_used_in_gap: case.status != Status::Resolved
            && gap::was_used_in_gap(read.db, &state.operation)?,
        side_effects: policy.side_effects.unwrap_or_default(),
        idempotency_ends_at: targets::forgets_key_at(read, state)?,
    })
}

/// Another operation of the same group, or one tied to it by a correction.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Sibling {
    pub key: String,
    pub kind: String,
    pub state: State,
    pub target_id: Option<String>,
    pub document: Option<Document>,
    pub case_id: Option<String>,
    pub case_number: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct RelatedOperations {
    pub group: Option<String>,
    /// The group's other steps, in the order in which they were first asked for.
    pub siblings: Vec<Sibling>,
    /// The operation that this one reverses or corrects.
    pub corrects: Option<Sibling>,
    pub corrections: Vec<Sibling>,
}

pub fn kin(read: &Read<'_>, state: &OperationState) -> Result<RelatedOperations> {
    let (db, operation) = (read.db, &state.operation);
    let view = |other: OperationState| {
        // A case's id opens it to a workflow, and only people are shown other operations' cases.
        let case = other
            .case
            .as_ref()
            .filter(|case| read.actor.may(access::Permission::Read, &case.tenant));
        Ok(Sibling {
            key: contents::text(db, other.operation.key)?,
            kind: other.operation.kind.clone(),
            state: other.version_state(other.current()),
            target_id: other.target_id(),
            document: operations::content(db, other.current())?.document,
            case_id: case.map(Case::public_id),
            case_number: case.map(Case::number),
        })
    };
    let steps = operations::steps_of(db, operation)?
        .into_iter()
        .filter(|step| step.operation.id != operation.id);
    let original = operation.corrects_digest.as_ref().map(|digest| operations::by_key(db, digest));
    Ok(RelatedOperations {
        group: contents::optional_text(db, operation.group_name)?,
        siblings: steps.map(view).collect::<Result<_>>()?,
        corrects: original.transpose()?.flatten().map(view).transpose()?,
        corrections: operations::corrections_of(db, &operation.key_digest)?
            .into_iter()
            .map(view)
            .collect::<Result<_>>()?,
    })
}
