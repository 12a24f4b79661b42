//! Marks: 16 bytes for each event that must outlive its loss. One says that something happened to a
//! key, or that someone's access ended, and reveals no text.

use rusqlite::params;

use model::values::Time;
use model::{EventType, Result, hashes};
use tlog::event::Event;

use crate::connection::Connection;
use crate::events;

pub type Mark = [u8; 16];
/// With the number of its event.
pub type Marked = (i64, Mark);

/// Access that can end.
pub enum Access<'a> {
    Token { hash: &'a str },
    Account { name: &'a str },
    Password { account: &'a str },
    Role { account: &'a str, role: &'a str, tenant: Option<&'a str> },
}

pub fn read(digits: &str) -> Option<Mark> {
    hex::decode(digits).ok()?.first_chunk().copied()
}

impl<'a> Access<'a> {
    pub fn mark(&self) -> Mark {
        let parts = match *self {
            Self::Token { hash } => vec!["token", hash],
            Self::Account { name } => vec!["account", name],
            Self::Password { account } => vec!["password", account],
            Self::Role { account, role, tenant } => {
                vec!["role", account, role, tenant.unwrap_or("")]
            }
        };
        read(&hashes::plain(parts.join("\0").as_bytes())).unwrap_or_default()
    }

    fn ended_by(event: &'a Event) -> Option<Self> {
        let account = event.facts.account.as_deref();
        Some(match event.kind {
            EventType::TokenRevoked => {
                Self::Token { hash: event.state.get("tokens")?.first()?.get("hash")?.as_str()? }
            }
            EventType::AccountDeactivated => Self::Account { name: account? },
            EventType::PasswordSet => Self::Password { account: account? },
            EventType::RoleRevoked => Self::Role {
                account: account?,
                role: event.facts.role?.code(),
                tenant: event.tenant.as_deref(),
            },
            _ => return None,
        })
    }
}

/// Of the events after the first number, through the second.
pub fn of_events(db: &Connection, after: i64, through: i64) -> Result<Vec<Marked>> {
    let mut statement = db.prepare_cached(
        "SELECT events.seq, key_digest FROM events LEFT JOIN operations ON operations.id = operation_id
         WHERE events.seq > ? AND events.seq <= ? AND iif(operation_id IS NULL,
            type IN ('token.revoked', 'account.deactivated', 'password.set', 'role.revoked'),
            type IN ('attempt.started', 'operation.held', 'operation.recorded', 'operation.changed',
                'operation.observed', 'case.opened', 'case.decided', 'case.approved', 'case.completed'))",
    )?;
    let mut marks = Vec::new();
    for row in statement.query_map([after, through], |row| row.try_into())? {
        let (seq, key_digest): (i64, Option<String>) = row?;
        let mark = match key_digest {
            Some(digest) => read(&digest),
            None => events::find(db, seq)?.as_ref().and_then(Access::ended_by).map(|it| it.mark()),
        };
        marks.extend(mark.map(|mark| (seq, mark)));
    }
    Ok(marks)
}

/// Those that earlier gaps have recorded.
pub fn lost_before(db: &Connection) -> Result<Vec<Marked>> {
    if !db.has_table("lost_marks")? {
        return Ok(Vec::new());
    }
    let mut statement = db.prepare("SELECT lost_seq, mark FROM lost_marks")?;
    let rows: Vec<(i64, String)> =
        statement.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?;
    Ok(rows.into_iter().filter_map(|(seq, mark)| Some((seq, read(&mark)?))).collect())
}

pub fn is_logged(db: &Connection, (seq, mark): Marked) -> Result<bool> {
    Ok(of_events(db, seq - 1, seq)?.contains(&(seq, mark)))
}

/// Records the mark, unless the log has its event or has recorded it before. Returns whether it did.
pub fn record_if_lost(db: &Connection, (seq, mark): Marked, noticed: (i64, Time)) -> Result<bool> {
    if is_logged(db, (seq, mark))? {
        return Ok(false);
    }
    let mut statement =
        db.prepare_cached("INSERT OR IGNORE INTO lost_marks VALUES (?, ?, ?, ?)")?;
    Ok(statement.execute(params![hex::encode(mark), seq, noticed.0, noticed.1])? > 0)
}

/// The event that opened the latest gap in which something happened to this key, and its time.
pub fn last_loss_of(db: &Connection, key_digest: &str) -> Result<Option<(i64, Time)>> {
    let mut statement = db.prepare_cached(
        "SELECT noticed_seq, noticed_at FROM lost_marks WHERE mark = ? ORDER BY noticed_seq DESC LIMIT 1",
    )?;
    Ok(statement.query_map([key_digest], |row| row.try_into())?.next().transpose()?)
}
