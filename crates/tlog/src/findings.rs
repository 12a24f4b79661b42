//! What a verification finds, of a data folder or of a bundle.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::language::Phrase;
use model::{limits, phrase, vocabulary};

vocabulary! {
    Fault {
        EventAltered = "event_altered", "Eintrag verändert", "Event altered";
        EventMissing = "event_missing", "Eintrag fehlt", "Event missing";
        EventReordered = "event_reordered", "Eintrag verschoben", "Event reordered";
        TreeMismatch = "tree_mismatch", "Prüfsummen passen nicht", "Hashes do not fit";
        ContentAltered = "content_altered", "Inhalt verändert", "Content altered";
        StateMismatch = "state_mismatch", "Stand widerspricht dem Protokoll", "State disagrees with the log";
        DatabaseDamaged = "database_damaged", "Datenbank beschädigt", "Database damaged";
        CheckpointMismatch = "checkpoint_mismatch", "Prüfpunkt passt nicht", "Checkpoint does not fit";
    }
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Finding {
    pub fault: Fault,
    pub seq: Option<i64>,
    pub case_id: Option<String>,
    pub message: Phrase,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Verification {
    pub ok: bool,
    pub events: i64,
    /// The RFC 6962 root over the whole log, in hex.
    pub root: String,
    pub public_key: String,
    /// For an extract, the size of the log from which its events are.
    pub extract_of: Option<i64>,
    /// The size of the earlier checkpoint that the log was shown to extend.
    pub extends: Option<i64>,
    /// The key that signed that checkpoint, if another has taken its place since.
    pub earlier_key: Option<String>,
    /// How many texts a logged erasure has replaced.
    pub erased: i64,
    /// How often the log says that it was restored from a backup.
    pub restores: i64,
    pub findings: Vec<Finding>,
}

impl Default for Verification {
    fn default() -> Self {
        let (events, root, public_key, extract_of, extends, erased, restores, findings) =
            Default::default();
        Self {
            ok: true,
            earlier_key: None,
            events,
            root,
            public_key,
            extract_of,
            extends,
            erased,
            restores,
            findings,
        }
    }
}

impl Verification {
    pub fn found(
        &mut self,
        fault: Fault,
        seq: Option<i64>,
        case_id: Option<&String>,
        message: Phrase,
    ) {
        let message = match (case_id, message) {
            (Some(case), Phrase { de, en }) => {
                phrase!("Klärfall {case}: {de}", "Case {case}: {en}")
            }
            (None, message) => message,
        };
        self.ok = false;
        if self.findings.len() < limits::VERIFY_FINDINGS {
            self.findings.push(Finding { fault, seq, case_id: case_id.cloned(), message });
        }
    }

    /// Returns whether the range holds any.
    pub fn found_missing(&mut self, first: i64, last: i64) -> bool {
        let message = match last.saturating_sub(first) {
            ..0 => return false,
            0 => phrase!("Protokolleintrag {first} fehlt.", "Event {first} is missing."),
            _ => phrase!(
                "Die Protokolleinträge {first} bis {last} fehlen.",
                "Events {first} to {last} are missing."
            ),
        };
        self.found(Fault::EventMissing, Some(first), None, message);
        true
    }

    pub fn found_altered_text(
        &mut self,
        seq: i64,
        case_id: Option<&String>,
        (de, en): (&str, &str),
        is_there: bool,
    ) {
        let message = match is_there {
            true => phrase!(
                "Der Inhalt „{de}“ zu Protokolleintrag {seq} wurde verändert.",
                "The {en} beside event {seq} was altered."
            ),
            false => phrase!(
                "Der Inhalt „{de}“ zu Protokolleintrag {seq} fehlt.",
                "The {en} beside event {seq} is missing."
            ),
        };
        self.found(Fault::ContentAltered, Some(seq), case_id, message);
    }
}
