//! The document's own number, and that of an invoice which it refers to.

use super::calendar::{self, Written};
use super::form::PaperKind;
use super::layout::{Cell, Place, Sheet, agreed};
use super::title::{self, NUMBER_WORDS};
use super::words::{Word, contains_any, is_among, joined, joined_keys};
use super::{date_labels, figures};

/// Words that may stand before a noun and leave it this document's name.
const QUALIFIERS: &str = "ihre unsere your our tax vat sales commercial customer final pro forma \
    proforma credit nota note di de votre uw cancellation duplicate kopie copy";
const EARLIER: &str = "original referenz ursprung bezug vorherig previous abschlags anzahlungs";
const PLAIN_NAMES: &str = "rechnung invoice gutschrift credit factur fattur";
const PAPERS: &str = "beleg dokument document documento doc rg re rech rechn inv fact fatt";
const DATE_LINKS: &str = "vom v du del dated of van dd from on issued at am en date in data";
const MOST_PARTS: usize = 5;

/// How plainly a label says that the value is the number.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    /// `Rechnungsnummer`
    Named(bool),
    /// `Rechnung 4711`
    Title(bool),
    /// `Belegnummer`
    Paper,
    /// `Nr.`
    Bare,
    /// `Rechnung 07/2026` or `Abrechnungsnummer`, which is the number where there is no other.
    Doubtful,
}

#[derive(Clone)]
pub struct Number {
    pub text: String,
    /// As in `Rechnung 4711 vom 02.11.2026`.
    pub date: Option<Written>,
}

#[derive(Default)]
pub struct Numbers {
    pub own: Option<Number>,
    pub preceding: Option<String>,
    /// Whether anything is labelled as an invoice's number.
    pub is_named: bool,
    /// Whether anything is labelled as the number of some document.
    pub is_numbered: bool,
    /// Whether later pages carry other numbers.
    pub are_several: bool,
}

/// Whether the words name an invoice (false) or a credit note (true).
fn named(words: &[Word], key: &str) -> Option<bool> {
    let is_part = |word: &Word| {
        word.key.is_empty()
            || word.is(QUALIFIERS)
            || word.is(NUMBER_WORDS)
            || word.is("d della la reference")
    };
    let kind = title::noun(key).or_else(|| title::noun(key.strip_suffix('s')?))?;
    let is_one_name = words.iter().filter(|word| !is_part(word)).count() <= 1
        || is_among(key, "creditmemo notadicredito");
    let is_document = !matches!(kind, PaperKind::Other | PaperKind::Reminder);
    (is_one_name && is_document).then_some(kind == PaperKind::CreditNote)
}

fn label(words: &[Word]) -> Option<Label> {
    let key = joined_keys(words);
    if words[0].key.is_empty() {
        return None;
    }
    // SAP prints `Nummer/Datum` over both.
    if let Some(start) = ["datum", "date"].iter().find_map(|it| key.strip_suffix(it))
        && words.iter().any(|word| word.text.contains('/'))
    {
        return label(&[Word::new(start)]);
    }
    let after = NUMBER_WORDS.split_ascii_whitespace().filter_map(|word| key.strip_suffix(word));
    let after = after.chain(key.strip_suffix("reference").filter(|noun| *noun == "invoice"));
    let before = key.strip_prefix(words[0].key.as_str()).filter(|_| words[0].is(NUMBER_WORDS));
    for noun in after.chain(before) {
        // `Rechnungen` and `Rechnung an` only look as if they ended in `n`.
        if noun.len() + 1 == key.len() && !words.iter().any(|word| word.key == "n") {
            continue;
        }
        if let Some(is_credit) = named(words, noun) {
            return Some(Label::Named(is_credit));
        } else if is_among(noun, PAPERS) {
            return Some(Label::Paper);
        }
    }
    let bare =
        (is_among(&key, NUMBER_WORDS) && key != "id" || key == "beleg").then_some(Label::Bare);
    named(words, &key).map(Label::Title).or(bare)
}

/// A number may be written in parts, such as `RE 2026 / 17`.
fn value(words: &[Word], place: Place) -> Option<Number> {
    let words =
        &words[words.iter().take_while(|it| it.is(NUMBER_WORDS) || it.key.is_empty()).count()..];
    let mut end = 0;
    while let Some(word) = words.get(end) {
        let is_prefix = end == 0 && word.text.len() <= 4 && !word.text.contains(char::is_lowercase);
        let is_suffix = end + 1 == words.len() && word.text.len() == 1 && !word.key.is_empty();
        let is_part =
            word.has_digit() || is_prefix || is_suffix || matches!(&*word.text, "/" | "-");
        // `12-03-2026` and `FV 14/10/2026` are numbers here.
        let is_numbered_so = match end {
            0 => word.text.contains('-'),
            1 => word.text.contains('/') && !words[0].has_digit() && !words[0].key.is_empty(),
            _ => false,
        };
        let is_date = calendar::read(&words[end..]).is_some() && !is_numbered_so;
        if !is_part || is_date || (end > 0 && word.text.starts_with('(')) {
            break;
        }
        end += 1;
        if word.text.ends_with([',', ';']) {
            break;
        }
    }
    let rest = &words[end..];
    let parts = &words[..words[..end].iter().rposition(|word| !word.key.is_empty())? + 1];
    let link = rest.iter().take_while(|word| word.is(DATE_LINKS) || word.key.is_empty()).count();
    let date = calendar::read(&rest[link..]).map(|(date, _)| date);
    let text = Word::new(&joined(parts)).bare().to_owned();
    // Elsewhere in the row or column stand streets and sums, which also hold digits.
    let is_alone = place == Place::After || rest.is_empty() || date.is_some();
    let is_cut_off = text.ends_with(['-', '/']) || text.contains(char::REPLACEMENT_CHARACTER);
    let is_figure = text.contains(['%', '€', '$', '£', '+']) || figures::has_cents(&text);
    (parts.iter().any(Word::has_digit)
        && parts.len() <= MOST_PARTS
        && is_alone
        && !is_cut_off
        && !text.split(|it: char| !it.is_lowercase()).any(|letters| letters.len() > 4)
        && !is_figure)
        .then_some(Number { text, date })
}

/// `Rechnung 03/2026` and `Abrechnung 2026` say when, not which.
fn is_period(text: &str) -> bool {
    let is_year = |part: &str| part.len() == 4 && part.starts_with("20");
    match text.split_once(['/', '.', '-']) {
        Some((month, year)) => month.parse().is_ok_and(|it: u8| it <= 12) && is_year(year),
        None => is_year(text),
    }
}

/// But for the letters of its series, as in `HN 218/26`.
fn is_in_one_piece(number: &str) -> bool {
    !number.trim_start_matches(char::is_uppercase).trim_start().contains(' ')
}

struct Candidate {
    label: Label,
    /// Not in a sentence, and not said to be that of an earlier invoice.
    is_own: bool,
    /// Whether the label is no compound, such as `Abrechnungsnummer`.
    is_plain: bool,
    page: usize,
    number: Number,
}

fn all(sheet: &Sheet) -> Vec<Candidate> {
    let mut found = Vec::new();
    for cell in &sheet.cells {
        for labelled in cell.labels(label) {
            let (label, words) = (labelled.meaning, &cell.words);
            let before = joined_keys(&words[..words.len() - labelled.rest.len()]);
            let up_to_it = words[..words.len() - labelled.rest.len()].iter();
            let is_first =
                up_to_it.filter(|it| !it.key.is_empty()).count() <= 2 && !words[0].has_digit();
            if label == Label::Bare && !(is_first && is_by_title_or_date(sheet, cell)) {
                continue;
            }
            let is_large = cell.size > sheet.usual_size() * 1.12;
            let is_title = matches!(label, Label::Title(_));
            let is_item = is_title
                && !is_large
                && sheet.row_of(cell).iter().any(|it| !figures::in_cell(it).is_empty());
            let is_joint_title = words.iter().any(|it| it.is("und and")) && title::is_title(cell);
            let is_own = (labelled.leads || is_joint_title)
                && !is_item
                && (is_large || !contains_any(&before, EARLIER));
            let is_plain = PLAIN_NAMES.split_ascii_whitespace().any(|it| before.starts_with(it));
            let numbers = sheet.values(&labelled, |words, place| {
                // Beside and beneath a title stands all sorts, such as a telephone number.
                let is_doubtful = is_title && place != Place::After;
                value(words, place).filter(|number| {
                    !(is_title
                        && is_period(&number.text)
                        && (before.contains("abrechnung") || number.text.len() == 4))
                        && !(is_doubtful
                            && (!is_in_one_piece(&number.text) || number.text.len() < 3))
                        && !(label == Label::Bare
                            && place == Place::Beneath
                            && number.text.len() < 3)
                })
            });
            let page = cell.page;
            found.extend(numbers.into_iter().take(if is_title { 1 } else { 2 }).map(|number| {
                let is_account = !is_title && before.starts_with("abrechnung");
                let label = if is_account || is_title && is_period(&number.text) {
                    Label::Doubtful
                } else {
                    label
                };
                Candidate { label, is_own, is_plain, page, number }
            }));
        }
    }
    found
}

/// A bare `Nr.` is the document's only in its head: elsewhere it is a customer's or an article's.
fn is_by_title_or_date(sheet: &Sheet, cell: &Cell) -> bool {
    let near = [sheet.above(cell, 4.0), sheet.left_of(cell), sheet.below(cell, 2.5)];
    let is_head = |other: &Cell| {
        title::is_title(other)
            || date_labels::is_label(other)
            || calendar::read(&other.words).is_some()
    };
    let is_dated = calendar::all_in(&cell.words).next().is_some();
    cell.page == 0
        && (is_dated && cell.depth < 0.35
            || near.into_iter().flatten().chain(sheet.row_of(cell)).any(is_head))
}

pub fn find(sheet: &Sheet, kind: PaperKind) -> Numbers {
    let found = all(sheet);
    let is_credit = kind == PaperKind::CreditNote;
    let with = |labels: &[Label], must_be_own: bool| -> Vec<&Candidate> {
        found
            .iter()
            .filter(|it| labels.contains(&it.label) && (it.is_own || !must_be_own))
            .collect()
    };
    let of_invoices = [Label::Named(false), Label::Title(false)];
    let mut tiers = match kind {
        PaperKind::Reminder => vec![with(&of_invoices, false), with(&[Label::Paper], true)],
        _ => vec![
            with(&[Label::Named(is_credit)], true).into_iter().filter(|it| it.is_plain).collect(),
            with(&[Label::Named(is_credit), Label::Title(is_credit)], true),
            with(&[Label::Paper], true),
            with(&[Label::Bare], true),
        ],
    };
    if is_credit {
        tiers.push(with(&[Label::Named(false)], true));
    }
    tiers.push(with(&[Label::Doubtful], true));
    let best = tiers.into_iter().find(|tier| !tier.is_empty()).unwrap_or_default();
    let text = agreed(best.iter().map(|it| &it.number.text));
    let date = best.iter().find_map(|it| it.number.date);
    let earlier = with(&of_invoices, false).into_iter().map(|it| &it.number.text);
    let on_first_page = |text: &str| best.iter().any(|it| it.page == 0 && it.number.text == text);
    Numbers {
        preceding: agreed(earlier.filter(|other| text.is_some_and(|own| own != *other))).cloned(),
        own: text.map(|text| Number { text: text.clone(), date }),
        is_named: found.iter().any(|it| it.is_own && matches!(it.label, Label::Named(_))),
        is_numbered: found.iter().any(|it| it.is_own && it.label == Label::Paper),
        are_several: text.is_none() && best.iter().any(|it| !on_first_page(&it.number.text)),
    }
}
