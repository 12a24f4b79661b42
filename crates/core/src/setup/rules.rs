//! Reading and changing the rules.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::policy::{Policy, SetRules};
use model::requests::within;
use model::rows::ExceptedParty;
use model::values::{Currency, Money, Name, Time};
use model::{Error, Result, access, limits, phrase};
use store::bills::findings;
use store::{Read, Write, contents, setup, tenants};

use crate::accounts::stand_ins;
use crate::findings::searching;
use crate::runtime::Stages;
use crate::settings::rules::store;
use crate::settings::tenants::Tenants;

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct GetRules {
    pub tenant: Option<Name>,
    pub kind: Option<Name>,
}

/// The rules in force.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Rules {
    pub tenant: String,
    pub kind: Option<String>,
    #[serde(flatten)]
    pub in_force: Policy,
    /// Those that are set for exactly this tenant and kind.
    pub own: Policy,
    /// Those that would hold without them.
    pub inherited: Policy,
    pub exceptions: Vec<ExceptionView>,
    /// How many parties the master data has.
    pub known_parties: usize,
    /// The kinds and targets that are set up or in use.
    pub kinds: Vec<String>,
    pub targets: Vec<String>,
    pub kinds_with_rules: Vec<String>,
    /// What each of those has set.
    #[ts(type = "Record<string, Policy>")]
    pub rules_of_kinds: BTreeMap<String, Policy>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ExceptionView {
    pub exception_id: String,
    pub party: String,
    pub reason: String,
    pub made_by: String,
    pub made_at: Time,
}

fn inherited(read: &Read<'_>, tenant: &str, kind: Option<&str>) -> Result<Policy> {
    if kind.is_some() { read.policy(tenant, None) } else { Ok(Policy::defaults()) }
}

fn rules_of_kinds(read: &Read<'_>, tenant: &str) -> Result<BTreeMap<String, Policy>> {
    let mut rules = BTreeMap::new();
    for kind in setup::kinds_with_rules(read.db, tenant)? {
        let own = setup::own_policy(read.db, tenant, Some(&kind))?;
        if own != Policy::default() {
            rules.insert(kind, own);
        }
    }
    Ok(rules)
}

pub fn view(read: &Read<'_>, tenant: String, kind: Option<&str>) -> Result<Rules> {
    let db = read.db;
    let exception = |ExceptedParty { id, party, reason, made_by, made_at, .. }| {
        Ok(ExceptionView {
            exception_id: format!("exception-{id}"),
            party: contents::text(db, party)?,
            reason: contents::text(db, reason)?,
            made_by,
            made_at,
        })
    };
    let kinds = setup::kinds(db, &tenant)?;
    let rules_of_kinds = rules_of_kinds(read, &tenant)?;
    Ok(Rules {
        kind: kind.map(str::to_owned),
        in_force: read.policy(&tenant, kind)?,
        own: setup::own_policy(read.db, &tenant, kind)?,
        inherited: inherited(read, &tenant, kind)?,
        exceptions: tenants::exceptions(db, &tenant)?
            .into_iter()
            .map(exception)
            .collect::<Result<_>>()?,
        known_parties: tenants::parties(db, &tenant)?.len(),
        kinds_with_rules: rules_of_kinds.keys().cloned().collect(),
        rules_of_kinds,
        kinds,
        targets: setup::target_names(db, &tenant)?,
        tenant,
    })
}

pub fn get(read: &Read<'_>, request: GetRules) -> Result<Rules> {
    view(read, read.tenant(request.tenant.as_ref())?, request.kind.as_deref())
}

pub fn set(stages: &Stages<'_>, request: SetRules) -> Result<Rules> {
    searching::then_catch_up(stages, stages.write(|write| change(write, request)))
}

fn change(write: &mut Write<'_>, request: SetRules) -> Result<Rules> {
    let (tenant, kind) = (write.tenant(request.tenant.as_ref())?, request.kind.clone());
    let kind = kind.as_deref();
    let before = setup::own_policy(write.db, &tenant, kind)?;
    let mut own = before.clone().with(request);
    if kind.is_some() && (own.sensitivity.is_some() || own.strict_matching.is_some()) {
        let fault = phrase!(
            "sensitivity und strict_matching gelten für den ganzen Mandanten",
            "sensitivity and strict_matching hold for the whole tenant"
        );
        return Err(Error::invalid("kind", fault));
    }
    // Setting what is in force already is no change.
    if own.matching() == before.matching() {
        (own.sensitivity, own.strict_matching) = (before.sensitivity, before.strict_matching);
    } else {
        findings::call_for_search(write.db, &tenant, own.matching().0 != before.matching().0)?;
    }
    let currency = own.currency.or(inherited(write, &tenant, kind)?.currency);
    check(&mut own, currency.unwrap_or(Currency::EUR))?;
    if own.routes != before.routes {
        own.routes.iter().flatten().try_for_each(|route| {
            stand_ins::require_decider(write, &route.assignee, &tenant, "routes")
        })?;
    }
    if let Some(lead) = own.lead.as_ref().filter(|_| own.lead != before.lead)
        && !stand_ins::may(write, lead, access::Permission::Lead, &tenant)?
    {
        return Err(Error::invalid(
            "lead",
            phrase!(
                "„{lead}“ gehört in diesem Mandanten nicht zur Teamleitung",
                "“{lead}” is not a lead in this tenant"
            ),
        ));
    }
    store(write, &tenant, kind, [&before, &own])?;
    if kind.is_none() {
        let [before, after] = [before, own].map(|rules| rules.over(Policy::defaults()));
        for (kind, old) in rules_of_kinds(write, &tenant)? {
            let new = old.clone().after_tenant_changed(&before, &after);
            store(write, &tenant, Some(&kind), [&old, &new])?;
        }
    }
    view(write, tenant, kind)
}

/// Also gives the amounts their one spelling.
fn check(policy: &mut Policy, currency: Currency) -> Result<()> {
    let routed = policy.routes.iter_mut().flatten().map(|route| ("routes", &mut route.from_amount));
    let due = policy.due_times.iter_mut().flatten().map(|due| ("due_times", &mut due.from_amount));
    let amounts = [
        ("amount_threshold", &mut policy.amount_threshold),
        ("approval_required_from", &mut policy.approval_required_from),
        ("four_eyes_from", &mut policy.four_eyes_from),
    ];
    for (name, amount) in amounts.into_iter().chain(routed).chain(due) {
        let Some(amount) = amount else { continue };
        let money = Money::new(amount, currency).map_err(|fault| Error::invalid(name, fault))?;
        if money.minor < 0 {
            return Err(Error::invalid(
                name,
                phrase!("darf nicht negativ sein", "must not be negative"),
            ));
        }
        *amount = money.into();
    }
    for (name, number, most) in [
        ("lease_seconds", policy.lease_seconds, limits::LEASE_SECONDS),
        ("max_attempts", policy.max_attempts, limits::MAX_ATTEMPTS),
        ("backoff_seconds", policy.backoff_seconds, limits::BACKOFF_SECONDS),
        ("key_expiry_days", policy.key_expiry_days, limits::KEY_EXPIRY_DAYS),
    ] {
        number.map(|number| within(number.into(), name, most)).transpose()?;
    }
    for (name, length, most) in [
        ("required_fields", policy.required_fields.as_ref().map(Vec::len), limits::RULE_ENTRIES),
        ("protected_fields", policy.protected_fields.as_ref().map(Vec::len), limits::RULE_ENTRIES),
        ("ignored_fields", policy.ignored_fields.as_ref().map(Vec::len), limits::RULE_ENTRIES),
        (
            "source_precedence",
            policy.source_precedence.as_ref().map(Vec::len),
            limits::RULE_ENTRIES,
        ),
        ("side_effects", policy.side_effects.as_ref().map(Vec::len), limits::RULE_ENTRIES),
        ("routes", policy.routes.as_ref().map(Vec::len), limits::RULE_ENTRIES),
        ("due_times", policy.due_times.as_ref().map(Vec::len), limits::RULE_ENTRIES),
        ("holidays", policy.holidays.as_ref().map(Vec::len), limits::RULE_ENTRIES),
        ("party_list", policy.party_list.as_ref().map(Vec::len), limits::PARTY_LIST_ENTRIES),
    ] {
        if length > Some(most) {
            let fault = phrase!("hat mehr als {most} Einträge", "has more than {most} entries");
            return Err(Error::invalid(name, fault));
        }
    }
    for due in policy.due_times.iter().flatten() {
        within(due.hours.into(), "due_times", limits::DUE_HOURS)?;
    }
    if policy.business_days.as_ref().is_some_and(Vec::is_empty) {
        return Err(Error::invalid(
            "business_days",
            phrase!("darf nicht leer sein", "must not be empty"),
        ));
    }
    if policy.ignored_fields.iter().flatten().any(|field| !field.is_in_payload()) {
        let fault = phrase!(
            "nur Felder der Nutzdaten lassen sich übergehen, wie payload.sent_at",
            "only payload fields can be ignored, such as payload.sent_at"
        );
        return Err(Error::invalid("ignored_fields", fault));
    }
    Ok(())
}
