//! Dates as people and programs write them, and what a whole column says about their order.

use chrono::{Days, NaiveDate};

use model::values::{Date, fold};

use super::grid::Cell;
use super::mapping::DateOrder;

const MONTHS: [&[&str]; 12] = [
    &["januar", "january", "jaenner"],
    &["februar", "february", "feber"],
    &["maerz", "march", "mrz"],
    &["april"],
    &["mai", "may"],
    &["juni", "june"],
    &["juli", "july"],
    &["august"],
    &["september"],
    &["oktober", "october"],
    &["november"],
    &["dezember", "december"],
];
/// Excel's day numbers for 1954 to 2119. Other numbers in a date column are mistakes.
const SERIALS: std::ops::Range<f64> = 20_000.0..80_000.0;
/// How far from a column's unambiguous dates one that is ambiguous may lie and still fit in.
const FITTING_DAYS: i32 = 31;

#[derive(Clone, Copy, Debug)]
pub enum Written {
    Certain(Date),
    /// Three numbers whose order the text does not give.
    Numbers {
        parts: [u32; 3],
        has_short_year: bool,
        separator: char,
    },
}

fn date(year: u32, month: u32, day: u32) -> Option<Date> {
    let year = match year {
        0..70 => year + 2000,
        70..100 => year + 1900,
        _ => year,
    };
    Date::new(NaiveDate::from_ymd_opt(year.try_into().ok()?, month, day)?)
}

fn of_number(number: f64) -> Option<Written> {
    let whole = number as u32;
    let date = if SERIALS.contains(&number) {
        Date::new(NaiveDate::from_ymd_opt(1899, 12, 30)?.checked_add_days(Days::new(whole.into()))?)
    } else {
        date(whole / 10_000, whole / 100 % 100, whole % 100)
            .filter(|_| (19_000_000..21_000_000).contains(&whole))
    };
    date.map(Written::Certain)
}

/// A cell of a workbook that counts its days from 1904, as one that counts from 1900 would hold it.
pub fn from_1904(cell: Cell<'_>) -> Cell<'_> {
    match cell {
        Cell::Number(days) if days < SERIALS.end => Cell::Number(days + 1462.0),
        other => other,
    }
}

/// Whether the text is a date and nothing else could be meant, as it could by `46083`.
pub fn is_plainly_a_date(text: &str) -> bool {
    let is_number = text.replace(',', ".").parse::<f64>().is_ok();
    !is_number && Written::parse(Cell::Text(text)).is_some()
}

fn month(word: &str) -> Option<u32> {
    let word = fold(word);
    let index = MONTHS
        .iter()
        .position(|names| word.len() >= 3 && names.iter().any(|name| name.starts_with(&word)))?;
    Some(index as u32 + 1)
}

impl Written {
    pub fn parse(cell: Cell<'_>) -> Option<Self> {
        let text = match cell {
            Cell::Number(number) => return of_number(number),
            Cell::Text(text) => text,
        };
        // The time of day, with all that follows it, does not count.
        let text = text.find(':').map_or(text, |colon| {
            text[..colon].trim_end_matches(|character: char| character.is_ascii_digit())
        });
        let runs = |is_part: fn(char) -> bool| {
            text.split(move |character| !is_part(character)).filter(|run| !run.is_empty())
        };
        let mut numbers = runs(|character| character.is_ascii_digit());
        let numbers = [numbers.next(), numbers.next(), numbers.next(), numbers.next()];
        let words = || runs(|character| character.is_alphabetic() || character == '\u{308}');
        let named_month = words().find_map(month);
        // A weekday or the "rd" of "3rd" may stand with it. "Erstellt am" makes it a sentence.
        let belongs = |word: &str| {
            word.len() <= 3
                || month(word).is_some()
                || ["tag", "day", "woch"].iter().any(|end| word.ends_with(end))
        };
        if !words().all(belongs) {
            return None;
        }
        let value = |digits: &str| digits.parse::<u32>().ok();
        let is_year = |digits: &str| matches!(digits.len(), 2 | 4);
        match (numbers, named_month) {
            ([Some(year), Some(day), None, _], Some(month)) if year.len() == 4 => {
                date(value(year)?, month, value(day)?).map(Self::Certain)
            }
            ([Some(day), Some(year), None, _], Some(month)) if is_year(year) => {
                date(value(year)?, month, value(day)?).map(Self::Certain)
            }
            ([Some(_), _, None, _], None) => of_number(text.replace(',', ".").parse().ok()?),
            ([Some(year), Some(month), Some(day), None], None) if year.len() == 4 => {
                date(value(year)?, value(month)?, value(day)?).map(Self::Certain)
            }
            ([Some(first), Some(second), Some(third), None], None)
                if is_year(third) && first.len() <= 2 && second.len() <= 2 =>
            {
                let separator = text.chars().rev().find(|character| "./-".contains(*character))?;
                Some(Self::Numbers {
                    parts: [value(first)?, value(second)?, value(third)?],
                    has_short_year: third.len() == 2,
                    separator,
                })
            }
            _ => None,
        }
    }

    pub fn date(self, order: DateOrder) -> Option<Date> {
        match (self, order) {
            (Self::Certain(date), _) => Some(date),
            (Self::Numbers { parts: [day, month, year], .. }, DateOrder::DayFirst) => {
                date(year, month, day)
            }
            (Self::Numbers { parts: [month, day, year], .. }, DateOrder::MonthFirst) => {
                date(year, month, day)
            }
            (
                Self::Numbers { parts: [year, month, day], has_short_year, .. },
                DateOrder::YearFirst,
            ) => date(year, month, day).filter(|_| has_short_year),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Span(Option<(i32, i32)>);

impl Span {
    fn add(&mut self, date: Date) {
        let (first, last) = self.0.unwrap_or((i32::MAX, i32::MIN));
        self.0 = Some((first.min(date.number()), last.max(date.number())));
    }
}

/// What a column's dates have shown so far.
#[derive(Default)]
pub struct Evidence {
    /// For each order, how many dates it can read, and where they lie.
    readable: [(usize, Span); 3],
    certain: Span,
    has_other_than_dots: bool,
    pub has_slashes: bool,
    /// A date that two orders read differently, and its line.
    pub example: Option<(u32, String)>,
}

pub enum Finding {
    Proven(DateOrder),
    /// Only in this order do the ambiguous dates lie among the others.
    Fitting(DateOrder),
    Ambiguous,
}

impl Evidence {
    /// Returns whether the cell holds a date.
    pub fn add(&mut self, line: u32, cell: Cell<'_>) -> bool {
        match Written::parse(cell) {
            Some(Written::Certain(date)) => self.certain.add(date),
            Some(written @ Written::Numbers { separator, .. }) => {
                self.has_other_than_dots |= separator != '.';
                self.has_slashes |= separator == '/';
                let mut dates = [DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst]
                    .map(|order| written.date(order));
                // Only with hyphens does anyone put a two-digit year first.
                dates[2] = dates[2].filter(|_| separator == '-');
                for ((count, span), date) in self.readable.iter_mut().zip(dates) {
                    *count += usize::from(date.is_some());
                    date.into_iter().for_each(|date| span.add(date));
                }
                if self.example.is_none()
                    && dates.iter().flatten().min() != dates.iter().flatten().max()
                {
                    self.example = Some((line, cell.text().into_owned()));
                }
            }
            None => return false,
        }
        true
    }

    pub fn finding(&self) -> Finding {
        let most = self.readable.iter().map(|(count, _)| *count).max().unwrap_or(0);
        let best: Vec<_> = DateOrder::ALL
            .iter()
            .zip(self.readable)
            .filter(|(_, (count, _))| *count == most)
            .collect();
        // Dates with dots are day first wherever they are used.
        if best.len() == 1 || self.example.is_none() || !self.has_other_than_dots {
            return Finding::Proven(*best[0].0);
        }
        let fits = |span: Span| {
            span.0.zip(self.certain.0).is_some_and(|((first, last), (from, to))| {
                first >= from - FITTING_DAYS && last <= to + FITTING_DAYS
            })
        };
        match best.iter().filter(|(_, (_, span))| fits(*span)).collect::<Vec<_>>()[..] {
            [(order, _)] => Finding::Fitting(**order),
            _ => Finding::Ambiguous,
        }
    }
}
