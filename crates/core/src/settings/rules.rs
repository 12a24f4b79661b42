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
    mut facts: Facts,
) -> Result<()> {
    if after != before {
        let stored = setup::rule_set(write.db, tenant, kind)?;
        stored.iter().try_for_each(|set| write.require_unaltered(set.rules))?;
        let rules = write.seal(Sealed::Settings, &serde_json::to_string(after)?)?;
        let (id, kind) = (stored.map_or(Id::NEW, |set| set.id), kind.map(str::to_owned));
        write.insert(RuleSet { id, tenant: tenant.to_owned(), kind: kind.clone(), rules })?;
        (facts.changes, facts.name) = (Some(after.changes_from(before)), kind);
        facts.previous.get_or_insert_default().extend(before.changes_from(after));
    }
    if write.has_unlogged_changes() {
        write.log(EventType::RulesChanged, Topic::of_tenant(tenant), facts)?;
    }
    Ok(())
}
