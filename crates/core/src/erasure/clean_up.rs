//! What follows an erasure's commit, and is tried again until it has succeeded.

use crate::{Engine, Result};

impl Engine {
    /// Returns the size of the log that it covers.
    pub(crate) fn clean_up_after_erasure(&self) -> Result<i64> {
        self.compact()
    }
}
