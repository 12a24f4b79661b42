//! `klaerliste checkpoint`, `backup`, `restore` and `erase`.

use std::path::{Path, PathBuf};

use clap::Args;
use klaerliste_core::access::Actor;
use klaerliste_core::audit::checkpoints::Signed;
use klaerliste_core::erasure::{Erasure, ErasureCount};
use klaerliste_core::language::{Language, Phrase};
use klaerliste_core::upkeep::backup::Backup;
use klaerliste_core::upkeep::restore::{self, Gap, Losses, RestorePreview, Restored};
use klaerliste_core::values::Clock;
use klaerliste_core::{Result, phrase};
use serde_json::json;

use super::{Session, output};
use crate::Backend;
use crate::team::Membership;

#[derive(Args)]
pub struct Erase {
    /// The person's name, mail address, IBAN or the like, each in quotes
    #[arg(required = true, value_name = "TERM")]
    terms: Vec<String>,
    #[arg(long)]
    tenant: Option<String>,
    /// Erase what the preview with this id showed [default: only show the preview]
    #[arg(long, value_name = "PREVIEW", requires = "reason")]
    confirm: Option<String>,
    #[arg(long, requires = "confirm")]
    reason: Option<String>,
    #[arg(long, requires = "confirm")]
    despite_retention: bool,
}

pub fn checkpoint(Session { backend, .. }: &Session) -> Result<()> {
    backend
        .ask::<Signed>("log.checkpoint", json!({}))?
        .checkpoint
        .lines()
        .try_for_each(output::line)
}

pub fn backup(Session { backend, language, .. }: &Session, out: Option<PathBuf>) -> Result<()> {
    let Backup { path, events } = match out {
        Some(out) => backend.engine()?.back_up(&Actor::os_user(), Some(&out))?,
        None => backend.ask("backup.create", json!({}))?,
    };
    output::note(
        phrase!(
            "Gesichert und geprüft: {events} Protokolleinträge",
            "Backed up and verified: {events} events"
        )
        .get(*language),
    );
    output::line(&path)
}

fn lost(Losses { events, erasures }: Losses) -> Phrase {
    phrase!(
        "Nicht in der Sicherung enthaltene Protokolleinträge: {events}. Löschungen, die zu wiederholen sind: {erasures}.",
        "Events that the backup does not hold: {events}. Erasures that have to be repeated: {erasures}."
    )
}

fn preview_restore(folder: &Path, language: Language, backup: &Path) -> Result<()> {
    let RestorePreview { backup_at, losses } = restore::preview(folder, backup, &Actor::os_user())?;
    let at = backup_at.local(language);
    let lines = [
        Some(phrase!(
            "Die Sicherung hat den Stand vom {at}.",
            "The backup holds the data as of {at}."
        )),
        losses.map(lost),
        Some(phrase!("Nichts wurde geändert.", "Nothing was changed.")),
    ];
    lines.iter().flatten().try_for_each(|line| output::line(line.get(language)))
}

pub fn restore(folder: &Path, language: Language, backup: &Path, dry_run: bool) -> Result<()> {
    if Membership::of(folder)?.is_some() {
        Backend::open(folder)?.engine()?;
    }
    if dry_run {
        return preview_restore(folder, language, backup);
    }
    let Restored { gap: Gap { from, .. }, losses, replaced, .. } =
        restore::restore(folder, backup, &Actor::os_user(), Clock::System)?;
    let from = from.local(language);
    let lines = [
        Some(phrase!(
            "Wiederhergestellt: der Stand vom {from}.",
            "Restored: the data as of {from}."
        )),
        losses.map(lost),
        replaced.map(|path| {
            phrase!("Die ersetzten Daten liegen unter {path}", "The replaced data is at {path}")
        }),
        Some(phrase!(
            "Klärliste weiß nicht, was seitdem gebucht, entschieden, gelöscht oder an Regeln und Zugängen geändert wurde. Freigaben sind aufgehoben, Nachrichten ruhen, und nichts läuft ohne Abfrage oder Klärfall.",
            "Klärliste cannot know what has been booked, decided or erased since, or changed in rules and access. Approvals are void, notices are paused, and nothing runs without a lookup or a case.",
        )),
        Some(phrase!(
            "Gleichen Sie die Zeit mit den Zielsystemen ab (klaerliste reconcile), und schließen Sie dann die Lücke: im Fenster, oder mit klaerliste call gap.close.",
            "Reconcile that time with the targets (klaerliste reconcile), and then close the gap: in the window, or with klaerliste call gap.close.",
        )),
    ];
    lines.iter().flatten().try_for_each(|line| output::line(line.get(language)))
}

pub fn erase(
    Session { backend, language, .. }: &Session,
    Erase { terms, tenant, confirm, reason, despite_retention }: Erase,
) -> Result<()> {
    let erasure: Erasure = match &confirm {
        Some(id) => backend.ask("erasure.run", json!({"tenant": tenant, "terms": terms, "preview_id": id, "reason": reason, "despite_retention": despite_retention}))?,
        None => backend.ask("erasure.preview", json!({"tenant": tenant, "terms": terms}))?,
    };
    let Erasure {
        preview_id,
        counts,
        parties,
        cases,
        identifiers,
        unfinished,
        retained_through,
        events_naming,
        compaction_failure,
    } = erasure;
    output::table(
        counts.iter().map(|ErasureCount { what, count }| {
            vec![what.label(*language).to_owned(), count.to_string()]
        }),
        Some(1),
    )?;
    let list = |names: Vec<String>| (!names.is_empty()).then(|| names.join("; "));
    let lines = [
        list(parties).map(|names| phrase!("Betroffene Partner: {names}", "Parties concerned: {names}")),
        list(identifiers).map(|names| phrase!("Als weitere Begriffe kommen in Frage: {names}", "These could be further terms: {names}")),
        list(cases).map(|names| phrase!("Betroffene Klärfälle: {names}", "Cases concerned: {names}")),
        list(unfinished).map(|names| phrase!("Zuerst zu erledigen: {names}", "To be finished first: {names}")),
        retained_through.filter(|_| confirm.is_none()).map(|day| phrase!(
            "Achtung: Die Aufbewahrungsfrist läuft bis {day}. Löschen verlangt --despite-retention.",
            "Warning: the retention period runs through {day}. Erasing needs --despite-retention."
        )),
        (events_naming > 0).then(|| phrase!(
            "Protokolleinträge, die den Namen selbst enthalten (als Konto oder Ziel-ID) und bleiben: {events_naming}",
            "Events that hold the name themselves (as an account or a target id), and stay: {events_naming}"
        )),
        compaction_failure,
        Some(match (confirm, counts.is_empty()) {
            (Some(_), _) => phrase!("Gelöscht. Frühere Sicherungen und Exporte enthalten die Daten noch.", "Erased. Earlier backups and exports still hold the data."),
            (None, true) => phrase!("Nichts gefunden.", "Nothing found."),
            (None, false) => phrase!("Noch ist nichts gelöscht. Zum Löschen: --confirm {preview_id} --reason TEXT", "Nothing is erased yet. To erase: --confirm {preview_id} --reason TEXT"),
        }),
    ];
    lines.iter().flatten().try_for_each(|line| output::line(line.get(*language)))
}
