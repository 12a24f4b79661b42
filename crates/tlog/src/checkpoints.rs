//! Holding a log against a checkpoint that was kept elsewhere.

use std::io::Read;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::values::Time;
use model::{Code, Error, Result, limits, phrase};

use crate::findings::{Fault, Verification};
use crate::key_chain::EarlierKeys;
use crate::note::{Checkpoint, PublicKey};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Signed {
    /// A C2SP signed note.
    pub checkpoint: String,
    pub public_key: String,
    pub size: i64,
    pub at: Time,
}

/// Reads no more of the file than a note or a key can hold.
pub fn read_note(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(limits::NOTE_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| Error::from(error).in_path(path))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// A checkpoint that someone has kept.
pub struct Earlier {
    pub note: String,
    pub claim: Checkpoint,
}

impl Earlier {
    /// Mail programs and editors change line ends and blanks, which the signature does not survive.
    pub fn parse(text: &str) -> Result<Self> {
        let lines = text.trim_start_matches('\u{feff}').trim().lines();
        let note: String = lines.flat_map(|line| [line.trim(), "\n"]).collect();
        let claim = Checkpoint::parse(&note).ok_or_else(|| {
            let message = phrase!(
                "Das ist kein Prüfpunkt. Erwartet werden Ursprung, Anzahl und Prüfsumme, eine Leerzeile und die Signatur.",
                "This is not a checkpoint. Expected are origin, size and hash, an empty line and the signature.",
            );
            Error::new(Code::UnreadableFile, message).at("checkpoint")
        })?;
        Ok(Self { note, claim })
    }

    /// `fits` says whether the log's first events have the claimed root, where that can be told.
    pub fn hold_against(
        &self,
        (key, earlier_keys): (&PublicKey, &EarlierKeys),
        size: i64,
        fits: Option<bool>,
        result: &mut Verification,
    ) {
        let (earlier, origin) = (self.claim.size, &self.claim.origin);
        let is_by_present_key = key.named(origin).has_signed(&self.note);
        let retired =
            earlier_keys.signer_of(&self.note, origin, key).filter(|_| !is_by_present_key);
        // Whoever has a retired key must not be able to vouch for what came after it.
        let retired = retired.filter(|(_, last)| earlier <= *last || fits != Some(true));
        let message = match fits {
            _ if !is_by_present_key && retired.is_none() => phrase!(
                "Der Prüfpunkt trägt nicht die Signatur dieses Protokolls. Er gehört zu einem anderen, wurde verändert, oder das Protokoll wurde neu erzeugt.",
                "The checkpoint does not bear this log's signature. It belongs to another log or was altered, or the log was rebuilt.",
            ),
            Some(true) => {
                result.earlier_key = retired.map(|(key, _)| key.to_string());
                return result.extends = Some(earlier);
            }
            Some(false) | None if *origin != key.name && (earlier > size || fits.is_some()) => {
                phrase!(
                    "Der Prüfpunkt umfasst {earlier} Einträge, von denen hier welche fehlen: Zwischen ihm und diesem Stand liegt eine Wiederherstellung aus einer Sicherung.",
                    "The checkpoint covers {earlier} events, some of which are missing here: a restore from a backup lies between it and this log.",
                )
            }
            _ if earlier > size => phrase!(
                "Der Prüfpunkt umfasst {earlier} Einträge, das Protokoll nur {size}. Es wurde gekürzt, oder der Prüfpunkt ist jünger als dieser Stand.",
                "The checkpoint covers {earlier} events, the log only {size}. It was cut short, or the checkpoint is newer than this copy.",
            ),
            Some(false) => phrase!(
                "Die ersten {earlier} Einträge sind nicht mehr die des Prüfpunkts. Das Protokoll wurde umgeschrieben.",
                "The first {earlier} events are no longer those of the checkpoint. The log was rewritten.",
            ),
            None => phrase!(
                "Dieser Auszug enthält keinen Beweis für einen Prüfpunkt über {earlier} Einträge. Bitte verlangen Sie das vollständige Prüfpaket.",
                "This extract holds no proof for a checkpoint of {earlier} events. Please ask for the whole bundle.",
            ),
        };
        result.found(Fault::CheckpointMismatch, None, None, message);
    }
}
