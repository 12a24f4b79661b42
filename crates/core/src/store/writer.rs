//! The one writing connection. Commands that arrive together share a commit, and none returns before it.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::folder;
use super::last_head::LastHead;
use crate::engine::lock;
use crate::{Error, Result, limits};

const POLL: Duration = Duration::from_micros(500);

pub struct Writer {
    state: Mutex<State>,
    waiting: AtomicUsize,
    /// A write has failed for a cause that may fail them all, and no probe has passed since.
    pub has_failed: AtomicBool,
}

struct State {
    db: Connection,
    /// Held while waiting for SQLite's write lock, so that a busy process cannot keep another out.
    turnstile: File,
    batch: Option<Batch>,
    last_head: Option<LastHead>,
    /// When the last commit was made that is still only in the WAL.
    unfolded_at: Option<Instant>,
    /// Why nothing may be written at all.
    refusal: Option<Error>,
}

struct Batch {
    began: Instant,
    outcome: Arc<OnceLock<Result<()>>>,
}

fn wait_a_moment(tries: i32) -> bool {
    std::thread::sleep(POLL);
    POLL * tries.unsigned_abs() < Duration::from_secs(limits::LOCK_WAIT_SECONDS)
}

impl Writer {
    pub fn new(mut db: Connection, data: &Path) -> Result<Self> {
        // A savepoint's journal would otherwise spill into a file.
        db.pragma_update(None, "temp_store", "MEMORY")?;
        db.pragma_update(None, "cache_size", -limits::WRITER_CACHE_KIB)?;
        db.pragma_update(None, "wal_autocheckpoint", limits::WAL_PAGES)?;
        db.pragma_update(None, "journal_size_limit", limits::WAL_KEPT_BYTES)?;
        // What is overwritten or removed must not linger in free pages, where no erasure finds it.
        db.pragma_update(None, "secure_delete", true)?;
        db.busy_handler(Some(wait_a_moment))?;
        let turnstile = folder::lock_file(data, "write.lock")?;
        let (batch, last_head, refusal, unfolded_at) = (None, None, None, Some(Instant::now()));
        Ok(Self {
            state: State { db, turnstile, batch, last_head, unfolded_at, refusal }.into(),
            waiting: AtomicUsize::new(0),
            has_failed: AtomicBool::new(false),
        })
    }

    /// From now on each commit is remembered outside the folder.
    pub fn remember_heads(&self, data: &Path) -> Result<()> {
        let mut state = self.turn();
        state.commit();
        state.last_head = Some(LastHead::follow(data, &state.db)?);
        Ok(())
    }

    pub fn refuse_all(&self, cause: Error) {
        self.turn().refusal = Some(cause);
        self.has_failed.store(true, Ordering::SeqCst);
    }

    /// Moves all commits into the database file, so that a copy of that file alone is whole.
    pub fn fold_wal(&self) -> Result<()> {
        self.turn().fold_wal("TRUNCATE")
    }

    /// The same without waiting for readers, once nothing has been written for a moment.
    pub fn fold_wal_if_idle(&self) -> Result<()> {
        let (mut state, idle) = (self.turn(), Duration::from_millis(limits::IDLE_MILLISECONDS));
        if state.unfolded_at.is_some_and(|at| at.elapsed() >= idle) {
            return state.fold_wal("PASSIVE");
        }
        state.commit();
        Ok(())
    }

    fn turn(&self) -> MutexGuard<'_, State> {
        self.waiting.fetch_add(1, Ordering::SeqCst);
        let state = lock(&self.state);
        self.waiting.fetch_sub(1, Ordering::SeqCst);
        state
    }

    /// What `work` changes is kept only if it succeeds. Whoever finds nobody waiting commits for all.
    pub fn transact<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let note =
            |error: &Error| self.has_failed.fetch_or(error.code.may_fail_all(), Ordering::SeqCst);
        self.transact_in_turn(work).inspect_err(|error| _ = note(error))
    }

    fn transact_in_turn<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut state = self.turn();
        state.refusal.clone().map_or(Ok(()), Err)?;
        let is_first = state.batch.is_none();
        let (began, outcome) = state.join()?;
        let answer = state.apart(is_first, work);
        if state.db.is_autocommit() {
            // The whole transaction is gone, as after a full disk, and with it the work of the others.
            state.end(answer.as_ref().map(drop).map_err(Error::clone));
        } else if self.waiting.load(Ordering::SeqCst) == 0
            || began.elapsed() >= Duration::from_millis(limits::BATCH_MILLISECONDS)
        {
            state.commit();
        }
        drop(state);
        outcome.wait().clone().and(answer)
    }

    /// For what cannot run inside a transaction.
    pub fn alone<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut state = self.turn();
        state.commit();
        state.db.pragma_update(None, "temp_store", "FILE")?;
        let answer = work(&state.db);
        state.db.pragma_update(None, "temp_store", "MEMORY")?;
        answer
    }
}

impl State {
    fn run(&self, sql: &str) -> Result<()> {
        Ok(self.db.prepare_cached(sql)?.execute([]).map(drop)?)
    }

    fn join(&mut self) -> Result<(Instant, Arc<OnceLock<Result<()>>>)> {
        if self.batch.is_none() {
            // Past its patience it goes on without, and SQLite's own wait decides.
            (0..)
                .take_while(|&tries| self.turnstile.try_lock().is_err() && wait_a_moment(tries))
                .for_each(drop);
            let begun = self.run("BEGIN IMMEDIATE");
            self.turnstile.unlock().ok();
            begun?;
            // A newer release may have migrated the folder since this process opened it.
            folder::format_version(&self.db).inspect_err(|_| _ = self.run("ROLLBACK"))?;
        }
        let batch = self
            .batch
            .get_or_insert_with(|| Batch { began: Instant::now(), outcome: Arc::default() });
        Ok((batch.began, batch.outcome.clone()))
    }

    /// The first of a batch needs no savepoint: nothing else is lost with it.
    fn apart<T>(&self, is_first: bool, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let steps = || {
            (!is_first).then(|| self.run("SAVEPOINT command")).transpose()?;
            let answer = work(&self.db)?;
            (!is_first).then(|| self.run("RELEASE command")).transpose().map(|_| answer)
        };
        let answer = catch_unwind(AssertUnwindSafe(steps))
            .unwrap_or_else(|_| Err(Error::internal("a command panicked")));
        if answer.is_err()
            && (is_first
                || self
                    .run("ROLLBACK TO command")
                    .and_then(|()| self.run("RELEASE command"))
                    .is_err())
        {
            self.run("ROLLBACK").ok();
        }
        answer
    }

    fn commit(&mut self) {
        if self.batch.is_some() {
            let outcome = self.run("COMMIT").inspect_err(|_| _ = self.run("ROLLBACK"));
            self.unfolded_at = Some(Instant::now());
            // The commit stands either way, and the next one makes up for what this could not note.
            self.last_head.as_mut().map(|last| last.catch_up(&self.db));
            self.end(outcome);
        }
    }

    fn fold_wal(&mut self, mode: &str) -> Result<()> {
        self.commit();
        self.unfolded_at = Some(Instant::now());
        let sql = format!("PRAGMA wal_checkpoint({mode})");
        let (is_busy, frames, folded): (bool, i64, i64) =
            self.db.query_row(&sql, [], |row| row.try_into())?;
        self.unfolded_at.take_if(|_| !is_busy && frames == folded);
        Ok(self.last_head.iter().try_for_each(LastHead::sync)?)
    }

    fn end(&mut self, outcome: Result<()>) {
        self.batch.take().map(|batch| batch.outcome.set(outcome));
    }
}

/// SQLite does this itself only for the last connection to close.
impl Drop for State {
    fn drop(&mut self) {
        self.fold_wal("PASSIVE").ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_shared_commit_each_keeps_or_loses_only_its_own_work_and_sees_it_on_disk() {
        let data = tempfile::tempdir().unwrap();
        let found = |db: &Connection, _: &_| Ok(db.execute_batch("CREATE TABLE numbers (number)")?);
        let (db, _) = folder::open(data.path(), data.path(), found).unwrap();
        let writer = Writer::new(db, data.path()).unwrap();
        let write = |number: i64| {
            let answer = writer.transact(|db| {
                db.execute("INSERT INTO numbers VALUES (?)", [number])?;
                std::thread::sleep(POLL);
                match number % 16 {
                    0 => panic!("on purpose"),
                    1 | 2 => Err(Error::cancelled()),
                    // As SQLite does by itself when the disk is full.
                    3 if number == 35 => db
                        .execute_batch("ROLLBACK")
                        .map_err(Error::from)
                        .and(Err(Error::cancelled())),
                    _ => Ok(()),
                }
            });
            let reader = folder::open_reader(data.path()).unwrap();
            let is_stored = reader
                .prepare("SELECT 1 FROM numbers WHERE number = ?")
                .unwrap()
                .exists([number])
                .unwrap();
            assert_eq!(is_stored, answer.is_ok(), "{number}");
            is_stored
        };
        for (round, expected) in [(0, 13..=13), (1, 13..=13), (2, 0..=12)] {
            let stored = std::thread::scope(|scope| {
                let threads: Vec<_> =
                    (0..16).map(|place| scope.spawn(move || write(16 * round + place))).collect();
                threads.into_iter().map(|thread| usize::from(thread.join().unwrap())).sum::<usize>()
            });
            assert!(expected.contains(&stored), "{round}: {stored}");
        }
    }
}
