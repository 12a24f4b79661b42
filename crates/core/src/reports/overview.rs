//! The lead's figures. Each comes with the filter that lists the cases behind it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::case_filter::{ListCases, PastFigure};
use model::values::{Name, Sums, Time};
use model::{Choice, Progress, Reason, Result, Status, limits};
use store::tally::Tally;
use store::{Read, queue, statistics};

use super::figures::{Figure, counted};
use super::management;
use crate::views::compensations::offsets;
use crate::views::{Compensation, selections};

const DAY: i64 = 24 * 3600;
/// The ages in days at which the backlog's steps begin.
const AGES: [i64; 5] = [0, 1, 3, 7, 30];

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct GetOverview {
    pub tenant: Option<Name>,
    /// The period of what has been done, whose figures stay as they were at its end. The backlog is always the present one.
    pub from: Option<Time>,
    pub until: Option<Time>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Age {
    pub from_days: i64,
    pub until_days: Option<i64>,
    pub cases: Figure,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct TimeToResolve {
    /// The filter has the reason.
    pub cases: Figure,
    pub median_seconds: i64,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Repeats {
    pub source: String,
    /// Requests that got `skip`.
    pub skipped: i64,
    pub duplicates: Figure,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Overview {
    /// All undecided cases, and the money at risk in them.
    pub backlog: Figure,
    pub by_age: Vec<Age>,
    /// The open cases. The others of the backlog wait for a lead, not for their assignee.
    pub by_person: Vec<Figure>,
    pub awaiting_approval: Figure,
    /// Approved attempts that have not succeeded yet.
    pub to_run: Figure,
    pub overdue: Figure,
    pub deadlines_met: Figure,
    pub deadlines_missed: Figure,
    pub times_to_resolve: Vec<TimeToResolve>,
    /// Those that workflows began, and how many of them needed no person.
    pub operations: i64,
    pub settled_automatically: i64,
    pub needed_a_person: ListCases,
    /// Held duplicates that a person kept from running.
    pub stopped: Figure,
    /// Compensations that have been carried out, and those still to be.
    pub recovered: Figure,
    pub to_recover: Figure,
    pub repeats: Vec<Repeats>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Groups {
    /// Each has one tenant, reason, source and kind, which its filter names. The largest is first.
    pub groups: Vec<Figure>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ListCompensations {
    pub tenant: Option<Name>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Compensations {
    /// A line for each record that is to be offset, the oldest decision first.
    pub compensations: Vec<Compensation>,
}

pub(super) fn figure(read: &Read<'_>, filter: ListCases) -> Result<Figure> {
    let Tally { count, sums, .. } =
        queue::tally(read.db, &selections::select_cases(read, filter.clone())?, [])?
            .pop()
            .unwrap_or_default();
    Ok(Figure { count, sums, filter })
}

fn name(text: &Option<String>) -> Option<Name> {
    text.as_ref()?.parse().ok()
}

pub fn groups(read: &Read<'_>, request: ListCases) -> Result<Groups> {
    let tallies = queue::tally(
        read.db,
        &selections::select_cases(read, request.clone())?,
        ["tenant", "reason", "source", "kind"],
    )?;
    let group = |Tally { by, count, sums }| {
        let reason = by[1].as_deref().and_then(Reason::from_code);
        Figure {
            count,
            sums,
            filter: ListCases {
                tenant: name(&by[0]),
                reason,
                source: name(&by[2]),
                kind: name(&by[3]),
                ..request.clone()
            },
        }
    };
    Ok(Groups {
        groups: tallies.into_iter().take(limits::DEFAULT_PAGE_ROWS as usize).map(group).collect(),
    })
}

pub fn compensations(
    read: &Read<'_>,
    ListCompensations { tenant }: ListCompensations,
) -> Result<Compensations> {
    Ok(Compensations {
        compensations: offsets(
            read,
            ListCases { tenant, ..ListCases::default() },
            Progress::Pending,
        )?,
    })
}

pub(super) fn compensated(
    read: &Read<'_>,
    period: &ListCases,
    progress: Progress,
    figure: PastFigure,
) -> Result<Figure> {
    let (count, sums) = management::compensated(read, period, progress)?;
    Ok(Figure { count, sums, filter: counted(period, figure) })
}

fn past_figure(period: &ListCases, figure: PastFigure, tally: Option<Tally>) -> Figure {
    let Tally { count, sums, .. } = tally.unwrap_or_default();
    Figure { count, sums, filter: counted(period, figure) }
}

fn by_age(read: &Read<'_>, backlog: &ListCases) -> Result<Vec<Age>> {
    let ago = |days: i64| read.now.plus_seconds(-days * DAY);
    let step = |(index, &from_days): (usize, &i64)| {
        let until_days = AGES.get(index + 1).copied();
        let (opened_from, opened_until) =
            (until_days.map(ago), (from_days > 0).then(|| ago(from_days)));
        Ok(Age {
            from_days,
            until_days,
            cases: figure(read, ListCases { opened_from, opened_until, ..backlog.clone() })?,
        })
    };
    AGES.iter().enumerate().map(step).collect()
}

fn time_to_resolve(
    period: &ListCases,
    (reason, (count, median_seconds)): (Reason, (i64, i64)),
) -> TimeToResolve {
    let filter = ListCases { reason: Some(reason), ..counted(period, PastFigure::Resolved) };
    TimeToResolve { cases: Figure { count, sums: Sums::default(), filter }, median_seconds }
}

fn repeats(
    period: &ListCases,
    skipped: Vec<(String, i64)>,
    duplicates: Vec<Tally>,
) -> Vec<Repeats> {
    let held = counted(period, PastFigure::HeldDuplicates);
    let mut by_source = BTreeMap::<String, (i64, Tally)>::new();
    for (source, count) in skipped {
        by_source.entry(source).or_default().0 = count;
    }
    for tally in duplicates {
        let source = tally.by[0].clone().unwrap_or_default();
        by_source.entry(source).or_default().1 = tally;
    }
    let of_source = |(source, (skipped, Tally { count, sums, .. })): (String, (i64, Tally))| {
        let filter = ListCases { source: source.parse().ok(), ..held.clone() };
        Repeats { duplicates: Figure { count, sums, filter }, source, skipped }
    };
    let mut repeats: Vec<_> = by_source.into_iter().map(of_source).collect();
    repeats.sort_by_key(|it| -(it.skipped + it.duplicates.count));
    repeats
}

pub fn get(read: &Read<'_>, GetOverview { tenant, from, until }: GetOverview) -> Result<Overview> {
    let all = ListCases { tenant, ..ListCases::default() };
    let backlog = ListCases { undecided: Some(true), ..all.clone() };
    let period = ListCases { changed_from: from, changed_until: until, ..all.clone() };
    let opened =
        ListCases { opened_from: from, opened_until: until, imported: Some(false), ..all.clone() };
    let in_status = |status| ListCases { status: Some(status), ..all.clone() };
    let open = in_status(Status::Open);
    let approvals = vec![Choice::ApproveRetry, Choice::AcceptChange, Choice::NotDuplicate];
    let person = |Tally { by, count, sums }| Figure {
        count,
        sums,
        filter: ListCases {
            assignee: name(&by[0]),
            assigned: Some(by[0].is_some()),
            ..open.clone()
        },
    };
    let done = statistics::figures(read.db, &selections::select_cases(read, period.clone())?)?;
    let (operations, with_person) = done.operations;
    Ok(Overview {
        by_age: by_age(read, &backlog)?,
        by_person: queue::tally(
            read.db,
            &selections::select_cases(read, open.clone())?,
            ["assignee"],
        )?
        .into_iter()
        .map(person)
        .collect(),
        awaiting_approval: figure(read, in_status(Status::AwaitingApproval))?,
        to_run: figure(
            read,
            ListCases { decisions: Some(approvals), ..in_status(Status::AwaitingOutcome) },
        )?,
        overdue: figure(read, ListCases { overdue: Some(true), ..backlog.clone() })?,
        deadlines_met: past_figure(&period, PastFigure::DeadlinesMet, done.deadlines_met),
        deadlines_missed: past_figure(&period, PastFigure::DeadlinesMissed, done.deadlines_missed),
        operations,
        settled_automatically: operations - with_person,
        stopped: past_figure(&period, PastFigure::Stopped, done.stopped),
        recovered: compensated(read, &period, Progress::Done, PastFigure::Recovered)?,
        to_recover: compensated(read, &all, Progress::Pending, PastFigure::ToRecover)?,
        repeats: repeats(&period, done.skipped_repeats, done.held_duplicates),
        times_to_resolve: done
            .times_to_resolve
            .into_iter()
            .map(|it| time_to_resolve(&period, it))
            .collect(),
        needed_a_person: opened,
        backlog: figure(read, backlog.clone())?,
    })
}
