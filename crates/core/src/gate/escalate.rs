//! `case.open`: a workflow that has noticed trouble itself hands it to a person.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use model::facts::Facts;
use model::rows::{Attempt, Id, Version};
use model::rules::observations::observe;
use model::rules::{cases, changes, reports};
use model::values::{Key, Name, Note, Time};
use model::{
    Basis, Content, Document, Error, EventType, Outcome, Presence, Reason, Result, State, limits,
    phrase,
};
use store::Write;
use tlog::event::Sealed;

use super::{attempts, callbacks, decision_table};
use crate::editing::after_success::LogChange;
use crate::editing::edit::Edit;
use crate::editing::intake::{self, Arrival, Incoming, NewTrigger};
use crate::editing::target_records::TargetRecord;
use crate::editing::waiting;
use crate::settings::tenants::Tenants;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct OpenCase {
    pub tenant: Option<Name>,
    pub key: Key,
    pub kind: Name,
    pub target: Option<Name>,
    pub trigger: NewTrigger,
    pub document: Option<Document>,
    #[ts(type = "unknown", optional)]
    pub payload: Option<Value>,
    pub reason: Reason,
    /// The attempts so far, oldest first.
    pub attempts: Option<Vec<PastAttempt>>,
    pub target_state: Option<ClaimedState>,
    /// Records that this one resembles or conflicts with. They are shown beside it.
    pub matches: Option<Vec<Match>>,
    pub question: Option<Note>,
    /// Taken even if no account has this name: an escalation is not lost over a typo.
    pub assignee: Option<Name>,
    /// What the steps of one process share.
    pub group: Option<Key>,
    /// Called once the case is decided. An administrator must have allowed its origin and path.
    pub callback_url: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct PastAttempt {
    pub at: Option<Time>,
    pub outcome: Outcome,
    pub detail: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ClaimedState {
    pub state: Presence,
    pub target_id: Option<Name>,
}

/// Either the `key` of a known operation, or the `target_id` and `document` of a record in the target.
#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Match {
    pub key: Option<Key>,
    pub target_id: Option<Name>,
    pub document: Option<Document>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Opened {
    pub case_id: String,
    pub created: bool,
}

pub fn open(write: &mut Write<'_>, mut request: OpenCase) -> Result<Opened> {
    let tenant = write.tenant(request.tenant.as_ref())?;
    let content = Content::new(request.document.take(), request.payload.take(), "document")?;
    let attempts = at_most(request.attempts.take(), limits::ATTEMPTS_PER_REQUEST, "attempts")?;
    let incoming = Incoming {
        tenant: &tenant,
        key: &request.key,
        kind: &request.kind,
        target: request.target.as_deref(),
        trigger: &request.trigger,
        content: &content,
        policy: &write.policy(&tenant, Some(&request.kind))?,
        group: request.group.as_deref(),
        corrects: None,
    };
    intake::check_kind(&request.kind)?;
    let callback = callbacks::allowed_callback(write, &tenant, request.callback_url.as_deref())?;
    let matches = at_most(request.matches.take(), limits::MATCHES_PER_REQUEST, "matches")?;
    let matched = (matches.into_iter().enumerate())
        .map(|(index, other)| {
            matched_version(write, &incoming, other, &format!("matches[{index}]"))
        })
        .collect::<Result<Vec<_>>>()?;

    let claim = request.target_state.as_ref();
    let presumed = match claim.map(|claim| claim.state) {
        _ if request.reason == Reason::ExecutedTwice => State::Succeeded,
        _ if request.reason == Reason::OutcomeUnknown
            && attempts.iter().all(|past| past.outcome.had_no_effect()) =>
        {
            State::Unknown
        }
        Some(Presence::Absent) => State::Held,
        // What the target holds is the record that this one resembles.
        Some(Presence::Present) if request.reason == Reason::SuspectedDuplicate => State::Held,
        _ if attempts.is_empty() => State::Unknown,
        _ => State::Held,
    };
    let known = write.operation_of_key(incoming.tenant, incoming.key)?;
    let (mut edit, arrival) = incoming.receive(write, known, presumed, content.is_empty())?;
    let (now, version_id) = (edit.write.now, arrival.version_id());
    let created = edit.state.case.is_none();
    let is_changed = matches!(arrival, Arrival::ChangedContent(_));
    let has_new_attempts = add_attempts(&mut edit, version_id, attempts)?;
    let has_new_links = edit.link(matched);
    let is_new_question = cases::is_new_question(&edit.state, request.reason);
    let asks_anew = created || is_changed || has_new_attempts || has_new_links || is_new_question;
    let has_new_claim = claim.is_some_and(|claim| note_claim(&mut edit, claim, asks_anew));

    callback.into_iter().try_for_each(|callback| {
        callbacks::keep_callback(edit.write, edit.state.operation.id, callback)
    })?;

    if is_changed && edit.state.had_no_effect() {
        changes::replace_unrun(&mut edit.state, version_id, now);
    }
    if asks_anew {
        let state = &mut edit.state;
        cases::raise(state, request.reason, version_id, now);
        if !content.is_empty() {
            decision_table::note_holds(&mut edit, &incoming)?;
        }
        let question = edit.write.seal_optional(Sealed::Question, request.question.as_deref())?;
        let case = edit.case()?;
        case.question = question.or(case.question);
        case.rule = case.rule.filter(|_| case.reason != request.reason);
        case.assignee = case.assignee.take().or(request.assignee.map(String::from));
        waiting::confront(&mut edit)?;
    } else if has_new_claim {
        cases::note_new_evidence(&mut edit.state, now);
    }

    let facts = Facts { source: Some(request.trigger.source.to_string()), ..Facts::default() };
    if created {
        let account = edit.case()?.assignee.clone();
        edit.log_case(EventType::CaseOpened, Facts { account, ..facts })?;
    } else if asks_anew || has_new_claim {
        edit.log(EventType::CaseUpdated, facts)?;
    } else if edit.has_changed() {
        edit.log(EventType::OperationRepeated, facts)?;
    }
    Ok(Opened { case_id: edit.case()?.public_id(), created })
}

fn at_most<T>(items: Option<Vec<T>>, most: usize, field: &str) -> Result<Vec<T>> {
    Some(items.unwrap_or_default()).filter(|items| items.len() <= most).ok_or_else(|| {
        Error::invalid(
            field,
            phrase!("hat mehr als {most} Einträge", "has more than {most} entries"),
        )
    })
}

fn add_attempts(
    edit: &mut Edit<'_, '_>,
    version_id: Id<Version>,
    attempts: Vec<PastAttempt>,
) -> Result<bool> {
    let known_before = edit.state.attempts.len();
    let mut marks = Vec::new();
    for PastAttempt { at, outcome, detail } in attempts {
        let time = at.map(|at| at.to_string()).unwrap_or_default();
        // With a time, the wording may vary between deliveries without making it another attempt.
        let wording = detail.as_deref().filter(|_| at.is_none()).unwrap_or_default();
        let mark = edit.write.digester.digest(&["attempt", &time, outcome.code(), wording]);
        marks.push(mark.clone());
        let known = edit.state.attempts.iter().filter(|attempt| attempt.mark == mark).count();
        if marks.iter().filter(|&sent| *sent == mark).count() <= known {
            continue;
        }
        edit.state.attempts.push(Attempt {
            id: Id::NEW,
            operation_id: edit.state.operation.id,
            version_id,
            mark,
            verdict: None,
            decision_id: None,
            started_at: at,
            lease_expires_at: None,
            outcome: Some(outcome),
            ended_at: at,
            overtaken: false,
            target_id: None,
            detail: attempts::seal_detail(edit.write, detail.as_deref())?,
        });
    }
    let moment = edit.moment();
    reports::note_told_attempts(&mut edit.state, known_before, moment);
    Ok(edit.state.attempts.len() > known_before)
}

/// A claim counts along with other news, or on its own if it is new and the operation is not settled.
/// Not knowing never displaces knowing that the record is there.
fn note_claim(edit: &mut Edit<'_, '_>, claim: &ClaimedState, comes_with_news: bool) -> bool {
    let moment = edit.moment();
    let state = &mut edit.state;
    let target_id =
        claim.target_id.clone().filter(|_| claim.state != Presence::Absent).map(String::from);
    let was_claimed = state.observations.iter().any(|seen| {
        (seen.basis, seen.presence, &seen.target_id) == (Basis::Workflow, claim.state, &target_id)
    });
    let version_state = state.version_state(state.current());
    let is_awaited = state.is_undecided()
        || !matches!(version_state, State::Succeeded | State::Discarded | State::Compensated);
    let counts = match claim.state {
        Presence::Unknown => comes_with_news && state.presence() != Presence::Present,
        _ => comes_with_news || (is_awaited && !was_claimed),
    };
    if counts {
        let known_id = state.target_id().filter(|_| claim.state == Presence::Present);
        observe(state, moment, Basis::Workflow, claim.state, target_id.or(known_id));
    }
    counts
}

/// A record that exists only in the target becomes an operation that has already succeeded.
fn matched_version(
    write: &mut Write<'_>,
    of: &Incoming<'_>,
    other: Match,
    path: &str,
) -> Result<Id<Version>> {
    let (target_id, document) = match other {
        Match { key: Some(key), target_id: None, document: None } => {
            let state = write.operation_of_key(of.tenant, &key)?.filter(|_| &*key != of.key);
            return state.map(|state| state.current()).ok_or_else(|| {
                let fault =
                    phrase!("ist kein anderer bekannter Vorgang", "is not another known operation");
                Error::invalid(format!("{path}.key"), fault)
            });
        }
        Match { key: None, target_id: Some(target_id), document } => {
            (String::from(target_id), document)
        }
        _ => {
            let fault = phrase!(
                "braucht entweder key oder target_id mit document",
                "needs either key, or target_id with document",
            );
            return Err(Error::invalid(path, fault));
        }
    };
    let content = Content::new(document, None, &format!("{path}.document"))?;
    let mark = write.digester.digest(&[
        "found",
        of.kind,
        of.target.unwrap_or_default(),
        &content.meaning(),
    ]);
    let key = format!("found:{target_id}:{}", &mark[..12]);
    let source = of
        .target
        .and_then(|target| target.parse().ok())
        .unwrap_or_else(|| of.trigger.source.clone());
    let found =
        TargetRecord { tenant: of.tenant, key, target: of.target, source, content: &content };
    found.record(write, Basis::Workflow, Some(target_id))
}
