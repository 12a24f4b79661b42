//! What the dates of two records say: a slip, or a rhythm.

use chrono::{Datelike, NaiveDate};

use crate::values::Date;

/// Day and month swapped, or the same day in a neighbouring year.
pub fn is_misread(first: Date, second: Date) -> bool {
    let (first, second) = (first.naive(), second.naive());
    let is_swapped =
        (first.year(), first.month(), first.day()) == (second.year(), second.day(), second.month());
    is_swapped
        || ((first.month(), first.day()) == (second.month(), second.day())
            && first.year().abs_diff(second.year()) == 1)
}

/// The same day of different months, or the last day of each.
pub fn is_month_step(first: Date, second: Date) -> bool {
    let is_last = |date: NaiveDate| date.succ_opt().is_some_and(|next| next.day() == 1);
    let (first, second) = (first.naive(), second.naive());
    first != second && (first.day() == second.day() || (is_last(first) && is_last(second)))
}

/// The days between charges, if these sorted days are those of a weekly, monthly or slower series.
pub fn rhythm(days: &[i32]) -> Option<i32> {
    let mut gaps: Vec<_> =
        days.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0).collect();
    gaps.sort_unstable();
    let usual = *gaps.get(gaps.len() / 2).filter(|&&usual| usual >= 6)?;
    let regular = gaps.iter().filter(|&&gap| (gap - usual).abs() <= 1 + usual / 5).count();
    (regular >= if usual >= 25 { 2 } else { 3 } && regular * 2 > gaps.len()
        || usual >= 25 && gaps.len() >= 4)
        .then_some(usual)
}

/// Whether the text holds six or eight digits that read as a day within a month of this date. A
/// spreadsheet may have dropped their first zero.
pub fn is_spelled_in(text: &str, date: Date) -> bool {
    let is_near = |month: &str, day: &str| {
        let spelled = month.parse().ok().zip(day.parse().ok());
        let spelled =
            spelled.and_then(|(month, day)| NaiveDate::from_ymd_opt(date.year(), month, day));
        spelled.is_some_and(|spelled| {
            !(32..334).contains(&spelled.ordinal().abs_diff(date.naive().ordinal()))
        })
    };
    let mut runs = text.split(|character: char| !character.is_ascii_digit());
    runs.any(|run| {
        let padded = (run.len() == 5 && run == text).then(|| format!("0{run}"));
        let (run, end) =
            (padded.as_deref().unwrap_or(run), run.len() + usize::from(padded.is_some()));
        if padded.is_some() && run[4..].parse() != Ok(date.year() % 100) {
            return false;
        }
        matches!(end, 6 | 8)
            && (is_near(&run[..2], &run[2..4])
                || is_near(&run[2..4], &run[..2])
                || is_near(&run[end - 4..end - 2], &run[end - 2..]))
    })
}

/// Whether two texts that each spell a date agree in the year, be it written last or first.
pub fn spell_one_year(first: &str, second: &str, date: Option<Date>) -> bool {
    let [one, other] = [first, second].map(|text| {
        text.split(|it: char| !it.is_ascii_digit()).find(|run| run.len() >= 5).unwrap_or("00")
    });
    let year = date.map_or(0, |it| it.year());
    let starts = [year.to_string(), format!("{:02}", year % 100)];
    one.ends_with(&other[other.len() - 2..])
        || starts.iter().any(|it| one.starts_with(it) && other.starts_with(it))
}
