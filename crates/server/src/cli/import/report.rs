//! An import's report, for a person at a terminal.

use serde_json::json;

use klaerliste_core::imports::ImportReport;
use klaerliste_core::reading::report::FileReport;
use model::file_format::FileFormat;
use model::grounds::Confidence;
use model::language::{Language, Phrase};
use model::values::Amount;
use model::{Code, Error, Result, phrase};

use crate::cli::output::{self, cells, or_dash};

const LINES_SHOWN: usize = 12;

/// Notes each file's remarks, and refuses what a real run would.
pub fn review(files: &[FileReport], language: Language) -> Result<()> {
    files.iter().for_each(|file| note_remarks(file, language));
    let Some((file, problem)) =
        files.iter().find_map(|file| Some((&file.file, file.problem.as_ref()?)))
    else {
        return Ok(());
    };
    let error =
        Error { field: problem.field.clone(), ..Error::new(problem.code, problem.message.clone()) };
    Err(with_remedy(error.in_path(file.as_ref())))
}

fn note_remarks(report: &FileReport, language: Language) {
    let FileReport { file, warnings, unreadable, set_aside, problem, .. } = report;
    let note = |text: &str| output::note(&format!("{file}: {text}"));
    if let (Some(reason), None) = (set_aside, problem) {
        note(&format!(
            "{} {}",
            language.pick("Nicht importiert.", "Not imported."),
            reason.get(language)
        ));
    }
    warnings.iter().for_each(|warning| note(warning.get(language)));
    for row in unreadable {
        output::note(&format!("{file}:{}: {}", row.line, row.message.get(language)))
    }
}

fn spelled(amount: &Amount, currency: &str, language: Language) -> String {
    let amount = json!(amount).as_str().unwrap_or_default().replace('.', language.pick(",", "."));
    format!("{amount} {currency}")
}

/// As in "1–3, 7". `count` is that of all, of which `lines` are the first.
fn ranges(lines: &[u32], count: usize) -> String {
    let runs: Vec<_> = lines.chunk_by(|one, next| one + 1 == *next).collect();
    let shown = runs.iter().take(LINES_SHOWN).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    });
    let more = (runs.len() > LINES_SHOWN || lines.len() < count).then(|| "…".to_owned());
    shown.chain(more).collect::<Vec<_>>().join(", ")
}

/// What the table has no column for.
fn particulars(file: &FileReport, language: Language) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(document) = &file.document {
        let names = [&document.party, &document.reference].map(|it| it.as_deref());
        let marks = file.marks.iter().map(|mark| mark.label(language));
        lines.push(names.into_iter().flatten().chain(marks).collect::<Vec<_>>().join(" · "));
    }
    lines.extend(
        file.provenance.iter().map(|it| format!("{}: {}", it.kind.label(language), it.text)),
    );
    lines.extend(file.sums.iter().map(|sum| {
        format!("{}: {}", sum.name.get(language), spelled(&sum.amount, &sum.currency, language))
    }));
    for rows in &file.passed_over {
        let ((de, en), count) = (rows.reason.labels(), rows.count);
        let places = ranges(&rows.lines, count);
        let text = phrase!(
            "Übergangen: {count} × {de} (Zeile {places})",
            "Passed over: {count} × {en} (line {places})"
        );
        lines.push(text.get(language).to_owned());
    }
    let (sheets, corrected) = (file.hidden_sheets.join(", "), file.corrected);
    let remarks = [
        (
            !sheets.is_empty(),
            phrase!(
                "Ausgeblendete Blätter, nicht gelesen: {sheets}",
                "Hidden sheets, not read: {sheets}"
            ),
        ),
        (corrected > 0, phrase!("Berichtigte Zeilen: {corrected}", "Corrected rows: {corrected}")),
        (file.is_kept, phrase!("Wird ohne Buchungszeile aufbewahrt", "Is kept without a record")),
    ];
    lines.extend(remarks.iter().filter(|it| it.0).map(|(_, text)| text.get(language).to_owned()));
    lines
}

fn row(file: &FileReport, language: Language) -> Vec<String> {
    let totals = file.totals.iter().map(|(currency, amount)| spelled(amount, currency, language));
    let [first, last] = [file.first_date, file.last_date]
        .map(|date| or_dash(date.map(|date| date.spelled(language))));
    let kind = match file.format {
        None => Some(language.pick("Nicht importiert", "Not imported")),
        Some(format @ FileFormat::DatevMasterData) => Some(format.label(language)),
        Some(_) => file.class.map(|class| class.label(language)),
    };
    let [rows, new] = [file.rows, file.new].map(|count| count.to_string());
    vec![
        file.file.clone(),
        or_dash(kind),
        rows,
        new,
        totals.collect::<Vec<_>>().join(", "),
        first,
        last,
    ]
}

pub fn print(report: &ImportReport, is_dry_run: bool, language: Language) -> Result<()> {
    let header = cells(language.pick(
        &["Datei", "Art", "Zeilen", "Neu", "Summe", "Von", "Bis"],
        &["File", "Class", "Rows", "New", "Total", "From", "To"],
    ));
    let rows = report.files.iter().map(|file| row(file, language));
    output::table([header].into_iter().chain(rows), Some(4))?;
    for file in report.files.iter().filter(|file| file.set_aside.is_none()) {
        let lines = particulars(file, language);
        if !lines.is_empty() {
            output::line(&format!("{}:", file.file))?;
            lines.iter().try_for_each(|line| output::line(&format!("  {line}")))?;
        }
    }
    let count =
        |level: &Confidence| report.cases.iter().filter(|case| case.confidence == *level).count();
    let levels: Vec<_> = Confidence::ALL
        .iter()
        .map(|level| format!("{} {}", level.label(language), count(level)))
        .collect();
    let (total, levels) = (report.cases.len(), levels.join(", "));
    let summary = match is_dry_run {
        true => phrase!(
            "Zu erwartende Klärfälle: {total} ({levels}). Nichts wurde gespeichert.",
            "Cases to expect: {total} ({levels}). Nothing was stored."
        ),
        false => phrase!("Klärfälle: {total} ({levels})", "Cases: {total} ({levels})"),
    };
    output::line(summary.get(language))
}

pub const INVOICE_FIELD: &str = "invoice.";

/// Adds the option that gets past a refusal.
pub fn with_remedy(mut error: Error) -> Error {
    let option = match (error.code, error.field.as_deref()) {
        (Code::UnreadableRows, _) => "--skip-unreadable".to_owned(),
        (Code::AmbiguousFile, Some("dates")) => "--map dates=dmy|mdy|ymd".to_owned(),
        (Code::AmbiguousFile, Some("decimal")) => "--map decimal=comma|point".to_owned(),
        (Code::AmbiguousFile, Some("currency")) => "--currency CUR".to_owned(),
        (Code::AmbiguousFile, Some("repeats")) => "--map repeats=same|new".to_owned(),
        (Code::AmbiguousFile, Some(topic)) if topic.starts_with(INVOICE_FIELD) => {
            format!("--map {topic}=VALUE, --leave-out NAME")
        }
        (Code::AmbiguousFile, Some(topic)) => format!("--map {topic}=NAME"),
        (Code::Corrupt, Some("replace")) => "klaerliste imports parties --replace".to_owned(),
        _ => return error,
    };
    let Phrase { de, en } = error.message;
    error.message = phrase!("{de} (siehe {option})", "{en} (see {option})");
    error
}
