//! The parts of a tenant's rules that say who gets a case, and by when.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::codes::Reason;
use crate::language::{Phrase, phrase, vocabulary};
use crate::values::json::json_string;
use crate::values::{Amount, Name};

/// A condition that is left out always holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct Route {
    pub reason: Option<Reason>,
    pub from_amount: Option<Amount>,
    pub assignee: Name,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct DueTime {
    pub reason: Option<Reason>,
    pub from_amount: Option<Amount>,
    /// Business hours.
    pub hours: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, TS)]
#[ts(type = "string")]
pub struct Zone(pub chrono_tz::Tz);

json_string!(Zone, { "type": "string", "examples": ["Europe/Berlin"] });

impl FromStr for Zone {
    type Err = Phrase;

    fn from_str(text: &str) -> Result<Self, Phrase> {
        text.parse().map(Self).map_err(|_| {
            phrase!("keine Zeitzone wie Europe/Berlin", "not a time zone such as Europe/Berlin")
        })
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.name())
    }
}

/// Minutes after midnight, written as `08:00-17:00`.
#[derive(Clone, Copy, Debug, PartialEq, TS)]
#[ts(type = "string")]
pub struct Hours {
    pub from: u32,
    pub until: u32,
}

json_string!(Hours, { "type": "string", "examples": ["08:00-17:00"] });

impl FromStr for Hours {
    type Err = Phrase;

    fn from_str(text: &str) -> Result<Self, Phrase> {
        let minutes = |time: &str| {
            let (hour, minute) = time.trim().split_once(':').unwrap_or((time.trim(), "0"));
            let (hour, minute) =
                (u32::from(hour.parse::<u8>().ok()?), u32::from(minute.parse::<u8>().ok()?));
            Some(hour * 60 + minute).filter(|&minutes| minute < 60 && minutes <= 24 * 60)
        };
        let ends =
            text.split_once(['-', '–']).and_then(|(from, until)| minutes(from).zip(minutes(until)));
        let hours = ends
            .filter(|(from, until)| from + 60 <= *until)
            .map(|(from, until)| Self { from, until });
        hours.ok_or_else(|| {
            phrase!(
                "keine Zeitspanne von mindestens einer Stunde, wie 08:00-17:00",
                "not a span of at least an hour, such as 08:00-17:00"
            )
        })
    }
}

impl fmt::Display for Hours {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, until } = self;
        write!(formatter, "{:02}:{:02}-{:02}:{:02}", from / 60, from % 60, until / 60, until % 60)
    }
}

vocabulary! {
    Weekday {
        Monday = "mon", "Mo", "Mon";
        Tuesday = "tue", "Di", "Tue";
        Wednesday = "wed", "Mi", "Wed";
        Thursday = "thu", "Do", "Thu";
        Friday = "fri", "Fr", "Fri";
        Saturday = "sat", "Sa", "Sat";
        Sunday = "sun", "So", "Sun";
    }
}

vocabulary! {
    /// Whose public holidays apply.
    Region {
        None = "none", "Keine", "None";
        Germany = "DE", "Deutschland, bundesweit", "Germany, nationwide";
        BadenWuerttemberg = "DE-BW", "Baden-Württemberg", "Baden-Württemberg";
        Bavaria = "DE-BY", "Bayern", "Bavaria";
        Berlin = "DE-BE", "Berlin", "Berlin";
        Brandenburg = "DE-BB", "Brandenburg", "Brandenburg";
        Bremen = "DE-HB", "Bremen", "Bremen";
        Hamburg = "DE-HH", "Hamburg", "Hamburg";
        Hesse = "DE-HE", "Hessen", "Hesse";
        Mecklenburg = "DE-MV", "Mecklenburg-Vorpommern", "Mecklenburg-Western Pomerania";
        LowerSaxony = "DE-NI", "Niedersachsen", "Lower Saxony";
        NorthRhine = "DE-NW", "Nordrhein-Westfalen", "North Rhine-Westphalia";
        Rhineland = "DE-RP", "Rheinland-Pfalz", "Rhineland-Palatinate";
        Saarland = "DE-SL", "Saarland", "Saarland";
        Saxony = "DE-SN", "Sachsen", "Saxony";
        SaxonyAnhalt = "DE-ST", "Sachsen-Anhalt", "Saxony-Anhalt";
        Schleswig = "DE-SH", "Schleswig-Holstein", "Schleswig-Holstein";
        Thuringia = "DE-TH", "Thüringen", "Thuringia";
        Austria = "AT", "Österreich", "Austria";
    }
}
