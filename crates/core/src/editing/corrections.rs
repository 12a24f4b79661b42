//! Row 6: reversals and corrections, and the compensations that they carry out.

use model::facts::{self, Facts};
use model::grounds::{Ground, Grounds};
use model::operation_state::OperationState;
use model::rows::{Id, Version};
use model::rules::{cases, decisions};
use model::{Content, EventType, Progress, Reason, Result, Rule};
use store::{Read, contents, operations};
use tlog::event::Sealed;

use super::duplicate_check;
use super::edit::Edit;

pub fn original(read: &Read<'_>, correction: &OperationState) -> Result<Option<OperationState>> {
    let digest = correction.operation.corrects_digest.as_ref();
    Ok(digest.map(|digest| operations::by_key(read.db, digest)).transpose()?.flatten())
}

/// The case that waits for this operation's record, and no other, to be offset.
fn compensation(
    read: &Read<'_>,
    original: &OperationState,
) -> Result<Option<(OperationState, usize)>> {
    for state in [original.clone()]
        .into_iter()
        .chain(operations::offsetting(read.db, original.operation.id)?)
    {
        let pending = state.decisions.iter().position(|made| made.progress == Progress::Pending);
        let Some(index) = pending else { continue };
        let mut offset = operations::dispositions(read.db, state.decisions[index].id)?;
        offset.retain(|disposition| disposition.is_offset);
        let names_another = offset.is_empty()
            && !state.links.is_empty()
            && state.decisions[index].target_id != state.target_id();
        if !names_another && offset.iter().all(|it| original.version(it.version_id).is_some()) {
            return Ok(Some((state, index)));
        }
    }
    Ok(None)
}

/// The record to offset: the one that a person named, or else the original's.
pub fn target_id(read: &Read<'_>, correction: &OperationState) -> Result<Option<String>> {
    let Some(original) = original(read, correction)? else { return Ok(None) };
    let named = compensation(read, &original)?;
    let named = named.and_then(|(state, index)| state.decisions[index].target_id.clone());
    Ok(named.or_else(|| original.target_id()))
}

/// Opens a case unless the original has succeeded and is not corrected like this already.
pub fn objection(
    edit: &mut Edit<'_, '_>,
    version_id: Id<Version>,
    content: &Content,
) -> Result<Option<(Rule, Reason)>> {
    let (db, now) = (edit.write.db, edit.write.now);
    let conflict = (Rule::Correction, Reason::ContentConflict);
    let Some(original) = original(edit.write, &edit.state)? else { return Ok(Some(conflict)) };
    let first = edit.state.versions.iter_mut().filter(|version| version.previous_id.is_none());
    first.for_each(|version| version.previous_id = Some(original.current()));
    if !original.has_succeeded() && compensation(edit.write, &original)?.is_none() {
        cases::raise_by(&mut edit.state, conflict.0, conflict.1, version_id, now);
        edit.link([original.current()]);
        return Ok(Some(conflict));
    }
    let (mut siblings, mut is_repeated) = (Vec::new(), false);
    let mut sum = content.money().map_or(0, |money| money.minor);
    let others = operations::corrections_of(db, &original.operation.key_digest)?.into_iter();
    let own = &edit.state.operation;
    for other in
        others.filter(|other| other.operation.id != own.id && other.operation.kind == own.kind)
    {
        if duplicate_check::is_live(Some(other.version_state(other.current()))) {
            let theirs = operations::content(db, other.current())?;
            is_repeated |= theirs.money() == content.money()
                && (content.money().is_some() || theirs.meaning() == content.meaning());
            sum = sum.saturating_add(theirs.money().map_or(0, |money| money.minor));
            siblings.push((other.current(), 100, Grounds::of(&[Ground::SameOriginal])));
        }
    }
    let whole = operations::content(db, original.current())?.money().map(|money| money.minor);
    let offsets_too_much =
        whole.is_some_and(|whole| sum.signum() != whole.signum() && sum.abs() > whole.abs());
    if siblings.is_empty() || !is_repeated && !offsets_too_much {
        return duplicate_check::objection(
            edit,
            version_id,
            content,
            duplicate_check::Against::All,
        );
    }
    let objection = (Rule::Correction, Reason::SuspectedDuplicate);
    let at_risk = content.money().map(|money| money.minor.abs());
    duplicate_check::raise_beside(edit, objection, version_id, &siblings, at_risk)?;
    Ok(Some(objection))
}

/// A correction that has succeeded completes the compensation, unless it offsets only a part.
pub fn complete_compensation(correction: &mut Edit<'_, '_>) -> Result<()> {
    let Edit { write, state: own, .. } = correction;
    let Some(original) = original(write, own)? else { return Ok(()) };
    let Some((state, index)) = compensation(write, &original)? else { return Ok(()) };
    let size = |of: &OperationState| {
        Ok::<_, model::Error>(
            operations::content(write.db, of.current())?
                .money()
                .map(|it| (it.minor.abs(), it.currency)),
        )
    };
    let is_partial = size(own)?.zip(size(&original)?).is_some_and(|(own, whole)| own != whole);
    // The record that it offset is known only if it began after the person had named that record.
    let began_at = own.attempts.last().and_then(|attempt| attempt.started_at);
    if is_partial
        || began_at < Some(state.decisions[index].decided_at)
        || state.operation.id == own.operation.id
    {
        return Ok(());
    }
    let reference =
        own.target_id().map_or_else(|| contents::text(write.db, own.operation.key), Ok)?;
    let mut edit = Edit::new(write, state);
    let (sealed, moment) = (edit.write.seal(Sealed::Reference, &reference)?, edit.moment());
    decisions::complete(&mut edit.state, index, sealed, &reference, moment);
    let facts =
        Facts { rule: Some(Rule::Correction), ..facts::facts_of(&edit.state.decisions[index]) };
    edit.log_case(EventType::CaseCompleted, facts)
}
