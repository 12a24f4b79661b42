//! OpenDocument spreadsheets. They say "this cell, so many times", and the workbook library writes out
//! even the empty ones, so these are read here, where only filled cells take memory.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{BufRead, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use zip::ZipArchive;

use model::{Result, limits, phrase};

use super::grid::{Grid, Merge, SheetRow, Value, spread_merged};
use super::refusals::{over_limit, unreadable};

const MEDIA_TYPE: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";
pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn is_ods(archive: &mut Archive<'_>) -> bool {
    let mut start = [0; MEDIA_TYPE.len()];
    archive.by_name("mimetype").is_ok_and(|mut part| part.read_exact(&mut start).is_ok())
        && start == MEDIA_TYPE
}

pub fn sheets(archive: &mut Archive<'_>) -> Result<Vec<Grid<'static>>> {
    let part = archive.by_name("content.xml").map_err(unreadable)?;
    let mut content = Content { xml: Reader::from_reader(BufReader::new(part)), repeated_rows: 0 };
    content.xml.config_mut().expand_empty_elements = true;
    let (mut grids, mut hidden_styles, mut style) = (Vec::new(), HashSet::new(), String::new());
    let (mut buffer, mut counts_from_1904) = (Vec::new(), false);
    loop {
        let element = match content.next(&mut buffer)? {
            Event::Start(element) => element,
            Event::End(end) if end.name().0 == "office:spreadsheet" => return Ok(grids),
            _ => continue,
        };
        let value = |name| attribute(&element, name).map(Option::unwrap_or_default);
        match element.name().0 {
            "style:style" => style = value("style:name")?.into_owned(),
            "style:table-properties" if value("table:display")? == "false" => {
                hidden_styles.insert(style.clone());
            }
            "table:null-date" => counts_from_1904 = value("table:date-value")?.starts_with("1904"),
            "table:table" => match attribute(&element, "table:name")? {
                Some(name) if !hidden_styles.contains(&*value("table:style-name")?) => {
                    let (name, rows) = (name.into_owned(), content.rows()?);
                    grids.push(Grid::Sheet { name, rows, counts_from_1904 });
                }
                name => {
                    grids.extend(name.map(|name| Grid::HiddenSheet { name: name.into_owned() }));
                    content.skip(&element)?;
                }
            },
            _ => {}
        }
    }
}

fn attribute<'e>(element: &'e BytesStart<'_>, name: &str) -> Result<Option<Cow<'e, str>>> {
    let found = element.try_get_attribute(name).map_err(unreadable)?;
    found.map(|it| it.normalized_value(XmlVersion::Implicit1_0).map_err(unreadable)).transpose()
}

/// How many times an element counts.
fn times(element: &BytesStart<'_>, name: &str) -> Result<u32> {
    attribute(element, name)?.map_or(Ok(1), |count| count.parse().map_err(unreadable))
}

struct Content<R> {
    xml: Reader<R>,
    repeated_rows: usize,
}

impl<R: BufRead> Content<R> {
    fn next<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Result<Event<'b>> {
        buffer.clear();
        match self.xml.read_event_into(buffer).map_err(unreadable)? {
            Event::Eof => Err(unreadable("it ends early")),
            event => Ok(event),
        }
    }

    fn skip(&mut self, element: &BytesStart<'_>) -> Result<()> {
        self.xml.read_to_end_into(element.name(), &mut Vec::new()).map(drop).map_err(unreadable)
    }

    fn rows(&mut self) -> Result<Vec<SheetRow>> {
        let (mut rows, mut passed, mut buffer) = (Vec::new(), 0_u32, Vec::new());
        let mut merges = Vec::new();
        loop {
            match self.next(&mut buffer)? {
                Event::Start(row) if row.name().0 == "table:table-row" => {
                    let count = times(&row, "table:number-rows-repeated")?;
                    let cells = self.cells(passed, &mut merges)?;
                    let last = passed.saturating_add(count);
                    if !cells.is_empty() {
                        self.count_repeats(count)?;
                        rows.extend((passed..last).map(|above| (above + 1, cells.clone())));
                    }
                    passed = last;
                }
                Event::End(end) if end.name().0 == "table:table" => {
                    spread_merged(&mut rows, merges);
                    return Ok(rows);
                }
                _ => {}
            }
        }
    }

    fn count_repeats(&mut self, count: u32) -> Result<()> {
        self.repeated_rows = self.repeated_rows.saturating_add(count.saturating_sub(1) as usize);
        if self.repeated_rows > limits::REPEATED_ROWS {
            let what = phrase!(
                "Zeilen, die nur die Zeile darüber wiederholen",
                "rows that only repeat the row above"
            );
            return Err(over_limit(what, limits::REPEATED_ROWS));
        }
        Ok(())
    }

    fn cells(&mut self, above: u32, merges: &mut Vec<Merge>) -> Result<Vec<(usize, Value)>> {
        let (mut cells, mut passed, mut buffer) = (Vec::new(), 0_usize, Vec::new());
        loop {
            match self.next(&mut buffer)? {
                Event::Start(cell)
                    if matches!(cell.name().0, "table:table-cell" | "table:covered-table-cell") =>
                {
                    let count = times(&cell, "table:number-columns-repeated")? as usize;
                    let end = passed.saturating_add(count);
                    if let Some(value) = self.value(&cell)? {
                        if let height @ 2.. = times(&cell, "table:number-rows-spanned")? {
                            let last = above.saturating_add(height);
                            merges.push((above.saturating_add(1), passed, last));
                        }
                        // One cell past the limit is enough to have the row refused.
                        let room = (limits::FILE_COLUMNS + 1).saturating_sub(cells.len());
                        cells
                            .extend((passed..end).take(room).map(|column| (column, value.clone())));
                    }
                    passed = end;
                }
                Event::Start(other) => self.skip(&other)?,
                Event::End(_) => return Ok(cells),
                _ => {}
            }
        }
    }

    /// Reads to the cell's end. What the cell shows counts only for text, which has no attribute for its value.
    fn value(&mut self, cell: &BytesStart<'_>) -> Result<Option<Value>> {
        let (mut stated, mut is_text) = (None, false);
        for attribute in cell.attributes() {
            let attribute = attribute.map_err(unreadable)?;
            let text = || attribute.normalized_value(XmlVersion::Implicit1_0).map_err(unreadable);
            match attribute.key.0 {
                "office:value-type" => is_text = matches!(&*text()?, "string" | "error"),
                _ if stated.is_some() => {}
                "office:value" => {
                    stated = Some(Value::Number(text()?.parse().map_err(unreadable)?))
                }
                "office:string-value"
                | "office:date-value"
                | "office:time-value"
                | "office:boolean-value" => stated = Value::text(&text()?),
                _ => {}
            }
        }
        if stated.is_none() && is_text {
            return Ok(Value::text(&self.shown_text()?));
        }
        self.skip(cell).map(|()| stated)
    }

    fn shown_text(&mut self) -> Result<String> {
        let (mut text, mut depth, mut buffer) = (String::new(), 0_usize, Vec::new());
        loop {
            match self.next(&mut buffer)? {
                Event::Start(note) if note.name().0 == "office:annotation" => self.skip(&note)?,
                Event::Start(element) => {
                    depth += 1;
                    match element.name().0 {
                        "text:p" | "text:line-break" => text.push('\n'),
                        "text:tab" => text.push('\t'),
                        "text:s" => {
                            let count = times(&element, "text:c")? as usize;
                            text += &" ".repeat(count.min(limits::KEY_CHARACTERS));
                        }
                        _ => {}
                    }
                }
                Event::End(_) if depth == 0 => return Ok(text),
                Event::End(_) => depth -= 1,
                Event::Text(part) => text += &part.xml10_content(),
                Event::CData(part) => text += &part.xml10_content(),
                Event::GeneralRef(name) => {
                    text += &escape::unescape(&format!("&{};", name.xml10_content()))
                        .map_err(unreadable)?
                }
                _ => {}
            }
        }
    }
}
