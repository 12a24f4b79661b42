//! Where checkpoints and backups go, and how often. These hold for all tenants.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::rows::{Id, SecretRef, Upkeep};
use model::{Result, limits};
use store::{Read, contents, row};

pub const ONLY_ROW: Id<Upkeep> = Id::of(1);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
pub struct UpkeepSettings {
    pub checkpoint_minutes: u32,
    pub anchor_folder: Option<String>,
    /// `backups` in the data folder if null.
    pub backup_folder: Option<String>,
    /// With 0, none are made by schedule.
    pub backup_hours: u32,
    pub backups_kept: u32,
    pub retention_years: u32,
}

impl Default for UpkeepSettings {
    fn default() -> Self {
        Self {
            checkpoint_minutes: limits::DEFAULT_CHECKPOINT_MINUTES,
            anchor_folder: None,
            backup_folder: None,
            backup_hours: limits::DEFAULT_BACKUP_HOURS,
            backups_kept: limits::DEFAULT_BACKUPS_KEPT,
            retention_years: limits::DEFAULT_RETENTION_YEARS,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Hook {
    pub url: String,
    pub secret: String,
}

pub fn stored(read: &Read<'_>) -> Result<(UpkeepSettings, Option<Hook>)> {
    let Some(Upkeep { settings, webhook, .. }) = row::find(read.db, ONLY_ROW)? else {
        return Ok(Default::default());
    };
    Ok((
        contents::optional_json(read.db, Some(settings))?.unwrap_or_default(),
        webhook.map(|secret_ref| read.try_reveal(&secret_ref)).transpose()?.flatten(),
    ))
}

pub fn webhook_secret(read: &Read<'_>) -> Result<Option<SecretRef>> {
    Ok(row::find::<Upkeep>(read.db, ONLY_ROW)?.and_then(|it| it.webhook))
}
