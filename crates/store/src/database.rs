//! An open database: snapshots for reading, and transactions on the one writer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use model::access::{Actor, Scope};
use model::hashes::{self, Digester};
use model::jobs::Job;
use model::language::Phrase;
use model::rows::LogOrigin;
use model::values::{Clock, Time};
use model::{Result, limits};

use crate::connection::{self, Connection};
use crate::folder_key::FolderKey;
use crate::readers::Readers;
use crate::transaction::{Read, Write};
use crate::writer::Writer;
use crate::{contents, copies, events, files, folder, upkeep};

pub struct Database {
    folder: PathBuf,
    shared: Arc<Shared>,
    readers: Readers,
    gate_readers: Readers,
    pub writer: Writer,
    /// Last, so that it is released once the connections are closed.
    _in_use: std::fs::File,
}

/// What every transaction needs, on whichever thread it runs.
struct Shared {
    clock: Clock,
    digester: Digester,
    folder_key: FolderKey,
}

/// Which connections a snapshot waits for.
#[derive(Clone, Copy)]
pub enum Lane {
    /// For short reads that a workflow may be waiting on.
    Gate,
    People,
}

impl Shared {
    fn view<'a>(&'a self, db: &'a Connection, actor: &'a Actor, scope: Scope) -> Read<'a> {
        let Self { clock, digester, folder_key } = self;
        Read { db, now: clock.now(), actor, scope, digester, folder_key }
    }
}

fn write_in<T>(read: Read<'_>, handler: impl FnOnce(&mut Write<'_>) -> Result<T>) -> Result<T> {
    let mut write = Write::begin(read)?;
    let answer = handler(&mut write)?;
    write.finish().map(|()| answer)
}

impl Database {
    /// Creates what is missing. The key lies in `key_folder`, and `found` logs a new log's first event.
    pub fn open(
        folder: &Path,
        key_folder: &Path,
        clock: Clock,
        found: impl FnOnce(&mut Write<'_>) -> Result<()>,
    ) -> Result<Self> {
        let folder = std::path::absolute(folder)?;
        files::create_private(&folder)?;
        let in_use = files::lock_file(&folder, files::USE_LOCK)?;
        in_use.lock_shared()?;
        let (db, folder_key) = folder::open(&folder, key_folder, |db, folder_key| {
            let secret = hashes::random::<32>()?;
            contents::set_secret(db, &secret)?;
            let (actor, digester) = (&Actor::system(), &Digester::new(&secret)?);
            let read =
                Read { db, now: clock.now(), actor, scope: Scope::All, digester, folder_key };
            write_in(read, |write| {
                write.insert(LogOrigin::new(hashes::plain(&secret))?)?;
                found(write)
            })
        })?;
        let digester = Digester::new(&contents::secret(&db)?)?;
        Ok(Self {
            shared: Arc::new(Shared { clock, digester, folder_key }),
            readers: Readers::new(limits::READERS),
            gate_readers: Readers::new(limits::GATE_READERS),
            writer: Writer::new(db, &folder)?,
            folder,
            _in_use: in_use,
        })
    }

    /// Leaves the database as one file. Nobody else may have it open.
    pub fn close(self) -> Result<()> {
        let folder = self.folder.clone();
        drop(self);
        connection::empty_wal(&folder)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn clock(&self) -> &Clock {
        &self.shared.clock
    }

    pub fn now(&self) -> Time {
        self.clock().now()
    }

    pub fn snapshot<T>(
        &self,
        lane: Lane,
        actor: &Actor,
        scope: Scope,
        handler: impl FnOnce(&Read<'_>) -> Result<T>,
    ) -> Result<T> {
        let readers = match lane {
            Lane::Gate => &self.gate_readers,
            Lane::People => &self.readers,
        };
        readers.snapshot(&self.folder, |db| handler(&self.shared.view(db, actor, scope)))
    }

    /// A short read for the program itself.
    pub fn as_it_stands<T>(&self, handler: impl FnOnce(&Read<'_>) -> Result<T>) -> Result<T> {
        self.snapshot(Lane::Gate, &Actor::system(), Scope::All, handler)
    }

    /// Reads this database, or a copy of it in another folder, on a new connection. On one that has
    /// searched before, SQLite checks the search index against a stale cache and reports damage that is not there.
    pub fn read_afresh<T>(
        &self,
        folder: &Path,
        actor: &Actor,
        scope: Scope,
        handler: impl FnOnce(&Read<'_>) -> Result<T>,
    ) -> Result<T> {
        Readers::new(1).snapshot(folder, |db| handler(&self.shared.view(db, actor, scope)))
    }

    /// Nothing is returned before the commit is on disk.
    pub fn transact<T>(
        &self,
        actor: &Actor,
        scope: Scope,
        handler: impl FnOnce(&mut Write<'_>) -> Result<T>,
    ) -> Result<T> {
        self.writer.transact(|db| write_in(self.shared.view(db, actor, scope), handler))
    }

    /// The same on the writer's thread, where the handler may run twice.
    pub fn send<T: Send + 'static>(
        &self,
        actor: Actor,
        scope: Scope,
        handler: impl Fn(&mut Write<'_>) -> Result<T> + Send + Sync + 'static,
    ) -> Result<T> {
        let shared = self.shared.clone();
        self.writer.send(move |db| write_in(shared.view(db, &actor, scope.clone()), &handler))
    }

    pub fn as_system<T>(&self, handler: impl FnOnce(&mut Write<'_>) -> Result<T>) -> Result<T> {
        self.transact(&Actor::system(), Scope::All, handler)
    }

    /// `outcome` is the size of the log that the job covered, or why it failed.
    pub fn note_run(&self, job: Job, outcome: std::result::Result<i64, &Phrase>) -> Result<()> {
        self.as_system(|write| upkeep::note_run(write.db, job, write.now, outcome))
    }

    /// Writes the file afresh. Returns the size of the log that this covers at least.
    pub fn compact(&self) -> Result<i64> {
        let size = self.as_it_stands(|read| events::size(read.db))?;
        self.writer.alone(copies::compact).map(|()| size)
    }
}
