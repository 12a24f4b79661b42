//! The date of issue, among the due dates, order dates and delivery dates around it.

use model::values::Date;

use super::calendar::{self, Written};
use super::date_labels::{Label, label};
use super::form::PaperKind;
use super::layout::{Cell, Place, Sheet, agreed};
use super::number::Numbers;
use super::region::Region;
use super::words::{Word, contains_any};
use super::{figures, title};

const ITEM_HEADINGS: &str = "beschreibung bezeichnung leistung menge description qty quantity hours \
    designation descrizione omschrijving aantal transaction";

fn labelled(sheet: &Sheet, wanted: Label) -> Vec<Written> {
    let mut dates = Vec::new();
    for cell in &sheet.cells {
        for label in cell.labels(label).iter().filter(|it| it.leads && it.meaning == wanted) {
            let heads_items = || {
                sheet.row_of(cell).iter().any(|it| {
                    contains_any(&it.key(), ITEM_HEADINGS)
                        && !contains_any(&it.key(), "datum zeitraum")
                })
            };
            let heads_items =
                || heads_items() || sheet.below(cell, 3.6).is_some_and(|it| has_amounts(sheet, it));
            let values = sheet.values(label, |words, place| {
                let (date, length) = calendar::read(words)?;
                let is_period =
                    calendar::read(words.get(length + 1..).unwrap_or_default()).is_some();
                let is_item = wanted == Label::Bare && place == Place::Beneath && heads_items();
                let follows_title =
                    cell.words[0].is("vom") && sheet.above(cell, 2.5).is_some_and(title::is_title);
                let is_in_text = wanted == Label::Faint
                    && !(follows_title && words.len() + 1 == cell.words.len())
                    && (cell.words.len() > 2 || words.len() > length || place == Place::Beneath);
                // `your order 17 dated 3 May` dates what stands before it.
                let is_anothers =
                    wanted == Label::Bare && cell.words[1..].iter().any(|it| it.is("dated"));
                (!is_period && !is_item && !is_in_text && !is_anothers).then_some(date)
            });
            dates.extend(values.into_iter().filter(|_| wanted != Label::Bare || cell.page == 0));
        }
    }
    dates
}

/// As in a letter: `Hamburg, den 2. November 2026`, or the date alone with no label near it.
fn of_letter(sheet: &Sheet) -> Vec<Written> {
    let is_label = |cell: &Cell| {
        let is_sentence = cell.words.len() > 8
            && cell.words[cell.words.len() - 1].text.starts_with(char::is_lowercase);
        is_sentence
            || !title::is_title(cell)
                && !cell.words.iter().any(Word::has_digit)
                && cell.words.len() <= 4
    };
    let in_head = sheet.cells.iter().filter(|cell| cell.page == 0 && cell.depth < 0.5);
    let dates = in_head.filter_map(|cell| {
        let town = cell.words.iter().take(4).position(|word| word.text.ends_with(','));
        let town = town.filter(|&end| {
            !cell.words[..=end].iter().any(|it| it.has_digit() || it.text.ends_with(':'))
        });
        let words = &cell.words[town.map_or(0, |at| at + 1)..];
        let (date, length) = calendar::read(words)?;
        let near = sheet
            .left_of(cell)
            .filter(|it| cell.left - it.right < 20.0 * cell.size && it.size < 1.3 * cell.size);
        let labels = [near, sheet.above(cell, 2.2)];
        let stands_alone = !labels.into_iter().flatten().any(is_label) && !has_amounts(sheet, cell);
        // The writer's initials may follow, as in `Linz, 25.09.2026 / mh`.
        let is_all = (words[length..].first().is_none_or(Word::is_divider)
            || town.is_some() && words.len() == length + 1 && words[length].key.len() < 5)
            && calendar::read(words.get(length + 1..).unwrap_or_default()).is_none();
        (is_all && (town.is_some() || stands_alone)).then_some(date)
    });
    dates.collect()
}

fn has_amounts(sheet: &Sheet, in_row: &Cell) -> bool {
    sheet.row_of(in_row).iter().any(|cell| !figures::in_cell(cell).is_empty())
}

/// `03/04/2026` is read as the document's other dates are, or else as is the custom of its country.
fn settle(date: Written, sheet: &Sheet, region: Region) -> Option<Date> {
    let (Some(day_first), Some(month_first)) = (date.day_first, date.month_first) else {
        return date.day_first.or(date.month_first);
    };
    if day_first == month_first {
        return Some(day_first);
    }
    let others = sheet.cells.iter().flat_map(|cell| calendar::all_in(&cell.words));
    let telling: Vec<_> = others
        .filter(|other| other.day_first.is_some() != other.month_first.is_some())
        .map(|other| other.day_first.is_some())
        .collect();
    let is_day_first = match region {
        _ if !telling.is_empty() => agreed(telling)?,
        Region::Europe => true,
        Region::UnitedStates => false,
        Region::Unknown if date.has_dashes => true,
        Region::Unknown => return None,
    };
    Some(if is_day_first { day_first } else { month_first })
}

pub fn find(sheet: &Sheet, kind: PaperKind, numbers: &Numbers, region: Region) -> Option<Date> {
    let is_credit = kind == PaperKind::CreditNote;
    let mut plain = labelled(sheet, Label::Named(is_credit));
    plain.extend(labelled(sheet, Label::Issued));
    let tiers = [
        plain,
        numbers.own.iter().filter_map(|number| number.date).collect(),
        labelled(sheet, Label::Bare),
        // On a credit note that names its invoice, this is the invoice's date.
        if numbers.preceding.is_none() { labelled(sheet, Label::Named(false)) } else { Vec::new() },
        of_letter(sheet),
        labelled(sheet, Label::Faint),
    ];
    let best = tiers.into_iter().find(|tier| !tier.is_empty())?;
    agreed(best.into_iter().map(|date| settle(date, sheet, region)))?
}
