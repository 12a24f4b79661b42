//! The one page for whoever signs a run.

use formats::write::pdf::{BODY, HEADING, PdfWriter, QUIET, SUBHEADING, TITLE};
use model::language::Language;
use model::run_codes::{Remark, TransferState};
use model::values::Date;
use model::{Result, phrase};

use super::listing::RunView;
use crate::views::transfer::TransferView;

/// At most so many transfers are named, and fewer where the page would not hold them.
const LISTED: usize = 14;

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

pub fn sheet(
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
