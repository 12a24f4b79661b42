//! The ids by which rows are known outside.

use super::id::EntryId;
use super::id::Id;
use super::tables::{
    Answer, Attempt, Case, Decision, Import, Operation, Receipt, Run, Token, Version,
};

impl Case {
    /// What people call the case.
    pub fn number(&self) -> String {
        format!("KL-{}", self.id)
    }

    pub fn public_id(&self) -> String {
        format!("KL-{}-{}", self.id, self.nonce)
    }
}

impl Attempt {
    pub fn public_id(&self) -> String {
        format!("attempt-{}-{}", self.id, self.mark)
    }
}

impl Decision {
    pub fn public_id(&self) -> String {
        format!("decision-{}", self.id)
    }
}

impl Import {
    pub fn public_id(&self) -> String {
        import_id(self.id)
    }
}

impl Token {
    pub fn public_id(&self) -> String {
        format!("token-{}", self.id)
    }
}

impl Receipt {
    pub fn public_id(&self) -> String {
        format!("receipt-{}", self.id)
    }
}

impl Run {
    pub fn public_id_of(id: Id<Self>) -> String {
        format!("run-{id}")
    }
}

impl Answer {
    pub fn public_id(&self) -> String {
        format!("answer-{}", self.id)
    }
}

pub fn entry_id(id: EntryId) -> String {
    format!("entry-{id}")
}

pub fn import_id(id: Id<Import>) -> String {
    format!("import-{id}")
}

pub fn operation_id(id: Id<Operation>) -> String {
    format!("operation-{id}")
}

pub fn record_id(version_id: Id<Version>) -> String {
    format!("record-{version_id}")
}

/// The row number in a public id such as `KL-12-9f3a07c1`.
pub fn number_in<R>(public_id: &str) -> Option<Id<R>> {
    public_id.split('-').nth(1)?.parse().ok().map(Id::of)
}
