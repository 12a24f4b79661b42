//! What has to be entered again where a backup was restored without the folder's key.

use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::settings;
use crate::Result;
use crate::language::vocabulary;
use crate::store::setup;
use crate::transaction::Read;

vocabulary! {
    SecretOf {
        Target = "target", "Zielsystem", "Target";
        Receiver = "receiver", "Empfänger", "Receiver";
        AnchorWebhook = "anchor_webhook", "Webhook für Prüfpunkte", "Webhook for checkpoints";
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct MissingSecret {
    pub of: SecretOf,
    /// Null for the anchor's webhook, as is the name.
    pub tenant: Option<String>,
    pub name: Option<String>,
}

/// Within the caller's tenants.
pub(super) fn list(read: &Read<'_>) -> Result<Vec<MissingSecret>> {
    let named = |of, tenant, name| MissingSecret { of, tenant: Some(tenant), name: Some(name) };
    let targets = setup::targets(read.db, &read.scope)?.into_iter();
    let receivers = setup::receivers(read.db, &read.scope)?.into_iter();
    let anchor = MissingSecret { of: SecretOf::AnchorWebhook, tenant: None, name: None };
    let lockers = (targets.map(|it| (it.access, named(SecretOf::Target, it.tenant, it.name))))
        .chain(receivers.map(|it| (it.access, named(SecretOf::Receiver, it.tenant, it.name))))
        .chain(settings::webhook_locker(read)?.map(|locker| (locker, anchor)));
    let is_missing = |locker: &str| matches!(read.try_unlock::<IgnoredAny>(locker), Ok(None));
    Ok(lockers.filter(|(locker, _)| is_missing(locker)).map(|(_, missing)| missing).collect())
}
