//! Keeps rent and other recurring charges from making each import cost more than the last. A distant
//! charge matters only if it has the new record's number, and the nearer charges do not.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use model::limits::{SERIES_DAYS, SERIES_RECORDS};

/// The day of a record without a date.
const UNDATED: i32 = 0;

/// By the id of each charge: the id of its series' first, and whether it is near the new records.
#[derive(Default)]
pub struct Series(HashMap<i64, (i64, bool)>);

impl Series {
    /// `stored` has the party key, day and id of each record of one amount, sorted by party. `days` are the new records'.
    pub fn add_relevant(
        &mut self,
        stored: &[(i64, i32, i64)],
        days: RangeInclusive<i32>,
        ids: &mut Vec<i64>,
    ) {
        let near = days.start() - SERIES_DAYS..=days.end() + SERIES_DAYS;
        let is_near = |day| day == UNDATED || days.contains(&UNDATED) || near.contains(&day);
        for charges in stored.chunk_by(|one, other| one.0 == other.0) {
            let near_count = charges.iter().filter(|(_, day, _)| is_near(*day)).count();
            let is_series = (SERIES_RECORDS..charges.len()).contains(&near_count);
            for &(_, day, id) in charges {
                ids.extend((!is_series || is_near(day)).then_some(id));
                if is_series {
                    self.0.insert(id, (charges[0].2, is_near(day)));
                }
            }
        }
    }

    /// A number that the near charges have too is a contract's.
    pub fn relevant_under_one_key(&self, ids: &[i64]) -> Vec<i64> {
        let mut near_counts = HashMap::<i64, usize>::new();
        for &(series, is_near) in ids.iter().filter_map(|id| self.0.get(id)) {
            *near_counts.entry(series).or_default() += usize::from(is_near);
        }
        let matters = |id: &i64| {
            self.0
                .get(id)
                .is_none_or(|(series, is_near)| *is_near || near_counts[series] < SERIES_RECORDS)
        };
        ids.iter().copied().filter(matters).collect()
    }
}
