//! Who gets a case and by when: routing, stand-ins, due times, and the way up to the lead.

use model::access::Permission;
use model::operation_state::OperationState;
use model::policy::Policy;
use model::rows::Case;
use model::rules::calendar;
use model::values::{Amount, Money};
use model::{Reason, Result};
use store::{Read, accounts, row};

use crate::accounts::roles;
use crate::accounts::stand_ins::at_desk;
use crate::settings::tenants::Tenants;
use crate::views;

/// Gives an unassigned case its assignee, and any case its due time unless it has an earlier one.
pub fn apply(
    read: &Read<'_>,
    policy: &Policy,
    case: &mut Case,
    money: Option<Money>,
) -> Result<()> {
    let own_reason = case.reason;
    let fits = |reason: Option<Reason>, from: &Option<Amount>| {
        reason.is_none_or(|reason| reason == own_reason)
            && (from.is_none() || policy.reaches(from.as_ref(), money))
    };
    let hours = policy
        .due_times
        .iter()
        .flatten()
        .filter(|due| fits(due.reason, &due.from_amount))
        .map(|due| due.hours)
        .min();
    let due_at = hours.and_then(|hours| calendar::after_business_hours(policy, read.now, hours));
    case.due_at = case.due_at.into_iter().chain(due_at).min();
    for route in
        policy.routes.iter().flatten().filter(|route| fits(route.reason, &route.from_amount))
    {
        if case.assignee.is_none() {
            case.assignee = at_desk(read, &route.assignee, &case.tenant)?;
        }
    }
    Ok(())
}

pub fn new_question(
    read: &Read<'_>,
    state: &mut OperationState,
    starts_afresh: bool,
) -> Result<()> {
    let OperationState { operation, case: Some(case), .. } = state else { return Ok(()) };
    if starts_afresh {
        (case.due_at, case.overdue_at) = (None, None);
    }
    let policy = read.policy(&operation.tenant, Some(&operation.kind))?;
    if policy.routes.is_none() && policy.due_times.is_none() {
        return Ok(());
    }
    let document =
        views::sourced(read.db, operation, &row::get(read.db, case.subject_id)?)?.document;
    apply(read, &policy, case, document.and_then(|document| document.money()))
}

/// Where the tenant has no lead who is there, the case stays with whoever has it.
pub fn to_lead(read: &Read<'_>, state: &mut OperationState) -> Result<()> {
    let OperationState { operation, case: Some(case), .. } = state else { return Ok(()) };
    let named = read.policy(&operation.tenant, Some(&operation.kind))?.lead.map(String::from);
    let mut leads = accounts::all(read.db)?;
    leads.sort_by_key(|account| account.id);
    // Whoever merely set the server up holds every role there, and reads no queue.
    leads.iter_mut().for_each(|account| account.is_local = false);
    leads.retain(|it| {
        roles::may(read.db, it, Permission::Lead, Some(&case.tenant)).unwrap_or(false)
    });
    for name in named.into_iter().chain(leads.into_iter().map(|account| account.name)) {
        if let Some(lead) = at_desk(read, &name, &case.tenant)? {
            case.assignee = Some(lead);
            break;
        }
    }
    Ok(())
}
