//! Which days the imported files speak for, so that no record can be told from no knowledge.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

use super::stage::stage_of;
use crate::bill_codes::Stage;
use crate::detail::Detail;
use crate::entry::Entry;
use crate::rows::{Id, ImportFile};

/// A file's first row is seldom on the first day of its period.
const EDGE_DAYS: i32 = 7;

/// The days of one file's records of one stage and own account.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub file_id: Id<ImportFile>,
    pub stage: Stage,
    pub account: i64,
    pub first_day: i32,
    pub last_day: i32,
}

#[derive(Clone, Default)]
pub struct Coverage(pub Vec<Span>);

fn account_of(entry: &Entry) -> i64 {
    entry.detail(Detail::OwnAccount).map_or(0, |account| xxh3_64(account.as_bytes()) as i64)
}

impl Coverage {
    pub fn of<'e>(entries: impl IntoIterator<Item = &'e Entry>) -> Self {
        let mut spans = BTreeMap::new();
        for entry in entries {
            let Some((file_id, date)) = entry.file_id().zip(entry.date) else { continue };
            let (stage, day) = (stage_of(entry), date.number());
            let account = if stage == Stage::Paid { account_of(entry) } else { 0 };
            let span = spans.entry((file_id, stage as u8, account)).or_insert(Span {
                file_id,
                stage,
                account,
                first_day: day,
                last_day: day,
            });
            (span.first_day, span.last_day) = (span.first_day.min(day), span.last_day.max(day));
        }
        Self(spans.into_values().collect())
    }

    /// The last day up to which these spans follow on from `day` without a gap.
    fn reach(&self, day: i32, counts: impl Fn(&Span) -> bool) -> Option<i32> {
        let mut spans: Vec<_> =
            self.0.iter().filter(|it| counts(it) && it.last_day >= day).collect();
        spans.sort_unstable_by_key(|span| span.first_day);
        spans.into_iter().fold(None, |reach, span| {
            let follows = span.first_day <= reach.unwrap_or(day) + EDGE_DAYS;
            if follows { reach.max(Some(span.last_day)) } else { reach }
        })
    }

    pub fn bookings_from(&self, day: i32) -> Option<i32> {
        self.reach(day, |span| span.stage == Stage::Booked)
    }

    pub fn payments_from(&self, day: i32) -> Option<i32> {
        self.reach(day, |span| span.stage.is_payment())
    }

    /// The same for the statements of the account that this movement is on.
    pub fn statements_from(&self, day: i32, movement: &Entry) -> Option<i32> {
        let account = account_of(movement);
        self.reach(day, |span| span.stage == Stage::Paid && span.account == account)
    }

    /// How far it reaches without a gap, from this day or from where it begins after that.
    pub fn known_through(&self, stage: Stage, since: i32) -> Option<i32> {
        let spans = self.0.iter().filter(|span| span.stage == stage && span.last_day >= since);
        let start = spans.map(|span| span.first_day.max(since)).min();
        start.and_then(|day| self.reach(day, |span| span.stage == stage)).or(self.last_day(stage))
    }

    pub fn last_day(&self, stage: Stage) -> Option<i32> {
        self.0.iter().filter(|span| span.stage == stage).map(|span| span.last_day).max()
    }
}
