//! What is looked at once an operation has succeeded: its compensation, its group, and equal amounts.

use std::collections::BTreeMap;

use super::edit::Edit;
use super::{corrections, suspicion};
use crate::audit::event::Facts;
use crate::matching::{Confidence, Ground, Grounds, parties};
use crate::model::dossier::Dossier;
use crate::model::entry::{Entry, Source};
use crate::model::policy::Policy;
use crate::model::rows::{Attempt, Version};
use crate::model::{EventType, Reason, Rule, State};
use crate::rules::cases;
use crate::store::entries::Keys;
use crate::store::{Connection, candidates, dossiers, row};
use crate::values::{Money, Time};
use crate::{Result, limits};

pub fn of_success(edit: &mut Edit<'_, '_>) -> Result<()> {
    let operation = edit.dossier.operation.clone();
    if operation.corrects_digest.is_some() {
        return corrections::complete_compensation(edit);
    }
    let policy = edit.write.policy(&operation.tenant, Some(&operation.kind))?;
    if operation.group_digest.is_some() && policy.compare_group_amounts == Some(true) {
        compare_group(edit, &policy)?;
    }
    if policy.monitor_equal_amounts == Some(true) && !edit.dossier.is_undecided() {
        monitor_equal_amounts(edit)?;
    }
    Ok(())
}

fn compared(rule: Rule) -> Facts {
    Facts { rule: Some(rule), ..Facts::default() }
}

/// Each kind's amounts are added up, so that two part payments settle one invoice.
fn compare_group(edit: &mut Edit<'_, '_>, policy: &Policy) -> Result<()> {
    let (db, own_id) = (edit.write.db, edit.dossier.operation.id);
    let steps = dossiers::steps_of(db, &edit.dossier.operation)?;
    let (mut sums, mut others) = (BTreeMap::<_, Money>::new(), Vec::new());
    for step in steps.iter().filter(|step| step.operation.corrects_digest.is_none()) {
        let (kind, current) = (&step.operation.kind, step.current());
        let takes_part = step.state(current) == State::Succeeded
            && edit.write.policy(&step.operation.tenant, Some(kind))?.compare_group_amounts
                == Some(true);
        match dossiers::content(db, current)?.money().filter(|_| takes_part) {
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
    let asks_this = |step: &&Dossier| {
        step.is_undecided()
            && step.case.as_ref().is_some_and(|case| case.rule == Some(Rule::GroupAmounts))
    };
    // A group has one such case at a time, which a later step extends or resolves.
    match steps.iter().find(asks_this) {
        Some(asked) if asked.operation.id != own_id => {
            let own_version = edit.dossier.current();
            let mut asked = Edit::new(edit.write, asked.clone());
            asked.link([own_version]);
            if agree {
                cases::close(&mut asked.dossier);
            }
            asked.log(EventType::OperationCompared, compared(Rule::GroupAmounts))
        }
        _ if agree || edit.dossier.is_undecided() => Ok(()),
        _ => {
            let (current, now) = (edit.dossier.current(), edit.write.now);
            cases::raise_by(
                &mut edit.dossier,
                Rule::GroupAmounts,
                Reason::TargetConflict,
                current,
                now,
            );
            edit.link(others);
            edit.log(EventType::OperationCompared, compared(Rule::GroupAmounts))
        }
    }
}

fn first_success(dossier: &Dossier) -> Option<Time> {
    dossier.attempts.iter().find(|attempt| Attempt::succeeded(attempt))?.ended_at
}

fn monitor_equal_amounts(edit: &mut Edit<'_, '_>) -> Result<()> {
    let (db, dossier) = (edit.write.db, &edit.dossier);
    let (operation, current) = (&dossier.operation, dossier.current());
    let document = dossiers::content(db, current)?
        .document
        .filter(|_| dossier.succeeded_before(current).is_none());
    let Some(own) = document.and_then(|it| Entry::of_document(&it, current, &operation.kind))
    else {
        return Ok(());
    };
    let (keys, exceptions) =
        (parties::keys(&own.party), suspicion::Exceptions::of(db, &operation.tenant)?);
    let since = Some(edit.write.now.plus_seconds(-limits::EQUAL_AMOUNT_SECONDS));
    let mut twins = Vec::new();
    for other in candidates::near(db, Keys::of_tenant(&operation.tenant), &own)? {
        if let Source::Workflow { version_id, kind } = &other.source
            && (kind, other.class, other.money) == (&operation.kind, own.class, own.money)
            && parties::keys(&other.party).iter().any(|key| keys.contains(key))
            && !exceptions.cover(&other, &own)
            && let Some(theirs) = unrelated(db, dossier, *version_id)?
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
    suspicion::raise_beside(edit, question, current, &twins, Some(own.money.minor.abs()))?;
    edit.log(EventType::OperationCompared, compared(Rule::EqualAmounts))
}

/// The version's operation, if that is another one and no case has held the two side by side.
fn unrelated(db: &Connection, own: &Dossier, version_id: i64) -> Result<Option<Dossier>> {
    let other = dossiers::by_id(db, row::get::<Version>(db, version_id)?.operation_id)?;
    let links = |from: &Dossier, to: &Dossier| {
        from.links.iter().any(|link| to.version(link.version_id).is_some())
    };
    let is_unrelated =
        other.operation.id != own.operation.id && !links(own, &other) && !links(&other, own);
    Ok((is_unrelated && other.current() == version_id).then_some(other))
}
