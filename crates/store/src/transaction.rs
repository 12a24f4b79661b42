//! What a handler works with. A [`Write`] is the only way to change state, and it copies every
//! change into the next event.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::Deref;

use model::access::{Actor, Permission, Scope};
use model::facts::Facts;
use model::hashes::{self, Digester, SALT_BYTES};
use model::operation_state::OperationState;
use model::rows::{Case, ContentId, Id, Operation, number_in, operation_id};
use model::values::Time;
use model::{Code, Error, EventType, Result, phrase};
use tlog::event::{Event, FORMAT, Logged, Seal, Sealed};
use tlog::merkle::{Frontier, leaf_hash};

use crate::connection::Connection;
use crate::folder_key::FolderKey;
use crate::queue::groups;
use crate::row::{self, Row};
use crate::{contents, events, operations};

/// One consistent view of the data, limited to the tenants in which the caller may run the command.
pub struct Read<'a> {
    pub db: &'a Connection,
    pub now: Time,
    pub actor: &'a Actor,
    pub scope: Scope,
    pub digester: &'a Digester,
    pub folder_key: &'a FolderKey,
}

impl Read<'_> {
    pub fn key_digest(&self, tenant: &str, key: &str) -> String {
        self.digester.digest(&["key", tenant, key])
    }

    pub fn operation_of_key(&self, tenant: &str, key: &str) -> Result<Option<OperationState>> {
        operations::by_key(self.db, &self.key_digest(tenant, key))
    }

    /// Refuses a text that was altered, before it is copied to where the log would vouch for it anew.
    pub fn require_unaltered(&self, id: ContentId) -> Result<()> {
        let altered = || Error::corrupt(format!("content {id} was altered"));
        let stored =
            contents::with_sealed(self.db, id, |seq, salt, body| (seq, hashes::salted(salt, body)));
        let (seq, hash) = stored?.ok_or_else(altered)?;
        let event = events::find(self.db, seq)?.ok_or_else(altered)?;
        let mut seals = event.content.iter().chain(&event.erased);
        if seals.any(|seal| seal.id == id && seal.hash == hash) { Ok(()) } else { Err(altered()) }
    }

    /// A case of another tenant is not found, so that its existence stays hidden. The short number
    /// can be guessed, so it serves only those who may list cases anyway.
    pub fn case(&self, id: &str) -> Result<Case> {
        let case =
            number_in(id).map(|number| row::find::<Case>(self.db, number)).transpose()?.flatten();
        case.filter(|case| self.scope.covers(&case.tenant))
            .filter(|case| {
                id == case.public_id()
                    || id.eq_ignore_ascii_case(&case.number())
                        && self.actor.may(Permission::Read, &case.tenant)
            })
            .ok_or_else(|| {
                let message = if self.actor.scope(Permission::Read).is_ok() {
                    phrase!("Es gibt keinen Klärfall „{id}“.", "There is no case “{id}”.")
                } else {
                    phrase!(
                        "Es gibt keinen Klärfall „{id}“. Abläufe nennen die ganze case_id.",
                        "There is no case “{id}”. Workflows give the whole case_id."
                    )
                };
                Error::new(Code::NotFound, message).at("case_id")
            })
    }
}

pub struct Write<'a> {
    read: Read<'a>,
    head: Frontier,
    committed_size: i64,
    state: BTreeMap<String, Vec<Logged>>,
    before: BTreeMap<String, BTreeMap<String, String>>,
    content: Vec<Seal>,
    erased: Vec<Seal>,
}

impl<'a> Deref for Write<'a> {
    type Target = Read<'a>;

    fn deref(&self) -> &Read<'a> {
        &self.read
    }
}

/// What an event is about.
#[derive(Default)]
pub struct Topic {
    pub tenant: Option<String>,
    pub case_id: Option<String>,
    pub operation_id: Option<Id<Operation>>,
}

impl Topic {
    pub fn of_tenant(tenant: &str) -> Self {
        Self { tenant: Some(tenant.to_owned()), ..Self::default() }
    }

    pub fn of_case(case: &Case) -> Self {
        Self {
            case_id: Some(case.public_id()),
            operation_id: Some(case.operation_id),
            ..Self::of_tenant(&case.tenant)
        }
    }
}

impl<'a> Write<'a> {
    /// `read.db` must be inside an immediate transaction.
    pub fn begin(read: Read<'a>) -> Result<Self> {
        let head = events::head(read.db)?;
        Ok(Self {
            read,
            committed_size: head.size(),
            head,
            state: BTreeMap::new(),
            before: BTreeMap::new(),
            content: Vec::new(),
            erased: Vec::new(),
        })
    }

    pub fn next_seq(&self) -> i64 {
        self.head.size() + 1
    }

    pub fn save<R: Row>(&mut self, row: &mut R) -> Result<()> {
        let (id, seq) = (row.id(), self.next_seq());
        let is_this = |earlier: &Logged| earlier.get("id").is_some_and(|it| *it == id.number());
        let place = self
            .state
            .get(R::TABLE)
            .filter(|_| id != Id::NEW)
            .and_then(|rows| rows.iter().position(is_this));
        let stored = if id == Id::NEW { None } else { row::find::<R>(self.db, id)? };
        if let Some(stored) = stored.as_ref().filter(|_| place.is_none()) {
            let hash = row::hash(&row::logged(stored)?)?;
            self.before.entry(R::TABLE.to_owned()).or_default().insert(id.to_string(), hash);
        }
        match stored {
            Some(stored) => row::update(self.db, row, &stored, seq)?,
            None => row::insert(self.db, row, seq)?,
        }
        if let Some(case) = (&*row as &dyn Any).downcast_ref() {
            groups::follow(self.db, case)?;
        }
        let rows = self.state.entry(R::TABLE.to_owned()).or_default();
        if let Some(place) = place {
            rows.remove(place);
        }
        rows.push(row::logged(row)?);
        Ok(())
    }

    pub fn insert<R: Row>(&mut self, mut row: R) -> Result<R> {
        self.save(&mut row)?;
        Ok(row)
    }

    /// Stores text beside the log. The next event holds its salted hash.
    pub fn seal(&mut self, kind: Sealed, body: &str) -> Result<ContentId> {
        let salt = hashes::random::<SALT_BYTES>()?;
        let id = contents::insert(self.db, self.next_seq(), &salt, body)?;
        self.content.push(Seal { id, kind, hash: hashes::salted(&salt, body.as_bytes()) });
        Ok(id)
    }

    /// Replaces a text and its salt, so that the old hash says nothing any more.
    pub fn seal_anew(&mut self, old: &Seal, body: &str) -> Result<()> {
        if !self.erased.iter().any(|seal| seal.id == old.id) {
            self.require_unaltered(old.id)?;
        }
        let salt = hashes::random::<SALT_BYTES>()?;
        self.erased.push(Seal { hash: hashes::salted(&salt, body.as_bytes()), ..old.clone() });
        contents::replace(self.db, old.id, self.next_seq(), &salt, body)
    }

    pub fn seal_optional(&mut self, kind: Sealed, body: Option<&str>) -> Result<Option<ContentId>> {
        body.filter(|body| !body.trim().is_empty()).map(|body| self.seal(kind, body)).transpose()
    }

    pub fn log(&mut self, kind: EventType, topic: Topic, facts: Facts) -> Result<()> {
        let event = Event {
            format: FORMAT,
            seq: self.next_seq(),
            at: self.now,
            kind,
            tenant: topic.tenant,
            actor: self.actor.name.clone(),
            auth: self.actor.auth,
            token_id: self.actor.token_id.clone(),
            case_id: topic.case_id,
            operation_id: topic.operation_id.map(operation_id),
            facts,
            before: (!self.state.is_empty()).then(|| std::mem::take(&mut self.before)),
            state: std::mem::take(&mut self.state),
            content: std::mem::take(&mut self.content),
            erased: std::mem::take(&mut self.erased),
            nonce: Some(hex::encode(hashes::random::<12>()?)),
        };
        let bytes = serde_json::to_string(&event)?;
        let hashes = self.head.append(leaf_hash(bytes.as_bytes()));
        events::insert(self.db, &event, &bytes, &hashes)
    }

    pub fn has_unlogged_changes(&self) -> bool {
        !self.state.is_empty() || !self.content.is_empty() || !self.erased.is_empty()
    }

    pub fn finish(self) -> Result<()> {
        if self.has_unlogged_changes() {
            return Err(Error::internal("a change was not logged"));
        }
        if self.head.size() > self.committed_size {
            events::set_head(self.db, &self.head)?;
        }
        Ok(())
    }
}
