//! Creating a tenant on purpose.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::facts::Facts;
use model::values::Name;
use model::{Code, Error, EventType, Result, phrase};
use store::{Topic, Write, tenants};

use crate::settings::tenants::Tenants;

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
    if !tenants::exists(write.db, &tenant)? {
        write.log(EventType::TenantCreated, Topic::of_tenant(&tenant), Facts::default())?;
    }
    Ok(CreatedTenant { tenant })
}
