//! How ids, codes, times and errors pass to and from SQLite. Rust allows this only beside their types.

use chrono::DateTime;
use rusqlite::ErrorCode as Sqlite;

pub use rusqlite::Result as SqlResult;
pub use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};

use crate::error::{Code, Error};
use crate::language::phrase;
use crate::rows::Id;
use crate::values::{Currency, Date, Time};

impl<R> ToSql for Id<R> {
    fn to_sql(&self, slot: Assign) -> SqlResult<()> {
        self.number().to_sql(slot)
    }
}

impl<R> FromSql for Id<R> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self::of)
    }
}

impl ToSql for Time {
    fn to_sql(&self, slot: Assign) -> SqlResult<()> {
        self.0.to_sql(slot)
    }
}

impl FromSql for Time {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let millis = value.as_i64()?;
        DateTime::from_timestamp_millis(millis)
            .map(|_| Self(millis))
            .ok_or(FromSqlError::InvalidType)
    }
}

macro_rules! stored_as_text {
    ($($name:ident),+) => {$(
        impl ToSql for $name {
            fn to_sql(&self, slot: Assign) -> SqlResult<()> {
                self.to_string().to_sql(slot)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                value.as_str()?.parse().map_err(|_| FromSqlError::InvalidType)
            }
        }
    )+};
}
stored_as_text!(Currency, Date);

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{FromSqlConversionFailure, InvalidColumnType, QueryReturnedNoRows};
        match &error {
            // SQLite reports a full disk this way when it cannot grow the shared-memory file.
            rusqlite::Error::SqliteFailure(failure, _)
                if failure.extended_code.get() == rusqlite::ffi::SQLITE_IOERR_SHMSIZE =>
            {
                Self::disk_full()
            }
            FromSqlConversionFailure(..) | InvalidColumnType(..) | QueryReturnedNoRows => {
                Self::corrupt(error)
            }
            _ => match error.sqlite_error_code() {
                Some(Sqlite::ReadOnly | Sqlite::PermissionDenied) => Self::read_only(),
                Some(Sqlite::DiskFull) => Self::disk_full(),
                Some(Sqlite::DatabaseCorrupt | Sqlite::NotADatabase) => Self::corrupt(error),
                Some(Sqlite::CannotOpen | Sqlite::SystemIoFailure) => Self::storage(error),
                Some(Sqlite::DatabaseBusy | Sqlite::DatabaseLocked) => Self::new(
                    Code::Busy,
                    phrase!(
                        "Ein anderes Programm hält die Datenbank gesperrt. Bitte versuchen Sie es gleich noch einmal.",
                        "Another program is holding the database locked. Please try again shortly.",
                    ),
                ),
                _ => Self::internal(error),
            },
        }
    }
}
