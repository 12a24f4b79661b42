//! What she leaves with: a sheet for whoever signs, and a copy of the file without what she left out.

use std::io::Write as Output;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use formats::write::pdf::{BODY, HEADING, PdfWriter, QUIET, SUBHEADING, TITLE};
use model::facts::Facts;
use model::language::{Language, Phrase};
use model::rows::Run;
use model::run_codes::{Remark, RunStatus, TransferState};
use model::values::{Date, Name};
use model::{Code, Error, EventType, Result, hashes, phrase};
use store::{Read, Topic, contents};

use super::deciding;
use super::listing::{self, RunView};
use crate::reading::viewing;
use crate::runtime::Stages;
use crate::runtime::tasks::Progress;
use crate::settings::tenants::Tenants;
use crate::views::transfer::TransferView;

/// At most so many transfers are named, and fewer where the page would not hold them.
const LISTED: usize = 14;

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

fn shortened(text: &str, most: usize) -> String {
    let text = text.replace(['\n', '\r'], " ");
    text.char_indices().nth(most).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

fn list(page: &mut PdfWriter, transfers: &[&TransferView], most: usize, language: Language) {
    for it in transfers.iter().take(most) {
        let document = &it.document;
        let named = [document.party.as_deref(), document.reference.as_deref()]
            .map(|it| shortened(it.unwrap_or_default(), 30))
            .join(" ");
        let people =
            Vec::from_iter(it.decided_by.iter().chain(&it.approved_by).map(|it| shortened(it, 16)))
                .join(", ");
        let reasons =
            it.reasons.first().map(|it| format!("{} · ", it.label(language))).unwrap_or_default();
        let decided = shortened(
            &format!("{reasons}{people}: {}", it.decision_reason.as_deref().unwrap_or_default()),
            72,
        );
        let amount = document.money().map(|it| it.spelled(language)).unwrap_or_default();
        page.figures(
            &format!("{} {}: {named}\n{decided}", language.pick("Nr.", "No."), it.position),
            &[amount],
        );
    }
    if let more @ 1.. = transfers.len().saturating_sub(most) {
        page.paragraph(
            phrase!(
                "… und {more} weitere; alle stehen im Protokoll.",
                "… and {more} more; the log has them all."
            )
            .get(language),
            QUIET,
        );
    }
}

fn coverage(view: &RunView, language: Language) -> String {
    let day = |it: Option<Date>| {
        it.map_or(language.pick("fehlen ganz", "are missing altogether").to_owned(), |it| {
            format!("{} {}", language.pick("reichen bis", "reach through"), it.spelled(language))
        })
    };
    let (books, bank) = (day(view.books_through), day(view.bank_through));
    phrase!(
        "Die Buchungen {books}, die Kontoauszüge {bank}.",
        "The bookings {books}, and the statements {bank}."
    )
    .get(language)
    .to_owned()
}

fn title(language: Language) -> &'static str {
    language.pick("Prüfblatt zum Zahllauf", "Payment run: sheet for signing")
}

fn sheet(
    view: &RunView,
    sha256: Option<&str>,
    checked_at: &str,
    language: Language,
) -> Result<Vec<u8>> {
    let mut listed = LISTED;
    loop {
        let page = lay_out(view, sha256, checked_at, listed, language)?;
        if page.page_count() == 1 || listed == 0 {
            return page.finish(title(language), language);
        }
        listed -= 1;
    }
}

fn lay_out(
    view: &RunView,
    sha256: Option<&str>,
    checked_at: &str,
    listed: usize,
    language: Language,
) -> Result<PdfWriter> {
    let (line, mut page) = (&view.line, PdfWriter::new()?);
    page.paragraph(title(language), TITLE);
    page.row(language.pick("Datei", "File"), &shortened(&line.file, 70));
    page.row(
        language.pick("Geprüft", "Checked"),
        &format!("{checked_at}, {}", shortened(&line.checked_by, 40)),
    );
    page.row("SHA-256", &line.sha256);
    page.paragraph(language.pick("Zur Bank geht", "What goes to the bank"), HEADING);
    page.row(
        language.pick("Überweisungen", "Transfers"),
        &format!("{} {} {}", line.count - line.left_out, language.pick("von", "of"), line.count),
    );
    page.row(
        language.pick("Summe", "Total"),
        &shortened(&line.sums.spelled(language).join(", "), 70),
    );
    if line.left_out > 0 {
        let instead = language.pick(
            "Nicht die ursprüngliche Datei einreichen, sondern eine ohne die unten genannten.",
            "Do not submit the original file, but one without those named below.",
        );
        page.paragraph(instead, SUBHEADING);
        page.row(
            language.pick("SHA-256 der Kopie", "The copy's SHA-256"),
            sha256.unwrap_or_default(),
        );
    }
    page.paragraph(&coverage(view, language), BODY);
    if view.is_bank_stale || view.are_books_stale {
        page.paragraph(
            language.pick(
                "Achtung: Was seither gebucht oder bezahlt wurde, konnte nicht geprüft werden.",
                "Beware: what was booked or paid since could not be checked.",
            ),
            SUBHEADING,
        );
    }
    let count = |remark| {
        view.transfers
            .iter()
            .filter(|it| it.state != TransferState::LeftOut && it.notes.contains(remark))
            .count()
    };
    let noted = Remark::ALL
        .iter()
        .filter(|it| count(it) > 0)
        .map(|it| format!("{}× {}.", count(it), it.label(language)));
    page.paragraph(&Vec::from_iter(noted).join(" "), QUIET);
    let [released, left_out] = [TransferState::Released, TransferState::LeftOut]
        .map(|state| Vec::from_iter(view.transfers.iter().filter(|it| it.state == state)));
    // Whoever signs answers for the released ones, so those get the room.
    let room = released.len().min(listed.saturating_sub(left_out.len().min(3)));
    if !released.is_empty() {
        page.paragraph(
            language.pick("Trotz Einwand freigegeben", "Released despite an objection"),
            HEADING,
        );
        list(&mut page, &released, room, language);
    }
    if !left_out.is_empty() {
        page.paragraph(
            language.pick(
                "Herausgenommen: Diese Überweisungen werden nicht ausgeführt",
                "Left out: these transfers will not be made",
            ),
            HEADING,
        );
        list(&mut page, &left_out, listed - room, language);
    }
    page.paragraph(
        &format!(
            "\n\n{}   {}",
            language.pick("Datum, Unterschrift", "Date, signature"),
            "_".repeat(60)
        ),
        BODY,
    );
    Ok(page)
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
