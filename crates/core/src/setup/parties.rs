//! A tenant's excepted parties.

use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use model::facts::Facts;
use model::rows::{ExceptedParty, Id, number_in};
use model::values::{Key, Name, Note};
use model::{Code, Error, EventType, Result, phrase};
use store::bills::findings;
use store::{Topic, Write, contents, row};
use tlog::event::Sealed;

use super::rules::{Rules, view};
use crate::findings::searching;
use crate::runtime::Stages;
use crate::settings::tenants::Tenants;

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ExceptParty {
    pub tenant: Option<Name>,
    /// Its name or account number.
    pub party: Key,
    pub reason: Note,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct IncludeParty {
    pub exception_id: Name,
}

fn log(write: &mut Write<'_>, kind: EventType, tenant: String, facts: Facts) -> Result<Rules> {
    write.log(kind, Topic::of_tenant(&tenant), facts)?;
    view(write, tenant, None)
}

pub fn except(write: &mut Write<'_>, request: ExceptParty) -> Result<Rules> {
    let exception = ExceptedParty {
        id: Id::NEW,
        tenant: write.tenant(request.tenant.as_ref())?,
        party: write.seal(Sealed::Party, request.party.trim())?,
        reason: write.seal(Sealed::Reason, &request.reason)?,
        made_by: write.actor.name.clone(),
        made_at: write.now,
        lifted_at: None,
    };
    let tenant = write.insert(exception)?.tenant;
    log(write, EventType::PartyExcepted, tenant, Facts::default())
}

pub fn include(stages: &Stages<'_>, request: IncludeParty) -> Result<Rules> {
    searching::then_catch_up(stages, stages.write(|write| lift(write, request)))
}

fn lift(write: &mut Write<'_>, IncludeParty { exception_id }: IncludeParty) -> Result<Rules> {
    let exception = number_in(&exception_id)
        .map(|id| row::find::<ExceptedParty>(write.db, id))
        .transpose()?
        .flatten();
    let mut exception = exception
        .filter(|exception| exception.lifted_at.is_none() && write.scope.covers(&exception.tenant))
        .ok_or_else(|| {
            Error::new(
                Code::NotFound,
                phrase!("Diese Ausnahme besteht nicht.", "This exception is not in force."),
            )
            .at("exception_id")
        })?;
    exception.lifted_at = Some(write.now);
    write.save(&mut exception)?;
    findings::call_for_search(write.db, &exception.tenant, false)?;
    write.seal(Sealed::Party, &contents::text(write.db, exception.party)?)?;
    log(write, EventType::PartyIncluded, exception.tenant, Facts::default())
}
