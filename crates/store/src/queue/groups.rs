//! Each case's place in the queue: the values that it is sorted by, and the group that counts it.

use rusqlite::{OptionalExtension, params};

use model::Result;
use model::bills::Incident;
use model::grounds::{Confidence, Score};
use model::rows::Case;
use model::values::Money;

use crate::connection::Connection;
use crate::row::{self, Row};

/// What the queue knows of a case beyond its row.
#[derive(PartialEq)]
struct Description {
    title: String,
    /// The stake in thousandths of its currency, or -1.
    size: i64,
    source: Option<String>,
    kind: Option<String>,
    currency: Option<String>,
    stake: Option<i64>,
}

/// The greatest comes first: the money that is likely to come back. What has been paid is worth the most.
fn risk(case: &Case, size: i64) -> i64 {
    let percent = match case.incident {
        Some(Incident::BookedTwice) => 70,
        Some(Incident::ReceivedTwice) => 25,
        _ => 100,
    };
    let score = i128::from(case.score.unwrap_or(100));
    (i128::from(size) * score * score * percent / 1_000_000) as i64
}

/// For cases that format 6 ranked by their confidence first.
pub(crate) fn rank_again(db: &Connection) -> Result<()> {
    let cases = row::select::<Case>(db, "", []).unwrap_or_default();
    cases.iter().try_for_each(|case| follow(db, case))
}

/// What a group holds for all scores of one confidence.
pub(super) fn score_of(confidence: Confidence) -> Score {
    if confidence == Confidence::Low { 0 } else { confidence.least_score() }
}

fn score(case: &Case) -> Option<Score> {
    case.score.map(|score| score_of(Confidence::of(score as Score)))
}

/// The columns of `case_groups` from `tenant` to `currency`, as JSON. This spelling is stored format.
fn mark(case: &Case, Description { source, kind, currency, .. }: &Description) -> Result<String> {
    let Case { tenant, status, reason, assignee, decision, .. } = case;
    let (is_imported, is_postponed) =
        (u8::from(case.import_id.is_some()), u8::from(case.follow_up_at.is_some()));
    let is_overdue = case.due_at.map(|_| u8::from(case.overdue_at.is_some()));
    let columns = (
        tenant,
        status,
        reason,
        assignee,
        decision,
        is_imported,
        is_postponed,
        is_overdue,
        score(case),
        source,
        kind,
        currency,
    );
    Ok(serde_json::to_string(&columns)?)
}

/// With the id of the case's group.
fn stored(db: &Connection, case: &Case) -> Result<Option<(i64, Description)>> {
    let mut statement = db.prepare_cached(
        "SELECT coalesce(group_id, 0), title, size, source, kind, currency, stake FROM case_order WHERE case_id = ?",
    )?;
    let found = statement.query_row([case.id], |row| {
        let (group_id, title, size, source, kind, currency, stake) = row.try_into()?;
        Ok((group_id, Description { title, size, source, kind, currency, stake }))
    });
    Ok(found.optional()?)
}

/// Makes the group if this is its first case.
fn group_id(db: &Connection, mark: &str) -> Result<i64> {
    let mut known = db.prepare_cached("SELECT id FROM case_groups WHERE mark = ?")?;
    if let Some(id) = known.query_row([mark], |row| row.get(0)).optional()? {
        return Ok(id);
    }
    let columns: String = (0..12).map(|place| format!("?1 ->> {place}, ")).collect();
    Ok(db
        .prepare_cached(&format!("INSERT INTO case_groups VALUES (NULL, ?1, {columns} 0, 0, 0)"))?
        .insert([mark])?)
}

fn add_to_group(db: &Connection, count: i64, (group_id, stake): (i64, Option<i64>)) -> Result<()> {
    let mut statement = db.prepare_cached(
        "UPDATE case_groups SET count = count + ?1, stake_high = stake_high + ?1 * (?2 >> 24),
         stake_low = stake_low + ?1 * (?2 & 0xffffff) WHERE id = ?3",
    )?;
    Ok(statement.execute([count, stake.unwrap_or(0), group_id]).map(drop)?)
}

/// Without a new description the case keeps the one that it has.
fn place(db: &Connection, case: &Case, new: Option<Description>) -> Result<()> {
    let (old_group, old) = stored(db, case)?.unzip();
    if new.is_some() && new == old {
        return Ok(());
    }
    let counted = old_group.zip(old.as_ref().map(|it| it.stake));
    let description = new.or(old).unwrap_or(Description {
        title: String::new(),
        size: -1,
        source: None,
        kind: None,
        currency: None,
        stake: None,
    });
    let group_id = group_id(db, &mark(case, &description)?)?;
    let Description { title, size, source, kind, currency, stake } = description;
    if counted != Some((group_id, stake)) {
        counted.map_or(Ok(()), |counted| add_to_group(db, -1, counted))?;
        add_to_group(db, 1, (group_id, stake))?;
    }
    // Not a REPLACE, since `note_held_duplicate` waits for the update that brings the kind.
    let sql = match counted {
        None => "INSERT INTO case_order VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, coalesce(?12, 1 << 62))",
        Some(_) => {
            "UPDATE case_order SET (title, size, source, kind, currency, stake, group_id, risk, opened_at, changed_at, due_at)
             = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, coalesce(?12, 1 << 62)) WHERE case_id = ?1"
        }
    };
    db.prepare_cached(sql)?.execute(params![
        case.id,
        title,
        size,
        source,
        kind,
        currency,
        stake,
        group_id,
        risk(case, size),
        case.opened_at,
        case.changed_at,
        case.due_at
    ])?;
    Ok(())
}

/// After each change to the case's row.
pub(crate) fn follow(db: &Connection, case: &Case) -> Result<()> {
    place(db, case, None)
}

/// `case` must be as it is saved.
pub fn describe(
    db: &Connection,
    case: &Case,
    title: String,
    origin: [&str; 2],
    stake: Option<Money>,
) -> Result<()> {
    let size =
        stake.map_or(-1, |it| it.minor.saturating_mul(1000) / 10_i64.pow(it.currency.decimals()));
    let (currency, stake) = stake.map(|it| (it.currency.code().to_owned(), it.minor)).unzip();
    let [source, kind] = origin.map(|it| Some(it.to_owned()));
    place(db, case, Some(Description { title, size, source, kind, currency, stake }))
}

/// Whether every case is in the group that it belongs in, and is counted there.
pub fn are_right(db: &Connection) -> Result<bool> {
    let (mut cases, mut fits) = (
        db.prepare(Case::SELECT)?,
        db.prepare(
            "SELECT 1 FROM case_groups WHERE id = ?1 AND (mark, tenant, status) = (?2, ?3, ?4)",
        )?,
    );
    for case in cases.query_map([], Case::read)? {
        let case = case?;
        let Some((group_id, description)) = stored(db, &case)? else { return Ok(false) };
        if !fits.exists((group_id, mark(&case, &description)?, &case.tenant, case.status))? {
            return Ok(false);
        }
    }
    let counted: i64 =
        db.query_row("SELECT coalesce(sum(count), 0) FROM case_groups", [], |row| row.get(0))?;
    Ok(counted == row::count(db, Case::TABLE)?)
}
