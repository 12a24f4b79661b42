//! The jobs that run by schedule, and how each went last.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::language::{Phrase, vocabulary};
use crate::values::Time;

vocabulary! {
    Job {
        Checkpoint = "checkpoint", "Prüfpunkt", "Checkpoint";
        Verification = "verification", "Prüfung", "Verification";
        FolderAnchor = "folder_anchor", "Ablage im Ordner", "Anchor in the folder";
        WebhookAnchor = "webhook_anchor", "Ablage per Webhook", "Anchor by webhook";
        Backup = "backup", "Sicherung", "Backup";
        LastHead = "last_head", "Schutz vor älteren Kopien", "Guard against older copies";
        Deadlines = "deadlines", "Fristen", "Deadlines";
        Compaction = "compaction", "Bereinigung nach dem Löschen", "Clean-up after an erasure";
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct LastRun {
    pub tried_at: Time,
    /// When it last succeeded, and the size of the log then.
    pub done_at: Option<Time>,
    pub size: Option<i64>,
    /// Why the last try failed.
    pub failure: Option<Phrase>,
}

/// The time that the data has lost, until an administrator has reconciled it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Gap {
    pub from: Time,
    pub until: Time,
    /// Known only where something else remembers how long the log was.
    pub lost_events: Option<i64>,
}
