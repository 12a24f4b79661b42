//! Scores one pair: the slip that would explain it, less what makes it normal or mere chance.

use super::block::Block;
use super::item::Item;
use super::references::{self, Reference, Slip};
use super::reversals::{self, is_mirrored};
use super::{amounts, calendar, parties, wording};
use crate::codes::Class;
use crate::detail::{Detail, Mark};
use crate::entry::{Entry, Nature, Source};
use crate::grounds::{Confidence, Ground, Grounds, Score};
use crate::rows::Origin;
use crate::values::fold;

pub type Likeness = (Score, Grounds);
const MOST_MENTIONS: usize = 30;
const PRO_FORMA_DAYS: u32 = 120;
const RECURRING: &[&str] = &[
    "miete",
    "pacht",
    "leasing",
    "abschlag",
    "vertrag",
    "beitrag",
    "abo",
    "monat",
    "rent",
    "lease",
    "contract",
    "monthly",
    "subscription",
];

/// Duplicates exist within one nature, and between workflows' operations within one kind.
pub fn are_comparable(one: &Item<'_>, other: &Item<'_>) -> bool {
    let (first, second) = (one.entry, other.entry);
    let kinds_differ = match (&first.source, &second.source) {
        (Source::Workflow { kind, .. }, Source::Workflow { kind: other, .. }) => {
            kind != other && [first, second].iter().all(|it| it.origin() == Origin::Workflow)
        }
        _ => false,
    };
    first.nature == second.nature
        && (first.money.minor.signum() == second.money.minor.signum()
            || is_mirrored(first, second)
            || is_mirrored(second, first))
        && !kinds_differ
        // Money on its way from one account to the next is booked at each step.
        && (first.nature != Nature::Transfer || reversals::accounts(first) == reversals::accounts(second))
        && !one.precedes_opening(other)
        && !other.precedes_opening(one)
        // A pro forma invoice announces the real one.
        && first.has_mark(Mark::ProForma) == second.has_mark(Mark::ProForma)
}

fn are_lines_of_one_document(first: &Item<'_>, second: &Item<'_>) -> bool {
    let (one, other) = (first.entry, second.entry);
    if !one.voucher.is_empty() && !other.voucher.is_empty() {
        let is_equal_row = (&one.allocation, &one.text, one.money)
            == (&other.allocation, &other.text, other.money);
        return (&one.voucher, one.date) == (&other.voucher, other.date) && !is_equal_row;
    }
    let are_other_items = one.money != other.money && one.text != other.text;
    first.run == second.run && (one.allocation != other.allocation || are_other_items)
}

/// What the two dates cost the score, and how they differ.
fn dates(first: &Item<'_>, second: &Item<'_>) -> (Score, Option<Ground>) {
    let Some((one, other)) = first.entry.date.zip(second.entry.date) else { return (5, None) };
    let cost = match first.day.abs_diff(second.day) {
        0 => return (0, Some(Ground::SameDate)),
        ..200 if calendar::is_misread(one, other) => return (4, Some(Ground::MisreadDate)),
        _ if calendar::is_misread(one, other) => return (14, Some(Ground::MisreadDate)),
        1..=27 => 4,
        28..=62 => 10,
        63..=180 => 18,
        _ => 28,
    };
    (cost, Some(Ground::ShiftedDate))
}

pub fn with_context(grounds: Grounds, first: &Item<'_>, second: &Item<'_>) -> Grounds {
    let party = match (first.business, second.business) {
        (None, _) | (_, None) => None,
        (one, other) if one != other => Some(Ground::OtherParty),
        _ if first.entry.party.label() == second.entry.party.label() => Some(Ground::SameParty),
        _ => Some(Ground::PartySpelling),
    };
    [party, dates(first, second).1].into_iter().flatten().fold(grounds, Grounds::and)
}

/// Two records of one party and amount.
pub fn same_amount(first: &Item<'_>, second: &Item<'_>, block: &Block<'_>) -> Option<Likeness> {
    if are_lines_of_one_document(first, second) {
        return None;
    }
    let is_same_day = first.day == second.day;
    if let Some((score, grounds)) = after_pro_forma(first, second, block) {
        return Some((score, with_context(grounds.and(Ground::SameAmount), first, second)));
    }
    let (score, grounds) = match (&first.reference, &second.reference) {
        (Some(one), Some(other)) => {
            let slipped = references::slip(one, other)
                .and_then(|slip| Some((with_slip(first, second, &slip, block)?, slip.grounds)));
            let slipped = slipped.into_iter().chain(by_mention(first, second, block));
            let slipped = slipped.max_by_key(|(score, _)| *score);
            let regardless = match () {
                _ if !is_same_day || first.business.is_none() => None,
                _ if block.is_strict => Some(Confidence::High.least_score()),
                _ => Some(40)
                    .filter(|_| block.size == 2 && !amounts::is_price_like(first.entry.money)),
            };
            match (slipped, regardless) {
                (Some((score, grounds)), floor) => (score.max(floor.unwrap_or(0)), grounds),
                (None, floor) => (floor?, Grounds::of(&[Ground::OtherReference])),
            }
        }
        _ => (without_reference(first, second, block)?, Grounds::of(&[Ground::NoReference])),
    };
    let is_telling =
        block.size == 2 && first.business.is_some() && score < Confidence::High.least_score();
    let grounds = if is_telling { grounds.and(Ground::RareAmount) } else { grounds };
    Some((score, with_context(grounds.and(Ground::SameAmount), first, second)))
}

/// Two payments may name several invoices each, and only one of them alike.
fn by_mention(first: &Item<'_>, second: &Item<'_>, block: &Block<'_>) -> Option<Likeness> {
    fn mentions<'e>(item: &Item<'e>) -> impl Iterator<Item = Reference<'e>> + use<'e> {
        let entry = item.entry;
        let texts = entry.details_of(Detail::MentionedReference).chain([&*entry.reference]);
        texts.take(MOST_MENTIONS).filter_map(Reference::new).filter(|it| it.digits() >= 3)
    }
    let has_mention = |item: &Item<'_>| item.entry.detail(Detail::MentionedReference).is_some();
    let (one, other) = first.reference.as_ref().zip(second.reference.as_ref())?;
    // What every charge of a series mentions is a contract or a customer.
    let could_be_series = first.day != second.day && block.size > 2
        || first.entry.date.zip(second.entry.date).is_some_and(|(one, other)| {
            first.day.abs_diff(second.day) >= 27
                && (calendar::is_month_step(one, other)
                    || amounts::is_price_like(first.entry.money))
        });
    let is_shared = (has_mention(first) || has_mention(second))
        && first.business.is_some()
        && !could_be_series
        && !one.is_spelling_of(other)
        && mentions(first).any(|own| mentions(second).any(|it| it.is_spelling_of(&own)));
    is_shared.then(|| (80 - dates(first, second).0, Grounds::of(&[Ground::MentionedReference])))
}

fn without_reference(first: &Item<'_>, second: &Item<'_>, block: &Block<'_>) -> Option<Score> {
    let (one, other) = (first.entry, second.entry);
    let reads_alike = one.text == other.text && one.allocation == other.allocation;
    let payees = one.detail(Detail::Payee).zip(other.detail(Detail::Payee));
    match first.day.abs_diff(second.day) {
        // One card acquirer collects for many shops.
        _ if payees.is_some_and(|(one, other)| one != other) => None,
        0 if reads_alike && first.reference.is_none() == second.reference.is_none() => Some(88),
        _ if first.business.is_none() => None,
        // Two card payments in one shop on one day are told apart by the bank's text.
        0 if one.class == Class::Payment
            && one.file_id().is_some()
            && other.file_id().is_some() =>
        {
            Some(45)
        }
        0 => Some(75),
        1..=14 if block.size == 2 && !amounts::is_price_like(one.money) => {
            Some(if reads_alike && !one.text.is_empty() { 55 } else { 40 })
        }
        _ => None,
    }
}

pub fn with_slip(
    first: &Item<'_>,
    second: &Item<'_>,
    slip: &Slip,
    block: &Block<'_>,
) -> Option<Score> {
    let (one, other) = first.reference.as_ref().zip(second.reference.as_ref())?;
    let (gap, is_price_like) =
        ((first.day - second.day).abs(), amounts::is_price_like(first.entry.money));
    let mut score = slip.score - dates(first, second).0;
    if let Some((date, other_date)) = first.entry.date.zip(second.entry.date).filter(|_| gap > 0) {
        let is_in_rhythm = |reference, day| {
            block.rhythm_of(reference, day).is_some_and(|usual| gap * 5 >= usual * 4)
        };
        let names_year = [date, other_date]
            .iter()
            .any(|date| first.entry.reference.contains(&date.year().to_string()));
        let is_usual = is_price_like || block.size > 2;
        let could_restart = if is_usual {
            one.digits() <= 6
        } else {
            one.digits() <= 4 && !calendar::is_misread(date, other_date)
        };
        let restarts_yearly =
            gap > 180 && date.year() != other_date.year() && could_restart && !names_year;
        if is_in_rhythm(one, first.day) || is_in_rhythm(other, second.day) || restarts_yearly {
            return None;
        }
        // The second charge of what may become a series.
        let is_month_step = calendar::is_month_step(date, other_date);
        let could_be_rent =
            is_month_step && is_price_like && !names_year && !one.is_labelled_invoice();
        if could_be_rent
            || (is_month_step || (27..=34).contains(&gap)) && names_a_contract(first.entry, one)
        {
            score -= 35;
        }
    }
    if first.business.is_none()
        && (one.digits() < 4 || slip.shared.is_some())
        && (gap > 0 || slip.score < 100)
    {
        score -= 30;
    }
    // Equal bills under one date or number get letters to tell them apart: 4711, 4711A, 4711B.
    let is_enumerated =
        || block.extensions_of(if one.plain.len() < other.plain.len() { one } else { other }) >= 2;
    let is_suffix = slip.grounds.has(Ground::Affix)
        && (one.plain.starts_with(&other.plain) || other.plain.starts_with(&one.plain));
    let are_dates = is_a_date(first) && is_a_date(second);
    if is_suffix && (is_enumerated() || are_dates && gap == 0 && is_price_like && block.size > 2)
        || are_dates
            && slip.shared.is_some()
            && gap > 0
            && first.entry.reference.len() == second.entry.reference.len()
            && calendar::spell_one_year(
                &first.entry.reference,
                &second.entry.reference,
                first.entry.date,
            )
    {
        score -= 30;
    }
    let Some(shared) = slip.shared else { return Some(score) };
    let chance = block.chance(one, other, shared);
    score -= [0.002, 0.01, 0.03, 0.1].iter().filter(|&&step| chance >= step).count() as Score * 6;
    // At a list price, two invoices with each other's digits are chance if both numbers fit their dates.
    let is_near = one.plain.len() == other.plain.len()
        && one.plain.len() - shared.min(one.plain.len()) <= if gap > 0 { 4 } else { 2 };
    if is_price_like
        && is_near
        && block.size > 2
        && block.is_in_sequence(one, first.day)
        && block.is_in_sequence(other, second.day)
    {
        score -= 18;
    }
    if block.size == 2 && !is_price_like {
        score += 4;
    } else if slip.grounds.has(Ground::Mistyped) {
        score -= 20;
    }
    Some(score)
}

/// Whether the number is one under which charges recur.
pub fn names_a_contract(entry: &Entry, number: &Reference<'_>) -> bool {
    let words = fold(&format!("{} {}", entry.reference, entry.text));
    number.digits() < 3
        || number.is_labelled_contract()
        || RECURRING.iter().any(|word| words.contains(word))
}

/// A pro forma invoice that was booked or paid, and then the final one as well.
fn after_pro_forma(first: &Item<'_>, second: &Item<'_>, block: &Block<'_>) -> Option<Likeness> {
    let is_possible = block.size <= 3
        && first.business.is_some()
        && first.entry.class != Class::Invoice
        && first.entry.reference != second.entry.reference
        && first.day.abs_diff(second.day) <= PRO_FORMA_DAYS;
    (is_possible && wording::is_pro_forma(first.entry) != wording::is_pro_forma(second.entry))
        .then(|| (if block.size == 2 { 80 } else { 64 }, Grounds::of(&[Ground::ProForma])))
}

/// A reminder that was taken for a new invoice: the same number, weeks later, and a little more.
fn with_fee(first: &Item<'_>, second: &Item<'_>, lines: usize) -> Option<Score> {
    let (earlier, later) = if first.day <= second.day { (first, second) } else { (second, first) };
    let (amount, unit) =
        (earlier.entry.money.minor.abs(), 10_i64.pow(earlier.entry.money.currency.decimals()));
    let fee = later.entry.money.minor.abs() - amount;
    if fee <= 0
        || fee > (amount / 10).max(10 * unit)
        || !(7..=180).contains(&(later.day - earlier.day))
    {
        return None;
    }
    let is_like_a_fee =
        fee <= 40 * unit && fee * 2 % unit == 0 && !amounts::is_price_like(earlier.entry.money);
    match earlier.reference.as_ref() {
        _ if wording::is_reminder(later.entry) => Some(88),
        Some(number) if is_like_a_fee && lines == 2 && !names_a_contract(earlier.entry, number) => {
            Some(68)
        }
        _ => None,
    }
}

/// Two of a party's `lines` records under one reference, with different amounts.
pub fn other_amount(first: &Item<'_>, second: &Item<'_>, lines: usize) -> Option<Likeness> {
    let (one, other) = first.reference.as_ref().zip(second.reference.as_ref())?;
    if let Some(score) = with_fee(first, second, lines) {
        let grounds = references::slip(one, other)?.grounds.and(Ground::Fee);
        let is_marked = [first, second].iter().any(|it| it.entry.has_mark(Mark::Reminder));
        let grounds = if is_marked { grounds.and(Ground::CopyOrReminder) } else { grounds };
        return Some((score, with_context(grounds, first, second)));
    }
    let (ground, score) = amounts::slip(first.entry.money.minor, second.entry.money.minor)?;
    if are_lines_of_one_document(first, second) {
        return None;
    }
    // Among many lines under one number, some amounts will resemble each other.
    let crowding = 3 * (lines as Score - 2).min(10);
    let score = score
        - 2 * dates(first, second).0.saturating_sub(2).max(0)
        - crowding
        - if one.digits() < 3 { 10 } else { 0 };
    Some((score, with_context(references::slip(one, other)?.grounds.and(ground), first, second)))
}

/// One amount and number under two of `party_count` parties. The amount is usual if either has it
/// on other records too.
pub fn other_party(
    first: &Item<'_>,
    second: &Item<'_>,
    party_count: usize,
    is_usual_amount: bool,
) -> Option<Likeness> {
    let (one, other) = first.reference.as_ref().zip(second.reference.as_ref())?;
    if first.business == second.business || are_lines_of_one_document(first, second) {
        return None;
    }
    let slip = references::slip(one, other).filter(|slip| slip.shared.is_none())?;
    let (entry, is_price_like) = (first.entry, amounts::is_price_like(first.entry.money));
    let is_unnamed = first.business.is_none() || second.business.is_none();
    // Namesakes do not send the same number and amount on the same day.
    let is_one_bill =
        || first.day == second.day && parties::have_one_name(&entry.party, &second.entry.party);
    let doubts = [
        (first.day != second.day, 2 * dates(first, second).0),
        (one.digits() < 3, 20),
        (one.digits() == 3, 8),
        (is_price_like, 6),
        ((is_price_like || is_usual_amount) && is_a_date(first), 20),
        (is_price_like && first.day != second.day && !one.is_labelled_invoice(), 6),
        (party_count > 2, 6 * party_count.min(8) as Score - 8),
        (parties::have_other_vat_ids(&entry.party, &second.entry.party) && !is_one_bill(), 25),
    ];
    let doubt: Score = doubts.iter().filter(|(applies, _)| *applies).map(|(_, cost)| cost).sum();
    let score = if is_unnamed { 90 } else { 76 } - (100 - slip.score) / 2 - doubt;
    Some((score, with_context(slip.grounds.and(Ground::SameAmount), first, second)))
}

/// Where a bill has no number, people enter its date. That identifies nothing.
fn is_a_date(item: &Item<'_>) -> bool {
    item.entry.date.is_some_and(|date| calendar::is_spelled_in(&item.entry.reference, date))
}
