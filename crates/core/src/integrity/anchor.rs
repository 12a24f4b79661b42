//! Putting a copy of the latest checkpoint where this machine cannot take it back, and reading it there again.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;

use connect::network::Url;
use connect::webhook;
use formats::write::files::write_whole;
use model::access::{Actor, Permission};
use model::jobs::Job;
use model::language::Phrase;
use model::network_failure::{Failure, NetworkFailure};
use model::values::Time;
use model::{Code, Error, Result, limits, phrase};
use store::{Read, events};
use tlog::checkpoints;
use tlog::note::{Checkpoint, PublicKey};

use super::signing_keys;
use crate::runtime::Runtime;
use crate::settings::upkeep;

/// Enough of an origin to tell logs apart in a file's name.
pub fn short_name(origin: &str) -> String {
    format!(
        "klaerliste-{}",
        origin.rsplit('/').next().unwrap_or_default().chars().take(8).collect::<String>()
    )
}

/// The anchor folder, with what it takes to tell this log's checkpoints in it.
pub struct Anchors {
    folder: PathBuf,
    /// Named after the present origin.
    key: PublicKey,
    last_event_at: Time,
}

impl Anchors {
    pub fn of(read: &Read<'_>) -> Result<Option<Self>> {
        let Some(folder) = upkeep::stored(read)?.0.anchor_folder else { return Ok(None) };
        let (key, last_event_at) =
            (signing_keys::present(read)?.public, events::last_time(read.db)?);
        Ok(Some(Self { folder: folder.into(), key, last_event_at }))
    }

    /// A share that is down can take a minute to say so, which opening the data must not wait for.
    pub fn latest(self) -> Vec<Checkpoint> {
        let (sender, found) = mpsc::channel();
        std::thread::spawn(move || sender.send(self.read_latest()));
        found.recv_timeout(Duration::from_secs(limits::ANCHOR_WAIT_SECONDS)).unwrap_or_default()
    }

    /// The largest checkpoint of each origin: of the present one, and of those that came after this data.
    fn read_latest(&self) -> Vec<Checkpoint> {
        let mut largest = std::collections::BTreeMap::<String, (i64, PathBuf)>::new();
        for file in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            let parts: Vec<_> =
                name.strip_suffix(".checkpoint").unwrap_or_default().split('-').collect();
            let ["klaerliste", origin, .., size] = parts[..] else { continue };
            let known = largest.entry(origin.to_owned()).or_default();
            *known = known.clone().max((size.parse().unwrap_or(0), file.path()));
        }
        let read = |(_, path): (i64, PathBuf)| {
            let note = checkpoints::read_note(&path).ok()?;
            let claim = Checkpoint::parse(&note)?;
            let is_later = Time::from(path.metadata().ok()?.modified().ok()?) > self.last_event_at;
            let is_successors = is_later && self.key.named(&claim.origin).has_signed(&note);
            (claim.origin == self.key.name || is_successors).then_some(claim)
        };
        largest.into_values().filter_map(read).collect()
    }
}

/// A folder that only takes new files makes the best anchor.
fn put(path: &Path, text: &str) -> Result<()> {
    if fs::read(path).ok().as_deref() == Some(text.as_bytes()) {
        return Ok(());
    }
    if path.exists() {
        let message = phrase!(
            "Die Datei gibt es schon, mit anderem Inhalt.",
            "The file exists already, with other content."
        );
        return Err(Error::new(Code::Storage, message).in_path(path));
    }
    write_whole(path, |out| Ok(out.write_all(text.as_bytes())?))
}

/// Returns the size of the checkpoint that was anchored.
pub fn anchor(runtime: &Runtime, job: Job) -> Result<i64> {
    let ((settings, hook), latest, key, earlier_keys) =
        runtime.read(&Actor::system(), Permission::Administer, |read| {
            Ok((
                upkeep::stored(read)?,
                store::upkeep::latest_checkpoints(read.db, 1)?.pop(),
                signing_keys::present(read)?.public,
                signing_keys::earlier(read)?,
            ))
        })?;
    let (at, note) = latest.ok_or_else(|| Error::internal("there is no checkpoint"))?;
    let Checkpoint { origin, size, .. } =
        Checkpoint::parse(&note).ok_or_else(|| Error::corrupt("a checkpoint is malformed"))?;
    let signer = earlier_keys.signer_of(&note, &origin, &key).map_or(key.named(&origin), |it| it.0);
    let (name, key) = (short_name(&origin), signer.to_string());
    match (job, settings.anchor_folder, hook) {
        (Job::FolderAnchor, Some(folder), _) => {
            let day = at.utc().format("%Y-%m-%d");
            let (folder, key) = (Path::new(&folder), format!("{key}\n"));
            // A key that follows another under one origin gets a file of its own.
            let is_first = fs::read_to_string(folder.join(format!("{name}.public-key")))
                .ok()
                .is_none_or(|it| it == key);
            let key_id = key.split('+').nth(1).filter(|_| !is_first).map(|id| format!("-{id}"));
            put(&folder.join(format!("{name}{}.public-key", key_id.unwrap_or_default())), &key)?;
            put(&folder.join(format!("{name}-{day}-{size:010}.checkpoint")), &note)?;
        }
        (Job::WebhookAnchor, _, Some(hook)) => {
            let data =
                json!({"origin": origin, "size": size, "checkpoint": note, "public_key": key});
            let body = json!({"type": "log.checkpoint", "timestamp": at, "data": data}).to_string();
            let url = Url::parse(&hook.url).map_err(Error::corrupt)?;
            let request = webhook::request(
                url,
                &hook.secret,
                &format!("msg_{name}-{size}"),
                body,
                runtime.now(),
            )?;
            let reply = runtime
                .network()
                .ok_or(NetworkFailure::Unreachable)
                .and_then(|it| it.send(&request));
            if let Some(Failure { trouble, status }) =
                reply.map_or_else(|it| Some(it.into()), |it| webhook::failure(&it))
            {
                let (status, (de, en)) = (
                    status.map(|it| format!(" (HTTP {it})")).unwrap_or_default(),
                    trouble.labels(),
                );
                let message: Phrase = phrase!("Webhook: {de}{status}", "Webhook: {en}{status}");
                return Err(Error::new(Code::Offline, message));
            }
        }
        _ => return Err(Error::cancelled()),
    }
    Ok(size)
}
