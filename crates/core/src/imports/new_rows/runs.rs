//! Tells an overlap from a second booking. Both give equal rows, but an overlap takes a whole stretch
//! of the earlier file, and a second booking stands alone.

use std::collections::{BTreeMap, HashMap, HashSet};

use model::rows::EntryId;

use super::likeness::Likeness;

/// So many documents that follow each other in the earlier file are an overlap wherever they stand.
const SURE_RUN: usize = 3;
/// If at most one document in so many is repeated, those are second bookings.
const RARE: usize = 20;

/// A record in an earlier file.
#[derive(Clone, Copy)]
pub struct Place {
    pub id: EntryId,
    pub line: u32,
    pub day: i32,
}

#[derive(Clone, Copy)]
pub struct Twin {
    pub source: usize,
    pub place: Place,
    pub likeness: Likeness,
}

/// A row of the new file.
pub struct Row {
    pub day: i32,
    /// The lines of one document have one number. They are booked again together, so they are no run.
    pub document: usize,
    pub twin: Option<Twin>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    New,
    Known,
    /// Known, as the only row that two files share where the one ends and the other begins.
    AtTheSeam,
    /// Equal to a known record, and standing alone.
    BookedAgain,
    /// Only a person can say.
    Unclear,
}

fn documents<'r>(rows: impl Iterator<Item = &'r Row>) -> usize {
    rows.map(|row| row.document).collect::<HashSet<_>>().len()
}

/// The sources whose places [`judge`] needs.
pub fn sources_in_doubt(rows: &[Row]) -> HashSet<usize> {
    let is_known = is_wholly_known(rows);
    let twins = rows.iter().filter_map(|row| row.twin).filter(|_| !is_known);
    twins.filter(|twin| twin.likeness < Likeness::Certain).map(|twin| twin.source).collect()
}

fn is_wholly_known(rows: &[Row]) -> bool {
    rows.last().is_some_and(|last| last.document > rows[0].document)
        && rows.iter().all(|row| row.twin.is_some())
}

pub fn judge(rows: &[Row], places: BTreeMap<usize, Vec<Place>>) -> Vec<Verdict> {
    let is_known = is_wholly_known(rows);
    let first_verdict = |row: &Row| match row.twin {
        None => Verdict::New,
        Some(twin) if is_known || twin.likeness == Likeness::Certain => Verdict::Known,
        Some(_) => Verdict::BookedAgain,
    };
    let mut verdicts: Vec<_> = rows.iter().map(first_verdict).collect();
    if places.is_empty() {
        return verdicts;
    }
    let file = NewFile::of(rows);
    let is_whole =
        |places: &[Place]| places.iter().all(|place| file.row_of.contains_key(&place.id));
    let whole = places.values().filter(|places| is_whole(places)).flatten();
    let documents_of_whole_files = documents(whole.map(|place| &rows[file.row_of[&place.id]]));
    for mut places in places.into_values() {
        let least = if is_whole(&places) && documents_of_whole_files > 1 { 1 } else { SURE_RUN };
        for is_by_day in [false, true] {
            places.sort_by_key(|place| (if is_by_day { place.day } else { 0 }, place.line));
            file.judge_stretches(&places, is_by_day, least, &mut verdicts);
        }
    }
    weigh_the_rest(rows, &mut verdicts);
    verdicts
}

struct NewFile<'r> {
    rows: &'r [Row],
    /// By the id of its twin.
    row_of: HashMap<EntryId, usize>,
    /// The rows from the first to the last that has no twin.
    news: std::ops::Range<usize>,
    /// The middle one of the days of the rows without a twin.
    usual_day: Option<i32>,
}

impl<'r> NewFile<'r> {
    fn of(rows: &'r [Row]) -> Self {
        let twins =
            rows.iter().enumerate().filter_map(|(index, row)| Some((row.twin?.place.id, index)));
        let mut days: Vec<_> =
            rows.iter().filter(|row| row.twin.is_none()).map(|row| row.day).collect();
        days.sort_unstable();
        let start = rows.iter().position(|row| row.twin.is_none()).unwrap_or(0);
        let end = rows.iter().rposition(|row| row.twin.is_none()).map_or(0, |last| last + 1);
        Self {
            rows,
            row_of: twins.collect(),
            news: start..end,
            usual_day: days.get(days.len() / 2).copied(),
        }
    }

    /// `places` are one source's, in the order of its lines or of its days.
    fn judge_stretches(
        &self,
        places: &[Place],
        is_by_day: bool,
        least: usize,
        verdicts: &mut [Verdict],
    ) {
        let is_left_out = |place: &&Place| !self.row_of.contains_key(&place.id);
        let mut days_left_out: Vec<_> =
            places.iter().filter(is_left_out).map(|place| place.day).collect();
        days_left_out.sort_unstable();
        let is_shared = |place: &Place| {
            !(is_left_out(&place) || is_by_day && days_left_out.binary_search(&place.day).is_ok())
        };
        let mut end = 0;
        for stretch in places.chunk_by(|one, other| is_shared(one) == is_shared(other)) {
            let is_at_an_end = end == 0 || end + stretch.len() == places.len();
            end += stretch.len();
            if !is_shared(&stretch[0]) {
                continue;
            }
            let own: Vec<_> = stretch.iter().map(|place| self.row_of[&place.id]).collect();
            let count = documents(own.iter().map(|&row| &self.rows[row]));
            let is_outside = own.iter().all(|row| !self.news.contains(row));
            let is_seam = || {
                let is_in_order = own.iter().all(|&row| self.is_in_order(row));
                is_at_an_end
                    && (is_outside || days_left_out.is_empty())
                    && is_in_order
                    && self.leaves_no_gap(stretch, &days_left_out)
            };
            let verdict = match count {
                _ if count >= least => Verdict::Known,
                2 if is_at_an_end && is_outside && !is_by_day || is_seam() => Verdict::Known,
                1 if is_seam() => Verdict::AtTheSeam,
                _ => continue,
            };
            for row in own {
                let is_faint =
                    self.rows[row].twin.is_some_and(|twin| twin.likeness == Likeness::Faint);
                if verdict == Verdict::Known || verdicts[row] != Verdict::Known && !is_faint {
                    verdicts[row] = verdict;
                }
            }
        }
    }

    /// Whether the row stands where its date puts it, and was not just entered late.
    fn is_in_order(&self, row: usize) -> bool {
        let Some(usual_day) = self.usual_day else { return true };
        let day = |row: usize| self.rows[row].day;
        if self.news.contains(&row) {
            return (day(row - 1) - day(row)).signum() * (day(row) - day(row + 1)).signum() >= 0;
        }
        let direction = (day(self.news.end - 1) - day(self.news.start)).signum();
        let side = if row < self.news.start { 1 } else { -1 };
        direction * side * (usual_day - day(row)).signum() >= 0
    }

    /// An export of a period would hold all that the earlier file has between these rows and the new ones.
    fn leaves_no_gap(&self, stretch: &[Place], days_left_out: &[i32]) -> bool {
        let days = || stretch.iter().map(|place| place.day).chain(self.usual_day);
        let (first, last) = (days().min().unwrap_or(0), days().max().unwrap_or(0));
        days_left_out
            .get(days_left_out.partition_point(|&day| day <= first))
            .is_none_or(|&day| day >= last)
    }
}

/// Equal rows outside every run are second bookings if they stand alone. A list of open items keeps some
/// of its rows from month to month, and so looks much the same.
fn weigh_the_rest(rows: &[Row], verdicts: &mut [Verdict]) {
    let is_known = |verdict: &Verdict| matches!(verdict, Verdict::Known | Verdict::AtTheSeam);
    let (mut is_unclear, mut has_neighbours, mut end) = (false, false, 0);
    let mut runs = 0;
    for same in verdicts.to_vec().chunk_by(|one, other| one == other) {
        let start = end;
        end += same.len();
        runs += usize::from(is_known(&same[0]));
        if same[0] != Verdict::BookedAgain {
            continue;
        }
        // For each known neighbour, whether the earlier file has the two in the same order.
        let in_order = |neighbour: usize, pair: usize| {
            verdicts.get(neighbour).filter(|verdict| is_known(verdict))?;
            let (one, next) = rows[pair].twin.zip(rows[pair + 1].twin)?;
            Some(one.source != next.source || one.place.line <= next.place.line)
        };
        let before = start.checked_sub(1).and_then(|before| in_order(before, before));
        match (before, in_order(end, end - 1)) {
            (Some(true), Some(true)) => verdicts[start..end].fill(Verdict::Known),
            (Some(_), Some(_)) | (Some(true), None) | (None, Some(true)) => is_unclear = true,
            _ => has_neighbours |= documents(rows[start..end].iter()) > 1,
        }
    }
    for (row, verdict) in rows.iter().zip(verdicts.iter_mut()) {
        if *verdict == Verdict::BookedAgain
            && row.twin.is_some_and(|twin| twin.likeness == Likeness::Faint)
        {
            *verdict = Verdict::New;
        }
    }
    let again =
        rows.iter().zip(&*verdicts).filter(|(_, verdict)| **verdict == Verdict::BookedAgain);
    let (again, all) = (documents(again.map(|(row, _)| row)), documents(rows.iter()));
    let are_few =
        again == 1 || again == 2 && !has_neighbours && all > 2 * again || again * RARE <= all;
    if is_unclear || !are_few || runs >= SURE_RUN {
        let again = verdicts.iter_mut().filter(|verdict| **verdict == Verdict::BookedAgain);
        again.for_each(|verdict| *verdict = Verdict::Unclear);
    }
}
