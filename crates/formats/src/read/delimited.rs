//! Finds the separator of delimited text.

use model::{Result, limits, phrase};

use super::columns;
use super::grid::{Grid, line_ends};
use super::refusals::over_limit;

const SEPARATORS: [u8; 4] = [b'|', b',', b'\t', b';'];
const SAMPLE_BYTES: usize = 256 * 1024;

/// The separator under which a header is recognised, or else under which most rows are equally wide.
pub fn grid(text: &str) -> Result<Grid<'_>> {
    // Counting is far quicker than reading, so a file that is much too long is refused at once.
    if line_ends(text.as_bytes()) > 2 * limits::FILE_ROWS {
        return Err(over_limit(phrase!("Zeilen", "rows"), limits::FILE_ROWS));
    }
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let fitness = |&separator: &u8| {
        let rows = Grid::Delimited { text: sample, separator }
            .first_rows(limits::HEADER_SEARCH_ROWS)
            .unwrap_or_default();
        let recognised = rows
            .iter()
            .filter(|(_, cells)| cells.len() > 1)
            .map(|(_, cells)| columns::header_score(cells))
            .max();
        let width = columns::usual_width(&rows);
        (
            recognised.filter(|&score| score >= columns::COMPLETE_HEADER),
            rows.iter().filter(|(_, cells)| width > 1 && cells.len() == width).count(),
        )
    };
    Ok(Grid::Delimited {
        text,
        separator: SEPARATORS.into_iter().max_by_key(fitness).unwrap_or(b';'),
    })
}
