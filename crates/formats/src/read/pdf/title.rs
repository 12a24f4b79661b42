//! What a document calls itself: an invoice, a credit note, a reminder, or something else.

use super::figures;
use super::form::PaperKind;
use super::layout::{Cell, Sheet};
use super::words::{Word, contains_any, joined_keys};

const INVOICES: &str = "rechnung invoice facture fattura factuur faktura honorarnote quittung \
    receipt ricevuta parcella";
const CREDIT_NOTES: &str = "gutschrift creditnote creditmemo avoir notadicredito notacredito \
    notedecredit creditnota creditfactuur creditinvoice stornorechnung stornobeleg storno \
    cancellationinvoice";
const CORRECTIONS: &str = "rechnungskorrektur korrekturrechnung correctedinvoice \
    correctiveinvoice facturerectificative";
const REMINDERS: &str = "mahnung erinnerung reminder overduenotice dunningnotice dunningletter \
    rappel rappeldepaiement relance miseendemeure sollecito sollecitodipagamento herinnering aanmaning";
const NO_DOCUMENTS: &str = "bedingungen agb conditions termsofservice termsofuse conditionsgenerales \
    conditionsgeneralesdevente condizionigenerali condizionigeneralidivendita voorwaarden \
    widerrufsbelehrung datenschutzerklaerung datenschutzhinweise privacypolicy preisliste pricelist \
    angebot kostenvoranschlag quote quotation estimate devis preventivo offerte lieferschein \
    deliverynote packingslip bondelivraison documentoditrasporto pakbon auftragsbestaetigung \
    bestellbestaetigung bestellung orderconfirmation purchaseorder bondecommande orderbevestiging \
    kontoauszug statement statementofaccount zahlungsavis remittanceadvice vertrag";
const COPIES: &str = "kopie copy duplikat duplicate duplicata duplicato duplicaat zweitschrift \
    abschrift nachdruck reprint copie copia";
pub const NUMBER_WORDS: &str = "nr no n nummer number numero num nro nbr id";
/// After one of these a title goes on to say what it is about.
const CONNECTIVES: &str = "zu zur zum fuer vom for to of pour sur du per del voor van";
const LONGEST_TITLE_WORDS: usize = 5;

pub struct Title {
    pub kind: PaperKind,
    pub is_correction: bool,
    /// Whether it is set off by its size or its place, and so is no mere label.
    pub stands_out: bool,
}

/// The kind of document that a key ends in, as `mietrechnung` does.
pub fn noun(key: &str) -> Option<PaperKind> {
    let ends_in = |list: &str| list.split_ascii_whitespace().any(|noun| key.ends_with(noun));
    let is_invoice =
        ends_in(INVOICES) && !key.ends_with("berechnung") || key == "rechnunglieferschein";
    if ends_in("proforma") || (is_invoice && key.contains("proforma")) {
        Some(PaperKind::ProForma)
    } else if ends_in(CREDIT_NOTES) {
        Some(PaperKind::CreditNote)
    } else if is_invoice || ends_in(CORRECTIONS) || key == "bill" {
        Some(PaperKind::Invoice)
    } else if ends_in(REMINDERS) {
        Some(PaperKind::Reminder)
    } else {
        ends_in(NO_DOCUMENTS).then_some(PaperKind::Other)
    }
}

/// The words before a title's number or subject, without a leading `2.` or `2nd`.
fn head(cell: &Cell) -> &[Word] {
    let is_ordinal =
        cell.words.len() > 1 && cell.words[0].has_digit() && cell.words[0].key.len() < 5;
    let words = &cell.words[usize::from(is_ordinal)..];
    let goes_on =
        |word: &&Word| !word.has_digit() && !word.is(NUMBER_WORDS) && !word.is("paid bezahlt");
    let (head, rest) = words.split_at(words.iter().take_while(goes_on).count());
    match head {
        // The letters of `Schlussrechnung SR 26-114` belong to the number.
        [title @ .., series] if !title.is_empty() && !rest.is_empty() && is_series(series) => title,
        _ => head,
    }
}

fn is_series(word: &Word) -> bool {
    word.key.len() <= 3 && !word.key.is_empty() && !word.text.contains(char::is_lowercase)
}

fn kind_of(cell: &Cell) -> Option<PaperKind> {
    let head = head(cell);
    let whole = |words: &[Word]| {
        let key = joined_keys(words);
        let is_capital = words.first()?.text.starts_with(char::is_uppercase);
        if !is_capital || words.len() > LONGEST_TITLE_WORDS {
            return None;
        }
        let original = COPIES.split_ascii_whitespace().find_map(|copy| key.strip_suffix(copy));
        noun(&key).or_else(|| noun(original?.trim_end_matches('s')))
    };
    let subject = head.iter().position(|word| word.is(CONNECTIVES) || word.is_divider());
    let first = subject.and_then(|end| whole(&head[..end]));
    // `Rechnung - Pro forma` is a pro forma, but `Gutschrift zur Rechnung` is no invoice.
    match (first, whole(head)) {
        (Some(PaperKind::Invoice), Some(kind)) if kind != PaperKind::Other => Some(kind),
        (first, all) => first.or(all).or(match head {
            [title, subject]
                if title.key.ends_with("rechnung")
                    && noun(&title.key).is_some()
                    && subject.key.len() > 2
                    && subject.text.starts_with(char::is_uppercase)
                    && !subject.is("datum von vom") =>
            {
                Some(PaperKind::Invoice)
            }
            _ => None,
        }),
    }
}

pub fn is_title(cell: &Cell) -> bool {
    kind_of(cell).is_some() || is_copy_note(cell)
}

pub fn find(sheet: &Sheet) -> Option<Title> {
    let usual = sheet.usual_size();
    let stands_out = |cell: &Cell| cell.size > usual * 1.12 || cell.row == 0;
    let first_page = sheet.cells.iter().filter(|cell| cell.page == 0);
    let titles: Vec<_> = first_page
        .filter_map(|cell| Some((cell, kind_of(cell)?)))
        // With an amount beside it, it is one of the invoice's lines.
        .filter(|(cell, _)| {
            stands_out(cell) || sheet.row_of(cell).iter().all(|it| figures::in_cell(it).is_empty())
        })
        .collect();
    // An invoice names its order, its delivery note and its terms in passing.
    let rank = |(cell, kind): &&(&Cell, PaperKind)| {
        let is_aside = *kind == PaperKind::Other && !(stands_out(cell) && cell.depth < 0.5);
        let is_numbered = head(cell).len() < cell.words.len();
        let is_cited = *kind == PaperKind::Invoice && is_numbered && !stands_out(cell);
        (
            is_aside,
            -(cell.size.max(usual) / usual * 8.0).round() as i64,
            is_cited && cell.depth > 0.2,
        )
    };
    let &(cell, mut kind) = titles.iter().min_by_key(rank)?;
    let is_stamped = sheet.slanted.iter().any(|word| word.key.contains("proforma"));
    let also = |wanted| titles.iter().any(|(it, kind)| *kind == wanted && it.depth < 0.5);
    if kind == PaperKind::Invoice && (is_stamped || also(PaperKind::ProForma)) {
        kind = PaperKind::ProForma;
    } else if kind == PaperKind::Invoice && also(PaperKind::Reminder) {
        kind = PaperKind::Reminder;
    }
    let is_correction = contains_any(&cell.key(), CORRECTIONS);
    Some(Title { kind, is_correction, stands_out: stands_out(cell) })
}

/// `Kopie`, `Rechnungskopie` or `Duplicate invoice`, but not `Copy paper` or `Kopie an:`.
fn is_copy_note(cell: &Cell) -> bool {
    let is_copy = |word: &Word| {
        let rest = COPIES.split_ascii_whitespace().find_map(|copy| word.key.strip_suffix(copy));
        rest.is_some_and(|rest| rest.is_empty() || noun(rest.trim_end_matches('s')).is_some())
    };
    let belongs = |word: &Word| {
        word.key.is_empty() || noun(&word.key).is_some() || word.is("der of de di van la tax")
    };
    let head = head(cell);
    let parts = || head.split(Word::is_divider);
    parts().any(|part| part.iter().any(is_copy) && part.iter().all(|it| is_copy(it) || belongs(it)))
        || (kind_of(cell).is_some() && cell.words.iter().any(is_copy))
}

pub fn is_copy(sheet: &Sheet) -> bool {
    let is_item =
        |cell: &Cell| sheet.row_of(cell).iter().any(|it| !figures::in_cell(it).is_empty());
    let usual = sheet.usual_size();
    sheet.slanted.iter().any(|word| word.is(COPIES))
        || sheet
            .cells
            .iter()
            .filter(|cell| cell.page == 0)
            .any(|cell| is_copy_note(cell) && (cell.size > usual * 1.5 || !is_item(cell)))
}
