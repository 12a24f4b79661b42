//! What a search for a person has found.

use std::collections::{BTreeMap, BTreeSet};

use model::language::Phrase;
use model::rows::{Attachment, Callback, Case, ContentId, EntryId, Id, ImportFile, Operation};
use model::values::Time;
use model::{Result, Status};
use store::erasure::Place;
use store::{Read, contents, operations};
use tlog::event::Seal;

pub struct TracedText {
    pub seal: Seal,
    pub left: String,
    /// Whether the text from which `left` was made fitted its seal.
    pub was_intact: bool,
}

/// What is to be erased in one tenant.
#[derive(Default)]
pub struct Traces {
    pub texts: BTreeMap<ContentId, TracedText>,
    /// Each entry's id, and its file's unless it repeats a workflow's document.
    pub entries: BTreeMap<EntryId, Option<Id<ImportFile>>>,
    /// The entries of an import that was cut off.
    pub staged: BTreeSet<EntryId>,
    pub party_numbers: Vec<String>,
    pub originals: BTreeSet<Id<ImportFile>>,
    pub attachments: BTreeSet<Id<Attachment>>,
    pub callbacks: BTreeSet<Id<Callback>>,
}

#[derive(Default)]
pub struct Search {
    /// Saved filters belong to no tenant.
    pub by_tenant: BTreeMap<Option<String>, Traces>,
    /// Those whose records name the person.
    pub operations: BTreeSet<Id<Operation>>,
    /// Those that would lose a callback URL.
    pub called_back: BTreeSet<Id<Operation>>,
    pub cases: BTreeSet<Id<Case>>,
    pub parties: BTreeSet<String>,
    pub namesakes: BTreeSet<String>,
    /// Their IBANs and VAT ids, which may stand elsewhere without the name.
    pub identifiers: BTreeSet<String>,
    pub newest: Option<Time>,
    pub events_naming: i64,
    pub in_use: InUse,
    /// The cases that keep an attachment which is not all text.
    pub unsearchable: BTreeSet<Id<Case>>,
}

impl Search {
    pub fn erases(&self, place: Place, id: i64) -> bool {
        self.by_tenant.values().any(|found| match place {
            Place::Text => found.texts.contains_key(&Id::of(id)),
            Place::Entry => {
                found.entries.contains_key(&Id::of(id)) || found.staged.contains(&Id::of(id))
            }
            Place::Original => found.originals.contains(&Id::of(id)),
            Place::Attachment => found.attachments.contains(&Id::of(id)),
            Place::Callback => found.callbacks.contains(&Id::of(id)),
            Place::Confidential => false,
        })
    }

    /// An operation that could still run, or be looked up, needs its content. Returns their cases or keys.
    pub fn unfinished(&self, read: &Read<'_>) -> Result<Vec<String>> {
        let name_if_unfinished = |&id: &Id<Operation>| {
            let state = operations::by_id(read.db, id)?;
            let operation = state.operation;
            Ok(match state.case.filter(|case| case.status != Status::Resolved) {
                Some(case) => Some(case.number()),
                None => operation
                    .deadline_at
                    .or(operation.readback_at)
                    .map(|_| contents::text(read.db, operation.key))
                    .transpose()?,
            })
        };
        let concerned = self.operations.union(&self.called_back);
        concerned.map(name_if_unfinished).filter_map(Result::transpose).collect()
    }
}

/// Erasing these would silently stop lookups, notices or backups, so an administrator has to change them.
#[derive(Default)]
pub struct InUse {
    pub texts: BTreeSet<ContentId>,
    /// Those that name the person.
    pub names: Vec<Phrase>,
}
