//! Whether a row could be a known record, as another export writes it. Exports differ in their columns,
//! so only what both have can tell them apart.

use model::Class;
use model::content::ERASED;
use model::detail::Detail;
use model::entry::Entry;
use model::file_format::FileFormat;
use model::values::{Currency, Date, fold};

use super::accounts::{are_of_one_account, own_account};

/// The days between the two epochs of workbooks, which the readers of format 6 confused.
pub const EPOCH_SHIFT: i32 = 1462;
/// A purpose of this length may have been cut off.
const SHORTEST_CUT_TEXT: usize = 27;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Something differs that exports may differ in. It counts only within a run.
    Faint,
    /// Nothing differs, but that is so with a second booking too.
    Equal,
    /// It carries the same id, or is the same day's movement on the same account.
    Certain,
}

/// How the two records were read.
#[derive(Clone, Copy)]
pub struct Origin {
    pub formats: [Option<FileFormat>; 2],
    /// Of the known record.
    pub is_from_old_readers: bool,
}

pub fn is_erased(entry: &Entry) -> bool {
    let Entry { party, reference, text, allocation, voucher, details, .. } = entry;
    let texts = [&party.name, reference, text, allocation, voucher].into_iter();
    texts.chain(details.iter().map(|(_, text)| text)).any(|text| text.contains(ERASED))
}

pub fn value_day(entry: &Entry) -> Option<i32> {
    entry.detail(Detail::ValueDate)?.parse().ok().map(Date::number)
}

/// The days that another export may give for it.
pub fn days(entry: &Entry) -> impl Iterator<Item = i32> + use<> {
    std::iter::once(entry.day()).chain(value_day(entry).filter(|&day| day != entry.day()))
}

/// Letters and digits only, since banks wrap texts anywhere and spell umlauts in three ways.
pub fn squashed(text: &str) -> String {
    let mut text = fold(text);
    text.retain(char::is_alphanumeric);
    text.replace("ae", "a").replace("oe", "o").replace("ue", "u")
}

/// None if either is empty.
fn are_equal(one: &str, other: &str) -> Option<bool> {
    (!one.is_empty() && !other.is_empty()).then(|| one == other)
}

fn is_start(one: &str, other: &str) -> bool {
    one.starts_with(other) || other.starts_with(one)
}

fn share(one: &Entry, other: &Entry, detail: Detail) -> Option<bool> {
    one.detail(detail).and(other.detail(detail))?;
    Some(one.details_of(detail).any(|own| other.details_of(detail).any(|others| others == own)))
}

/// Everything that a record says, whichever field holds it.
fn all_text(entry: &Entry) -> String {
    let Entry { party, reference, text, allocation, voucher, details, .. } = entry;
    let fields = [text, reference, &party.name, &party.number, &party.iban, allocation, voucher];
    let texts = fields.into_iter().chain(details.iter().map(|(_, text)| text));
    texts.map(|text| squashed(text) + " ").collect()
}

/// Both have the same size of amount.
pub fn of(row: &Entry, known: &Entry, origin: Origin) -> Option<Likeness> {
    let has_same_guid = are_equal(&row.guid, &known.guid);
    let were_posted_together = row
        .posted
        .zip(known.posted)
        .is_none_or(|(one, other)| one.0 <= other.1 && other.0 <= one.1);
    let account = are_of_one_account(row, known);
    if !has_same_guid.unwrap_or(were_posted_together) || account == Some(false) {
        return None;
    }
    let is_by_value_date = match (value_day(row), value_day(known)) {
        (Some(day), None) => day == known.day(),
        (None, Some(day)) => day == row.day(),
        _ => false,
    };
    let is_same_day = row.day() == known.day();
    let likeness = match () {
        _ if (row.class, row.money) != (known.class, known.money) => None,
        _ if !is_same_day && !is_by_value_date => None,
        _ if is_erased(known) => of_erased(row, known, account),
        _ if row.class == Class::Payment || own_account(row).is_some() => {
            of_movements(row, known, origin, account)
        }
        _ => of_bookings(row, known),
    };
    let is_misread_day = is_by_value_date || row.day() - known.day() == EPOCH_SHIFT;
    let misread =
        || of_misread(row, known, origin.formats).filter(|_| is_same_day || is_misread_day);
    let likeness = if origin.is_from_old_readers && likeness < Some(Likeness::Equal) {
        likeness.max(misread())
    } else {
        likeness
    };
    let was_posted_on_one_day =
        row.posted.is_some_and(|(first, last)| first == last && first != row.day())
            && row.posted == known.posted;
    let has_same_id =
        has_same_guid.or(are_equal(&row.voucher, &known.voucher)).unwrap_or(was_posted_on_one_day);
    match likeness? {
        Likeness::Equal if has_same_id && is_same_day => Some(Likeness::Certain),
        // What has changed under a known GUID is a new version.
        Likeness::Faint if has_same_guid.is_some() && !origin.is_from_old_readers => None,
        likeness => Some(likeness),
    }
}

fn have_same_allocation(one: &Entry, other: &Entry) -> bool {
    let has_all = |one: &str, other: &str| {
        other.is_empty() || other.split(" · ").all(|part| one.split(" · ").any(|own| own == part))
    };
    (has_all(&one.allocation, &other.allocation) || has_all(&other.allocation, &one.allocation))
        && are_equal(&one.voucher, &other.voucher) != Some(false)
}

fn of_erased(row: &Entry, known: &Entry, account: Option<bool>) -> Option<Likeness> {
    let differs =
        known.reference != ERASED && are_equal(&row.reference, &known.reference) == Some(false);
    let is_certain = account == Some(true) || row.identity == known.identity;
    (!differs).then_some(if is_certain { Likeness::Certain } else { Likeness::Equal })
}

fn of_bookings(row: &Entry, known: &Entry) -> Option<Likeness> {
    let (one, other) = (&row.party, &known.party);
    let party = are_equal(&one.number, &other.number).or(are_equal(&one.name, &other.name));
    if party == Some(false)
        || are_equal(&row.reference, &known.reference) == Some(false)
        || !is_start(&row.text, &known.text)
        || !is_start(&one.name, &other.name)
        || !have_same_allocation(row, known)
    {
        return None;
    }
    let is_equal = (party.is_some() || one == other) && row.reference == known.reference;
    Some(if is_equal { Likeness::Equal } else { Likeness::Faint })
}

fn of_movements(
    row: &Entry,
    known: &Entry,
    origin: Origin,
    account: Option<bool>,
) -> Option<Likeness> {
    // Each format has bank references of its own, and so may a batch's notice and its statement.
    let is_same_format = origin.formats[0] == origin.formats[1];
    let bank_reference = share(row, known, Detail::BankReference);
    let is_other_entry = bank_reference == Some(false)
        && is_same_format
        && share(row, known, Detail::BatchId) != Some(true);
    let ids =
        [row, known].map(|entry| squashed(entry.detail(Detail::EndToEndId).unwrap_or_default()));
    let ibans = [row, known].map(|entry| squashed(&entry.party.iban));
    let are_ibans = ibans.iter().all(|iban| iban.starts_with(char::is_alphabetic));
    let iban = are_equal(&ibans[0], &ibans[1]).filter(|_| are_ibans);
    if is_other_entry
        || iban == Some(false) && !origin.is_from_old_readers
        || !is_start(&ids[0], &ids[1])
        || are_equal(&row.party.number, &known.party.number) == Some(false)
        || !have_same_allocation(row, known)
    {
        return None;
    }
    let (own_text, known_text) = (all_text(row), all_text(known));
    let is_either_in_the_other = |field: fn(&Entry) -> &str| {
        let has_all = |text: &str, entry| {
            field(entry).split_whitespace().all(|word| text.contains(&squashed(word)))
        };
        has_all(&known_text, row) || has_all(&own_text, known)
    };
    let lacks = |entry: &Entry, text: &str, other: &Entry| {
        !text.contains(&squashed(&other.reference)) && entry.text.len() < SHORTEST_CUT_TEXT
    };
    let has_references = !row.reference.is_empty() && !known.reference.is_empty();
    let is_same_party = iban == Some(true) || is_either_in_the_other(|entry| &entry.party.name);
    let is_same_text = is_either_in_the_other(|entry| &entry.text);
    let has_other_reference = has_references
        && squashed(&row.reference) != squashed(&known.reference)
        && (!is_same_text || lacks(row, &own_text, known) || lacks(known, &known_text, row));
    let has_same_id = are_equal(&ids[0], &ids[1]) == Some(true)
        || bank_reference == Some(true) && row.detail(Detail::BatchAmount).is_none();
    // A statement is complete for its days, so another format of it cannot hold a further movement.
    let is_same_statement = account == Some(true) && (row.day() == known.day() || has_same_id);
    let is_equal = is_same_party && (is_same_text || is_same_statement && !is_same_format);
    match () {
        _ if has_other_reference && (is_same_format || !has_same_id) => None,
        _ if is_same_statement && (is_equal || has_same_id) => Some(Likeness::Certain),
        _ if is_equal || has_same_id && is_same_party => Some(Likeness::Equal),
        _ if is_same_statement && !is_same_format && is_same_text => Some(Likeness::Equal),
        _ if is_same_statement || is_same_party && !is_same_format => Some(Likeness::Faint),
        _ => None,
    }
}

/// Whether the readers of format 6 saw the two as equal, and so stored the second for being a second.
pub fn looked_equal(one: &Entry, other: &Entry) -> bool {
    (one.class, one.money, one.date, &one.reference)
        == (other.class, other.money, other.date, &other.reference)
        && of_bookings(one, other) == Some(Likeness::Equal)
}

/// The readers of format 6 may have missed a column or taken it for another, and mistaken the class,
/// the sign or the currency.
fn of_misread(row: &Entry, old: &Entry, formats: [Option<FileFormat>; 2]) -> Option<Likeness> {
    let is_comparable =
        formats[0] == formats[1] || old.class == Class::Payment && row.class == old.class;
    if !is_comparable || ![row.money.currency, Currency::EUR].contains(&old.money.currency) {
        return None;
    }
    let (text, old_text) = (all_text(row), all_text(old));
    let is_found = |old_field: &str, field: &str| {
        (!old_field.is_empty()).then(|| {
            text.contains(&squashed(old_field))
                || !field.is_empty() && old_text.contains(&squashed(field))
        })
    };
    let reference = is_found(&old.reference, &row.reference);
    let party = is_found(old.party.label(), row.party.label());
    let found = [reference, party, is_found(&old.text, &row.text)];
    let is_all_found = !found.contains(&Some(false));
    let has_same_sign = row.money.minor == old.money.minor;
    if row.class != old.class {
        // A ledger's payment entries look much like the bank's movements, and are other records.
        let is_bank_export =
            old.class == Class::Booking && old.voucher.is_empty() && old.party.number.is_empty();
        return (is_bank_export && is_all_found && has_same_sign).then_some(Likeness::Equal);
    }
    // What was taken for the supplier's number may be the ledger's own.
    let has_same_reference =
        are_equal(&row.reference, &old.reference).map(|is| is || row.voucher == old.reference);
    let is_equal = (is_all_found && has_same_reference != Some(false)
        || has_same_reference == Some(true) && found[2] != Some(false))
        && has_same_sign
        && have_same_allocation(row, old);
    match () {
        _ if is_equal && row.day() - old.day() != EPOCH_SHIFT => Some(Likeness::Equal),
        _ if reference == Some(false) && !row.reference.is_empty() && party != Some(true) => None,
        _ if is_all_found || found.contains(&Some(true)) => Some(Likeness::Faint),
        // The own company was taken for the party, and nothing else was read.
        _ if has_same_sign && found == [None, Some(false), None] => Some(Likeness::Faint),
        _ => None,
    }
}
