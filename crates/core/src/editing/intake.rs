//! What `case.open` and `operation.begin` have in common: finding or creating the operation, the
//! version and the trigger of a delivery.

use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use model::entry::Entry;
use model::operation_state::OperationState;
use model::policy::Policy;
use model::rows::{Id, Operation, Origin, Trigger, Version};
use model::rules::{cases, gate};
use model::values::text::plain_name;
use model::values::{Key, Name, Time};
use model::{Code, Content, Error, Result, State, phrase};
use store::keys::Keys;
use store::{Read, Write, entries, operations, setup};
use tlog::event::Sealed;

use super::edit::Edit;

/// Begins the key of a request that had none.
pub const DERIVED: &str = "derived:";

/// The delivery that asked for an operation.
#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct NewTrigger {
    pub source: Name,
    pub id: Option<Key>,
    pub occurred_at: Option<Time>,
}

impl NewTrigger {
    /// Recognises a redelivery. Without an id, only the time tells two deliveries apart.
    pub fn digest(&self, read: &Read<'_>, tenant: &str) -> String {
        let (source, id) = (&self.source, self.id.as_deref().unwrap_or_default());
        match self.occurred_at.filter(|_| id.is_empty()) {
            Some(at) => read.digester.digest(&["trigger", tenant, source, id, &at.to_string()]),
            None => read.digester.digest(&["trigger", tenant, source, id]),
        }
    }
}

/// A workflow's kind, which must be none of Klärliste's own.
pub fn check_kind(kind: &str) -> Result<()> {
    if Origin::of_kind(kind) != Origin::Workflow {
        return Err(Error::invalid(
            "kind",
            phrase!("„{kind}“ ist reserviert", "“{kind}” is reserved"),
        ));
    }
    Ok(())
}

pub struct Incoming<'r> {
    pub tenant: &'r str,
    pub key: &'r str,
    pub kind: &'r str,
    pub target: Option<&'r str>,
    pub trigger: &'r NewTrigger,
    pub content: &'r Content,
    pub policy: &'r Policy,
    pub group: Option<&'r str>,
    /// The key of the operation that this one reverses or corrects.
    pub corrects: Option<&'r str>,
}

/// How a delivery relates to what was known. Each holds the id of the delivery's version.
#[derive(Clone, Copy)]
pub enum Arrival {
    NewOperation(Id<Version>),
    ChangedContent(Id<Version>),
    Repeat(Id<Version>),
}

impl Incoming<'_> {
    /// Stores whatever is new beside what is `known` under the key, and leaves it to the caller to log it.
    /// With `names_only_the_key`, the delivery is about the version in question, whatever that holds.
    pub fn receive<'w, 'a>(
        &self,
        write: &'w mut Write<'a>,
        known: Option<OperationState>,
        presumed: State,
        names_only_the_key: bool,
    ) -> Result<(Edit<'w, 'a>, Arrival)> {
        let fingerprint = self.fingerprint(write, self.content);
        let digest = self.trigger.digest(write, self.tenant);
        let (edit, arrival) = match known {
            None => {
                let mut edit = self.create_operation(write)?;
                let version_id = self.add_version(&mut edit, fingerprint, presumed)?;
                edit.state.operation.version_id = version_id;
                (edit, Arrival::NewOperation(version_id))
            }
            Some(state) => {
                self.check_same_purpose(write, &state.operation)?;
                let mut edit = Edit::new(write, state);
                self.describe(edit.write, &mut edit.state.operation)?;
                let known = if names_only_the_key {
                    Some(edit.state.in_question())
                } else {
                    self.repeated_version(&edit, &digest)?
                };
                let version_id = known.or(self.passed_over_version(&edit)?);
                let arrival = match version_id {
                    Some(version_id) if known.is_some() => Arrival::Repeat(version_id),
                    Some(version_id) => Arrival::ChangedContent(version_id),
                    None => Arrival::ChangedContent(self.add_version(
                        &mut edit,
                        fingerprint,
                        State::Held,
                    )?),
                };
                (edit, arrival)
            }
        };
        self.add_trigger(edit.write, arrival.version_id(), digest)?;
        Ok((edit, arrival))
    }

    fn fingerprint(&self, read: &Read<'_>, content: &Content) -> String {
        read.digester.digest(&["content", self.tenant, &self.policy.meaning_of(content)])
    }

    /// Gives the test of whether a version has this content. A stored fingerprint is of its day's rules,
    /// which may have ignored other fields.
    pub fn content_test(&self, read: &Read<'_>) -> Result<impl Fn(&Version) -> Result<bool>> {
        let own = self.fingerprint(read, self.content);
        let rules = setup::latest_rules_text(read.db, self.tenant)?;
        Ok(move |version: &Version| {
            let is_of_present_rules = version.document.or(version.payload) > Some(rules);
            Ok(version.fingerprint == own
                || !is_of_present_rules
                    && self.fingerprint(read, &operations::content(read.db, version.id)?) == own)
        })
    }

    pub fn has_content_of(&self, read: &Read<'_>, version: &Version) -> Result<bool> {
        self.content_test(read)?(version)
    }

    fn create_operation<'w, 'a>(&self, write: &'w mut Write<'a>) -> Result<Edit<'w, 'a>> {
        let (key, digest) =
            (write.seal(Sealed::Key, self.key)?, write.key_digest(self.tenant, self.key));
        let mut operation = Operation::new(self.tenant, key, digest, self.kind);
        self.describe(write, &mut operation)?;
        let state = OperationState::new(write.insert(operation)?);
        Ok(Edit::new(write, state))
    }

    /// Adds what no earlier delivery has said.
    fn describe(&self, write: &mut Write<'_>, operation: &mut Operation) -> Result<()> {
        operation.target = operation.target.take().or(self.target.map(str::to_owned));
        let original = self.corrects.map(|key| write.key_digest(self.tenant, key));
        operation.corrects_digest = operation.corrects_digest.take().or(original);
        if let Some(group) = self.group.filter(|_| operation.group_name.is_none()) {
            operation.group_name = Some(write.seal(Sealed::Group, group)?);
            operation.group_digest = Some(write.digester.digest(&["group", self.tenant, group]));
        }
        Ok(())
    }

    fn check_same_purpose(&self, read: &Read<'_>, operation: &Operation) -> Result<()> {
        let original = self.corrects.map(|key| read.key_digest(self.tenant, key));
        let (field, known) = match (&operation.target, self.target) {
            _ if operation.kind != self.kind => ("kind", &operation.kind),
            (Some(known), Some(sent)) if plain_name(known) != plain_name(sent) => ("target", known),
            _ if original.zip(operation.corrects_digest.clone()).is_some_and(|(a, b)| a != b) => {
                let message = phrase!(
                    "Dieser Schlüssel korrigiert schon einen anderen Vorgang. Jede Korrektur braucht einen eigenen Schlüssel.",
                    "This key already corrects another operation. Each correction needs a key of its own.",
                );
                return Err(Error::new(Code::KeyConflict, message).at("corrects"));
            }
            _ => return Ok(()),
        };
        let message = phrase!(
            "Dieser Schlüssel ist schon mit {field} „{known}“ vergeben. Jeder Schritt braucht einen eigenen Schlüssel.",
            "This key is already in use with the {field} “{known}”. Each step needs a key of its own.",
        );
        Err(Error::new(Code::KeyConflict, message).at(field))
    }

    fn repeated_version(&self, edit: &Edit<'_, '_>, digest: &str) -> Result<Option<Id<Version>>> {
        let state = &edit.state;
        // A late copy of the content that counts must not hide the version that counts.
        let (current, others): (Vec<_>, Vec<_>) =
            state.versions.iter().rev().partition(|version| version.id == state.current());
        let has_this_content = self.content_test(edit.write)?;
        for version in current.into_iter().chain(others) {
            if has_this_content(version)? {
                let is_known_trigger = operations::has_trigger(edit.write.db, version.id, digest)?;
                if gate::is_repeat(state, version.id, is_known_trigger) {
                    return Ok(Some(version.id));
                }
            }
        }
        Ok(None)
    }

    /// Content that was skipped is judged again under a new trigger, without being stored again.
    fn passed_over_version(&self, edit: &Edit<'_, '_>) -> Result<Option<Id<Version>>> {
        let state = &edit.state;
        let last = state.versions.last().filter(|last| {
            last.id > state.current().max(state.subject())
                && last.previous_id == Some(state.current())
                && last.set_aside.is_none()
        });
        let Some(last) = last else { return Ok(None) };
        Ok(self.has_content_of(edit.write, last)?.then_some(last.id))
    }

    fn add_version(
        &self,
        edit: &mut Edit<'_, '_>,
        fingerprint: String,
        presumed: State,
    ) -> Result<Id<Version>> {
        // An accepted change that never ran is not what this version follows.
        let mut without_approval = edit.state.clone();
        cases::void_unused_approval(&mut without_approval, edit.write.now);
        let document = self.content.document.as_ref().map(serde_json::to_string).transpose()?;
        let payload = self.content.payload.as_ref().map(serde_json::to_string).transpose()?;
        let version = Version {
            id: Id::NEW,
            operation_id: edit.state.operation.id,
            previous_id: Some(without_approval.current()).filter(|&id| id != Id::NEW),
            fingerprint,
            document: edit.write.seal_optional(Sealed::Document, document.as_deref())?,
            payload: edit.write.seal_optional(Sealed::Payload, payload.as_deref())?,
            presumed,
            set_aside: None,
            created_at: edit.write.now,
        };
        let version = edit.write.insert(version)?;
        let version_id = version.id;
        edit.state.versions.push(version);
        let document = self.content.document.as_ref();
        if let Some(mut entry) =
            document.and_then(|document| Entry::of_document(document, version_id, self.kind))
        {
            entries::insert_document(edit.write.db, Keys::of_tenant(self.tenant), &mut entry)?;
        }
        Ok(version_id)
    }

    fn add_trigger(
        &self,
        write: &mut Write<'_>,
        version_id: Id<Version>,
        digest: String,
    ) -> Result<()> {
        if !operations::has_trigger(write.db, version_id, &digest)? {
            let trigger = Trigger {
                id: Id::NEW,
                version_id,
                source: self.trigger.source.to_string(),
                source_id: write.seal_optional(Sealed::TriggerId, self.trigger.id.as_deref())?,
                digest,
                occurred_at: self.trigger.occurred_at,
                received_at: write.now,
                sent_by: Some(write.actor.name.clone()),
            };
            let trigger = write.insert(trigger)?;
            if self.key.starts_with(DERIVED) && trigger.source_id.is_some() {
                operations::note_keyless(write.db, &trigger)?;
            }
        }
        Ok(())
    }
}

impl Arrival {
    pub fn version_id(self) -> Id<Version> {
        match self {
            Self::NewOperation(id) | Self::ChangedContent(id) | Self::Repeat(id) => id,
        }
    }
}
