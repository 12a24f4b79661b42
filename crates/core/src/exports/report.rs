//! The report for management, on one page.

use std::io::Write;

use formats::write::pdf::{BODY, HEADING, PdfWriter, QUIET, TITLE};
use model::language::Language;
use model::{Result, phrase};

use super::request::{ExportRun, describe};
use crate::reports::figures::Figure;
use crate::reports::management::{self, GetReport};

fn cells(figure: &Figure, language: Language) -> [String; 2] {
    let sums = figure.sums.spelled(language).join("\n");
    let cases = if figure.count == 1 {
        language.pick("Fall", "case")
    } else {
        language.pick("Fälle", "cases")
    };
    [format!("{} {cases}", figure.count), if sums.is_empty() { "–".to_owned() } else { sums }]
}

pub fn write(
    ExportRun { read, export, selection, .. }: ExportRun<'_>,
    out: &mut dyn Write,
) -> Result<i64> {
    let (filter, language) = (&export.filter, export.language);
    let request = GetReport {
        tenant: filter.tenant.clone(),
        first_day: filter.first_day,
        last_day: filter.last_day,
    };
    let (report, mut page) = (management::get(read, request)?, PdfWriter::new()?);
    let title = language.pick(
        "Bericht: Doppelte Rechnungen und Zahlungen",
        "Report: duplicate invoices and payments",
    );
    page.paragraph(title, TITLE);
    let (scope, who) = (describe(filter).get(language).to_owned(), &read.actor.name);
    let at = language.spell_time(read.now.in_zone(selection.zones.of(filter.tenant.as_deref())));
    page.paragraph(
        phrase!(
            "Umfang: {scope}. Erstellt am {at} von {who}.",
            "Scope: {scope}. Made on {at} by {who}."
        )
        .get(language),
        QUIET,
    );
    page.paragraph(language.pick("Ergebnis", "Result"), HEADING);
    let (rows, operations) = (report.checked_rows, report.checked_operations);
    let checked = match operations {
        0 => phrase!(
            "Geprüft wurden {rows} Buchungen, Zahlungen und Belege.",
            "{rows} bookings, payments and documents were checked."
        ),
        _ => phrase!(
            "Geprüft wurden {rows} Buchungen, Zahlungen und Belege sowie {operations} automatische Vorgänge.",
            "{rows} bookings, payments and documents and {operations} automated operations were checked."
        ),
    };
    page.paragraph(checked.get(language), BODY);
    for (de, en, figure) in [
        ("Gefunden", "Found", &report.found),
        ("   davon noch nicht entschieden", "   of which still undecided", &report.undecided),
        ("Verhindert, bevor Geld floss", "Prevented before any money left", &report.prevented),
        ("In den Büchern storniert", "Reversed in the books", &report.reversed),
        ("Zurückerhalten oder verrechnet", "Recovered in cash or offset", &report.recovered),
        (
            "Von Lieferanten heute noch offen",
            "Outstanding from suppliers today",
            &report.outstanding,
        ),
    ] {
        page.figures(language.pick(de, en), &cells(figure, language));
    }
    for (de, en, shares) in [
        ("Häufigste Ursachen", "Main causes", &report.causes),
        ("Lieferanten", "Suppliers", &report.suppliers),
    ] {
        if !shares.is_empty() {
            page.paragraph(language.pick(de, en), HEADING);
        }
        for share in shares {
            page.figures(
                &share.label.get(language).chars().take(110).collect::<String>(),
                &cells(&share.cases, language),
            );
        }
    }
    let note = language.pick(
        "\nJeder Vorfall zählt in jeder Zahl einmal. Eine doppelt gebuchte und bezahlte Rechnung steht unter „storniert“ und unter „zurückerhalten“; die beiden Zahlen lassen sich deshalb nicht addieren.",
        "\nEach figure counts an incident once. An invoice that was booked and paid twice is both reversed and recovered, so those two figures do not add up.",
    );
    page.paragraph(note, QUIET);
    out.write_all(&page.finish(title, language)?)?;
    Ok(report.found.count)
}
