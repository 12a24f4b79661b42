//! Excel 2003 XML (SpreadsheetML), which SAP and older programs write, often under the name `.xls`.

use roxmltree::{Document, Node};

use model::Result;

use crate::read::grid::{Grid, SheetRow, Value, spread_merged};
use crate::read::refusals::unreadable;

const NAMESPACE: &str = "urn:schemas-microsoft-com:office:spreadsheet";
/// The root element stands within so many bytes.
const PROLOGUE_BYTES: usize = 4096;

pub fn is_spreadsheet_xml(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(PROLOGUE_BYTES)];
    start.contains(NAMESPACE) && (start.contains("<Workbook") || start.contains(":Workbook"))
}

pub fn spreadsheet_xml(text: &str) -> Result<Vec<Grid<'static>>> {
    let document = Document::parse(text.trim_start()).map_err(unreadable)?;
    let root = document.root_element();
    let counts_from_1904 =
        children(root, "ExcelWorkbook").any(|it| children(it, "Date1904").next().is_some());
    let grid = |sheet| {
        let name = attribute(sheet, "Name").unwrap_or_default().to_owned();
        let is_hidden = children(sheet, "WorksheetOptions")
            .flat_map(|options| children(options, "Visible"))
            .any(|visible| visible.text().is_some_and(|text| text.contains("Hidden")));
        Ok(if is_hidden {
            Grid::HiddenSheet { name }
        } else {
            Grid::Sheet { name, rows: rows(sheet)?, counts_from_1904 }
        })
    };
    children(root, "Worksheet").map(grid).collect()
}

fn children<'a>(node: Node<'a, 'a>, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|it| it.value())
}

fn count<'a>(node: Node<'a, 'a>, name: &str) -> Result<u32> {
    attribute(node, name).map_or(Ok(0), |count| count.trim().parse().map_err(unreadable))
}

/// A row or a cell follows the one before it, unless its `Index` skips some.
fn place<'a>(node: Node<'a, 'a>, passed: u32) -> Result<u32> {
    match count(node, "Index")? {
        0 => Ok(passed.saturating_add(1)),
        index if index > passed => Ok(index),
        _ => Err(unreadable("Index")),
    }
}

fn rows<'a>(sheet: Node<'a, 'a>) -> Result<Vec<SheetRow>> {
    let (mut rows, mut merges, mut line) = (Vec::new(), Vec::new(), 0);
    for row in children(sheet, "Table").flat_map(|table| children(table, "Row")) {
        line = place(row, line)?;
        let (mut cells, mut passed) = (Vec::new(), 0);
        for cell in children(row, "Cell") {
            passed = place(cell, passed)?;
            let column = passed as usize - 1;
            if let Some(value) = children(cell, "Data").next().and_then(value) {
                cells.push((column, value));
                if let below @ 1.. = count(cell, "MergeDown")? {
                    merges.push((line, column, line.saturating_add(below)));
                }
            }
            passed = passed.saturating_add(count(cell, "MergeAcross")?);
        }
        rows.extend((!cells.is_empty()).then_some((line, cells)));
        line = line.saturating_add(count(row, "Span")?);
    }
    spread_merged(&mut rows, merges);
    Ok(rows)
}

fn value<'a>(data: Node<'a, 'a>) -> Option<Value> {
    // Formatted text is split among HTML elements.
    let text: String =
        data.descendants().filter(Node::is_text).filter_map(|it| it.text()).collect();
    match (attribute(data, "Type"), text.trim().parse()) {
        (Some("Number"), Ok(number)) => Some(Value::Number(number)),
        (Some("DateTime"), _) => Value::text(text.split('T').next()?),
        _ => Value::text(&text),
    }
}
