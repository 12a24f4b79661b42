//! What a DATEV batch's header says of its books, as far as a batch that is written for them needs it.

use serde::{Deserialize, Serialize};

use crate::values::{Currency, Date};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Books {
    /// The Beraternummer.
    pub adviser: u32,
    pub year_start: Date,
    pub account_length: u32,
    pub currency: Currency,
    /// Such as 3 for SKR 03.
    pub chart: Option<u8>,
}

impl Books {
    pub fn stored(&self) -> Option<String> {
        serde_json::to_string(self).ok()
    }

    pub fn read(stored: &str) -> Option<Self> {
        serde_json::from_str(stored).ok()
    }
}
