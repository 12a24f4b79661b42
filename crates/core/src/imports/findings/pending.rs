//! Findings wait in a table from the import's commit until their cases are open. They are opened a few
//! at a time, so that no workflow waits for thousands of them.

use serde::{Deserialize, Serialize};

use model::grounds::Score;
use model::matching::Group;
use model::rows::{EntryId, Id, Import};
use model::{Error, Result, limits};
use store::{Connection, imports};

use crate::imports::search::Search;

#[derive(Serialize, Deserialize)]
pub struct Finding {
    /// In the order in which they were booked.
    pub members: Vec<Member>,
    pub score: Score,
    pub grounds: String,
}

#[derive(Serialize, Deserialize)]
pub struct Member {
    pub entry_id: EntryId,
    /// It was stored before, or corrects a row that was.
    pub is_known: bool,
    pub may_be_subject: bool,
    /// The source has changed a booking, which is still one booking.
    pub is_new_version: bool,
}

pub fn add(db: &Connection, import_id: Id<Import>, search: &Search, group: &Group) -> Result<()> {
    let member = |&index: &usize| Member {
        entry_id: search.entries[index].id,
        is_known: index < search.first_new || search.corrected_by(index).is_some(),
        may_be_subject: index >= search.first_to_match,
        is_new_version: search.entries[index].replaces.is_some()
            && search.corrected_by(index).is_none(),
    };
    let members = group.members.iter().map(member).collect();
    let finding = Finding { members, score: group.score, grounds: group.grounds.stored() };
    imports::add_pending_finding(db, import_id, &serde_json::to_string(&finding)?)
}

/// As many as one commit opens.
pub fn take(db: &Connection, import_id: Id<Import>) -> Result<Vec<Finding>> {
    let rows = imports::take_pending_findings(db, import_id, limits::CASES_PER_COMMIT)?;
    rows.iter().map(|json| serde_json::from_str(json).map_err(Error::corrupt)).collect()
}
