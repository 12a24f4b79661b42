//! Business hours in a tenant's time zone.

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, TimeDelta, TimeZone};
use chrono_tz::Tz;
use holiday_de::{GermanHoliday, GermanRegion};

use crate::policy::Policy;
use crate::team::{Region, Weekday};
use crate::values::Time;

/// More than the longest due time needs with one business hour a week.
const DAYS_AHEAD: usize = 20_000;

fn is_holiday(region: Region, day: NaiveDate) -> bool {
    use GermanRegion as State;
    let state = match region {
        Region::None => return false,
        // What these two states share is what all do.
        Region::Germany => return State::Berlin.is_holiday(day) && State::Hessen.is_holiday(day),
        // Bavaria's days, without Good Friday and with another national day and 8 December.
        Region::Austria => {
            let lacks = [GermanHoliday::Karfreitag, GermanHoliday::TagDerDeutschenEinheit];
            return matches!((day.month(), day.day()), (10, 26) | (12, 8))
                || State::Bayern
                    .holiday_from_date(day)
                    .is_some_and(|holiday| !lacks.contains(&holiday));
        }
        Region::BadenWuerttemberg => State::BadenWuerttemberg,
        Region::Bavaria => State::Bayern,
        Region::Berlin => State::Berlin,
        Region::Brandenburg => State::Brandenburg,
        Region::Bremen => State::Bremen,
        Region::Hamburg => State::Hamburg,
        Region::Hesse => State::Hessen,
        Region::Mecklenburg => State::MechlenburgVorpommern,
        Region::LowerSaxony => State::Niedersachsen,
        Region::NorthRhine => State::NordrheinWestfalen,
        Region::Rhineland => State::RheinlandPfalz,
        Region::Saarland => State::Saarland,
        Region::Saxony => State::Sachsen,
        Region::SaxonyAnhalt => State::SachsenAnhalt,
        Region::Schleswig => State::SchleswigHolstein,
        Region::Thuringia => State::Thueringen,
    };
    state.is_holiday(day)
}

fn is_business_day(policy: &Policy, day: NaiveDate) -> bool {
    let weekday = Weekday::ALL[day.weekday().num_days_from_monday() as usize];
    policy.business_days.iter().flatten().any(|&open| open == weekday)
        && !policy.holiday_region.is_some_and(|region| is_holiday(region, day))
        && !policy.holidays.iter().flatten().any(|off| off.naive() == day)
}

/// A time that the clocks repeat is its first occurrence, and one that they skip is the moment after.
fn instant(zone: Tz, day: NaiveDate, minutes: u32) -> Option<DateTime<Tz>> {
    let local = |minutes: u32| day.and_time(NaiveTime::MIN) + TimeDelta::minutes(minutes.into());
    (minutes..=minutes + 24 * 60)
        .find_map(|minutes| zone.from_local_datetime(&local(minutes)).earliest())
}

pub fn after_business_hours(policy: &Policy, start: Time, hours: u32) -> Option<Time> {
    let (zone, open) = (policy.time_zone?.0, policy.business_hours?);
    let (start, mut left) = (start.utc().with_timezone(&zone), TimeDelta::hours(hours.into()));
    for day in
        start.date_naive().iter_days().take(DAYS_AHEAD).filter(|&day| is_business_day(policy, day))
    {
        let (from, until) =
            (instant(zone, day, open.from)?.max(start), instant(zone, day, open.until)?);
        if from + left <= until {
            return Some(std::time::SystemTime::from(from + left).into());
        }
        left -= (until - from).max(TimeDelta::zero());
    }
    None
}
