//! An entry as the matcher compares it.

use super::references::Reference;
use crate::entry::Entry;

pub struct Item<'e> {
    pub index: usize,
    pub entry: &'e Entry,
    pub business: Option<u32>,
    pub reference: Option<Reference<'e>>,
    pub day: i32,
    /// Shared by rows that follow each other in a file under one party, reference and date.
    pub run: usize,
    pub is_carried_forward: bool,
}

impl Item<'_> {
    /// Whether `opening` is an item carried forward, and this row is from the books before that.
    pub fn precedes_opening(&self, opening: &Item<'_>) -> bool {
        // Some programs give an opening item its old day and month, which then fall late in the new year.
        let start = opening.entry.posted.map_or(opening.day, |(first, _)| first.min(opening.day));
        opening.is_carried_forward
            && self.entry.file_id().is_some()
            && self.day < start
            && self.entry.posted.is_none_or(|(first, _)| first < start)
    }
}
