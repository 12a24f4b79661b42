//! Settles, from all of a table's rows, how its dates and amounts are written.

use std::ops::ControlFlow;

use model::{Class, Result, phrase};

use super::header::{self, Table};
use super::kinds;
use super::shape::Shape;
use crate::read::amounts;
use crate::read::dates::{Evidence, Finding};
use crate::read::grid::Cell;
use crate::read::mapping::{Column, DateOrder, DecimalMark, Mapping, Question};
use crate::read::reading::{Reading, excerpt};

pub struct Notation {
    pub order: DateOrder,
    pub mark: DecimalMark,
    /// Some banks write what is paid out with a minus, in a column that says so already.
    pub debits_are_signed: bool,
    pub has_slashed_dates: bool,
    /// An opening and a closing balance may both stand at the foot.
    pub last_dated_lines: [u32; 2],
    /// Where a table with other headings begins.
    pub next_header: Option<u32>,
}

pub fn settle(
    table: &Table<'_>,
    shape: &Shape<'_>,
    given: &Mapping,
    reading: &mut Reading,
) -> Result<Notation> {
    let column = |column| shape.columns.get(&column).copied();
    let amount_columns: Vec<_> =
        [Column::Amount, Column::Debit, Column::Credit].into_iter().filter_map(column).collect();
    let side_column = column(Column::Side);
    let (date_column, debit_column) = (column(Column::Date), column(Column::Debit));
    let (mut dates, mut commas, mut points, mut ambiguous, mut debit_signs) =
        (Evidence::default(), 0, 0, None, 0);
    let (mut last_dated_lines, mut next_header) = ([0; 2], None);
    table.grid.each_row(|row| {
        if row.line < table.first_line {
            return ControlFlow::Continue(());
        }
        match date_column.map(|column| dates.add(row.line, table.date_cell(row.cell(column)))) {
            Some(true) => last_dated_lines = [last_dated_lines[1], row.line],
            Some(false) if header::is_another_header(&row.texts(), &table.headings) => {
                next_header = Some(row.line);
                return ControlFlow::Break(());
            }
            _ => {}
        }
        for &column in &amount_columns {
            let cell = row.cell(column);
            let is_marked_debit = || {
                side_column
                    .is_some_and(|side| kinds::is_debit(&row.cell(side).text()) == Some(true))
            };
            if (Some(column) == debit_column || is_marked_debit()) && !amounts::is_blank(cell) {
                let text = cell.text();
                debit_signs += if amounts::Written::parse(&text).is_some_and(|it| it.is_negative())
                {
                    -1
                } else {
                    i64::from(text.contains(|digit| ('1'..='9').contains(&digit)))
                };
            }
            let Cell::Text(text) = cell else { continue };
            let Some(written) = amounts::Written::parse(text) else { continue };
            match written.proven_mark() {
                Some(DecimalMark::Comma) => commas += 1,
                Some(DecimalMark::Point) => points += 1,
                None if ambiguous.is_none() && written.is_ambiguous() => {
                    ambiguous = Some((row.line, excerpt(text), written.mark_if_grouped()))
                }
                None => {}
            }
        }
        ControlFlow::Continue(())
    })?;

    let is_unproven = (commas > 0) == (points > 0);
    // No bank writes three decimals, so to a bank `1.200` is twelve hundred.
    let by_bank =
        ambiguous.as_ref().map(|(.., mark)| *mark).filter(|_| shape.class == Class::Payment);
    let by_layout = || shape.known.and_then(|known| known.decimal);
    let implied = by_bank.or_else(|| mark_of_other_columns(shape)).or_else(by_layout);
    let implied = implied.filter(|_| commas + points == 0);
    if let Some((line, text, _)) =
        ambiguous.filter(|_| given.decimal.or(implied).is_none() && is_unproven)
    {
        let message = phrase!(
            "Zeile {line}: „{text}“ ist mehrdeutig. Ist das Dezimalzeichen ein Komma oder ein Punkt?",
            "Line {line}: “{text}” is ambiguous. Is the decimal mark a comma or a point?",
        );
        reading.questions.push(Question { topic: "decimal".to_owned(), message });
    }
    let (line, text) = dates.example.clone().unwrap_or_default();
    let unneeded = shape.proposed_on.map(|_| DateOrder::DayFirst);
    let order = given.dates.or(unneeded).unwrap_or_else(|| match dates.finding() {
        Finding::Proven(order) => order,
        Finding::Fitting(order) => {
            let (de, en) = order.labels();
            reading.warnings.push(phrase!(
                "Zeile {line}: „{text}“ wird als „{de}“ gelesen, weil es nur so zu den übrigen Daten passt.",
                "Line {line}: “{text}” is read as “{en}”, because only then does it fit the other dates.",
            ));
            order
        }
        Finding::Ambiguous => shape.known.and_then(|known| known.dates).unwrap_or_else(|| {
            let message = phrase!(
                "Zeile {line}: Das Datum „{text}“ ist mehrdeutig. In welcher Reihenfolge stehen Tag und Monat?",
                "Line {line}: the date “{text}” is ambiguous. In which order are day and month?",
            );
            reading.questions.push(Question { topic: "dates".to_owned(), message });
            DateOrder::DayFirst
        }),
    });
    let mark = given.decimal.or(implied).unwrap_or(if commas > points {
        DecimalMark::Comma
    } else {
        DecimalMark::Point
    });
    Ok(Notation {
        order,
        mark,
        debits_are_signed: debit_signs < 0,
        has_slashed_dates: dates.has_slashes,
        last_dated_lines,
        next_header,
    })
}

/// A balance or a tax beside the amounts is written as they are.
fn mark_of_other_columns(shape: &Shape<'_>) -> Option<DecimalMark> {
    let columns = shape.profiles.iter().zip(&shape.headings);
    let beside =
        columns.filter(|(values, heading)| values.only(values.amounts) && heading.is_side_issue());
    let mut marks = beside
        .flat_map(|(values, _)| &values.values)
        .filter_map(|value| amounts::Written::parse(value)?.proven_mark());
    let first = marks.next()?;
    marks.all(|mark| mark == first).then_some(first)
}
