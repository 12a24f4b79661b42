//! Holds routine cases against the records that imports and targets have shown, whichever came first.

use std::collections::BTreeSet;

use model::entry::{Entry, Party, Source};
use model::facts::Facts;
use model::grounds::{Ground, Grounds, Score};
use model::matching::parties;
use model::matching::references::Reference;
use model::rows::{Id, Origin, Version};
use model::rules::{cases, existence, routine_holds};
use model::values::{Money, Name};
use model::{Basis, Class, Document, Error, EventType, Reason, Result, Rule, limits};
use store::keys::Keys;
use store::queue::waiting;
use store::{Write, candidates, operations, row, tenants};

use super::after_success::LogChange;
use super::duplicate_check::{self, Records};
use super::edit::Edit;
use crate::bills::standing;

type Match = (Entry, Score, Grounds);

/// After records have arrived. `version_ids` are the workflows' documents that lie near them.
pub fn confront_all(
    write: &mut Write<'_>,
    tenant: &str,
    version_ids: impl IntoIterator<Item = Id<Version>>,
) -> Result<()> {
    // The matcher does not know documents without an amount, so none of those lies near anything.
    let unmatched = waiting::of_tenant(write.db, tenant, true)?;
    confront_each(write, unmatched.iter().map(|case| case.subject_id).chain(version_ids))
}

pub fn confront_each(
    write: &mut Write<'_>,
    version_ids: impl IntoIterator<Item = Id<Version>>,
) -> Result<()> {
    for version_id in BTreeSet::from_iter(version_ids) {
        let Some(case) = waiting::about(write.db, version_id)? else { continue };
        let state = operations::by_id(write.db, case.operation_id)?;
        let mut edit = Edit::new(write, state);
        if let Some(rule) = confront(&mut edit)? {
            let facts = Facts { rule: Some(rule), ..Facts::default() };
            edit.log(EventType::OperationCompared, facts)?;
        }
    }
    Ok(())
}

/// The workflows' versions that may resemble this record.
pub fn near(write: &Write<'_>, tenant: &str, record: &Entry) -> Result<Vec<Id<Version>>> {
    let near = candidates::near(write.db, Keys::of_tenant(tenant), record)?;
    let version_id = |entry: Entry| match entry.source {
        Source::Workflow { version_id, .. } => Some(version_id),
        Source::File { .. } => None,
    };
    Ok(near.into_iter().filter_map(version_id).collect())
}

/// Makes the records that a routine case does not show yet its question. The caller logs it.
pub fn confront(edit: &mut Edit<'_, '_>) -> Result<Option<Rule>> {
    if !routine_holds::is_routinely_held(&edit.state) {
        return Ok(None);
    }
    let (db, current, moment) = (edit.write.db, edit.state.current(), edit.moment());
    let Some(document) = operations::content(db, current)?.document else { return Ok(None) };
    let tenant = edit.state.operation.tenant.clone();
    let (mut found, mut same) = (Vec::new(), None);
    for (record, score, grounds) in matches(edit, &document)? {
        let version_id = Records::default().of(edit.write, &tenant, &record)?.1;
        if edit.state.links.iter().all(|link| link.version_id != version_id) {
            if same.is_none() && is_its_record(&record, grounds) {
                same = Some((record, version_id));
            }
            found.push((version_id, score, grounds));
        }
    }
    let Some(likeliest) = found.first().map(|(version_id, ..)| *version_id) else {
        return Ok(None);
    };
    let shown = same.as_ref().map_or(likeliest, |(_, version_id)| *version_id);
    let (rule, reason) = match (duplicate_check::is_open_item(db, shown)?, &same) {
        (true, _) => (Rule::OpenItem, Reason::TargetConflict),
        (false, Some(_)) => (Rule::NotExpected, Reason::TargetConflict),
        (false, None) => (Rule::Match, Reason::SuspectedDuplicate),
    };
    let Some((record, version_id)) = same else {
        let at_risk = document.money().map(|money| money.minor.abs());
        duplicate_check::raise_beside(edit, (rule, reason), current, &found, at_risk)?;
        return Ok(Some(rule));
    };
    let theirs = operations::by_id(db, row::get::<Version>(db, version_id)?.operation_id)?;
    let voucher = record.voucher.parse::<Name>().ok().map(String::from);
    let basis = theirs.observation().map_or(Basis::Export, |seen| seen.basis);
    existence::note_record(&mut edit.state, basis, theirs.target_id().or(voucher), moment);
    cases::raise_by(&mut edit.state, rule, reason, current, moment.now);
    edit.link(found.into_iter().map(|(version_id, ..)| version_id));
    Ok(Some(rule))
}

/// More than a likeness. An imported invoice says only that it was received, not that it is in the target.
fn is_its_record(record: &Entry, grounds: Grounds) -> bool {
    use Ground::*;
    let has = |ground| grounds.has(ground);
    let is_named = has(SameReference) || has(Punctuation) || has(LeadingZeros);
    (is_named || has(NoReference) && has(SameDate) && has(SameAmount))
        && !has(OtherParty)
        && is_from_outside(record)
        && (record.file_id().is_none() || record.class != Class::Invoice)
}

fn is_from_outside(entry: &Entry) -> bool {
    entry.origin() != Origin::Workflow
}

/// The likeliest first. A document that lacks its amount or date is known by party and reference.
fn matches(edit: &Edit<'_, '_>, document: &Document) -> Result<Vec<Match>> {
    let (db, operation) = (edit.write.db, &edit.state.operation);
    let whole = Entry::of_document(document, edit.state.current(), &operation.kind);
    let mut found = Vec::new();
    for alike in whole.map_or(Ok(Vec::new()), |own| {
        duplicate_check::look_alikes(
            edit.write.db,
            &edit.state.operation.tenant,
            own,
            &edit.state.versions,
        )
    })? {
        if is_from_outside(&alike.0) || duplicate_check::is_booked_twin(db, &edit.state, &alike.0)?
        {
            found.push(alike);
        }
    }
    if !found.is_empty() || document.money().is_some() && document.date.is_some() {
        return Ok(found);
    }
    let own = outline(document)?;
    let mut near = candidates::near(db, Keys::of_tenant(&operation.tenant), &own)?;
    tenants::complete_parties(db, &operation.tenant, &mut near)?;
    for other in near.into_iter().filter(|it| is_from_outside(it) && is_same_document(&own, it)) {
        let stands = match other.source {
            Source::Workflow { version_id, .. } => {
                duplicate_check::is_live(standing::state_of(db, version_id)?)
            }
            Source::File { .. } => true,
        };
        if stands && found.len() < limits::MATCHES_PER_REQUEST {
            found.push((other, 100, Grounds::of(&[Ground::SameParty, Ground::SameReference])));
        }
    }
    Ok(found)
}

/// The document as an entry, with an amount of nothing where it has none.
pub fn outline(document: &Document) -> Result<Entry> {
    let nothing = || {
        let currency = "EUR".parse().map_err(|_| Error::internal("EUR is no currency"))?;
        Ok::<_, Error>(Money { minor: 0, currency })
    };
    let money = document.money().map_or_else(nothing, Ok)?;
    Ok(Entry {
        party: Party::of(document),
        reference: document.reference.as_deref().unwrap_or_default().trim().to_owned(),
        ..Entry::new(None, document.class.unwrap_or(Class::Booking), document.date, money)
    })
}

pub fn reference_of(entry: &Entry) -> Option<Vec<u8>> {
    Reference::new(&entry.reference).map(|reference| reference.unpadded())
}

/// The same class and reference, and the same party. One side may name only an account number and
/// the other only a name, and then the amount has to agree instead.
pub fn is_same_document(own: &Entry, other: &Entry) -> bool {
    let businesses = parties::businesses([&own.party, &other.party].into_iter());
    let (ours, theirs) = (parties::keys(&own.party), parties::keys(&other.party));
    let is_comparable = ours.iter().any(|one| theirs.iter().any(|two| one[..1] == two[..1]));
    let is_equal = own.money.minor == 0 || own.money.minor.abs() == other.money.minor.abs();
    own.class == other.class
        && reference_of(own).is_some_and(|own| Some(own) == reference_of(other))
        && (businesses[0].is_some() && businesses[0] == businesses[1] || !is_comparable && is_equal)
}
