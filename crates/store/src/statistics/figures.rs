//! What has been done in a period, or in all time.

use model::Reason;

use crate::tally::Tally;

pub struct Figures {
    /// How many operations workflows began, and for how many of them a person had been needed by the
    /// period's end. What was still running or retrying then had neither been settled nor needed anyone.
    pub operations: (i64, i64),
    /// By source, how many requests got `skip` as repeats.
    pub skipped_repeats: Vec<(String, i64)>,
    /// By source.
    pub held_duplicates: Vec<Tally>,
    pub deadlines_met: Option<Tally>,
    pub deadlines_missed: Option<Tally>,
    pub stopped: Option<Tally>,
    /// How many cases of each reason were resolved, and the median of the seconds from their first opening.
    pub times_to_resolve: Vec<(Reason, (i64, i64))>,
}
