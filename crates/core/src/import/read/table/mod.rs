//! A table of any layout: finds its header, settles how it is written, and reads its rows.

mod notation;
mod records;

use std::collections::BTreeMap;

use super::grid::{Cell, Grid};
use super::mapping::{Column, Layout, Mapping, Question};
use super::{FileFormat, Hints, Reading, columns, dates, excerpt, refusal};
use crate::audit::hashes;
use crate::model::Class;
use crate::{Result, limits, phrase};

const SAMPLE_ROWS: usize = 4;

struct Table<'g> {
    grid: &'g Grid<'g>,
    /// 0 for a table without a header.
    header_line: u32,
    headings: Vec<String>,
    score: usize,
    samples: Vec<Vec<String>>,
    columns: BTreeMap<Column, usize>,
}

impl<'g> Table<'g> {
    fn find(grid: &'g Grid<'g>) -> Result<Option<Self>> {
        let rows = grid.first_rows(limits::HEADER_SEARCH_ROWS)?;
        let holds_date = |cells: &[String]| {
            cells.iter().any(|cell| dates::Written::parse(Cell::Text(cell)).is_some())
        };
        let scores = rows
            .iter()
            .map(|(_, cells)| if holds_date(cells) { 0 } else { columns::header_score(cells) });
        // The first complete header counts, so that no row above a later one is passed over.
        let Some((mut index, score)) = scores.enumerate().max_by_key(|&(index, score)| {
            (score.min(columns::COMPLETE_HEADER), usize::MAX - index)
        }) else {
            return Ok(None);
        };
        let width = columns::usual_width(&rows);
        if score < columns::COMPLETE_HEADER / 2 {
            let is_full =
                |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty()).count() * 2 > width;
            index = rows.iter().position(|(_, cells)| is_full(cells)).unwrap_or(0);
        }
        let (header_line, headings, first_row) = match &rows[index] {
            (line, cells) if holds_date(cells) => (
                line - 1,
                (1..=width.max(cells.len())).map(|number| format!("#{number}")).collect(),
                index,
            ),
            (line, cells) => (*line, cells.clone(), index + 1),
        };
        let samples = rows[first_row..]
            .iter()
            .take(SAMPLE_ROWS)
            .map(|(_, cells)| cells.iter().map(|cell| excerpt(cell)).collect())
            .collect();
        Ok(Some(Self { grid, header_line, headings, score, samples, columns: BTreeMap::new() }))
    }

    fn sheet(&self) -> Option<&str> {
        match self.grid {
            Grid::Sheet { name, .. } => Some(name),
            Grid::Delimited { .. } => None,
        }
    }

    fn signature(&self) -> String {
        let words: Vec<_> =
            self.headings.iter().map(|heading| crate::values::fold(heading.trim())).collect();
        hashes::plain(words.join("\n").as_bytes())[..32].to_owned()
    }

    /// The column that a person named, by heading or by number.
    fn named(&self, name: &str) -> Result<Option<usize>> {
        let by_heading = || {
            self.headings
                .iter()
                .position(|heading| heading.trim().to_lowercase() == name.trim().to_lowercase())
        };
        let by_number = || {
            name.trim_start_matches('#')
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
                .filter(|&index| index < self.headings.len())
        };
        if name.is_empty() {
            return Ok(None);
        }
        by_heading().or_else(by_number).map(Some).ok_or_else(|| {
            let all = self.headings.join(", ");
            refusal(phrase!(
                "Es gibt keine Spalte „{name}“. Die Spalten heißen: {all}",
                "There is no column “{name}”. The columns are: {all}"
            ))
        })
    }
}

pub fn read(grids: &[Grid<'_>], hints: &Hints<'_>) -> Result<Reading> {
    let tables = grids
        .iter()
        .filter_map(|grid| Table::find(grid).transpose())
        .collect::<Result<Vec<_>>>()?;
    let sheets = tables.iter().filter_map(|table| Some(table.sheet()?.to_owned())).collect();
    let mut questions = Vec::new();
    let mut table = choose_sheet(tables, hints.mapping, &mut questions)?;
    let signature = table.signature();
    // Sheets are named by month or year, so the choice of one is not carried over.
    let given = hints
        .mapping
        .over(Mapping { sheet: None, ..(hints.remembered)(&signature).unwrap_or_default() });
    let named = given
        .columns
        .iter()
        .map(|(column, name)| Ok((*column, table.named(name)?)))
        .collect::<Result<_>>()?;
    table.columns = columns::recognise(&table.headings, &named, &mut questions);

    let recognised =
        if columns::is_from_a_bank(&table.headings) { Class::Payment } else { Class::Booking };
    let mut reading =
        Reading { questions, ..Reading::new(FileFormat::Table, hints.class.unwrap_or(recognised)) };
    let notation = notation::settle(&table, &given, &mut reading)?;
    if reading.questions.is_empty() {
        records::read(&table, &notation, hints.currency, &mut reading)?;
    }
    let is_open = |topic| reading.questions.iter().any(|question| question.topic == topic);
    let mapping = Mapping {
        columns: table
            .columns
            .iter()
            .map(|(column, index)| (*column, format!("#{}", index + 1)))
            .collect(),
        dates: Some(notation.order).filter(|_| !is_open("dates")),
        decimal: Some(notation.mark).filter(|_| !is_open("decimal")),
        sheet: table.sheet().filter(|_| !is_open("sheet")).map(str::to_owned),
        repeats: given.repeats,
        invoice: None,
    };
    reading.layout = Some(Layout {
        signature,
        sheets,
        headings: table.headings,
        samples: table.samples,
        mapping,
        given,
    });
    Ok(reading)
}

fn choose_sheet<'g>(
    mut tables: Vec<Table<'g>>,
    mapping: &Mapping,
    questions: &mut Vec<Question>,
) -> Result<Table<'g>> {
    let names = |tables: &[Table<'_>]| {
        tables.iter().filter_map(Table::sheet).collect::<Vec<_>>().join(", ")
    };
    if let Some(name) =
        mapping.sheet.as_deref().filter(|_| tables.iter().any(|table| table.sheet().is_some()))
    {
        let all = names(&tables);
        return (tables.into_iter().find(|table| table.sheet() == Some(name))).ok_or_else(|| {
            refusal(phrase!(
                "Es gibt kein Blatt „{name}“. Die Blätter heißen: {all}",
                "There is no sheet “{name}”. The sheets are: {all}"
            ))
        });
    }
    if tables.iter().any(|table| table.score >= columns::COMPLETE_HEADER) {
        tables.retain(|table| table.score >= columns::COMPLETE_HEADER);
    }
    if tables.len() > 1 {
        let all = names(&tables);
        let message = phrase!(
            "Mehrere Blätter kommen in Frage: {all}. Welches soll gelesen werden?",
            "Several sheets could be meant: {all}. Which one should be read?"
        );
        questions.push(Question { topic: "sheet".to_owned(), message });
    }
    tables.into_iter().next().ok_or_else(|| {
        refusal(phrase!("Die Datei enthält keine Zeilen.", "The file holds no rows."))
    })
}
