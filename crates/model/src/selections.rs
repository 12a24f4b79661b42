//! A filter together with what its caller may see.

use std::collections::BTreeMap;

use chrono_tz::Tz;

use crate::access::Scope;
use crate::case_filter::ListCases;
use crate::log_filter::LogFilter;
use crate::policy::Policy;

/// The tenants' time zones.
pub struct Zones {
    pub usual: Tz,
    pub others: BTreeMap<String, Tz>,
}

impl Zones {
    pub fn of(&self, tenant: Option<&str>) -> Tz {
        tenant.and_then(|it| self.others.get(it)).copied().unwrap_or(self.usual)
    }
}

/// The events or decisions that a filter asks for, among those that its caller may see.
pub struct LogSelection {
    pub scope: Scope,
    pub filter: LogFilter,
    pub search: String,
    pub zones: Zones,
}

impl LogSelection {
    pub fn is_everything(&self) -> bool {
        self.scope == Scope::All && self.filter == LogFilter::default()
    }

    pub fn covers(&self, tenant: &str) -> bool {
        self.scope.covers(tenant)
            && self.filter.tenant.as_deref().is_none_or(|named| named == tenant)
    }

    pub fn everything() -> Self {
        let zones = Zones {
            usual: Policy::defaults().time_zone.map_or(Tz::UTC, |it| it.0),
            others: BTreeMap::new(),
        };
        Self { scope: Scope::All, filter: LogFilter::default(), search: String::new(), zones }
    }
}

/// The cases that a request asks for, among those that its caller may see.
pub struct Selection<'a> {
    pub scope: &'a Scope,
    pub request: ListCases,
    /// Whose cases count as the caller's, where that is asked.
    pub mine: Option<Vec<String>>,
}
