//! A table as an XLSX workbook, with no more than a row in memory.

use std::io::{Seek, Write};

use rust_xlsxwriter::{DocProperties, Format, FormatBorder, Workbook, Worksheet, XlsxError};

use model::language::Language;
use model::{Error, Result};

use super::cells::Cell;

/// Below the header.
pub const SHEET_ROWS: u32 = 1_048_575;

pub struct Sheets {
    workbook: Workbook,
    language: Language,
    name: &'static str,
    /// Each with its width in characters.
    headings: Vec<(&'static str, u16)>,
    rows_per_sheet: u32,
    sheets: usize,
    /// On the last sheet.
    rows: u32,
}

fn failure(error: XlsxError) -> Error {
    match error {
        XlsxError::IoError(error) | XlsxError::ZipError(zip::result::ZipError::Io(error)) => {
            error.into()
        }
        other => Error::internal(other),
    }
}

impl Sheets {
    pub fn new(
        name: &'static str,
        language: Language,
        headings: Vec<(&'static str, u16)>,
        rows_per_sheet: u32,
    ) -> Result<Self> {
        let mut sheets = Self {
            workbook: Workbook::new(),
            language,
            name,
            headings,
            rows_per_sheet,
            sheets: 0,
            rows: 0,
        };
        sheets.begin_sheet().map_err(failure)?;
        Ok(sheets)
    }

    fn begin_sheet(&mut self) -> std::result::Result<(), XlsxError> {
        (self.sheets, self.rows) = (self.sheets + 1, 0);
        let sheet = self.workbook.add_worksheet_with_constant_memory()?;
        sheet.set_name(if self.sheets == 1 {
            self.name.to_owned()
        } else {
            format!("{} {}", self.name, self.sheets)
        })?;
        sheet.set_freeze_panes(1, 0)?.set_repeat_rows(0, 0)?.set_landscape();
        let bold = Format::new().set_bold().set_border_bottom(FormatBorder::Thin);
        for (column, (heading, width)) in (0..).zip(&self.headings) {
            sheet
                .set_column_width(column, *width)?
                .write_string_with_format(0, column, *heading, &bold)?;
        }
        Ok(())
    }

    fn sheet(&mut self) -> std::result::Result<&mut Worksheet, XlsxError> {
        self.workbook.worksheet_from_index(self.sheets - 1)
    }

    fn end_sheet(&mut self) -> std::result::Result<(), XlsxError> {
        let (last_row, last_column) = (self.rows, self.headings.len() as u16 - 1);
        self.sheet()?.autofilter(0, 0, last_row, last_column).map(drop)
    }

    pub fn add(&mut self, cells: impl Iterator<Item = Cell>) -> Result<()> {
        if self.rows == self.rows_per_sheet {
            self.end_sheet().and_then(|()| self.begin_sheet()).map_err(failure)?;
        }
        self.rows += 1;
        let (row, day) = (self.rows, self.language.pick("dd\\.mm\\.yyyy", "yyyy\\-mm\\-dd"));
        let (sheet, shown) =
            (self.sheet().map_err(failure)?, |pattern: &str| Format::new().set_num_format(pattern));
        for (column, cell) in (0..).zip(cells) {
            let written = match cell {
                Cell::Empty => continue,
                Cell::Text(text) | Cell::Own(text) => sheet.write_string(row, column, text),
                Cell::Time(time) => sheet.write_datetime_with_format(
                    row,
                    column,
                    time,
                    &shown(&format!("{day} hh:mm:ss")),
                ),
                Cell::Date(date) => {
                    sheet.write_datetime_with_format(row, column, date.naive(), &shown(day))
                }
                Cell::Money(money) => {
                    let decimals = money.currency.decimals();
                    let pattern = format!("#,##0.{}", "0".repeat(decimals as usize));
                    sheet.write_number_with_format(
                        row,
                        column,
                        money.minor as f64 / 10_f64.powi(decimals as i32),
                        &shown(pattern.trim_end_matches('.')),
                    )
                }
            };
            written.map_err(failure)?;
        }
        Ok(())
    }

    /// `summary` goes into the file's properties.
    pub fn finish(mut self, summary: &str, out: &mut dyn Write) -> Result<()> {
        self.end_sheet().map_err(failure)?;
        let properties = DocProperties::new().set_title(self.name).set_comment(summary);
        // The library wants a writer that it can hand to another thread.
        let mut file = tempfile::tempfile()?;
        self.workbook.set_properties(&properties).save_to_writer(&mut file).map_err(failure)?;
        file.rewind()?;
        Ok(std::io::copy(&mut file, out).map(drop)?)
    }
}

#[cfg(test)]
mod tests {
    use calamine::Reader;

    use super::*;

    #[test]
    fn rows_past_the_limit_continue_on_a_further_sheet_under_the_same_header() {
        let (mut sheets, mut bytes) =
            (Sheets::new("Rows", Language::En, vec![("Number", 8)], 2).unwrap(), Vec::new());
        (1..=5)
            .for_each(|number| sheets.add([Cell::Text(format!("={number}"))].into_iter()).unwrap());
        sheets.finish("", &mut bytes).unwrap();
        let sheets = calamine::Xlsx::new(std::io::Cursor::new(bytes)).unwrap().worksheets();
        let shown = sheets.iter().map(|(name, cells)| {
            cells.cells().fold(name.clone() + ":", |all, cell| format!("{all} {}", cell.2))
        });
        assert_eq!(
            shown.collect::<Vec<_>>(),
            ["Rows: Number =1 =2", "Rows 2: Number =3 =4", "Rows 3: Number =5"]
        );
    }
}
