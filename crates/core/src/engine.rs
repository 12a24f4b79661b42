//! An open data folder: the one write path, and snapshots for reading.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::access::{Actor, Permission, Scope};
use crate::audit::event::Facts;
use crate::audit::hashes::{self, Digester};
use crate::audit::{Verification, signing_keys, verify};
use crate::commands::expiry::Deadlines;
use crate::commands::{self, accounts, sessions};
use crate::convoy::Convoy;
use crate::memory::Memory;
use crate::model::rows::Origin;
use crate::model::{Auth, EventType};
use crate::outside::Network;
use crate::store::folder_key::FolderKey;
use crate::store::readers::Readers;
use crate::store::writer::Writer;
use crate::store::{self, Connection, contents, copies, folder};
use crate::transaction::{Read, Topic, Write};
use crate::values::{Clock, Time};
use crate::{Code, Error, Result, phrase};

pub struct Engine {
    folder: PathBuf,
    pub(crate) clock: Clock,
    digester: Digester,
    folder_key: FolderKey,
    pub(crate) deadlines: Deadlines,
    readers: Readers,
    pub(crate) writer: Writer,
    pub(crate) convoy: Convoy,
    network: Option<Arc<dyn Network>>,
    pub(crate) memory: Memory,
    /// Last, so that it is released once the connections are closed.
    _in_use: std::fs::File,
}

/// The platform's folder for data that stays on this computer.
pub fn default_folder() -> Result<PathBuf> {
    let folders = directories::BaseDirs::new().ok_or_else(|| {
        let message = phrase!(
            "Es gibt keinen Benutzerordner. Bitte geben Sie mit --data einen Datenordner an.",
            "There is no home folder. Please name a data folder with --data.",
        );
        Error::new(Code::Storage, message)
    })?;
    Ok(folders.data_local_dir().join("klaerliste"))
}

impl Engine {
    /// Creates the folder and its database where they are missing.
    pub fn open(folder: &Path) -> Result<Self> {
        Self::open_with_clock(folder, Clock::System)
    }

    pub fn open_with_clock(folder: &Path, clock: Clock) -> Result<Self> {
        let open = || {
            let engine = Self::open_as_it_is(folder, folder, clock)?;
            engine.resume_safely()?;
            Ok(engine)
        };
        open().map_err(|error: Error| error.in_path(folder))
    }

    /// Does not treat a backup as restored, nor an older copy. The key lies in `key_folder`.
    pub(crate) fn open_as_it_is(folder: &Path, key_folder: &Path, clock: Clock) -> Result<Self> {
        let folder = std::path::absolute(folder)?;
        folder::create_private(&folder)?;
        let in_use = folder::lock_file(&folder, folder::USE_LOCK)?;
        in_use.lock_shared()?;
        let (writer, folder_key) =
            folder::open(&folder, key_folder, |db, key| found_log(db, key, &clock))?;
        let digester = Digester::new(&contents::secret(&writer)?)?;
        let engine = Self {
            deadlines: Deadlines::new(&writer, &clock),
            folder_key,
            writer: Writer::new(writer, &folder)?,
            readers: Readers::default(),
            convoy: Convoy::default(),
            folder,
            clock,
            digester,
            network: None,
            memory: Memory::default(),
            _in_use: in_use,
        };
        if !engine.as_it_stands(signing_keys::is_recorded)? {
            engine.as_system(|write| signing_keys::record_successor(write))?;
            // The key is new after the migration from format 6. A restore's draft is not the folder yet.
            if engine.folder == std::path::absolute(key_folder)? {
                let turn = folder::lock_file(&engine.folder, "backup.lock")?;
                turn.lock().map(|()| engine.encrypt_secrets_in_own_backups())?;
            }
        }
        Ok(engine)
    }

    /// Leaves the database as one file. Nobody else may have it open.
    pub(crate) fn close(self) -> Result<()> {
        let folder = self.folder.clone();
        drop(self);
        folder::empty_wal(&folder)
    }

    /// Without one, no target or receiver can be reached.
    pub fn with_network(self, network: Arc<dyn Network>) -> Self {
        Self { network: Some(network), ..self }
    }

    pub(crate) fn network(&self) -> Option<&dyn Network> {
        self.network.as_deref()
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Runs a command of the table. The request and the answer are JSON.
    pub fn call(&self, actor: &Actor, name: &str, request: &[u8]) -> Result<String> {
        (commands::named(name)?.run)(self, actor, request)
    }

    pub fn authenticate(&self, token: &str) -> Result<Actor> {
        self.snapshot(|db| sessions::authenticate(db, token, self.clock.now()))
    }

    pub(crate) fn now(&self) -> Time {
        self.clock.now()
    }

    /// From some moment in this process's life. Setting the clock does not move it.
    pub(crate) fn steady_seconds(&self) -> i64 {
        self.clock.steady_seconds()
    }

    /// Notes where `serve` can be reached, and the fingerprint of its certificate if that is to be pinned.
    pub fn announce(&self, url: &str, pin: Option<&str>) -> Result<()> {
        self.as_system(|write| {
            // A run on loopback, as for maintenance, must not redirect the team's invitations.
            let is_teams = |(known, _): (String, _)| known.starts_with("https:");
            if !url.starts_with("https:")
                && store::accounts::address(write.db)?.is_some_and(is_teams)
            {
                return Ok(());
            }
            store::accounts::set_address(write.db, url, pin)
        })
    }

    /// Fails while nothing can be written. It tries only after a write has failed.
    pub fn health(&self) -> Result<()> {
        if !self.writer.has_failed.load(Ordering::SeqCst) {
            return Ok(());
        }
        let log = |write: &mut Write<'_>| {
            write.log(EventType::LogCreated, Topic::default(), Facts::default())
        };
        self.staged(&Actor::system(), Permission::Administer, |stages| stages.rehearse(log))?;
        self.writer.transact(store::upkeep::write_probe)?;
        self.writer.has_failed.store(false, Ordering::SeqCst);
        Ok(())
    }

    /// For a program that ends: afterwards the database file alone holds everything.
    pub fn fold_wal(&self) -> Result<()> {
        self.writer.fold_wal()
    }

    /// For one that may be ended without warning.
    pub fn fold_wal_if_idle(&self) -> Result<()> {
        self.writer.fold_wal_if_idle()
    }

    /// Reads without first acting on deadlines.
    pub(crate) fn as_it_stands<T>(
        &self,
        handler: impl FnOnce(&Read<'_>) -> Result<T>,
    ) -> Result<T> {
        self.snapshot(|db| handler(&self.view(db, &Actor::system(), Scope::All)))
    }

    pub(crate) fn read<T>(
        &self,
        actor: &Actor,
        permission: Permission,
        handler: impl FnOnce(&Read<'_>) -> Result<T>,
    ) -> Result<T> {
        let scope = actor.scope(permission)?;
        if permission == Permission::Verify {
            // On a connection that has searched before, SQLite checks the search index against a
            // stale cache and reports damage that is not there. Verifying also changes nothing.
            let mut db = folder::open_reader(&self.folder)?;
            return handler(&self.view(&*db.transaction()?, actor, scope));
        }
        // Reading must go on where writing cannot, as on a full disk.
        self.expire_due().ok();
        self.snapshot(|db| {
            sessions::require_active(db, actor)?;
            handler(&self.view(db, actor, scope))
        })
    }

    /// The write path. Nothing is answered before the commit is on disk.
    pub(crate) fn write<T>(
        &self,
        actor: &Actor,
        permission: Permission,
        handler: impl FnOnce(&mut Write<'_>) -> Result<T>,
    ) -> Result<T> {
        let scope = actor.scope(permission)?;
        // Nearly always nothing is due, and asking the writer's own connection costs least.
        let first_try = self.writer.transact(|db| match self.is_anything_due(db)? {
            false => self.run(db, actor, scope.clone(), handler).map(Ok),
            true => Ok(Err(handler)),
        });
        first_try?.or_else(|handler| {
            self.expire_due()?;
            self.writer.transact(|db| self.run(db, actor, scope, handler))
        })
    }

    pub(crate) fn as_system<T>(
        &self,
        handler: impl FnOnce(&mut Write<'_>) -> Result<T>,
    ) -> Result<T> {
        self.writer.transact(|db| self.run(db, &Actor::system(), Scope::All, handler))
    }

    /// Verifies the database in another folder, which must be a copy of this one's.
    pub(crate) fn verify_copy(&self, folder: &Path) -> Result<Verification> {
        let mut db = folder::open_reader(folder)?;
        verify::verify(&self.view(&*db.transaction()?, &Actor::system(), Scope::All), None)
    }

    /// Returns the size of the log.
    pub(crate) fn compact(&self) -> Result<i64> {
        crate::export::sweep(&self.folder, std::time::Duration::ZERO);
        self.writer.alone(|db| copies::compact(db).and_then(|()| store::events::size(db)))
    }

    /// For a command that waits, on a target or for news, and must hold no transaction meanwhile.
    pub(crate) fn staged<T>(
        &self,
        actor: &Actor,
        permission: Permission,
        handler: impl FnOnce(&Stages<'_>) -> Result<T>,
    ) -> Result<T> {
        actor.scope(permission)?;
        handler(&Stages { engine: self, actor, permission })
    }

    pub(crate) fn run<T>(
        &self,
        db: &Connection,
        actor: &Actor,
        scope: Scope,
        handler: impl FnOnce(&mut Write<'_>) -> Result<T>,
    ) -> Result<T> {
        sessions::require_active(db, actor)?;
        let mut write = Write::begin(self.view(db, actor, scope))?;
        if actor.auth == Auth::Local {
            accounts::ensure(&mut write, &actor.name, true)?;
        }
        let answer = handler(&mut write)?;
        write.finish()?;
        Ok(answer)
    }

    fn view<'a>(&'a self, db: &'a Connection, actor: &'a Actor, scope: Scope) -> Read<'a> {
        let (digester, folder_key) = (&self.digester, &self.folder_key);
        Read { db, now: self.clock.now(), actor, scope, digester, folder_key }
    }

    fn snapshot<T>(&self, read: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.readers.snapshot(&self.folder, read)
    }
}

/// Reads and writes for one command, each under that command's permission.
pub struct Stages<'a> {
    pub(crate) engine: &'a Engine,
    pub(crate) actor: &'a Actor,
    permission: Permission,
}

impl Stages<'_> {
    /// The same command, for someone whom it has just recognised.
    pub(crate) fn acting_as<'b>(&'b self, actor: &'b Actor) -> Stages<'b> {
        Stages { actor, ..*self }
    }

    pub(crate) fn read<T>(&self, handler: impl FnOnce(&Read<'_>) -> Result<T>) -> Result<T> {
        self.engine.read(self.actor, self.permission, handler)
    }

    /// Runs the handler and keeps nothing of it.
    pub(crate) fn rehearse<T>(
        &self,
        handler: impl FnOnce(&mut Write<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut answer = None;
        let undone = self.write(|write| {
            answer = Some(handler(write));
            Err(Error::cancelled())
        });
        answer.unwrap_or(undone)
    }

    /// As [`Self::write`], for what comes in floods. Another thread may run the handler, and more than once.
    pub(crate) fn write_in_convoy<T: Send + 'static>(
        &self,
        handler: impl Fn(&mut Write<'_>) -> Result<T> + Send + Sync + 'static,
    ) -> Result<T> {
        let (scope, handler) = (self.actor.scope(self.permission)?, Arc::new(handler));
        self.engine
            .in_convoy(self.actor, scope, handler.clone())
            .unwrap_or_else(|| self.write(|write| handler(write)))
    }

    pub(crate) fn write<T>(&self, handler: impl FnOnce(&mut Write<'_>) -> Result<T>) -> Result<T> {
        self.engine.write(self.actor, self.permission, handler)
    }
}

/// Nothing behind these locks is left half changed by a panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn found_log(db: &Connection, folder_key: &FolderKey, clock: &Clock) -> Result<()> {
    let secret = hashes::random::<32>()?;
    contents::set_secret(db, &secret)?;
    let (actor, digester) = (&Actor::system(), &Digester::new(&secret)?);
    let mut write = Write::begin(Read {
        db,
        now: clock.now(),
        actor,
        scope: Scope::All,
        digester,
        folder_key,
    })?;
    write.insert(Origin::new(hashes::plain(&secret))?)?;
    signing_keys::record_first(&write)?;
    let facts = Facts { program: Some(env!("CARGO_PKG_VERSION").to_owned()), ..Facts::default() };
    write.log(EventType::LogCreated, Topic::default(), facts)?;
    write.finish()
}
