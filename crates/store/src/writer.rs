//! The one thread that writes. Commands that arrive together share a commit, and none returns before it.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use model::sync::lock;
use model::{Error, Result, limits};

use crate::connection::{self, Connection};
use crate::files;
use crate::last_head::LastHead;

const POLL: Duration = Duration::from_micros(500);

pub struct Writer {
    tasks: Sender<Task>,
    db: Arc<Mutex<Connection>>,
    thread: Option<JoinHandle<()>>,
    /// A write has failed for a cause that may fail them all, and no probe has passed since.
    pub has_failed: AtomicBool,
}

type Work = Box<dyn FnOnce() -> Result<()> + Send>;

type RepeatableWork = Arc<dyn Fn(&Connection) -> Result<()> + Send + Sync>;

enum Task {
    /// What the work changes is kept only if it succeeds. The reply follows the commit.
    Change(Work, SyncSender<Result<()>>),
    /// The same for work that may be undone and run again before its commit.
    RepeatableChange(RepeatableWork, SyncSender<Result<()>>),
    BetweenCommits(Box<dyn FnOnce(&mut State) + Send>),
    Stop,
}

struct State {
    /// Locked for one step at a time, so that the thread can lend it to a caller.
    db: Arc<Mutex<Connection>>,
    /// Held while waiting for SQLite's write lock, so that a busy process cannot keep another out.
    turnstile: File,
    batch: Option<Batch>,
    last_commit: Duration,
    last_head: Option<LastHead>,
    /// When the last commit was made that is still only in the WAL.
    unfolded_at: Option<Instant>,
    /// Why nothing may be written at all.
    refusal: Option<Error>,
}

struct Batch {
    began: Instant,
    replies: Vec<(SyncSender<Result<()>>, Result<()>)>,
    /// The work of the last replies, which shares one savepoint. A savepoint copies every page that changes.
    repeatable: Vec<RepeatableWork>,
}

impl Batch {
    fn new() -> Self {
        Self { began: Instant::now(), replies: Vec::new(), repeatable: Vec::new() }
    }
}

fn wait_a_moment(tries: i32) -> bool {
    std::thread::sleep(POLL);
    POLL * tries.unsigned_abs() < Duration::from_secs(limits::LOCK_WAIT_SECONDS)
}

fn stopped() -> Error {
    Error::internal("the writer has stopped")
}

fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::internal("a command panicked")))
}

impl Writer {
    pub(crate) fn new(mut db: Connection, data: &Path) -> Result<Self> {
        // A savepoint's journal would otherwise spill into a file.
        db.set_pragma("temp_store", "MEMORY")?;
        db.set_pragma("cache_size", -limits::WRITER_CACHE_KIB)?;
        db.set_pragma("wal_autocheckpoint", limits::WAL_PAGES)?;
        db.set_pragma("journal_size_limit", limits::WAL_KEPT_BYTES)?;
        // What is overwritten or removed must not linger in free pages, where no erasure finds it.
        db.set_pragma("secure_delete", true)?;
        db.0.busy_handler(Some(wait_a_moment))?;
        let (db, (tasks, queue)) = (Arc::new(Mutex::new(db)), mpsc::channel());
        let state = State {
            db: db.clone(),
            turnstile: files::lock_file(data, "write.lock")?,
            batch: None,
            last_commit: Duration::ZERO,
            last_head: None,
            unfolded_at: Some(Instant::now()),
            refusal: None,
        };
        let thread =
            std::thread::Builder::new().name("writer".into()).spawn(move || state.serve(&queue))?;
        Ok(Self { tasks, db, thread: Some(thread), has_failed: AtomicBool::new(false) })
    }

    /// Runs the work on the writer's thread, which is quickest for what comes in floods.
    /// If a neighbour fails, the work is undone and runs again.
    pub fn send<T: Send + 'static>(
        &self,
        work: impl Fn(&Connection) -> Result<T> + Send + Sync + 'static,
    ) -> Result<T> {
        let (answer, (reply, outcome)) = (Arc::new(Mutex::new(None)), mpsc::sync_channel(1));
        let slot = answer.clone();
        let work =
            move |db: &Connection| without_panic(|| work(db)).map(|it| *lock(&slot) = Some(it));
        self.tasks.send(Task::RepeatableChange(Arc::new(work), reply)).ok();
        self.wait_for(&outcome)?;
        lock(&answer).take().ok_or_else(stopped)
    }

    /// Runs work that borrows from its caller on the caller's thread, while the writer's waits.
    pub fn transact<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let ((grant, turn), (finish, finished)) = (mpsc::sync_channel(1), mpsc::sync_channel(1));
        let lend = move || {
            grant.send(()).ok();
            finished.recv().map_err(|_| stopped())?
        };
        let (reply, outcome) = mpsc::sync_channel(1);
        self.tasks.send(Task::Change(Box::new(lend), reply)).ok();
        let answer = turn.recv().map_err(|_| stopped()).and_then(|()| {
            let db = lock(&self.db);
            without_panic(|| work(&db))
        });
        finish.send(answer.as_ref().map(drop).map_err(Error::clone)).ok();
        self.wait_for(&outcome).and(answer)
    }

    fn wait_for(&self, outcome: &Receiver<Result<()>>) -> Result<()> {
        let note =
            |error: &Error| self.has_failed.fetch_or(error.code.may_fail_all(), Ordering::SeqCst);
        outcome.recv().unwrap_or_else(|_| Err(stopped())).inspect_err(|error| _ = note(error))
    }

    fn between_commits(
        &self,
        work: impl FnOnce(&mut State) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let (reply, outcome) = mpsc::sync_channel(1);
        let task = move |state: &mut State| _ = reply.send(without_panic(|| work(state)));
        self.tasks.send(Task::BetweenCommits(Box::new(task))).ok();
        outcome.recv().map_err(|_| stopped())?
    }

    /// From now on each commit is remembered outside the folder.
    pub fn remember_heads(&self, data: &Path) -> Result<()> {
        let data = data.to_owned();
        self.between_commits(move |state| {
            state.last_head = Some(LastHead::follow(&data, &lock(&state.db))?);
            Ok(())
        })
    }

    pub fn refuse_all(&self, cause: Error) -> Result<()> {
        self.has_failed.store(true, Ordering::SeqCst);
        self.between_commits(|state| {
            state.refusal = Some(cause);
            Ok(())
        })
    }

    /// Moves all commits into the database file, so that a copy of that file alone is whole.
    pub fn fold_wal(&self) -> Result<()> {
        self.between_commits(|state| state.fold_wal("TRUNCATE"))
    }

    /// The same without waiting for readers, once nothing has been written for a moment.
    pub fn fold_wal_if_idle(&self) -> Result<()> {
        let idle = Duration::from_millis(limits::IDLE_MILLISECONDS);
        self.between_commits(move |state| match state.unfolded_at {
            Some(at) if at.elapsed() >= idle => state.fold_wal("PASSIVE"),
            _ => Ok(()),
        })
    }

    /// For what cannot run inside a transaction.
    pub(crate) fn alone(
        &self,
        work: impl FnOnce(&Connection) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        self.between_commits(|state| {
            let db = lock(&state.db);
            db.set_pragma("temp_store", "FILE")?;
            let outcome = work(&db);
            db.set_pragma("temp_store", "MEMORY")?;
            outcome
        })
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.tasks.send(Task::Stop).ok();
        self.thread.take().map(JoinHandle::join);
    }
}

impl State {
    fn serve(mut self, queue: &Receiver<Task>) {
        loop {
            let waiting = if self.is_batch_full() { None } else { queue.try_recv().ok() };
            let task = waiting.unwrap_or_else(|| {
                self.commit();
                queue.recv().unwrap_or(Task::Stop)
            });
            match task {
                Task::Change(work, reply) => self.change(work, reply),
                Task::RepeatableChange(work, reply) => self.repeatable_change(work, reply),
                Task::BetweenCommits(work) => {
                    self.commit();
                    work(&mut self);
                }
                Task::Stop => break,
            }
        }
        self.commit();
        // SQLite does this itself only for the last connection to close.
        self.fold_wal("PASSIVE").ok();
    }

    /// A short batch lets answers go out while the next one runs. A slow disk calls for a long one.
    fn is_batch_full(&self) -> bool {
        self.batch.as_ref().is_some_and(|Batch { began, replies, .. }| {
            let (worked, size) = (began.elapsed(), replies.len());
            size >= *limits::BATCH_COMMANDS.start() && worked >= 2 * self.last_commit
                || size >= *limits::BATCH_COMMANDS.end()
                || worked >= Duration::from_millis(limits::BATCH_MILLISECONDS)
        })
    }

    fn run(&self, sql: &str) -> Result<()> {
        Ok(lock(&self.db).prepare_cached(sql)?.execute([]).map(drop)?)
    }

    fn change(&mut self, work: Work, reply: SyncSender<Result<()>>) {
        let outcome = match &mut self.batch {
            Some(batch) => {
                batch.repeatable.clear();
                self.in_savepoint(work)
            }
            // The first of a batch needs no savepoint: nothing else is lost with it.
            None => self.begin().and_then(|()| work()).inspect_err(|_| _ = self.run("ROLLBACK")),
        };
        self.add_reply(reply, outcome);
    }

    fn repeatable_change(&mut self, work: RepeatableWork, reply: SyncSender<Result<()>>) {
        let start = match &self.batch {
            Some(batch) if !batch.repeatable.is_empty() => Ok(()),
            Some(_) => self.run("SAVEPOINT shared"),
            None => self.begin().and_then(|()| self.run("SAVEPOINT shared")),
        };
        let outcome = match start {
            Ok(()) => work(&lock(&self.db)),
            Err(error) => Err(error).inspect_err(|_| _ = self.run("ROLLBACK")),
        };
        match &mut self.batch {
            Some(batch) if outcome.is_ok() => batch.repeatable.push(work),
            _ => self.repeat_the_others(),
        }
        self.add_reply(reply, outcome);
    }

    /// Undoes all that shares the savepoint, and runs what had succeeded again, each in one of its own.
    fn repeat_the_others(&mut self) {
        let Some(mut batch) = self.batch.take() else { return };
        self.run("ROLLBACK TO shared").or_else(|_| self.run("ROLLBACK")).ok();
        let first = batch.replies.len() - batch.repeatable.len();
        for (work, (_, outcome)) in batch.repeatable.drain(..).zip(&mut batch.replies[first..]) {
            // Without a transaction, a savepoint would begin one of its own.
            if !lock(&self.db).is_autocommit() {
                *outcome = self.in_savepoint(|| work(&lock(&self.db)));
            }
        }
        self.batch = Some(batch);
    }

    fn add_reply(&mut self, reply: SyncSender<Result<()>>, outcome: Result<()>) {
        self.batch.get_or_insert_with(Batch::new).replies.push((reply, outcome.clone()));
        if lock(&self.db).is_autocommit() {
            // The whole transaction is gone, as after a full disk, and with it the work of the others.
            self.answer(&outcome.and_then(|()| Err(Error::internal("the transaction was lost"))));
        }
    }

    fn begin(&mut self) -> Result<()> {
        self.refusal.clone().map_or(Ok(()), Err)?;
        // Past its patience it goes on without, and SQLite's own wait decides.
        (0..)
            .take_while(|&tries| self.turnstile.try_lock().is_err() && wait_a_moment(tries))
            .for_each(drop);
        let begun = self.run("BEGIN IMMEDIATE");
        self.turnstile.unlock().ok();
        begun?;
        self.batch = Some(Batch::new());
        // A newer release may have migrated the folder since this process opened it.
        connection::format_version(&lock(&self.db)).map(drop)
    }

    fn in_savepoint(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let outcome = self.run("SAVEPOINT command").and_then(|()| work());
        let undone = if outcome.is_err() { self.run("ROLLBACK TO command") } else { Ok(()) };
        let released = undone.and_then(|()| self.run("RELEASE command"));
        outcome.and(released.inspect_err(|_| _ = self.run("ROLLBACK")))
    }

    fn commit(&mut self) {
        if self.batch.is_some() {
            let began = Instant::now();
            let outcome = self.run("COMMIT").inspect_err(|_| _ = self.run("ROLLBACK"));
            (self.last_commit, self.unfolded_at) = (began.elapsed(), Some(Instant::now()));
            // The commit stands either way, and the next one makes up for what this could not note.
            self.last_head.as_mut().map(|last| last.catch_up(&lock(&self.db)));
            self.answer(&outcome);
        }
    }

    fn answer(&mut self, of_all: &Result<()>) {
        for (reply, own) in self.batch.take().into_iter().flat_map(|batch| batch.replies) {
            reply.send(of_all.clone().and(own)).ok();
        }
    }

    fn fold_wal(&mut self, mode: &str) -> Result<()> {
        self.unfolded_at = Some(Instant::now());
        let sql = format!("PRAGMA wal_checkpoint({mode})");
        let (is_busy, frames, folded): (bool, i64, i64) =
            lock(&self.db).query_row(&sql, [], |row| row.try_into())?;
        self.unfolded_at.take_if(|_| !is_busy && frames == folded);
        Ok(self.last_head.iter().try_for_each(LastHead::sync)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::folder;

    #[test]
    fn in_a_shared_commit_each_keeps_or_loses_only_its_own_work_and_sees_it_on_disk() {
        let data = tempfile::tempdir().unwrap();
        let found = |db: &Connection, _: &_| Ok(db.execute_batch("CREATE TABLE numbers (number)")?);
        let (db, _) = folder::open(data.path(), data.path(), found).unwrap();
        let writer = Writer::new(db, data.path()).unwrap();
        let write = |number: i64| {
            let work = move |db: &Connection| {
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
            };
            let answer = if number % 3 != 1 { writer.send(work) } else { writer.transact(work) };
            let reader = connection::open_reader(data.path()).unwrap();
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
