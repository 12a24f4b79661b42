//! Reading and changing where checkpoints and backups go.

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use connect::network::Url;
use connect::{address, webhook};
use model::facts::Facts;
use model::jobs::Job;
use model::requests::{Nothing, within};
use model::rows::Upkeep;
use model::{Auth, Code, Error, EventType, Result, limits, phrase};
use store::{Read, Topic, Write, row, upkeep};
use tlog::event::Sealed;

use crate::integrity::publish;
use crate::runtime::Stages;
use crate::settings::missing_secrets::{self, MissingSecret};
use crate::settings::upkeep::{Hook, ONLY_ROW, UpkeepSettings, stored, webhook_secret};

/// What is left out stays as it is. An empty text removes a folder or the URL.
#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SetUpkeep {
    pub checkpoint_minutes: Option<u32>,
    /// The two folders can be set only by someone who works in the data folder itself.
    pub anchor_folder: Option<String>,
    pub backup_folder: Option<String>,
    pub anchor_url: Option<String>,
    pub backup_hours: Option<u32>,
    pub backups_kept: Option<u32>,
    pub retention_years: Option<u32>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct UpkeepView {
    #[serde(flatten)]
    pub settings: UpkeepSettings,
    /// The webhook's scheme, host and port. The rest may be a secret.
    pub anchor_origin: Option<String>,
    /// Shown once, when the URL is set.
    pub anchor_secret: Option<String>,
    /// What has to be entered again, because no backup holds it.
    pub missing_secrets: Vec<MissingSecret>,
}

pub fn get(read: &Read<'_>, _: Nothing) -> Result<UpkeepView> {
    read.scope.require(None)?;
    let (settings, hook) = stored(read)?;
    let anchor_origin =
        hook.and_then(|hook| Url::parse(&hook.url).ok()).map(|url| address::origin(&url));
    Ok(UpkeepView {
        settings,
        anchor_origin,
        anchor_secret: None,
        missing_secrets: missing_secrets::list(read)?,
    })
}

fn folder(
    read: &Read<'_>,
    field: &str,
    asked: Option<String>,
    known: &Option<String>,
) -> Result<Option<String>> {
    let Some(asked) =
        asked.map(|path| Some(path).filter(|it| !it.is_empty())).filter(|it| it != known)
    else {
        return Ok(known.clone());
    };
    if read.actor.auth != Auth::Local {
        let message = phrase!(
            "Ordner des Servers lassen sich nur am Server selbst einstellen.",
            "The server's folders can be set only on the server itself."
        );
        return Err(Error::new(Code::Forbidden, message).at(field));
    }
    if asked.as_ref().map(Path::new).is_some_and(|path| !path.is_absolute() || !path.is_dir()) {
        return Err(Error::invalid(
            field,
            phrase!(
                "kein vollständiger Pfad eines vorhandenen Ordners",
                "not the full path of an existing folder"
            ),
        ));
    }
    Ok(asked)
}

fn save(write: &mut Write<'_>, request: SetUpkeep) -> Result<Option<String>> {
    if let Some(stored) = row::find::<Upkeep>(write.db, ONLY_ROW)? {
        write.require_unaltered(stored.settings)?;
    }
    let before = get(write, Nothing {})?.settings;
    let number = |asked: Option<u32>, known, field, most| {
        asked.map_or(Ok(known), |it| within(it.into(), field, most).map(|_| it))
    };
    let after = UpkeepSettings {
        checkpoint_minutes: number(
            request.checkpoint_minutes,
            before.checkpoint_minutes,
            "checkpoint_minutes",
            limits::CHECKPOINT_MINUTES,
        )?,
        anchor_folder: folder(
            write,
            "anchor_folder",
            request.anchor_folder,
            &before.anchor_folder,
        )?,
        backup_folder: folder(
            write,
            "backup_folder",
            request.backup_folder,
            &before.backup_folder,
        )?,
        backup_hours: match request.backup_hours {
            Some(0) => 0,
            hours => number(hours, before.backup_hours, "backup_hours", limits::BACKUP_HOURS)?,
        },
        backups_kept: number(
            request.backups_kept,
            before.backups_kept,
            "backups_kept",
            limits::BACKUPS_KEPT,
        )?,
        retention_years: number(
            request.retention_years,
            before.retention_years,
            "retention_years",
            limits::RETENTION_YEARS,
        )?,
    };
    let (mut hook, mut secret) = (webhook_secret(write)?, None);
    let (old, new) = (json!(before), json!(after));
    let changed =
        new.as_object().into_iter().flatten().filter(|(name, value)| old[name] != **value);
    // A path can hold a person's name, so the event says only whether there is one.
    let shown = |name: &str, value: &serde_json::Value| {
        if name.ends_with("folder") { value.is_string().into() } else { value.clone() }
    };
    let (mut changes, mut previous): (BTreeMap<_, _>, BTreeMap<_, _>) = changed
        .map(|(name, value)| {
            ((name.clone(), shown(name, value)), (name.clone(), shown(name, &old[name])))
        })
        .unzip();
    if let Some(url) = request.anchor_url {
        previous.insert("anchor_url".to_owned(), hook.is_some().into());
        hook.take().iter().try_for_each(|secret_ref| write.empty(secret_ref))?;
        if !url.is_empty() {
            let url =
                address::parse(&url).map_err(|fault| Error::invalid("anchor_url", fault))?.into();
            hook = Some(write.keep_secret(
                &Hook { url, secret: secret.insert(webhook::new_secret()?).clone() },
                None,
            )?);
        }
        changes.insert("anchor_url".to_owned(), hook.is_some().into());
    }
    for (name, job) in [
        ("anchor_folder", Job::FolderAnchor),
        ("anchor_url", Job::WebhookAnchor),
        ("backup_folder", Job::Backup),
    ] {
        changes.contains_key(name).then(|| upkeep::forget_run(write.db, job)).transpose()?;
    }
    if !changes.is_empty() {
        let settings = write.seal(Sealed::Settings, &new.to_string())?;
        write.insert(Upkeep { id: ONLY_ROW, settings, webhook: hook })?;
        write.log(
            EventType::UpkeepChanged,
            Topic::default(),
            Facts { changes: Some(changes), previous: Some(previous), ..Facts::default() },
        )?;
    }
    Ok(secret)
}

/// Anchors at once, so that whoever sets an anchor up sees whether it works.
pub fn set(stages: &Stages<'_>, request: SetUpkeep) -> Result<UpkeepView> {
    let anchor_secret = stages.write(|write| save(write, request))?;
    publish::renew_checkpoint(stages.runtime)?;
    Ok(UpkeepView { anchor_secret, ..stages.read(|read| get(read, Nothing {}))? })
}
