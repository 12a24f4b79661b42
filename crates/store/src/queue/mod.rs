//! The queue: filtering, searching, sorting, counting and adding up cases, by their groups.

pub mod groups;
mod search;
pub mod waiting;

use serde_json::json;

use model::case_filter::{ListCases, PastFigure, Sort};
use model::rows::{Case, Id, Import, number_in};
use model::selections::Selection;
use model::values::{Currency, Name};
use model::{Result, limits};

use crate::conditions::Conditions;
use crate::connection::Connection;
use crate::statistics::past;
use crate::tally::{self, Tally};
use search::Words;

pub enum SortValue {
    Integer(i64),
    Text(String),
}

/// A place in a sorted queue. It stays valid while cases come and go.
pub struct Place {
    pub sorted_by: SortValue,
    pub case_id: Id<Case>,
}

fn of_groups(Selection { scope, request: filter, mine }: &Selection<'_>) -> Conditions {
    let mut conditions = Conditions::within(scope, "tenant");
    let text = |name: &Option<Name>| name.clone().map(String::from);
    conditions.always("count > 0");
    conditions.add_if("status = ?", filter.status);
    match filter.undecided {
        Some(true) => conditions.always("status IN ('open', 'awaiting_approval')"),
        Some(false) => conditions.always("status IN ('awaiting_outcome', 'resolved')"),
        None => {}
    }
    conditions.add_if("reason = ?", filter.reason.filter(|_| filter.counted.is_none()));
    conditions.add_if("tenant = ?", text(&filter.tenant));
    conditions.add_if("assignee = ?", text(&filter.assignee));
    conditions.add_if("(assignee IS NOT NULL) = ?", filter.assigned);
    conditions.add_if(
        "assignee IN (SELECT value FROM json_each(?))",
        mine.as_ref().map(|names| json!(names).to_string()),
    );
    conditions.add_if("is_overdue = ?", filter.overdue);
    conditions.add_if("is_postponed = ?", filter.postponed);
    conditions.add_if("is_imported = ?", filter.imported);
    let has_past_source = filter.counted.is_some_and(|it| it.figure == PastFigure::HeldDuplicates);
    conditions.add_if("source = ?", text(&filter.source).filter(|_| !has_past_source));
    conditions.add_if("kind = ?", text(&filter.kind));
    conditions.add_if("currency = ?", filter.currency.map(Currency::code));
    conditions.add_if("score = ?", filter.confidence.map(groups::score_of));
    match filter.decisions.as_deref() {
        Some([]) => conditions.always("decision IS NULL"),
        choices => conditions.add_if(
            "decision IN (SELECT value FROM json_each(?))",
            choices.map(|it| json!(it).to_string()),
        ),
    }
    conditions
}

/// Then those few are the shortest way.
fn names_its_cases(filter: &ListCases) -> bool {
    filter.counted.is_some()
        || filter.numbers.is_some()
        || filter.same_question_as.is_some()
        || filter.reclaim_overdue == Some(true)
}

/// Without statistics SQLite takes any index that begins with the group, so the right one is named.
fn cases(filter: &ListCases, words: &Words, sorted: &str) -> String {
    let index = match filter {
        _ if names_its_cases(filter) || words.lead_the_way() => {
            return "case_order".to_owned();
        }
        ListCases { changed_from: Some(_), .. } => "change",
        ListCases { opened_from: Some(_), .. } => "opening",
        _ => sorted,
    };
    format!("case_order INDEXED BY order_by_{index}")
}

/// For a query on [`cases`].
fn of_cases(selection: &Selection<'_>, words: &Words) -> Conditions {
    let (mut conditions, filter) = (Conditions::default(), &selection.request);
    // The plus keeps SQLite from walking the groups, where the search's few hits are the shorter way.
    let start = if !words.lead_the_way() && !names_its_cases(filter) {
        "group_id IN (SELECT id FROM case_groups"
    } else {
        "+group_id IN (SELECT id FROM case_groups"
    };
    conditions.add_nested(start, of_groups(selection));
    if let Some(counted) = &filter.counted {
        let (table, counting) = past::rows(selection, counted);
        conditions.add_nested(&format!("case_id IN (SELECT case_id FROM {table}"), counting);
    }
    conditions.add_if("opened_at >= ?", filter.opened_from);
    conditions.add_if("opened_at < ?", filter.opened_until);
    conditions.add_if("changed_at >= ?", filter.changed_from);
    conditions.add_if("changed_at < ?", filter.changed_until);
    conditions.add_if(
        "case_id IN (SELECT id FROM cases WHERE import_id = ?)",
        filter.import_id.as_ref().map(|id| number_in(id).unwrap_or(Id::<Import>::NEW)),
    );
    let among = |condition| format!("case_id IN (SELECT id FROM cases WHERE {condition})");
    conditions.add_if(&among("incident = ?"), filter.incident);
    conditions.add_if(
        &among("pattern = (SELECT pattern FROM cases WHERE id = ?)"),
        filter.same_question_as.as_ref().map(|id| number_in::<Case>(id).unwrap_or(Id::NEW)),
    );
    if let Some(is_overdue) = filter.reclaim_overdue {
        let overdue = among("reclaim_overdue_at IS NOT NULL AND status = 'awaiting_outcome'");
        conditions.always(&format!("{}{overdue}", if is_overdue { "" } else { "NOT " }));
    }
    conditions.add_if(
        "case_id IN (SELECT value FROM json_each(?))",
        filter.numbers.as_ref().map(|it| json!(it).to_string()),
    );
    words.add_to(&mut conditions);
    conditions
}

pub fn page(
    db: &Connection,
    selection: &Selection<'_>,
    sort: Sort,
    after: Option<(SortValue, Id<Case>)>,
    most: u32,
) -> Result<Vec<Place>> {
    let (column, index, direction, beyond) = match sort {
        Sort::Risk => ("risk", "risk", "DESC", "<"),
        Sort::Oldest => ("case_id", "number", "ASC", ">"),
        Sort::Newest => ("case_id", "number", "DESC", "<"),
        Sort::Due => ("due_at", "due_time", "ASC", ">"),
        Sort::Changed => ("changed_at", "change", "DESC", "<"),
        Sort::Amount => ("size", "size", "DESC", "<"),
        Sort::Party => ("title", "title", "ASC", ">"),
    };
    let words = Words::weighed(db, &selection.request)?;
    let mut conditions = of_cases(selection, &words);
    if let Some((sorted_by, case_id)) = after {
        if column == "case_id" {
            conditions.add(&format!("case_id {beyond} ?"), case_id);
        } else {
            conditions.always(&format!("({column}, case_id) {beyond} (?, ?)"));
            match sorted_by {
                SortValue::Integer(number) => conditions.bind(number),
                SortValue::Text(text) => conditions.bind(text),
            }
            conditions.bind(case_id);
        }
    }
    let order = if column == "case_id" { String::new() } else { format!("{column} {direction},") };
    let mut statement = db.prepare_cached(&format!(
        "SELECT {column}, case_id FROM {} {} ORDER BY {order} case_id {direction} LIMIT ?",
        cases(&selection.request, &words, index),
        conditions.sql()
    ))?;
    conditions.bind(most);
    let places = statement.query_map(conditions.params(), |row| {
        let sorted_by = match sort {
            Sort::Party => SortValue::Text(row.get(0)?),
            _ => SortValue::Integer(row.get(0)?),
        };
        Ok(Place { sorted_by, case_id: row.get(1)? })
    })?;
    Ok(places.collect::<rusqlite::Result<_>>()?)
}

/// A query for rows of a group's id, a count and the two halves of a stake, which add up to the selection.
fn amounts(selection: &Selection<'_>) -> (String, Conditions) {
    let (filter, mut groups) = (&selection.request, of_groups(selection));
    let words = Words::of(filter);
    let whole = format!(
        "SELECT id, count AS cases, stake_high AS high, stake_low AS low FROM case_groups {}",
        groups.sql()
    );
    let singly = |sign: &str, filter: &ListCases, conditions: &Conditions| {
        format!(
            "SELECT group_id AS id, {sign}count(*) AS cases, {sign}sum(stake >> 24) AS high, {sign}sum(stake & 0xffffff) AS low FROM {} {} GROUP BY group_id",
            cases(filter, &words, "change"),
            conditions.sql()
        )
    };
    let is_narrower = filter.opened_from.or(filter.changed_from).or(filter.changed_until).is_some()
        || filter.import_id.is_some()
        || filter.incident.is_some()
        || filter.reclaim_overdue.is_some()
        || names_its_cases(filter)
        || !words.is_empty();
    match filter.opened_until {
        None if !is_narrower => (whole, groups),
        // Most cases are older than any given time, so the others are taken from the whole.
        opened_from @ Some(_) if !is_narrower => {
            let request = ListCases { opened_from, opened_until: None, ..filter.clone() };
            let newer = of_cases(
                &Selection {
                    scope: selection.scope,
                    request: request.clone(),
                    mine: selection.mine.clone(),
                },
                &words,
            );
            let sql = format!("{whole} UNION ALL {}", singly("-", &request, &newer));
            groups.bind_all(newer);
            (sql, groups)
        }
        _ => {
            let conditions = of_cases(selection, &words);
            (singly("", filter, &conditions), conditions)
        }
    }
}

pub fn count(db: &Connection, selection: &Selection<'_>) -> Result<i64> {
    let (sql, conditions) = amounts(selection);
    Ok(db
        .prepare_cached(&format!("SELECT coalesce(sum(cases), 0) FROM ({sql})"))?
        .query_row(conditions.params(), |row| row.get(0))?)
}

/// Whether it is a search for common words, with more hits than are worth counting.
pub fn has_countless_hits(db: &Connection, selection: &Selection<'_>) -> Result<bool> {
    let words = Words::weighed(db, &selection.request)?;
    if !words.are_common {
        return Ok(false);
    }
    let (cases, conditions) =
        (cases(&selection.request, &words, "number"), of_cases(selection, &words));
    let sql = format!(
        "SELECT 1 FROM {cases} {} LIMIT 1 OFFSET {}",
        conditions.sql(),
        limits::COUNTED_HITS
    );
    Ok(db.prepare_cached(&sql)?.exists(conditions.params())?)
}

/// The selected cases, grouped by these columns of their groups. The largest tally comes first.
pub fn tally<const COLUMNS: usize>(
    db: &Connection,
    selection: &Selection<'_>,
    columns: [&'static str; COLUMNS],
) -> Result<Vec<Tally>> {
    let ((sql, conditions), by) =
        (amounts(selection), columns.map(|column| format!("{column}, ")).concat());
    let sql = format!(
        "SELECT {by} currency, sum(cases), sum(high), sum(low) FROM ({sql}) CROSS JOIN case_groups USING (id)
         GROUP BY {by} currency HAVING sum(cases) > 0 ORDER BY {by} currency"
    );
    let mut tallies = tally::read(db, &sql, &conditions, COLUMNS)?;
    tallies.sort_by_key(|tally| -tally.count);
    Ok(tallies)
}

pub fn contains(db: &Connection, selection: &Selection<'_>, case: &Case) -> Result<bool> {
    let mut conditions = of_cases(selection, &Words::of(&selection.request));
    conditions.add("case_id = ?", case.id);
    let sql = format!("SELECT 1 FROM case_order NOT INDEXED {}", conditions.sql());
    Ok(db.prepare_cached(&sql)?.exists(conditions.params())?)
}
