//! Which tenant a request means, and the rules in force there.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use model::access::{DEFAULT_TENANT, Scope};
use model::policy::Policy;
use model::values::{Date, Name, Time};
use model::{Error, Result, phrase};
use store::{Read, setup, tenants};

use super::tenant_slips;

pub trait Tenants {
    /// A new name makes a new tenant, unless it looks like a slip: as a tenant of its own it would
    /// know none of the keys and locks, and let everything run again.
    fn tenant(&self, named: Option<&Name>) -> Result<String>;

    /// The tenant for which a new name may be a slip. Another spelling of a known name is refused.
    fn resembled_tenant(&self, name: &str) -> Result<Option<String>>;

    /// The rules in force.
    fn policy(&self, tenant: &str, kind: Option<&str>) -> Result<Policy>;
}

impl Tenants for Read<'_> {
    fn tenant(&self, named: Option<&Name>) -> Result<String> {
        let tenant = named.map_or(DEFAULT_TENANT, |name| name);
        self.scope.require(Some(tenant))?;
        let Some(known) = self.resembled_tenant(tenant)? else { return Ok(tenant.to_owned()) };
        let fault = phrase!(
            "„{tenant}“ gibt es nicht, aber „{known}“. Ist ein anderer Mandant gemeint, legen Sie ihn bitte erst unter „Regeln“ oder mit tenant.create an",
            "there is no “{tenant}”, but there is “{known}”. If another tenant is meant, please create it first, under “Rules” or with tenant.create"
        );
        Err(Error::invalid("tenant", fault))
    }

    fn resembled_tenant(&self, name: &str) -> Result<Option<String>> {
        if name == DEFAULT_TENANT || tenants::exists(self.db, name)? {
            return Ok(None);
        }
        let mut known = tenants::listed(self.db)?;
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
        Ok(known.into_iter().find(|it| tenant_slips::is_slip(name, it)))
    }

    fn policy(&self, tenant: &str, kind: Option<&str>) -> Result<Policy> {
        let own = |kind| setup::own_policy(self.db, tenant, kind);
        let general = own(None)?.over(Policy::defaults());
        Ok(if kind.is_some() { own(kind)?.over(general) } else { general })
    }
}

/// In the tenant's time zone.
pub fn day_of(read: &Read<'_>, tenant: &str, time: Time) -> Result<Date> {
    let zone = read.policy(tenant, None)?.time_zone;
    Ok(zone.and_then(|zone| Date::new(time.in_zone(zone.0).date())).unwrap_or(time.local_date()))
}

/// Those that the caller may see.
pub fn visible(read: &Read<'_>) -> Result<Vec<String>> {
    match &read.scope {
        Scope::All => tenants::listed(read.db),
        Scope::Only(tenants) => Ok(Vec::from_iter(BTreeSet::from_iter(tenants.clone()))),
    }
}
