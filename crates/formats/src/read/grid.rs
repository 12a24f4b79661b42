//! Rows of cells, whether they come from delimited text or from a workbook's sheet.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::rc::Rc;

use model::{Result, limits, phrase};

use super::refusals::over_limit;

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Text(&'a str),
    Number(f64),
}

#[derive(Clone, Debug)]
pub enum Value {
    Text(Rc<str>),
    Number(f64),
    /// The value of a merged cell that begins in a row above.
    Merged(Rc<Value>),
}

impl Value {
    /// None for a blank. A long text is cut, behind the last character that a record can keep.
    pub fn text(text: &str) -> Option<Self> {
        let text = text.trim();
        let end = text.floor_char_boundary(4 * limits::KEY_CHARACTERS);
        (!text.is_empty()).then(|| Self::Text(text[..end].into()))
    }

    fn unmerged(&self) -> &Self {
        if let Self::Merged(value) = self { value } else { self }
    }
}

/// A cell that is merged with those below it: its line, its column, and the last line that it covers.
pub type Merge = (u32, usize, u32);

/// Gives a merged cell's value to each filled row that it covers.
pub fn spread_merged(rows: &mut [SheetRow], merges: impl IntoIterator<Item = Merge>) {
    let place = |cells: &[(usize, Value)], column| cells.binary_search_by_key(&column, |it| it.0);
    for (line, column, last) in merges.into_iter().filter(|it| it.1 < limits::FILE_COLUMNS) {
        let Ok(top) = rows.binary_search_by_key(&line, |(line, _)| *line) else { continue };
        let Ok(index) = place(&rows[top].1, column) else { continue };
        let value = Rc::new(rows[top].1[index].1.unmerged().clone());
        for (_, cells) in rows[top + 1..].iter_mut().take_while(|(line, _)| *line <= last) {
            let merged = (column, Value::Merged(value.clone()));
            // What a covered cell still holds is not shown, so it does not count.
            match place(cells, column) {
                Ok(index) => cells[index] = merged,
                Err(index) => cells.insert(index, merged),
            }
        }
    }
}

/// A sheet's row: its number, and its filled cells with their columns.
pub type SheetRow = (u32, Vec<(usize, Value)>);

pub enum Grid<'a> {
    Delimited {
        text: &'a str,
        separator: u8,
    },
    Sheet {
        name: String,
        rows: Vec<SheetRow>,
        counts_from_1904: bool,
    },
    /// It is named, and not read.
    HiddenSheet {
        name: String,
    },
}

enum Cells<'a> {
    Delimited(&'a csv::StringRecord),
    Sheet(&'a [(usize, Value)]),
}

pub struct Row<'a> {
    /// From 1, as an editor or a spreadsheet counts.
    pub line: u32,
    cells: Cells<'a>,
}

impl<'a> Cell<'a> {
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text.into(),
            // Past 15 digits a spreadsheet has rounded the number. The exponent shows that.
            Self::Number(number) if number.abs() >= 1e15 => {
                format!("{number:E}").replace('E', "E+").into()
            }
            Self::Number(number) => number.to_string().into(),
        }
    }

    pub fn is_empty(self) -> bool {
        matches!(self, Self::Text(""))
    }
}

impl<'a> Row<'a> {
    pub fn width(&self) -> usize {
        match self.cells {
            Cells::Delimited(record) => record.len(),
            Cells::Sheet(cells) => cells.last().map_or(0, |(column, _)| column + 1),
        }
    }

    fn value(&self, column: usize) -> Option<&'a Value> {
        let Cells::Sheet(cells) = self.cells else { return None };
        let index = cells.binary_search_by_key(&column, |(column, _)| *column).ok()?;
        Some(&cells[index].1)
    }

    /// Whether the cell only continues one of a row above.
    pub fn is_merged(&self, column: usize) -> bool {
        matches!(self.value(column), Some(Value::Merged(_)))
    }

    pub fn cell(&self, column: usize) -> Cell<'a> {
        let text = match self.cells {
            Cells::Delimited(record) => record.get(column).unwrap_or_default(),
            Cells::Sheet(_) => match self.value(column).map(Value::unmerged) {
                Some(Value::Number(number)) => return Cell::Number(*number),
                Some(Value::Text(text)) => text,
                _ => "",
            },
        };
        // Exports write ="004711" to keep a spreadsheet from dropping the zeros.
        let text = text.trim();
        let unwrapped = text
            .strip_prefix('=')
            .unwrap_or(text)
            .strip_prefix('"')
            .and_then(|inner| inner.strip_suffix('"'));
        Cell::Text(unwrapped.filter(|inner| !inner.contains('"')).unwrap_or(text))
    }

    pub fn filled(&self) -> impl Iterator<Item = Cell<'a>> {
        // A sheet's row can be far wider than it has cells.
        let (dense, sparse) = match self.cells {
            Cells::Delimited(record) => (0..record.len(), &[][..]),
            Cells::Sheet(cells) => (0..0, cells),
        };
        let columns = dense.chain(sparse.iter().map(|(column, _)| *column));
        columns.map(|column| self.cell(column)).filter(|cell| !cell.is_empty())
    }

    pub fn texts(&self) -> Vec<String> {
        (0..self.width()).map(|column| self.cell(column).text().into_owned()).collect()
    }
}

impl Grid<'_> {
    /// Visits each row that is not blank, until `visit` breaks off.
    pub fn each_row(&self, mut visit: impl FnMut(&Row<'_>) -> ControlFlow<()>) -> Result<()> {
        let mut count = 0;
        let mut visit = |row: Row<'_>| {
            if row.filled().next().is_none() {
                return Ok(ControlFlow::Continue(()));
            }
            count += 1;
            if row.width() > limits::FILE_COLUMNS {
                Err(over_limit(phrase!("Spalten", "columns"), limits::FILE_COLUMNS))
            } else if count > limits::FILE_ROWS {
                Err(over_limit(phrase!("Zeilen", "rows"), limits::FILE_ROWS))
            } else {
                Ok(visit(&row))
            }
        };
        match self {
            Self::HiddenSheet { .. } => {}
            Self::Sheet { rows, .. } => {
                for (line, cells) in rows {
                    let cells = Cells::Sheet(without_strays(cells));
                    if visit(Row { line: *line, cells })?.is_break() {
                        break;
                    }
                }
            }
            Self::Delimited { text, separator } => {
                let bytes = text.as_bytes();
                let mut reader = csv::ReaderBuilder::new()
                    .delimiter(*separator)
                    .has_headers(false)
                    .flexible(true)
                    .from_reader(bytes);
                let (mut record, mut line, mut counted) = (csv::StringRecord::new(), 1, 0);
                while reader.read_record(&mut record).map_err(model::Error::internal)? {
                    // The reader's own line number leaves out the blank lines before a record.
                    let mut start =
                        record.position().map_or(counted, |position| position.byte() as usize);
                    start += bytes[start..]
                        .iter()
                        .take_while(|byte| matches!(byte, b'\r' | b'\n'))
                        .count();
                    line += line_ends(&bytes[counted..start]) as u32;
                    counted = start;
                    if visit(Row { line, cells: Cells::Delimited(&record) })?.is_break() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    pub fn first_rows(&self, most: usize) -> Result<Vec<(u32, Vec<String>)>> {
        self.rows_from(0, most)
    }

    pub fn rows_from(&self, line: u32, most: usize) -> Result<Vec<(u32, Vec<String>)>> {
        let mut rows = Vec::new();
        self.each_row(|row| {
            rows.extend((row.line >= line).then(|| (row.line, row.texts())));
            if rows.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(rows)
    }

    /// Whether a quote that was never closed has swallowed the rows that follow into one cell.
    pub fn has_runaway_quote(&self, row: &Row<'_>, width: usize) -> bool {
        let (Self::Delimited { separator, .. }, Cells::Delimited(record)) = (self, &row.cells)
        else {
            return false;
        };
        let is_row =
            |line: &str| line.bytes().filter(|byte| byte == separator).count() + 1 >= width.max(2);
        record.as_slice().contains(['\n', '\r'])
            && record.iter().any(|cell| {
                cell.contains(['\n', '\r'])
                    && (record.len() < width
                        || cell.split(['\n', '\r']).skip(1).any(is_row)
                        || cell.bytes().filter(|byte| byte == separator).count() + 1
                            >= width.max(4))
            })
    }
}

/// A cell far to the right belongs to no table, unless the row really has too many.
fn without_strays(cells: &[(usize, Value)]) -> &[(usize, Value)] {
    if cells.len() > limits::FILE_COLUMNS {
        return cells;
    }
    &cells[..cells.partition_point(|(column, _)| *column < limits::FILE_COLUMNS)]
}

pub fn line_ends(bytes: &[u8]) -> usize {
    let count = |end| bytes.iter().filter(|&&byte| byte == end).count();
    count(b'\n').max(count(b'\r'))
}
