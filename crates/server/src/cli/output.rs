//! All printing. Whatever a workflow or person wrote reaches the terminal as plain characters.

use std::io::{self, Write};

use comfy_table::{CellAlignment, ContentArrangement, Table, presets};

use model::Result;
use model::values::printable;

pub fn line(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{}", printable(text)) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}

pub fn note(text: &str) {
    writeln!(io::stderr(), "{}", printable(text)).ok();
}

/// Aligned columns, wrapped to the terminal's width.
pub fn table(
    rows: impl IntoIterator<Item = Vec<String>>,
    right_aligned: Option<usize>,
) -> Result<()> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
    for row in rows {
        table.add_row(row.iter().map(|cell| printable(cell)));
    }
    if let Some(column) = right_aligned.and_then(|index| table.column_mut(index)) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table.trim_fmt().lines().try_for_each(line)
}

pub fn cells(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

pub fn or_dash(text: Option<impl ToString>) -> String {
    text.map_or_else(|| "–".to_owned(), |text| text.to_string())
}
