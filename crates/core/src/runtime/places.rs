//! Limiting how many requests wait at once.

use std::sync::atomic::{AtomicUsize, Ordering};

use model::{Error, Result};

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
