//! Instants and calendar days.

use std::fmt;
use std::str::FromStr;

use chrono::{DateTime, Datelike, Local, NaiveDate, SecondsFormat, Utc};
use ts_rs::TS;

use super::json::json_string;
use crate::language::{Language, Phrase, phrase};

const YEARS: std::ops::RangeInclusive<i32> = 1900..=2999;

/// Milliseconds since 1970 in SQL, RFC 3339 in UTC in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, TS)]
#[ts(type = "string")]
pub struct Time(pub(crate) i64);

json_string!(Time, { "type": "string", "format": "date-time" });

impl Time {
    pub fn now() -> Self {
        Self(Utc::now().timestamp_millis())
    }

    pub fn plus_seconds(self, seconds: i64) -> Self {
        Self(self.0 + seconds * 1000)
    }

    /// Rounded up, and at least 1, so that a caller who waits this long is not early.
    pub fn seconds_until(self, later: Self) -> i64 {
        ((later.0 - self.0 + 999) / 1000).max(1)
    }

    pub fn unix_seconds(self) -> i64 {
        self.0.div_euclid(1000)
    }

    pub fn utc(self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(self.0).unwrap_or_default()
    }

    /// In this computer's time zone, spelled as a spreadsheet in that language reads it.
    pub fn local(self, language: Language) -> String {
        language.spell_time(self.utc().with_timezone(&Local).naive_local())
    }

    pub fn in_zone(self, zone: chrono_tz::Tz) -> chrono::NaiveDateTime {
        self.utc().with_timezone(&zone).naive_local()
    }

    pub fn local_date(self) -> Date {
        Date(self.utc().with_timezone(&Local).date_naive())
    }
}

impl From<std::time::SystemTime> for Time {
    fn from(time: std::time::SystemTime) -> Self {
        Self(DateTime::<Utc>::from(time).timestamp_millis())
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.utc().to_rfc3339_opts(SecondsFormat::Millis, true))
    }
}

impl FromStr for Time {
    type Err = Phrase;

    fn from_str(text: &str) -> Result<Self, Phrase> {
        let time =
            DateTime::parse_from_rfc3339(text).ok().filter(|time| YEARS.contains(&time.year()));
        time.map(|time| Self(time.timestamp_millis())).ok_or_else(|| {
            phrase!(
                "kein gültiger Zeitpunkt mit Zeitzone, wie 2026-11-03T09:14:00Z",
                "not a real time with a time zone, such as 2026-11-03T09:14:00Z",
            )
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, TS)]
#[ts(type = "string")]
pub struct Date(NaiveDate);

json_string!(Date, { "type": "string", "format": "date" });

impl Date {
    pub fn new(date: NaiveDate) -> Option<Self> {
        YEARS.contains(&date.year()).then_some(Self(date))
    }

    /// The inverse of [`Self::number`].
    pub fn of_number(number: i32) -> Option<Self> {
        Self::new(NaiveDate::from_num_days_from_ce_opt(number)?)
    }

    /// Days since the year 1.
    pub fn number(self) -> i32 {
        self.0.num_days_from_ce()
    }

    pub fn naive(self) -> NaiveDate {
        self.0
    }

    /// The first moment of this day, or of one so many days later. Where the clocks skip midnight, the one after.
    pub fn start_in(self, days_later: u64, zone: chrono_tz::Tz) -> Time {
        let midnight = (self.0 + chrono::Days::new(days_later)).and_time(chrono::NaiveTime::MIN);
        let moment = (0..=48).find_map(|halves| {
            (midnight + chrono::TimeDelta::minutes(30 * halves)).and_local_timezone(zone).earliest()
        });
        Time(moment.map_or(0, |it| it.timestamp_millis()))
    }

    pub fn year(self) -> i32 {
        self.0.year()
    }
    pub fn spelled(self, language: Language) -> String {
        self.0.format(language.pick("%d.%m.%Y", "%Y-%m-%d")).to_string()
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl FromStr for Date {
    type Err = Phrase;

    fn from_str(text: &str) -> Result<Self, Phrase> {
        let date = NaiveDate::parse_from_str(text, "%Y-%m-%d").ok();
        date.and_then(Self::new).ok_or_else(|| {
            phrase!(
                "kein gültiges Datum der Form JJJJ-MM-TT",
                "not a real date of the form YYYY-MM-DD"
            )
        })
    }
}
