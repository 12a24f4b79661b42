//! The reading connections. Each has a cache of its own, so only so many are open.

use std::path::Path;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use model::sync::lock;
use model::{Error, Result, limits};

use crate::connection::{self, Connection};

pub struct Readers {
    most: usize,
    /// Those that are idle, and how many are lent.
    pool: Mutex<(Vec<Connection>, usize)>,
    returned: Condvar,
}

struct Loan<'a>(&'a Readers, Option<Connection>);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let mut pool = lock(&self.0.pool);
        pool.0.extend(self.1.take().filter(Connection::is_autocommit));
        pool.1 -= 1;
        self.0.returned.notify_one();
    }
}

impl Readers {
    pub fn new(most: usize) -> Self {
        Self { most, pool: Mutex::default(), returned: Condvar::new() }
    }

    pub fn snapshot<T>(
        &self,
        data: &Path,
        read: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        let patience = Duration::from_secs(limits::LOCK_WAIT_SECONDS);
        let waited = self
            .returned
            .wait_timeout_while(lock(&self.pool), patience, |(_, lent)| *lent >= self.most);
        let (mut pool, wait) = waited.unwrap_or_else(PoisonError::into_inner);
        if wait.timed_out() {
            return Err(Error::overloaded());
        }
        pool.1 += 1;
        let mut loan = Loan(self, pool.0.pop());
        drop(pool);
        let db = loan.1.take().map_or_else(|| connection::open_reader(data), Ok)?;
        let db = loan.1.insert(db);
        db.prepare_cached("BEGIN")?.execute([])?;
        let answer = read(db);
        db.prepare_cached("ROLLBACK").and_then(|mut it| it.execute([])).ok();
        answer
    }
}
