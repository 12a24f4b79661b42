//! Exports, bundles, backups and restores, each behind a dialog of the system.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tauri::WebviewWindow;
use tauri_plugin_dialog::{FileDialogBuilder, FilePath};

use formats::write::gdpdu::Dtd;
use klaerliste_core::backup::create::Backup;
use klaerliste_core::backup::restore::RestorePreview;
use klaerliste_core::exports::Exported;
use klaerliste_core::exports::request::{Export, ExportFormat};
use model::Result;
use model::access::Actor;
use model::language::Language;
use model::log_filter::LogFilter;
use model::values::Time;
use tlog::findings::Verification;
use tlog::{bundle, checkpoints};

use crate::console::Console;
use crate::files;

#[derive(Deserialize)]
pub struct ExportRequest {
    export: Export,
    /// Ask for the DTD that goes with a GoBD export.
    #[serde(default)]
    with_dtd: bool,
}

#[derive(Serialize)]
pub struct VerifiedBundle {
    path: String,
    #[serde(flatten)]
    verification: Verification,
}

/// Each answers with None if the person leaves its dialog.
pub struct Dialogs<'a>(pub &'a Console, pub &'a WebviewWindow);

fn path(chosen: Option<FilePath>) -> Option<PathBuf> {
    chosen?.into_path().ok()
}

/// The tenant and the period, or else today, as part of a file's name.
fn scope_of(filter: &LogFilter) -> String {
    let tenant =
        filter.tenant.iter().map(|name| name.replace(|it: char| !it.is_alphanumeric(), "_"));
    let last = filter.last_day.unwrap_or_else(|| Time::now().local_date());
    let days = filter.first_day.into_iter().chain([last]).map(|day| day.to_string());
    tenant.chain(days).collect::<Vec<_>>().join("_")
}

impl Dialogs<'_> {
    fn titled(&self, de: &str, en: &str) -> FileDialogBuilder<tauri::Wry> {
        files::dialog(self.1, self.0.preferences().language().pick(de, en))
    }

    pub fn export(
        &self,
        ExportRequest { export, with_dtd }: ExportRequest,
    ) -> Result<Option<Exported>> {
        let (console, language) = (self.0, self.0.preferences().language());
        let dtd = with_dtd.then(|| {
            path(
                self.titled("DTD wählen", "Choose the DTD")
                    .add_filter("DTD", &["dtd"])
                    .blocking_pick_file(),
            )
        });
        if dtd == Some(None) {
            return Ok(None);
        }
        let dtd = dtd.flatten().as_deref().map(Dtd::read).transpose()?;
        let (subject, extension) = match export.format {
            ExportFormat::Csv | ExportFormat::Xlsx => {
                (language.pick("Entscheidungen", "decisions"), export.format.code())
            }
            ExportFormat::Jsonl => (language.pick("Protokoll", "log"), "jsonl"),
            ExportFormat::Worklist => (language.pick("Korrekturen", "compensations"), "csv"),
            ExportFormat::OpenCases => (language.pick("Offene-Faelle", "open-cases"), "xlsx"),
            ExportFormat::Pdf => (language.pick("Fallakte", "case-file"), "pdf"),
            ExportFormat::Report => (language.pick("Bericht", "report"), "pdf"),
            ExportFormat::Bundle => (language.pick("Pruefpaket", "bundle"), ""),
            ExportFormat::Gobd => ("GoBD", ""),
        };
        let origin = if console.is_in_samples() {
            language.pick("Beispiel", "Sample")
        } else {
            "Klaerliste"
        };
        let case = export
            .filter
            .case_id
            .as_deref()
            .and_then(|id| id.split('-').nth(1)?.parse::<i64>().ok())
            .map(|number| format!("-KL-{number}"));
        let name =
            format!("{origin}-{subject}{}-{}", case.unwrap_or_default(), scope_of(&export.filter));
        let dialog = match export.format.is_folder() {
            true => self
                .titled("Export als neuen Ordner speichern", "Save export as a new folder")
                .set_file_name(name),
            false => self
                .titled("Export speichern", "Save export")
                .set_file_name(format!("{name}.{extension}"))
                .add_filter(export.format.label(language), &[extension]),
        };
        path(dialog.blocking_save_file())
            .map(|path| console.shown()?.export(&export, &path, dtd, &files::task()))
            .transpose()
    }

    pub fn checkpoint(&self) -> Result<Option<String>> {
        path(self.titled("Prüfpunkt wählen", "Choose a checkpoint").blocking_pick_file())
            .map(|path| checkpoints::read_note(&path))
            .transpose()
    }

    /// Any file of a bundle stands for its folder, so that one dialog serves for archives too.
    pub fn verify_bundle(&self, earlier: Option<&str>) -> Result<Option<VerifiedBundle>> {
        let chosen = path(self.titled("Prüfpaket wählen", "Choose a bundle").blocking_pick_file());
        let is_archive =
            |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        chosen
            .map(|path| {
                let path = path.parent().filter(|_| !is_archive(&path)).unwrap_or(&path);
                let verification = bundle::verify(path, earlier)?;
                Ok(VerifiedBundle { path: path.display().to_string(), verification })
            })
            .transpose()
    }

    pub fn folder(&self) -> Option<String> {
        path(self.titled("Ordner wählen", "Choose a folder").blocking_pick_folder())
            .map(|path| path.display().to_string())
    }

    pub fn back_up(&self) -> Result<Option<Backup>> {
        let name = format!(
            "Klaerliste-{}.backup",
            Time::now().local(Language::En).replace(':', "").replace(' ', "-")
        );
        let chosen = path(
            self.titled("Sicherung speichern", "Save backup")
                .set_file_name(name)
                .blocking_save_file(),
        );
        chosen
            .map(|path| self.0.real()?.engine()?.back_up(&Actor::os_user(), Some(&path)))
            .transpose()
    }

    pub fn choose_backup(&self) -> Result<Option<RestorePreview>> {
        let dialog =
            self.titled("Sicherung wählen", "Choose a backup").set_directory(self.0.backups());
        path(dialog.add_filter("Klärliste", &["backup"]).blocking_pick_file())
            .map(|path| self.0.choose_backup(path))
            .transpose()
    }
}
