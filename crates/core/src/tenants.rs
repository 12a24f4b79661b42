//! Which tenant a request means, and the rules in force there.

use unicode_normalization::UnicodeNormalization;

use crate::model::policy::Policy;
use crate::store::{contents, events, setup};
use crate::transaction::Read;
use crate::values::Name;
use crate::{Error, Result, phrase};

pub const DEFAULT_TENANT: &str = "default";

impl Read<'_> {
    pub fn tenant(&self, named: Option<&Name>) -> Result<String> {
        let tenant = named.map_or(DEFAULT_TENANT, |name| name);
        self.scope.require(Some(tenant))?;
        if tenant != DEFAULT_TENANT && !events::names_tenant(self.db, tenant)? {
            self.refuse_other_spelling(tenant)?;
        }
        Ok(tenant.to_owned())
    }

    /// As a tenant of its own, it would know none of the keys and let everything run again.
    fn refuse_other_spelling(&self, new: &str) -> Result<()> {
        let plain = |name: &str| name.trim().nfc().collect::<String>().to_lowercase();
        // The German window calls the default tenant "Standard".
        let meant = if plain(new) == "standard" { DEFAULT_TENANT.to_owned() } else { plain(new) };
        let known = events::tenants(self.db)?.into_iter().chain([DEFAULT_TENANT.to_owned()]);
        match known.filter(|it| self.scope.covers(it)).find(|it| plain(it) == meant) {
            Some(known) => Err(Error::invalid(
                "tenant",
                phrase!(
                    "diesen Mandanten gibt es schon, in der Schreibweise „{known}“",
                    "this tenant exists already, spelled “{known}”"
                ),
            )),
            None => Ok(()),
        }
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
