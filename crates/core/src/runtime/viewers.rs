//! Who has a case open.

use std::collections::HashMap;
use std::sync::Mutex;

use model::limits;
use model::rows::{Case, Id};
use model::sync::lock;
use model::values::Time;

/// By case and person, when they last said that they had it open.
#[derive(Default)]
pub struct OpenCases(Mutex<HashMap<(Id<Case>, String), Time>>);

impl OpenCases {
    /// Notes that this person has the case open, and returns who else has.
    pub fn view(&self, case_id: Id<Case>, name: &str, now: Time) -> Vec<String> {
        let mut viewers = lock(&self.0);
        viewers.retain(|(_, viewer), at| {
            viewer != name
                && (at.plus_seconds(-limits::VIEWING_SECONDS)
                    ..at.plus_seconds(limits::VIEWING_SECONDS))
                    .contains(&now)
        });
        let mut others: Vec<_> =
            viewers.keys().filter(|(id, _)| *id == case_id).map(|(_, name)| name.clone()).collect();
        viewers.insert((case_id, name.to_owned()), now);
        others.sort();
        others
    }
}
