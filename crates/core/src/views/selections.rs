//! Turning a request's filter into a selection.

use model::case_filter::ListCases;
use model::log_filter::LogFilter;
use model::selections::{LogSelection, Selection};
use model::{Error, Result, phrase};
use store::{Read, setup};

use crate::accounts::stand_ins;

pub fn select_cases<'a>(read: &'a Read<'_>, request: ListCases) -> Result<Selection<'a>> {
    request.tenant.iter().try_for_each(|tenant| read.scope.require(Some(tenant)))?;
    let mine =
        (request.mine == Some(true)).then(|| stand_ins::covered_by_caller(read)).transpose()?;
    Ok(Selection { scope: &read.scope, request, mine })
}

pub fn select_events(read: &Read<'_>, filter: &LogFilter) -> Result<LogSelection> {
    filter.tenant.iter().try_for_each(|tenant| read.scope.require(Some(tenant)))?;
    filter.case_id.iter().try_for_each(|case_id| read.case(case_id).map(drop))?;
    if filter.first_day.zip(filter.last_day).is_some_and(|(first, last)| last < first) {
        return Err(Error::invalid(
            "last_day",
            phrase!("liegt vor dem ersten Tag", "lies before the first day"),
        ));
    }
    let mut selection = LogSelection {
        scope: read.scope.clone(),
        filter: filter.clone(),
        ..LogSelection::everything()
    };
    for tenant in setup::tenants_with_rules(read.db)? {
        let zone = setup::own_policy(read.db, &tenant, None)?
            .time_zone
            .filter(|it| it.0 != selection.zones.usual);
        selection.zones.others.extend(zone.map(|it| (tenant, it.0)));
    }
    Ok(selection)
}
