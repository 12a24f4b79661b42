//! Reading and writing the state tables, which all have the same shape.

use rusqlite::{Params, ToSql, params_from_iter};
use serde::Serialize;
use serde_json::Value;

use model::rows::Id;
use model::{Error, Result, hashes, rows};
use tlog::event::Logged;

use crate::connection::Connection;

pub trait Row: Clone + PartialEq + Serialize + 'static {
    const TABLE: &str;
    const SELECT: &str;
    const INSERT: &str;

    fn id(&self) -> Id<Self>;
    fn set_id(&mut self, id: Id<Self>);
    fn read(row: &rusqlite::Row<'_>) -> rusqlite::Result<Self>;
    /// Every column but the id and `seq`, in the order of [`Self::INSERT`].
    fn values(&self) -> Vec<&dyn ToSql>;
    fn changes_from(&self, stored: &Self) -> Vec<(&'static str, &dyn ToSql)>;
}

/// A state table, for code that treats them all alike.
pub struct Table {
    pub name: &'static str,
    pub logged: fn(&Connection, i64) -> Result<Option<Logged>>,
}

/// Gives each row its SQL, and lists the tables in `TABLES`.
macro_rules! tables {
    ($($name:ident in $table:ident { $($field:ident,)+ })+) => {
        $(
            impl Row for rows::$name {
                const TABLE: &str = stringify!($table);
                const SELECT: &str = concat!(
                    "SELECT ", stringify!($table), ".id",
                    $(", ", stringify!($table), ".", stringify!($field),)+
                    " FROM ", stringify!($table),
                );
                const INSERT: &str = concat!(
                    "INSERT INTO ", stringify!($table), " (seq, id", $(", ", stringify!($field),)+
                    ") VALUES (?1, nullif(?2, 0)", $(", :", stringify!($field),)+
                    ")",
                );

                fn id(&self) -> Id<Self> {
                    self.id
                }

                fn set_id(&mut self, id: Id<Self>) {
                    self.id = id;
                }

                fn read(row: &rusqlite::Row<'_>) -> rusqlite::Result<Self> {
                    let mut column = 0;
                    Ok(Self { id: row.get(0)?, $($field: { column += 1; row.get(column)? },)+ })
                }

                fn values(&self) -> Vec<&dyn ToSql> {
                    vec![$(&self.$field,)+]
                }

                fn changes_from(&self, stored: &Self) -> Vec<(&'static str, &dyn ToSql)> {
                    let mut changes = Vec::<(_, &dyn ToSql)>::new();
                    $(if self.$field != stored.$field { changes.push((stringify!($field), &self.$field)); })+
                    changes
                }
            }
        )+

        pub const TABLES: &[Table] = &[$(Table {
            name: stringify!($table),
            logged: |db, id| {
                find::<rows::$name>(db, Id::of(id))?.as_ref().map(logged).transpose()
            },
        },)+];
    };
}

model::for_each_table!(tables);

pub fn logged<R: Row>(row: &R) -> Result<Logged> {
    let Value::Object(mut fields) = serde_json::to_value(row)? else {
        return Err(Error::internal("a row is not an object"));
    };
    fields.retain(|_, value| !value.is_null());
    Ok(fields)
}

/// The first 12 bytes of SHA-256 over its JSON, with the columns in the order of their names.
pub fn hash(row: &Logged) -> Result<String> {
    let sorted: std::collections::BTreeMap<_, _> = row.iter().collect();
    Ok(hashes::plain(&serde_json::to_vec(&sorted)?)[..24].to_owned())
}

/// Gives the row its id, unless it has one.
pub(crate) fn insert<R: Row>(db: &Connection, row: &mut R, seq: i64) -> Result<()> {
    let stamp: [&dyn ToSql; 2] = [&seq, &row.id()];
    let id = db
        .prepare_cached(R::INSERT)?
        .insert(params_from_iter(stamp.into_iter().chain(row.values())))?;
    row.set_id(Id::of(id));
    Ok(())
}

/// Sets only the columns that differ, since SQLite rewrites the indexes of each column that is set.
pub(crate) fn update<R: Row>(db: &Connection, row: &R, stored: &R, seq: i64) -> Result<()> {
    let (columns, values): (Vec<_>, Vec<_>) = row.changes_from(stored).into_iter().unzip();
    let assignments: String = columns.iter().flat_map(|column| [column, " = ?, "]).collect();
    let stamp: [&dyn ToSql; 2] = [&seq, &row.id()];
    db.prepare_cached(&format!("UPDATE {} SET {assignments}seq = ? WHERE id = ?", R::TABLE))?
        .execute(params_from_iter(values.into_iter().chain(stamp)))?;
    Ok(())
}

pub(crate) fn select<R: Row>(db: &Connection, rest: &str, params: impl Params) -> Result<Vec<R>> {
    let mut statement = db.prepare_cached(&[R::SELECT, rest].join(" "))?;
    Ok(statement.query_map(params, R::read)?.collect::<rusqlite::Result<_>>()?)
}

pub fn find<R: Row>(db: &Connection, id: Id<R>) -> Result<Option<R>> {
    Ok(select(db, "WHERE id = ?", [id])?.pop())
}

/// For an id that another row holds, and that therefore must exist.
pub fn get<R: Row>(db: &Connection, id: Id<R>) -> Result<R> {
    find(db, id)?.ok_or_else(|| Error::corrupt(format!("{} {id} is missing", R::TABLE)))
}

/// The number of the event that last changed the row.
pub fn last_changed_by<R: Row>(db: &Connection, id: Id<R>) -> Result<Option<i64>> {
    stamp(db, R::TABLE, id.number())
}

pub fn stamp(db: &Connection, table: &str, id: i64) -> Result<Option<i64>> {
    use rusqlite::OptionalExtension;
    let mut statement = db.prepare_cached(&format!("SELECT seq FROM {table} WHERE id = ?"))?;
    Ok(statement.query_row([id], |row| row.get(0)).optional()?)
}

pub fn count(db: &Connection, table: &str) -> Result<i64> {
    Ok(db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))?)
}

/// Visits the id and the `seq` of every row.
pub fn each_stamp(
    db: &Connection,
    table: &str,
    mut visit: impl FnMut(i64, i64) -> Result<()>,
) -> Result<()> {
    let mut statement = db.prepare(&format!("SELECT id, seq FROM {table} ORDER BY id"))?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        visit(row.get(0)?, row.get(1)?)?;
    }
    Ok(())
}

/// For two rows that refer to each other.
pub fn next_id<R: Row>(db: &Connection) -> Result<Id<R>> {
    let sql = format!("SELECT coalesce(max(id), 0) + 1 FROM {}", R::TABLE);
    Ok(db.prepare_cached(&sql)?.query_row([], |row| row.get(0))?)
}

/// Streams a query's rows of an id and a text.
pub(crate) fn each_text<R>(
    db: &Connection,
    sql: &str,
    mut visit: impl FnMut(Id<R>, &str) -> Result<()>,
) -> Result<()> {
    let mut statement = db.prepare(sql)?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        visit(row.get(0)?, row.get_ref(1)?.as_str().map_err(Error::corrupt)?)?;
    }
    Ok(())
}

/// The first column of each row.
pub(crate) fn numbers<T: rusqlite::types::FromSql>(
    db: &Connection,
    sql: &str,
    params: impl rusqlite::Params,
) -> Result<Vec<T>> {
    let mut statement = db.prepare_cached(sql)?;
    Ok(statement.query_map(params, |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}
