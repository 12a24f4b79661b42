//! Dates as invoices write them, in figures or with the month's name.

use chrono::NaiveDate;

use model::values::Date;

use super::words::{Word, is_among, key};

/// In German, English, French, Italian and Dutch, with the usual abbreviations.
const MONTHS: [&str; 12] = [
    "januar jaenner january janvier gennaio januari jan janv gen",
    "februar feber february fevrier febbraio februari feb febr fev fevr",
    "maerz march mars marzo maart mar maer mrz mrt",
    "april avril aprile apr avr",
    "mai may maggio mei mag",
    "juni june juin giugno jun giu",
    "juli july juillet luglio jul juil lug",
    "august aout agosto augustus aug ago",
    "september septembre settembre sep sept set",
    "oktober october octobre ottobre okt oct ott",
    "november novembre nov",
    "dezember december decembre dicembre dez dec dic",
];
const WEEKDAYS: &str = "montag dienstag mittwoch donnerstag freitag samstag sonntag monday tuesday \
    wednesday thursday friday saturday sunday mon tue wed thu fri sat sun den d am le il the";

/// What a date means if the day comes first, and what if the month does. Most mean one day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Written {
    pub day_first: Option<Date>,
    pub month_first: Option<Date>,
    /// As in `04-06-2026`, which is European.
    pub has_dashes: bool,
}

impl Written {
    fn certain(date: Option<Date>) -> Option<Self> {
        date.map(|_| Self { day_first: date, month_first: date, has_dashes: false })
    }
}

fn date(year: &str, month: u32, day: &str) -> Option<Date> {
    let day =
        ["st", "nd", "rd", "th", "er"].iter().find_map(|it| day.strip_suffix(it)).unwrap_or(day);
    let year = match (year.len(), year.parse::<i32>().ok()?) {
        (2, year) => 2000 + year,
        (4, year @ 1990..2100) => year,
        _ => return None,
    };
    Date::new(NaiveDate::from_ymd_opt(year, month, day.parse().ok().filter(|_| day.len() <= 2)?)?)
}

fn of_parts(parts: [&str; 3], has_points: bool) -> Option<Written> {
    let named = |part: &str| MONTHS.iter().position(|names| is_among(&key(part), names));
    let month = |part: &str| part.parse().ok().filter(|_| part.len() <= 2);
    let [first, second, third] = parts;
    match (named(first), named(second)) {
        (Some(index), _) => Written::certain(date(third, index as u32 + 1, second)),
        (_, Some(index))
            if first.len() == 4 && first.starts_with("20") && !first.ends_with("th") =>
        {
            Written::certain(date(first, index as u32 + 1, third))
        }
        (_, Some(index)) => Written::certain(date(third, index as u32 + 1, first)),
        _ if first.len() == 4 => Written::certain(date(first, month(second)?, third)),
        _ => {
            let day_first = date(third, month(second)?, first);
            if has_points && day_first.is_some() {
                return Written::certain(day_first);
            }
            let month_first = date(third, month(first)?, second);
            day_first.or(month_first).map(|_| Written { day_first, month_first, has_dashes: false })
        }
    }
}

/// The date with which the words begin, and how many of them it takes.
pub fn read(words: &[Word]) -> Option<(Written, usize)> {
    let skipped = words.iter().take(2).take_while(|word| word.is(WEEKDAYS)).count();
    let mut parts = Vec::new();
    for (index, word) in words.iter().enumerate().skip(skipped).take(5) {
        parts.extend(word.bare().split(['.', '/', '-', ',']).filter(|part| !part.is_empty()));
        if let [first, second, third] = parts[..] {
            let has_name = parts.iter().any(|part| part.starts_with(char::is_alphabetic));
            let has_points = words[skipped].text.trim_end_matches('.').contains('.')
                || (index > skipped && words[skipped].text.ends_with('.'));
            // Three numbers with only spaces between them are no date, and neither is `1.234,56`.
            let is_joined = index == skipped || has_points || index == skipped + 4;
            if !has_name && (!is_joined || word.bare().contains(',')) {
                return None;
            }
            let written = of_parts([first, second, third], has_points)?;
            return Some((Written { has_dashes: word.text.contains('-'), ..written }, index + 1));
        }
    }
    None
}

pub fn all_in(words: &[Word]) -> impl Iterator<Item = Written> {
    (0..words.len()).filter_map(|start| Some(read(&words[start..])?.0))
}
