//! The words that announce a date.

use super::form::PaperKind;
use super::layout::Cell;
use super::title;
use super::words::{Word, is_among, joined_keys};

const DATE_WORDS: &str = "datum dat date data dated";
const ISSUES: &str = "beleg ausstellungs dokument dokumenten document documento issue ofissue issued \
    issuing billing emission demission emissione diemissione facturation defacturation rg re rech rechn credit \
    inv doc rechnungsundliefer rechnungsliefer rechnungsleistungs rechnungsundleistungs";
const ISSUED: &str = "issued issuedon issuedat billedon invoicedon ausgestelltam emisele emisle emessail \
    taxpoint";
const WRITTEN: &str = "created createdon erstelltam erstellt";

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    /// `Rechnungsdatum`, or with `true` that of a credit note.
    Named(bool),
    Issued,
    Bare,
    /// `vom`, `Tag` or `Buchungsdatum` in a form.
    Faint,
}

pub fn label(words: &[Word]) -> Option<Label> {
    let key = joined_keys(words);
    if words[0].key.is_empty() || words.iter().filter(|word| !word.key.is_empty()).count() > 4 {
        return None;
    }
    // Amazon prints `Rechnungsdatum /Lieferdatum`.
    if let Some(start) =
        ["lieferdatum", "leistungsdatum"].iter().find_map(|it| key.strip_suffix(it))
        && start.ends_with("datum")
    {
        return label(&[Word::new(start)]);
    }
    let noun = |key: &str| {
        let kind = title::noun(key).or_else(|| title::noun(key.strip_suffix('s')?));
        let is_one_name =
            words.len() <= 2 || words[0].is(DATE_WORDS) || words[0].is("tax credit invoice");
        kind.filter(|kind| is_one_name && !matches!(kind, PaperKind::Other | PaperKind::Reminder))
    };
    let after = DATE_WORDS.split_ascii_whitespace().chain(["vom", "du", "del"]);
    let before = key.strip_prefix(words[0].key.as_str()).filter(|_| words[0].is(DATE_WORDS));
    for subject in after.filter_map(|word| key.strip_suffix(word)).chain(before) {
        if let Some(kind) = noun(subject) {
            return Some(Label::Named(kind == PaperKind::CreditNote));
        } else if is_among(subject, ISSUES) || subject == "invoiceissue" {
            return Some(Label::Issued);
        }
    }
    if is_among(&key, "vom tag buchungsdatum postingdate") {
        return Some(Label::Faint);
    }
    let is_bare = is_among(&key, DATE_WORDS) || is_among(&key, WRITTEN);
    is_among(&key, ISSUED).then_some(Label::Issued).or(is_bare.then_some(Label::Bare))
}

pub fn is_label(cell: &Cell) -> bool {
    cell.labels(label)
        .iter()
        .any(|it| it.leads && (it.meaning != Label::Faint || cell.words.len() <= 2))
}
