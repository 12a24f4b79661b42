//! Checks the log against its hashes, and the text and state beside it against the log. It streams,
//! and it hashes the stored bytes without ever serialising an event again.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use model::rows::ContentId;
use model::{EventType, Result, hashes, limits, phrase, selections};
use store::events::{self, Columns, Stored};
use store::row::{self, TABLES};
use store::{Connection, Read, connection, contents, queue, upkeep};
use tlog::checkpoints::Earlier;
use tlog::erased::is_what_erasure_leaves;
use tlog::event::{Event, Logged, Seal};
use tlog::findings::{Fault, Verification};
use tlog::merkle::{Frontier, Hash, leaf_hash};
use tlog::note::Checkpoint;

use super::{signing_keys, verify_imports};

/// `earlier` is a checkpoint that the log has to extend.
pub fn verify(read: &Read<'_>, earlier: Option<&str>) -> Result<Verification> {
    read.scope.require(None)?;
    let earlier = earlier.map(Earlier::parse).transpose()?;
    let own = upkeep::latest_checkpoints(read.db, limits::CHECKPOINTS_PER_EXTRACT)?;
    let claims = own.iter().filter_map(|(_, note)| Checkpoint::parse(note));
    let mut check = Check {
        db: read.db,
        tree: Frontier::default(),
        tree_is_broken: false,
        last_seq: 0,
        rows_vouched_for: vec![0; TABLES.len()],
        rows_reported: BTreeSet::new(),
        rows_to_change: HashMap::new(),
        erasures: BTreeMap::new(),
        roots: claims
            .clone()
            .map(|it| it.size)
            .chain(earlier.as_ref().map(|it| it.claim.size))
            .map(|size| (size, None))
            .collect(),
        result: Verification::default(),
    };
    let walk = || {
        events::each(read.db, &selections::LogSelection::everything(), |stored| {
            check.event(&stored)
        })
    };
    for damage in connection::damage_beside(read.db, walk)? {
        check.result.found(
            Fault::DatabaseDamaged,
            None,
            None,
            phrase!("SQLite meldet: {damage}", "SQLite reports: {damage}"),
        );
    }
    check.head()?;
    check.rows_without_events()?;
    check.secret()?;
    let Check { tree, roots, erasures, mut result, .. } = check;
    for (seq, seal, _) in erasures.values() {
        result.found_altered_text(*seq, None, seal.kind.labels(), true);
    }
    // A row that cannot be read at all has been reported above.
    let alterations = verify_imports::alterations(read.db);
    for message in
        alterations.or_else(|error| if result.ok { Err(error) } else { Ok(Vec::new()) })?
    {
        result.found(Fault::ContentAltered, None, None, message);
    }
    if result.ok && !queue::groups::are_right(read.db)? {
        let message = phrase!(
            "Das Verzeichnis der Warteschlangen widerspricht den Klärfällen.",
            "The index of the queues disagrees with the cases."
        );
        result.found(Fault::StateMismatch, None, None, message);
    }
    let fits = |claim: &Checkpoint| roots[&claim.size].map(|root| root == claim.root);
    if let Some(Checkpoint { size, .. }) =
        claims.rev().find(|claim| result.ok && fits(claim) != Some(true))
    {
        let message = phrase!(
            "Das Protokoll widerspricht seinem eigenen Prüfpunkt über {size} Einträge.",
            "The log contradicts its own checkpoint of {size} events."
        );
        result.found(Fault::CheckpointMismatch, Some(size), None, message);
    }
    if let Some(key) = signing_keys::present(read)
        .map(Some)
        .or_else(|error| if result.ok { Err(error) } else { Ok(None) })?
    {
        if let Some(earlier) = earlier {
            let keys = (&key.public, &signing_keys::earlier(read)?);
            earlier.hold_against(keys, tree.size(), fits(&earlier.claim), &mut result);
        }
        result.public_key = key.public.to_string();
    }
    Ok(Verification { events: tree.size(), root: hex::encode(tree.root()), ..result })
}

struct Check<'a> {
    db: &'a Connection,
    tree: Frontier,
    /// After one fault in the tree every later hash is off too, which would say nothing new.
    tree_is_broken: bool,
    last_seq: i64,
    rows_vouched_for: Vec<i64>,
    rows_reported: BTreeSet<(&'static str, i64)>,
    /// The rows that a later event changes again, with the hash that it has to find them with.
    rows_to_change: HashMap<(&'static str, i64), String>,
    /// The texts that name a later event as their erasure, by that event and their id. Each has its
    /// first event, its seal there, and its present hash.
    erasures: BTreeMap<(i64, ContentId), (i64, Seal, String)>,
    /// At the sizes that checkpoints are of.
    roots: BTreeMap<i64, Option<Hash>>,
    result: Verification,
}

impl Check<'_> {
    fn missing_up_to(&mut self, last: i64) {
        self.tree_is_broken |= self.result.found_missing(self.last_seq + 1, last);
    }

    fn event(&mut self, stored: &Stored<'_>) -> Result<()> {
        let seq = stored.seq;
        self.missing_up_to(seq - 1);
        self.last_seq = seq;
        let leaf = leaf_hash(stored.bytes);
        let stored_leaf: Option<&Hash> = stored.hashes.first_chunk();
        let fits_tree = self.tree.append(leaf) == stored.hashes;
        self.roots.entry(self.tree.size()).and_modify(|root| *root = Some(self.tree.root()));
        let event = serde_json::from_slice::<Event>(stored.bytes).ok();
        let (fault, message) = match &event {
            Some(Event { seq: own, .. }) if *own != seq => (
                Fault::EventReordered,
                phrase!(
                    "Protokolleintrag {own} wurde verschoben: Er steht an Stelle {seq}.",
                    "Event {own} was reordered: it stands in place {seq}.",
                ),
            ),
            Some(event)
                if stored_leaf == Some(&leaf) && stored.columns == Some(Columns::of(event)) =>
            {
                if !fits_tree && !self.tree_is_broken {
                    self.broken_tree(seq + 1 - (1 << seq.trailing_zeros()), seq);
                }
                self.contents(event)?;
                return self.state(event);
            }
            _ => (
                Fault::EventAltered,
                phrase!("Protokolleintrag {seq} wurde verändert.", "Event {seq} was altered."),
            ),
        };
        self.tree_is_broken = true;
        self.result.found(
            fault,
            Some(seq),
            event.and_then(|event| event.case_id).as_ref(),
            message,
        );
        Ok(())
    }

    fn broken_tree(&mut self, first: i64, last: i64) {
        self.tree_is_broken = true;
        let message = phrase!(
            "Mindestens einer der Protokolleinträge {first} bis {last} wurde samt seiner Prüfsumme verändert.",
            "At least one of the events {first} to {last} was altered together with its hash.",
        );
        self.result.found(Fault::TreeMismatch, Some(last), None, message);
    }

    fn head(&mut self) -> Result<()> {
        self.missing_up_to(events::size(self.db)?);
        if !self.tree_is_broken && events::head(self.db).ok().as_ref() != Some(&self.tree) {
            self.broken_tree(1, self.last_seq);
        }
        Ok(())
    }

    fn contents(&mut self, event: &Event) -> Result<()> {
        for seal in &event.content {
            match contents::with_sealed(self.db, seal.id, |seq, salt, body| {
                (
                    seq,
                    hashes::salted(salt, body),
                    seq > event.seq && is_what_erasure_leaves(seal.kind, body),
                )
            })? {
                Some((seq, hash, true)) => {
                    _ = self.erasures.insert((seq, seal.id), (event.seq, seal.clone(), hash))
                }
                Some((_, hash, _)) if hash == seal.hash => {}
                stored => self.result.found_altered_text(
                    event.seq,
                    event.case_id.as_ref(),
                    seal.kind.labels(),
                    stored.is_some(),
                ),
            }
        }
        for seal in event.erased.iter().filter(|_| event.kind == EventType::DataErased) {
            let key = (event.seq, seal.id);
            if self.erasures.get(&key).is_some_and(|(.., hash)| *hash == seal.hash) {
                self.erasures.remove(&key);
                self.result.erased += 1;
            }
        }
        self.result.restores += i64::from(event.kind == EventType::LogRestored);
        Ok(())
    }

    /// Each row must equal its copy in the last event that changed it.
    fn state(&mut self, event: &Event) -> Result<()> {
        let seq = event.seq;
        for (index, table) in TABLES.iter().enumerate() {
            for logged in event.state.get(table.name).into_iter().flatten() {
                let (name, id) = (table.name, id_of(logged));
                self.row_before(event, name, id);
                let differences = match row::stamp(self.db, name, id)? {
                    Some(later) if later > seq => {
                        self.rows_to_change.insert((name, id), row::hash(logged)?);
                        continue;
                    }
                    None => "(deleted)".to_owned(),
                    Some(stamp) => {
                        self.rows_vouched_for[index] += i64::from(stamp == seq);
                        match (table.logged)(self.db, id) {
                            Ok(Some(row)) if row == *logged && stamp == seq => continue,
                            Ok(Some(row)) => differences(&row, logged),
                            _ => "(unreadable)".to_owned(),
                        }
                    }
                };
                if self.rows_reported.insert((name, id)) {
                    let message = phrase!(
                        "Der gespeicherte Stand ({name} {id}) widerspricht Protokolleintrag {seq}: {differences}",
                        "The stored state ({name} {id}) disagrees with event {seq}: {differences}",
                    );
                    self.result.found(
                        Fault::StateMismatch,
                        Some(seq),
                        event.case_id.as_ref(),
                        message,
                    );
                }
            }
        }
        Ok(())
    }

    /// An event must have found each row as the one before it left it.
    fn row_before(&mut self, event: &Event, name: &'static str, id: i64) {
        let (left, seq) = (self.rows_to_change.remove(&(name, id)), event.seq);
        let Some(before) = event.before.as_ref().filter(|_| !self.tree_is_broken) else { return };
        let found = before.get(name).and_then(|rows| rows.get(&id.to_string()));
        if found != left.as_ref() && self.rows_reported.insert((name, id)) {
            let message = phrase!(
                "Der gespeicherte Stand ({name} {id}) wurde vor Protokolleintrag {seq} am Protokoll vorbei verändert.",
                "The stored state ({name} {id}) was altered outside the log before event {seq}.",
            );
            self.result.found(Fault::StateMismatch, Some(seq), event.case_id.as_ref(), message);
        }
    }

    /// Counting finds out whether there are any. Only then is each row looked up.
    fn rows_without_events(&mut self) -> Result<()> {
        let db = self.db;
        for (index, table) in TABLES.iter().enumerate() {
            let name = table.name;
            if row::count(db, name)? == self.rows_vouched_for[index] {
                continue;
            }
            row::each_stamp(db, name, |id, seq| {
                let event = events::find(db, seq).ok().flatten();
                let rows = event.as_ref().and_then(|event| event.state.get(name));
                let is_logged =
                    rows.is_some_and(|rows| rows.iter().any(|logged| id_of(logged) == id));
                if !is_logged && self.rows_reported.insert((name, id)) {
                    let message = phrase!(
                        "Kein Protokolleintrag belegt den gespeicherten Stand ({name} {id}); erwartet war Eintrag {seq}.",
                        "No event accounts for the stored state ({name} {id}); event {seq} should have.",
                    );
                    self.result.found(Fault::StateMismatch, Some(seq), None, message);
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn secret(&mut self) -> Result<()> {
        let hash = hashes::plain(&contents::secret(self.db)?);
        if upkeep::origins(self.db)?.iter().any(|origin| origin.secret_hash != hash) {
            let message = phrase!(
                "Das Geheimnis, mit dem Schlüssel wiedererkannt werden, wurde verändert.",
                "The secret by which keys are recognised was altered.",
            );
            self.result.found(Fault::ContentAltered, Some(1), None, message);
        }
        Ok(())
    }
}

fn id_of(logged: &Logged) -> i64 {
    logged.get("id").and_then(serde_json::Value::as_i64).unwrap_or_default()
}

/// Such as `status "open" ≠ "resolved"`, with the stored value first.
fn differences(stored: &Logged, logged: &Logged) -> String {
    let columns: BTreeSet<_> = stored.keys().chain(logged.keys()).collect();
    let show =
        |row: &Logged, column| row.get(column).map_or("null".to_owned(), ToString::to_string);
    let differing = columns.into_iter().filter(|&column| stored.get(column) != logged.get(column));
    let lines: Vec<_> = differing
        .map(|column| format!("{column} {} ≠ {}", show(stored, column), show(logged, column)))
        .collect();
    if lines.is_empty() { "seq".to_owned() } else { lines.join(", ") }
}
