//! What is looked at once an operation has succeeded: its compensation, its group, and equal amounts.

use std::collections::BTreeMap;

use model::entry::{Entry, Source};
use model::facts::Facts;
use model::grounds::{Confidence, Ground, Grounds};
use model::matching::parties;
use model::operation_state::OperationState;
use model::policy::Policy;
use model::rows::{Attempt, Id, Version};
use model::rules::cases;
use model::values::{Money, Time};
use model::{EventType, Reason, Result, Rule, State, limits};
use store::keys::Keys;
use store::{Connection, candidates, operations, row};

use super::edit::Edit;
use super::{corrections, duplicate_check};
use crate::settings::tenants::Tenants;

pub trait LogChange {
    /// Saves the change with its events, and then sees to what follows if the operation has just succeeded.
    fn log(&mut self, kind: EventType, facts: Facts) -> Result<()>;
}

impl LogChange for Edit<'_, '_> {
    fn log(&mut self, kind: EventType, facts: Facts) -> Result<()> {
        if self.save(kind, facts)?.has_just_succeeded { follow_up(self) } else { Ok(()) }
    }
}

fn follow_up(edit: &mut Edit<'_, '_>) -> Result<()> {
    let operation = edit.state.operation.clone();
    if operation.corrects_digest.is_some() {
        return corrections::complete_compensation(edit);
    }
    let policy = edit.write.policy(&operation.tenant, Some(&operation.kind))?;
    if operation.group_digest.is_some() && policy.compare_group_amounts == Some(true) {
        compare_group(edit, &policy)?;
    }
    if policy.monitor_equal_amounts == Some(true) && !edit.state.is_undecided() {
        monitor_equal_amounts(edit)?;
    }
    Ok(())
}

fn compared(rule: Rule) -> Facts {
    Facts { rule: Some(rule), ..Facts::default() }
}

/// Each kind's amounts are added up, so that two part payments settle one invoice.
fn compare_group(edit: &mut Edit<'_, '_>, policy: &Policy) -> Result<()> {
    let (db, own_id) = (edit.write.db, edit.state.operation.id);
    let steps = operations::steps_of(db, &edit.state.operation)?;
    let (mut sums, mut others) = (BTreeMap::<_, Money>::new(), Vec::new());
    for step in steps.iter().filter(|step| step.operation.corrects_digest.is_none()) {
        let (kind, current) = (&step.operation.kind, step.current());
        let takes_part = step.version_state(current) == State::Succeeded
            && edit.write.policy(&step.operation.tenant, Some(kind))?.compare_group_amounts
                == Some(true);
        match operations::content(db, current)?.money().filter(|_| takes_part) {
            Some(money) => {
                let sum = sums
                    .entry((kind, money.currency.code()))
                    .or_insert(Money { minor: 0, ..money });
                sum.minor = sum.minor.saturating_add(money.minor);
                others.extend((step.operation.id != own_id).then_some(current));
            }
            None if step.operation.id == own_id => return Ok(()),
            None => {}
        }
    }
    let sizes: Vec<_> =
        sums.into_values().map(|sum| Money { minor: sum.minor.abs(), ..sum }).collect();
    let agree = sizes
        .iter()
        .all(|&one| sizes.iter().all(|&other| policy.is_within_threshold(Some(one), Some(other))));
    let asks_this = |step: &&OperationState| {
        step.is_undecided()
            && step.case.as_ref().is_some_and(|case| case.rule == Some(Rule::GroupAmounts))
    };
    // A group has one such case at a time, which a later step extends or resolves.
    match steps.iter().find(asks_this) {
        Some(asked) if asked.operation.id != own_id => {
            let own_version = edit.state.current();
            let mut asked = Edit::new(edit.write, asked.clone());
            asked.link([own_version]);
            if agree {
                cases::close(&mut asked.state);
            }
            asked.save(EventType::OperationCompared, compared(Rule::GroupAmounts)).map(drop)
        }
        _ if agree || edit.state.is_undecided() => Ok(()),
        _ => {
            let (current, now) = (edit.state.current(), edit.write.now);
            cases::raise_by(
                &mut edit.state,
                Rule::GroupAmounts,
                Reason::TargetConflict,
                current,
                now,
            );
            edit.link(others);
            edit.save(EventType::OperationCompared, compared(Rule::GroupAmounts)).map(drop)
        }
    }
}

fn first_success(state: &OperationState) -> Option<Time> {
    state.attempts.iter().find(|attempt| Attempt::succeeded(attempt))?.ended_at
}

fn monitor_equal_amounts(edit: &mut Edit<'_, '_>) -> Result<()> {
    let (db, state) = (edit.write.db, &edit.state);
    let (operation, current) = (&state.operation, state.current());
    let document = operations::content(db, current)?
        .document
        .filter(|_| state.succeeded_before(current).is_none());
    let Some(own) = document.and_then(|it| Entry::of_document(&it, current, &operation.kind))
    else {
        return Ok(());
    };
    let (keys, exceptions) = (
        parties::keys(&own.party),
        crate::bills::standing::ExceptedParties::of(db, &operation.tenant)?,
    );
    let since = Some(edit.write.now.plus_seconds(-limits::EQUAL_AMOUNT_SECONDS));
    let mut twins = Vec::new();
    for other in candidates::near(db, Keys::of_tenant(&operation.tenant), &own)? {
        if let Source::Workflow { version_id, kind } = &other.source
            && (kind, other.class, other.money) == (&operation.kind, own.class, own.money)
            && parties::keys(&other.party).iter().any(|key| keys.contains(key))
            && !exceptions.cover(&other, &own)
            && let Some(theirs) = unrelated(db, state, *version_id)?
            && first_success(&theirs) >= since
        {
            let grounds =
                Grounds::of(&[Ground::SameAmount, Ground::SameParty, Ground::WithinAnHour]);
            twins.push((*version_id, Confidence::Low.least_score(), grounds));
        }
    }
    if twins.is_empty() {
        return Ok(());
    }
    let question = (Rule::EqualAmounts, Reason::SuspectedDuplicate);
    duplicate_check::raise_beside(edit, question, current, &twins, Some(own.money.minor.abs()))?;
    edit.save(EventType::OperationCompared, compared(Rule::EqualAmounts)).map(drop)
}

/// The version's operation, if that is another one and no case has held the two side by side.
fn unrelated(
    db: &Connection,
    own: &OperationState,
    version_id: Id<Version>,
) -> Result<Option<OperationState>> {
    let other = operations::by_id(db, row::get::<Version>(db, version_id)?.operation_id)?;
    let links = |from: &OperationState, to: &OperationState| {
        from.links.iter().any(|link| to.version(link.version_id).is_some())
    };
    let is_unrelated =
        other.operation.id != own.operation.id && !links(own, &other) && !links(&other, own);
    Ok((is_unrelated && other.current() == version_id).then_some(other))
}
