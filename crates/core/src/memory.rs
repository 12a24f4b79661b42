//! What one running program remembers and no restart needs: who looks at what, wrong passwords, and
//! the progress of long tasks.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::commands::sessions::throttle::Throttle;
use crate::commands::transfers::TaskProgress;
use crate::engine::lock;
use crate::values::Time;
use crate::{Error, Result, limits};

#[derive(Default)]
pub struct Memory {
    pub polls: Places,
    pub throttle: Throttle,
    viewers: Mutex<HashMap<(i64, String), Time>>,
    /// By account and the id that its caller chose.
    pub tasks: Mutex<HashMap<(String, String), TaskProgress>>,
}

impl Memory {
    /// Notes that this person has the case open, and returns who else has.
    pub fn view(&self, case_id: i64, name: &str, now: Time) -> Vec<String> {
        let mut viewers = lock(&self.viewers);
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

/// Counts requests that wait, so that they cannot take up every thread.
#[derive(Default)]
pub struct Places(AtomicUsize);

pub struct Place<'a>(&'a AtomicUsize);

impl Places {
    pub fn take(&self, most: usize) -> Result<Place<'_>> {
        let (others, place) = (self.0.fetch_add(1, Ordering::Relaxed), Place(&self.0));
        if others < most {
            return Ok(place);
        }
        Err(Error::overloaded())
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
