//! What she leaves with: a sheet for whoever signs, and a copy of the file without what she left out.

use std::io::Write as Output;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::facts::Facts;
use model::language::{Language, Phrase};
use model::rows::Run;
use model::run_codes::{RunStatus, TransferState};
use model::values::Name;
use model::{Code, Error, EventType, Result, hashes, phrase};
use store::{Read, Topic, contents};

use super::deciding;
use super::listing::{self, RunView};
use super::sheet::sheet;
use crate::reading::viewing;
use crate::runtime::Stages;
use crate::runtime::tasks::Progress;
use crate::settings::tenants::Tenants;

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct SaveRun {
    pub run_id: Name,
    #[serde(default)]
    pub language: Language,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct SavedRun {
    /// Of the file that is to go to the bank. Null if she has to make that in her accounting program.
    pub sha256: Option<String>,
}

fn refusal(message: Phrase) -> Error {
    Error::new(Code::WrongStatus, message)
}

fn released(read: &Read<'_>, run_id: &str) -> Result<(Run, RunView)> {
    let run = deciding::standing(read, run_id)?;
    let view = listing::view(read, &run)?;
    let held = view.line.held;
    if view.line.status != RunStatus::Released {
        return Err(refusal(phrase!(
            "Es sind noch Überweisungen zu klären: {held}.",
            "Transfers are still to be settled: {held}."
        )));
    }
    Ok((run, view))
}

fn left_out(view: &RunView) -> Vec<u32> {
    view.transfers
        .iter()
        .filter(|it| it.state == TransferState::LeftOut)
        .map(|it| it.position as u32)
        .collect()
}

/// None for a table, for a file that has been erased, and where nothing would be left.
fn copy(stages: &Stages<'_>, run: &Run, view: &RunView) -> Result<Option<Vec<u8>>> {
    let bytes_of = |text: String| {
        if run.is_utf8 { text.into_bytes() } else { text.chars().map(|it| it as u8).collect() }
    };
    let text = stages.read(|read| contents::optional_text(read.db, run.file))?;
    let text = text.filter(|it| {
        view.line.left_out < view.line.count && hashes::plain(&bytes_of(it.clone())) == run.sha256
    });
    text.map(|it| viewing::without_transfers(it, left_out(view)).map(bytes_of)).transpose()
}

/// Refuses if a decision has changed what was written.
fn log(
    stages: &Stages<'_>,
    kind: EventType,
    seen: &RunView,
    sha256: Option<String>,
) -> Result<SavedRun> {
    stages.write(|write| {
        let (run, view) = released(write, &seen.line.run_id)?;
        if (left_out(&view), view.line.version) != (left_out(seen), seen.line.version) {
            return Err(Error::new(
                Code::StaleVersion,
                phrase!("Der Zahllauf hat sich gerade geändert.", "The run has just changed."),
            ));
        }
        if kind == EventType::RunCopied {
            write.insert(Run { copied_at: Some(write.now), ..run.clone() })?;
        }
        let facts = Facts {
            run_id: Some(view.line.run_id),
            sha256: sha256.clone(),
            rows: Some(view.line.count - view.line.left_out),
            ..Facts::default()
        };
        write.log(kind, Topic::of_tenant(&run.tenant), facts)
    })?;
    Ok(SavedRun { sha256 })
}

pub fn save_copy(
    stages: &Stages<'_>,
    request: &SaveRun,
    out: &mut dyn Output,
    _: Progress<'_>,
) -> Result<SavedRun> {
    let (run, view) = stages.read(|read| released(read, &request.run_id))?;
    if view.transfers.iter().any(|it| it.paid_on.is_some()) {
        return Err(refusal(phrase!(
            "Der Kontoauszug zeigt diesen Zahllauf schon.",
            "The statement already shows this run."
        )));
    }
    let bytes = copy(stages, &run, &view)?.ok_or_else(|| {
        refusal(phrase!(
            "Eine Kopie gibt es nur von einer SEPA-Datei, die noch vorliegt und in der eine Überweisung übrig bleibt.",
            "A copy is made only of a SEPA file that is still stored, and in which a transfer is left."
        ))
    })?;
    let saved = log(stages, EventType::RunCopied, &view, Some(hashes::plain(&bytes)))?;
    out.write_all(&bytes)?;
    Ok(saved)
}

pub fn save_sheet(
    stages: &Stages<'_>,
    SaveRun { run_id, language }: &SaveRun,
    out: &mut dyn Output,
    _: Progress<'_>,
) -> Result<SavedRun> {
    let (run, view, checked_at) = stages.read(|read| {
        let (run, view) = released(read, run_id)?;
        let zone = read.policy(&run.tenant, None)?.time_zone;
        let checked_at = zone.map_or(run.checked_at.local(*language), |it| {
            language.spell_time(run.checked_at.in_zone(it.0))
        });
        Ok((run, view, checked_at))
    })?;
    let sha256 = if view.line.left_out == 0 {
        Some(run.sha256.clone())
    } else {
        copy(stages, &run, &view)?.map(|it| hashes::plain(&it))
    };
    let bytes = sheet(&view, sha256.as_deref(), &checked_at, *language)?;
    let saved = log(stages, EventType::RunSheetSaved, &view, sha256)?;
    out.write_all(&bytes)?;
    Ok(saved)
}
