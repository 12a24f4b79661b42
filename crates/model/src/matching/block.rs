//! The records around a pair: whether they form a series, and how crowded their numbers are.

use super::calendar;
use super::item::Item;
use super::references::Reference;

/// What one party's other records of the same amount say about a pair.
pub struct Block<'b> {
    /// Each reference with its date, sorted by length and then by text.
    references: Vec<(usize, &'b [u8], i32)>,
    distinct: Vec<(usize, &'b [u8])>,
    pub size: usize,
    pub is_strict: bool,
}

impl<'b> Block<'b> {
    pub fn new(items: &[&'b Item<'_>], is_strict: bool) -> Self {
        let dated = items.iter().filter_map(|item| {
            item.reference
                .as_ref()
                .map(|reference| (reference.plain.len(), &reference.plain[..], item.day))
        });
        let mut references: Vec<_> = dated.collect();
        references.sort_unstable();
        references.dedup();
        let mut distinct: Vec<_> =
            references.iter().map(|&(length, text, _)| (length, text)).collect();
        distinct.dedup();
        Self { references, distinct, size: items.len(), is_strict }
    }

    /// The rhythm in which this reference is charged, judged by the charges around this day.
    pub fn rhythm_of(&self, reference: &Reference<'_>, day: i32) -> Option<i32> {
        let place = self
            .references
            .partition_point(|&known| known < (reference.plain.len(), &reference.plain[..], day));
        let around = self.references[place.saturating_sub(6)..].iter().take(13);
        calendar::rhythm(
            &around
                .filter(|known| known.1 == reference.plain)
                .map(|known| known.2)
                .collect::<Vec<_>>(),
        )
    }

    /// Whether the next lower number was issued no later than this one, and the next higher no earlier.
    pub fn is_in_sequence(&self, reference: &Reference<'_>, day: i32) -> bool {
        let own = (reference.plain.len(), &reference.plain[..]);
        let start = self.references.partition_point(|known| (known.0, known.1) < own);
        let end = self.references.partition_point(|known| (known.0, known.1) <= own);
        let day_at = |place: Option<usize>| Some(self.references.get(place?)?.2);
        day_at(start.checked_sub(1)).is_none_or(|lower| lower <= day)
            && day_at(Some(end)).is_none_or(|higher| day <= higher)
    }

    /// How many references of this length begin like this.
    fn beginning_with(&self, length: usize, start: &[u8]) -> usize {
        let from = self.distinct.partition_point(|&known| known < (length, start));
        self.distinct[from..]
            .partition_point(|&(other, text)| other == length && text.starts_with(start))
    }

    /// How many references are this one with a character or two added.
    pub fn extensions_of(&self, reference: &Reference<'_>) -> usize {
        (1..=2)
            .map(|added| self.beginning_with(reference.plain.len() + added, &reference.plain))
            .sum()
    }

    /// The chance that some other invoice at this price has just the number that the slip would give.
    /// Both must look like their neighbours for that: a mistyped number usually stands alone.
    pub fn chance(&self, first: &Reference<'_>, second: &Reference<'_>, shared: usize) -> f64 {
        let density = |plain: &[u8]| {
            let around = shared.saturating_sub(1)..plain.len().min(shared + 2);
            let densities = around.map(|kept| {
                let own =
                    if kept <= shared && first.plain.len() == second.plain.len() { 2 } else { 1 };
                let others = self.beginning_with(plain.len(), &plain[..kept]).saturating_sub(own);
                let free_digits = plain[kept..].iter().filter(|byte| byte.is_ascii_digit()).count();
                others as f64 / 10_f64.powi(free_digits as i32)
            });
            densities.fold(0.0, f64::max)
        };
        let (one, other) = (density(&first.plain), density(&second.plain));
        // A prefix sets a number apart from its neighbours without making it any less one of them.
        if first.plain[0] == second.plain[0] || shared == 0 {
            one.min(other)
        } else {
            one.max(other)
        }
    }
}
