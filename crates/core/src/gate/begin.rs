//! `operation.begin`: a workflow asks before it acts.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use model::facts::Facts;
use model::policy::Policy;
use model::requests::within;
use model::rows::{Attempt, Id, Operation};
use model::rules::gate::{self, Answer};
use model::values::{Key, Name, Time};
use model::{
    Content, Document, Error, EventType, Notice, Result, Rule, State, Verdict, hashes, limits,
    phrase,
};
use store::{Read, Write, contents, operations, row};

use super::decision_table::DecisionTable;
use super::readback::asking::LookupReply;
use super::readback::{self, Question};
use super::{callbacks, key_expiry};
use crate::editing::after_success::LogChange;
use crate::editing::corrections;
use crate::editing::edit::Edit;
use crate::editing::intake::{self, Arrival, DERIVED, Incoming, NewTrigger};
use crate::runtime::Stages;
use crate::settings::targets;
use crate::settings::tenants::Tenants;

/// A lookup that is this late has no background work to make it, as with the command line alone.
const OVERDUE_SECONDS: i64 = 5;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Begin {
    pub tenant: Option<Name>,
    /// Without one, `trigger.id` is required and the key is derived from kind, trigger and content.
    pub key: Option<Key>,
    pub kind: Name,
    pub target: Option<Name>,
    pub trigger: NewTrigger,
    pub document: Option<Document>,
    #[ts(type = "unknown", optional)]
    pub payload: Option<Value>,
    /// What the steps of one process share. Each has a key of its own.
    pub group: Option<Key>,
    /// The key of the operation that this one reverses or corrects.
    pub corrects: Option<Key>,
    /// How long the permission lasts. An attempt that is not reported by then counts as `unknown`.
    pub lease_seconds: Option<i64>,
    /// Called once a case about it is decided. An administrator must have allowed its origin and path.
    pub callback_url: Option<String>,
}

#[serde_with::skip_serializing_none]
#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Begun {
    pub verdict: Verdict,
    pub key: String,
    pub rule: Rule,
    /// The rule's row of the decision table.
    pub row: Option<u8>,
    pub attempt_id: Option<String>,
    pub lease_expires_at: Option<Time>,
    pub target_id: Option<String>,
    pub corrects_target_id: Option<String>,
    pub retry_after_seconds: Option<i64>,
    pub case_id: Option<String>,
    /// True for a retry whose key the target has forgotten, so that it would not stop a duplicate.
    pub idempotency_expired: Option<bool>,
}

enum Step {
    Answer(Begun),
    /// Nothing has been stored yet.
    LookFirst(Box<Question>),
    ReadBack(Id<Operation>),
}

pub fn begin(stages: &Stages<'_>, mut request: Begin) -> Result<Begun> {
    intake::check_kind(&request.kind)?;
    let content = Content::new(request.document.take(), request.payload.take(), "document")?;
    let asked = Arc::new((request, content));
    let first = asked.clone();
    let mut next = stages.send(move |write| step(write, &first.0, &first.1, true, None))?;
    loop {
        let looked = match next {
            Step::Answer(begun) => return Ok(begun),
            Step::LookFirst(question) => Some(question.ask(stages)?),
            Step::ReadBack(operation_id) => {
                readback::read_back(stages.runtime, operation_id).map(|()| None)?
            }
        };
        next = stages.write(|write| step(write, &asked.0, &asked.1, false, looked))?;
    }
}

fn step(
    write: &mut Write<'_>,
    request: &Begin,
    content: &Content,
    may_look: bool,
    looked: Option<LookupReply>,
) -> Result<Step> {
    let tenant = write.tenant(request.tenant.as_ref())?;
    let policy = write.policy(&tenant, Some(&request.kind))?;
    let lease_seconds = lease_seconds(request.lease_seconds, &policy)?;
    let mut incoming = Incoming {
        tenant: &tenant,
        key: "",
        kind: &request.kind,
        target: request.target.as_deref(),
        trigger: &request.trigger,
        content,
        policy: &policy,
        group: request.group.as_deref(),
        corrects: request.corrects.as_deref(),
    };
    let key = request
        .key
        .as_deref()
        .map_or_else(|| derived_key(write, &incoming), |key| Ok(key.to_owned()))?;
    incoming.key = &key;
    if incoming.corrects == Some(&key) {
        let fault = phrase!(
            "eine Korrektur braucht einen eigenen Schlüssel",
            "a correction needs a key of its own"
        );
        return Err(Error::invalid("corrects", fault));
    }
    let callback = callbacks::allowed_callback(write, &tenant, request.callback_url.as_deref())?;
    let known = key_expiry::unless_key_expired(write, &incoming)?;
    if may_look {
        let overdue = Some(write.now.plus_seconds(-OVERDUE_SECONDS));
        let operation = known.as_ref().map(|known| &known.operation);
        if let Some(operation) =
            operation.filter(|it| it.readback_at.is_some() && it.readback_at < overdue)
        {
            return Ok(Step::ReadBack(operation.id));
        }
        if let Some(question) = readback::before_first_attempt(write, &incoming, known.as_ref())? {
            return Ok(Step::LookFirst(question.into()));
        }
    }

    let (mut edit, arrival) = incoming.receive(write, known, State::Held, false)?;
    let is_news = edit.write.has_unlogged_changes();
    let table = DecisionTable {
        incoming: &incoming,
        is_keyless: request.key.is_none(),
        lease_seconds,
        looked,
    };
    let (answer, rule) = table.of(&mut edit, arrival)?;
    if let Some(callback) = callback.filter(|_| !matches!(answer, Answer::Skip { .. })) {
        callbacks::keep_callback(edit.write, edit.state.operation.id, callback)?;
    }
    let mut begun = act_on(&mut edit, answer, rule, key.clone(), lease_seconds, &policy)?;
    let may_act = matches!(begun.verdict, Verdict::Execute | Verdict::Update);
    let kind = match arrival {
        _ if may_act => EventType::AttemptStarted,
        Arrival::ChangedContent(_) => EventType::OperationChanged,
        Arrival::NewOperation(_) if begun.verdict == Verdict::Skip => EventType::OperationRecorded,
        Arrival::NewOperation(_) => EventType::OperationHeld,
        Arrival::Repeat(_) => EventType::OperationRepeated,
    };
    let facts = Facts {
        source: Some(request.trigger.source.to_string()),
        verdict: Some(begun.verdict),
        rule: Some(rule),
        target_id: begun.target_id.clone(),
        notice: (is_news && begun.verdict == Verdict::Skip).then_some(Notice::Ignored),
        ..Facts::default()
    };
    edit.log(kind, facts)?;
    if begun.verdict == Verdict::Escalated {
        begun.case_id = Some(edit.case()?.public_id());
    }
    let attempt = edit.state.attempts.last().filter(|_| may_act);
    begun.attempt_id = attempt.map(Attempt::public_id);
    begun.lease_expires_at = attempt.and_then(|attempt| attempt.lease_expires_at);
    Ok(Step::Answer(begun))
}

pub fn lease_seconds(asked: Option<i64>, policy: &Policy) -> Result<i64> {
    let seconds = asked.or(policy.lease_seconds.map(i64::from));
    within(seconds.unwrap_or(limits::DEFAULT_LEASE_SECONDS), "lease_seconds", limits::LEASE_SECONDS)
}

/// The ids are filled in once the rows are saved.
fn act_on(
    edit: &mut Edit<'_, '_>,
    answer: Answer,
    rule: Rule,
    key: String,
    lease_seconds: i64,
    policy: &Policy,
) -> Result<Begun> {
    let mut begun = Begun {
        verdict: Verdict::Escalated,
        key,
        rule,
        row: rule.row(),
        attempt_id: None,
        lease_expires_at: None,
        target_id: None,
        corrects_target_id: None,
        retry_after_seconds: None,
        case_id: None,
        idempotency_expired: None,
    };
    let Edit { write, state, .. } = edit;
    match answer {
        Answer::Attempt { approval } => {
            let forgotten_at = targets::forgets_key_at(write, state)?;
            begun.idempotency_expired = forgotten_at.filter(|&at| at <= write.now).map(|_| true);
            begun.corrects_target_id = corrections::target_id(write, state)?;
            state.operation.max_attempts = policy.max_attempts.map(i64::from);
            state.operation.backoff_seconds = policy.backoff_seconds.map(i64::from);
            let mark = hex::encode(hashes::random::<8>()?);
            gate::start_attempt(state, approval, mark, lease_seconds, write.now);
            (begun.verdict, begun.target_id) = (gate::permission(state), state.target_id());
        }
        Answer::Skip { target_id } => (begun.verdict, begun.target_id) = (Verdict::Skip, target_id),
        Answer::Wait { seconds } => {
            (begun.verdict, begun.retry_after_seconds) = (Verdict::Wait, Some(seconds))
        }
        Answer::Escalated => {}
    }
    Ok(begun)
}

fn derived_key(read: &Read<'_>, incoming: &Incoming<'_>) -> Result<String> {
    let Incoming { tenant, kind, trigger, content, policy, .. } = *incoming;
    let id = trigger.id.as_ref().ok_or_else(|| {
        let fault = phrase!("fehlt, und key fehlt auch", "is required where there is no key");
        Error::invalid("trigger.id", fault)
    })?;
    let digest =
        read.digester.digest(&["derived", kind, &trigger.source, id, &policy.meaning_of(content)]);
    let key = format!("{DERIVED}{digest}");
    if read.operation_of_key(tenant, &key)?.is_some() {
        return Ok(key);
    }
    // An earlier delivery may have got its key under rules that ignored other fields. If it has
    // been erased since, it has to be taken for this one.
    let most = limits::CANDIDATES_PER_LOOKUP;
    for version in operations::delivered_by(read.db, &trigger.digest(read, tenant), most)? {
        let operation: Operation = row::get(read.db, version.operation_id)?;
        let earlier = contents::text(read.db, operation.key)?;
        if operation.kind == kind
            && earlier.starts_with(DERIVED)
            && (incoming.has_content_of(read, &version)?
                || operations::content(read.db, version.id)?.is_erased())
        {
            return Ok(earlier);
        }
    }
    Ok(key)
}
