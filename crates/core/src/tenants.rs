//! Which tenant a request means, how a new one comes about, and the rules in force there.

mod likeness;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unicode_normalization::UnicodeNormalization;

use crate::audit::event::Facts;
use crate::model::EventType;
use crate::model::policy::Policy;
use crate::store::{cases, contents, events, setup};
use crate::transaction::{Read, Topic, Write};
use crate::values::Name;
use crate::{Code, Error, Result, phrase};

pub const DEFAULT_TENANT: &str = "default";

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct CreateTenant {
    pub tenant: Name,
    /// Confirms that it is another tenant than the one whose name it resembles.
    pub distinct: Option<bool>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct CreatedTenant {
    pub tenant: String,
}

/// A tenant that exists already stays as it is.
pub fn create(write: &mut Write<'_>, request: CreateTenant) -> Result<CreatedTenant> {
    let tenant = String::from(request.tenant);
    write.scope.require(Some(&tenant))?;
    if let Some(known) = write.resembled_tenant(&tenant)?
        && request.distinct != Some(true)
    {
        let message = phrase!(
            "Es gibt schon den Mandanten „{known}“. Seine Sperren und Belege gelten für „{tenant}“ nicht.",
            "There is already the tenant “{known}”. Its locks and documents do not count for “{tenant}”."
        );
        return Err(Error::new(Code::InvalidField, message).at("distinct"));
    }
    if !events::names_tenant(write.db, &tenant)? {
        write.log(EventType::TenantCreated, Topic::of_tenant(&tenant), Facts::default())?;
    }
    Ok(CreatedTenant { tenant })
}

impl Read<'_> {
    /// A new name makes a new tenant, unless it looks like a slip: as a tenant of its own it would
    /// know none of the keys and locks, and let everything run again.
    pub fn tenant(&self, named: Option<&Name>) -> Result<String> {
        let tenant = named.map_or(DEFAULT_TENANT, |name| name);
        self.scope.require(Some(tenant))?;
        let Some(known) = self.resembled_tenant(tenant)? else { return Ok(tenant.to_owned()) };
        let fault = phrase!(
            "„{tenant}“ gibt es nicht, aber „{known}“. Ist ein anderer Mandant gemeint, legen Sie ihn bitte erst unter „Regeln“ oder mit tenant.create an",
            "there is no “{tenant}”, but there is “{known}”. If another tenant is meant, please create it first, under “Rules” or with tenant.create"
        );
        Err(Error::invalid("tenant", fault))
    }

    /// The tenant for which a new name may be a slip. Another spelling of a known name is refused.
    fn resembled_tenant(&self, name: &str) -> Result<Option<String>> {
        if name == DEFAULT_TENANT || events::names_tenant(self.db, name)? {
            return Ok(None);
        }
        let mut known = cases::tenants(self.db)?;
        if known.iter().any(|it| it == name) {
            return Ok(None);
        }
        known.push(DEFAULT_TENANT.to_owned());
        known.retain(|it| self.scope.covers(it));
        let plain = |name: &str| name.trim().nfc().collect::<String>().to_lowercase();
        // The German window calls the default tenant "Standard".
        let meant = if plain(name) == "standard" { DEFAULT_TENANT.to_owned() } else { plain(name) };
        if let Some(known) = known.iter().find(|it| plain(it) == meant) {
            let fault = phrase!(
                "diesen Mandanten gibt es schon, in der Schreibweise „{known}“",
                "this tenant exists already, spelled “{known}”"
            );
            return Err(Error::invalid("tenant", fault));
        }
        Ok(known.into_iter().find(|it| likeness::is_slip(name, it)))
    }

    /// The rules that are set for the tenant as a whole, or for this kind alone.
    pub fn own_policy(&self, tenant: &str, kind: Option<&str>) -> Result<Policy> {
        let rules = setup::rule_set(self.db, tenant, kind)?.map(|set| set.rules);
        Ok(contents::optional_json(self.db, rules)?.unwrap_or_default())
    }

    /// The rules in force.
    pub fn policy(&self, tenant: &str, kind: Option<&str>) -> Result<Policy> {
        let general = self.own_policy(tenant, None)?.over(Policy::defaults());
        Ok(if kind.is_some() { self.own_policy(tenant, kind)?.over(general) } else { general })
    }
}
