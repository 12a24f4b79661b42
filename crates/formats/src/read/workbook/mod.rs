//! XLSX, XLS, ODS and Excel 2003 XML workbooks, as grids.

mod excel_2003;

use std::collections::HashMap;
use std::io::{self, Cursor, Read};

use calamine::{Cell, Data, DataRef, Reader, SheetVisible, Sheets};

use model::{Result, limits, phrase};

use super::grid::{Grid, SheetRow, Value, spread_merged};
use super::ods;
use super::refusals::{over_limit, unreadable};

pub use excel_2003::{is_spreadsheet_xml, spreadsheet_xml};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub fn sheets(bytes: &[u8]) -> Result<Vec<Grid<'static>>> {
    if bytes.starts_with(ZIP) {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        check_unpacked_size(&mut archive)?;
        if ods::is_ods(&mut archive) {
            return ods::sheets(&mut archive);
        }
    }
    // The library indexes by numbers that it reads from the file, and panics on some damaged ones.
    std::panic::catch_unwind(|| read_sheets(bytes)).unwrap_or_else(|_| Err(unreadable("malformed")))
}

fn read_sheets(bytes: &[u8]) -> Result<Vec<Grid<'static>>> {
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let counts_from_1904 = match &workbook {
        Sheets::Xlsx(xlsx) => xlsx.has_1904_epoch(),
        Sheets::Xlsb(xlsb) => xlsb.has_1904_epoch(),
        Sheets::Xls(xls) => xls.has_1904_epoch(),
        Sheets::Ods(_) => false,
    };
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    let mut grids = Vec::new();
    for calamine::Sheet { name, visible, .. } in sheets {
        if visible != SheetVisible::Visible {
            grids.push(Grid::HiddenSheet { name });
            continue;
        }
        // Cell by cell where the library can: a range allots memory for all between two far corners.
        let mut cells = match &mut workbook {
            Sheets::Xlsx(xlsx) => {
                let mut reader = xlsx.worksheet_cells_reader(&name).map_err(unreadable)?;
                filled_cells(|| reader.next_cell().map_err(unreadable))?
            }
            Sheets::Xlsb(xlsb) => {
                let mut reader = xlsb.worksheet_cells_reader(&name).map_err(unreadable)?;
                filled_cells(|| reader.next_cell().map_err(unreadable))?
            }
            other => {
                let range = other.worksheet_range(&name).map_err(unreadable)?;
                let (top, left) = range.start().unwrap_or_default();
                let placed = range.used_cells().filter_map(|(row, column, data)| {
                    Some(((top + row as u32, left + column as u32), value(data)?))
                });
                placed.collect()
            }
        };
        cells.sort_by_key(|(place, _)| *place);
        let mut rows: Vec<SheetRow> = Vec::new();
        for ((row, column), value) in cells {
            match rows.last_mut() {
                Some((line, cells)) if *line == row.saturating_add(1) => {
                    cells.push((column as usize, value))
                }
                _ => rows.push((row.saturating_add(1), vec![(column as usize, value)])),
            }
        }
        let merged = match &mut workbook {
            Sheets::Xlsx(xlsx) => xlsx.merge_cells_by_sheet_name(&name).map_err(unreadable)?,
            Sheets::Xls(xls) => xls.merge_cells_by_sheet_name(&name).map_err(unreadable)?,
            Sheets::Xlsb(_) | Sheets::Ods(_) => Vec::new(),
        };
        let merges = merged.iter().map(|area| {
            (area.start.0.saturating_add(1), area.start.1 as usize, area.end.0.saturating_add(1))
        });
        spread_merged(&mut rows, merges);
        grids.push(Grid::Sheet { name, rows, counts_from_1904 });
    }
    Ok(grids)
}

/// Each with its row and column. A text that many cells share is held once.
fn filled_cells<'a>(
    mut next: impl FnMut() -> Result<Option<Cell<DataRef<'a>>>>,
) -> Result<Vec<((u32, u32), Value)>> {
    let (mut cells, mut shared) = (Vec::new(), HashMap::new());
    while let Some(cell) = next()? {
        let value = match cell.get_value() {
            DataRef::SharedString(text) => shared
                .entry((text.as_ptr(), text.len()))
                .or_insert_with(|| Value::text(text))
                .clone(),
            other => value(&other.clone().into()),
        };
        cells.extend(value.map(|value| (cell.get_position(), value)));
    }
    Ok(cells)
}

fn value(data: &Data) -> Option<Value> {
    Some(match data {
        Data::Empty => return None,
        Data::Int(number) => Value::Number(*number as f64),
        Data::Float(number) => Value::Number(*number),
        Data::DateTime(time) if time.is_datetime() && (1.0..400_000.0).contains(&time.as_f64()) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            Value::Text(format!("{year:04}-{month:02}-{day:02}").into())
        }
        Data::DateTime(time) => Value::Text(format!("#{}", time.as_f64()).into()),
        other => return Value::text(&other.to_string()),
    })
}

/// The sizes that an archive declares are checked first, and then by unpacking, since they can lie.
fn check_unpacked_size(archive: &mut ods::Archive<'_>) -> Result<()> {
    let too_large = || {
        over_limit(phrase!("MiB entpackt", "MiB unpacked"), limits::UNPACKED_WORKBOOK_BYTES >> 20)
    };
    let mut left = limits::UNPACKED_WORKBOOK_BYTES as u64;
    if archive.decompressed_size().is_some_and(|size| size > left.into()) {
        return Err(too_large());
    }
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(unreadable)?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}
