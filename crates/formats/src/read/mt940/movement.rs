//! Reads field 61, which holds a movement's dates, direction, amount and references.

use chrono::{Datelike, NaiveDate};

use model::detail::{Detail, Mark};
use model::entry::{Entry, Nature};
use model::language::Phrase;
use model::values::{Currency, Date};
use model::{Class, phrase};

use super::fields::Field;
use super::information;
use crate::read::reading::excerpt;
use crate::read::{purpose, statement};

/// Each mark, with whether money goes out. `RC` reverses a credit, and `RD` a debit.
const MARKS: [(&str, bool); 4] = [("RC", true), ("RD", false), ("C", false), ("D", true)];

/// Such as `2603020303DR1190,00NTRFNONREF//4711`. `information` is the lines of its field 86.
pub fn read(
    field: &Field<'_>,
    information: &[&str],
    class: Class,
    currency: Currency,
) -> Result<Entry, Phrase> {
    let text = field.lines[0].trim();
    let no_date = || {
        let written = excerpt(text.split(char::is_alphabetic).next().unwrap_or_default());
        phrase!("Datum „{written}“ ist kein Datum", "Date “{written}” is not a date")
    };
    let (value_date, booked, rest) = dates(text).ok_or_else(no_date)?;
    let rest = rest.trim_start();
    let (mark, is_debit) =
        MARKS.into_iter().find(|(mark, _)| rest.starts_with(mark)).ok_or_else(|| {
            phrase!("es fehlt, ob Soll oder Haben", "it does not say whether debit or credit")
        })?;
    // The last letter of the currency may stand before the amount.
    let rest = &rest[mark.len()..];
    let rest = rest.strip_prefix(|letter: char| letter.is_ascii_alphabetic()).unwrap_or(rest);
    let (amount, rest) = rest.split_at(rest.find(['N', 'F', 'S']).unwrap_or(rest.len()));
    let money = statement::amount(amount, currency, is_debit)?;
    if rest.is_empty() && !amount.contains(',') {
        return Err(phrase!("der Umsatz bricht mittendrin ab", "the movement breaks off"));
    }
    let (kind, references) = rest.split_at_checked(4).unwrap_or((rest, ""));
    let (own_reference, bank_reference) = references.split_once("//").unwrap_or((references, ""));

    let mut entry = Entry::new(Some(field.line), class, booked.or(Some(value_date)), money);
    if mark.starts_with('R') {
        entry.nature = Nature::Reversal;
    } else if kind.ends_with("RTI") {
        information::mark_returned(&mut entry);
    }
    if kind.ends_with("DDT") {
        entry.add_mark(Mark::DirectDebit);
    }
    information::apply(
        &mut entry,
        if information.is_empty() { &field.lines[1..] } else { information },
    );
    purpose::add_id(&mut entry, Detail::BankReference, bank_reference);
    // `KREF+` and `EREF` only say that the reference is in field 86.
    if !matches!(own_reference.trim().trim_end_matches('+'), "KREF" | "EREF" | "PREF" | "MARF") {
        purpose::add_id(&mut entry, Detail::OtherReference, own_reference);
    }
    if booked.is_some() {
        entry.add_detail(Detail::ValueDate, value_date.to_string());
    }
    Ok(entry)
}

/// The value date, the booking day if it is given, and the rest.
fn dates(text: &str) -> Option<(Date, Option<Date>, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if digits != 6 && digits != 10 {
        return None;
    }
    let number = |place: usize| text[place..place + 2].parse::<u32>().ok();
    let year = number(0)? as i32;
    let value_date = day(year + if year < 80 { 2000 } else { 1900 }, number(2)?, number(4)?)?;
    if digits == 6 {
        return Some((Date::new(value_date)?, None, &text[digits..]));
    }
    // The booking day has no year, and may lie on the other side of New Year.
    let (month, day_of_month) = (number(6)?, number(8)?);
    let booked = (-1..=1)
        .filter_map(|shift| day(value_date.year() + shift, month, day_of_month))
        .min_by_key(|booked| (*booked - value_date).abs())?;
    Some((Date::new(value_date)?, Some(Date::new(booked)?), &text[digits..]))
}

/// German banks count interest in months of thirty days, and so write the 30th of February.
fn day(year: i32, month: u32, day: u32) -> Option<NaiveDate> {
    NaiveDate::from_ymd_opt(year, month, day).or_else(|| {
        NaiveDate::from_ymd_opt(year, 3, 1)?
            .pred_opt()
            .filter(|_| month == 2 && matches!(day, 29 | 30))
    })
}
