//! Storing a change of the rules with its event.

use model::facts::Facts;
use model::policy::Policy;
use model::rows::{Id, RuleSet};
use model::{EventType, Result};
use store::{Topic, Write, setup};
use tlog::event::Sealed;

pub fn store(
    write: &mut Write<'_>,
    tenant: &str,
    kind: Option<&str>,
    [before, after]: [&Policy; 2],
) -> Result<()> {
    if after == before {
        return Ok(());
    }
    let stored = setup::rule_set(write.db, tenant, kind)?;
    stored.iter().try_for_each(|set| write.require_unaltered(set.rules))?;
    let rules = write.seal(Sealed::Settings, &serde_json::to_string(after)?)?;
    let (id, kind) = (stored.map_or(Id::NEW, |set| set.id), kind.map(str::to_owned));
    write.insert(RuleSet { id, tenant: tenant.to_owned(), kind: kind.clone(), rules })?;
    // The log gives these two as facts of their own, and with the values that were in force.
    let [before, after] = [before, after].map(|it| {
        let (sensitivity, is_strict) = it.matching();
        Policy { sensitivity: Some(sensitivity), strict_matching: Some(is_strict), ..it.clone() }
    });
    let mut changes = after.changes_from(&before);
    let facts = Facts {
        sensitivity: changes.remove("sensitivity").and(after.sensitivity),
        strict_matching: changes.remove("strict_matching").and(after.strict_matching),
        changes: Some(changes).filter(|it| !it.is_empty()),
        previous: Some(before.changes_from(&after)),
        name: kind,
        ..Facts::default()
    };
    write.log(EventType::RulesChanged, Topic::of_tenant(tenant), facts)
}
