//! A document's text as cells: words that stand close together on one line. A label's value is
//! found by geometry, since the order in which a PDF draws its text means nothing.

use std::collections::BTreeMap;

use super::glyphs::{Drawn, Letter};
use super::words::{self, Run, Word, joined, joined_keys};

/// A gap of so many ems parts two cells. It is wider than a space in any font.
const CELL_GAP: f64 = 0.95;
/// How many cells before or after one are searched for its neighbour above or below.
const REACH: usize = 60;
const SUBJECTS: &str = "betreff betr betrifft subject";
const FOOT_ROWS: usize = 4;
const LONGEST_LABEL_WORDS: usize = 16;

#[derive(Debug)]
pub struct Cell {
    pub index: usize,
    pub page: usize,
    /// Counts through all pages.
    pub row: usize,
    pub left: f64,
    pub right: f64,
    pub y: f64,
    /// From 0 at the top of its page to 1 at the bottom.
    pub depth: f64,
    pub size: f64,
    pub words: Vec<Word>,
}

#[derive(Default)]
pub struct Sheet {
    /// In reading order.
    pub cells: Vec<Cell>,
    /// What is written at another angle, such as a stamp.
    pub slanted: Vec<Word>,
    pub has_page_picture: bool,
    /// Whether the text lies unseen behind a picture, where a scanner has guessed it.
    pub is_guessed: bool,
    pages: usize,
}

/// A label within a cell, and the words after it.
pub struct Labelled<'a, T> {
    pub meaning: T,
    pub cell: &'a Cell,
    /// Whether it begins its cell or a part of it, as against standing in a sentence.
    pub leads: bool,
    pub rest: &'a [Word],
}

impl Cell {
    pub fn text(&self) -> String {
        joined(&self.words)
    }

    pub fn key(&self) -> String {
        joined_keys(&self.words)
    }

    /// The longest labels that `recognise` knows by their key.
    pub fn labels<T>(&self, recognise: impl Fn(&[Word]) -> Option<T>) -> Vec<Labelled<'_, T>> {
        let (mut found, mut start) = (Vec::new(), 0);
        while start < self.words.len() {
            let plain = self.words[start..].iter().take(LONGEST_LABEL_WORDS);
            let most = plain.take_while(|word| !word.has_digit()).count();
            let mut ends = (start + 1..=start + most).rev();
            let label = ends.find_map(|end| Some((end, recognise(&self.words[start..end])?)));
            let Some((end, meaning)) = label else {
                start += 1;
                continue;
            };
            let before = self.words[..start].last();
            let leads = before
                .is_none_or(|word| word.is_divider() || word.has_digit() || word.is(SUBJECTS));
            found.push(Labelled { meaning, cell: self, leads, rest: &self.words[end..] });
            start = end;
        }
        found
    }
}

impl Sheet {
    pub fn add_page(&mut self, drawn: &Drawn) {
        let seen = drawn.letters.iter().filter(|letter| letter.is_visible).count();
        let is_guessed = drawn.is_picture && seen * 2 < drawn.letters.len();
        let mut by_angle = BTreeMap::<i32, Vec<&Letter>>::new();
        for letter in drawn.letters.iter().filter(|letter| letter.is_visible || is_guessed) {
            by_angle.entry(letter.degrees).or_default().push(letter);
        }
        let upright = by_angle.iter().max_by_key(|(_, letters)| letters.len()).map(|it| *it.0);
        for (degrees, letters) in by_angle {
            let runs = words::runs(letters.into_iter());
            if Some(degrees) == upright {
                self.add_rows(runs, drawn.page.height());
            } else {
                self.slanted.extend(runs.iter().map(|run| Word::new(&run.text)));
            }
        }
        self.has_page_picture |= drawn.is_picture;
        self.is_guessed |= is_guessed && self.pages == 0;
        self.pages += 1;
    }

    fn add_rows(&mut self, mut runs: Vec<Run>, height: f64) {
        runs.sort_by(|one, other| one.y.total_cmp(&other.y));
        let mut rows = Vec::<Vec<Run>>::new();
        for run in runs {
            match rows.last_mut() {
                Some(row) if run.y - row[0].y < run.size.min(row[0].size) * 0.4 => row.push(run),
                _ => rows.push(vec![run]),
            }
        }
        let mut rows: Vec<_> = rows.into_iter().map(without_seams).collect();
        for below in 1..rows.len() {
            let (above, below) = rows.split_at_mut(below);
            part_tight_columns(above.last_mut().map_or(&mut [], |row| row), &mut below[0]);
        }
        for runs in rows {
            let row = self.cells.last().map_or(0, |cell| cell.row + 1);
            for Run { text, left, right, y, size, .. } in runs {
                let is_first = self
                    .cells
                    .last()
                    .is_none_or(|cell| cell.row != row || left - cell.right > size);
                if is_first && words::is_ornament(&text) {
                    continue;
                }
                match self.cells.last_mut() {
                    Some(cell)
                        if cell.row == row
                            && left - cell.right < CELL_GAP * size.min(cell.size) =>
                    {
                        cell.words.extend(Word::split(&text));
                        cell.right = right.max(cell.right);
                    }
                    _ => {
                        let (index, page, words) =
                            (self.cells.len(), self.pages, Word::split(&text));
                        let depth = y / height;
                        let cell = Cell { index, page, row, left, right, y, depth, size, words };
                        self.cells.push(cell);
                    }
                }
            }
        }
    }

    pub fn text(&self) -> String {
        let rows = self.cells.chunk_by(|one, other| one.row == other.row);
        let lines = rows.map(|row| row.iter().map(Cell::text).collect::<Vec<_>>().join("  "));
        let slanted = Some(joined(&self.slanted)).filter(|text| !text.is_empty());
        lines.chain(slanted).collect::<Vec<_>>().join("\n")
    }

    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.cells.iter().flat_map(|cell| &cell.words)
    }

    /// Whether any cell holds one of the list's words, also as a part of another or written apart.
    pub fn says(&self, list: &str) -> bool {
        self.cells.iter().any(|cell| words::contains_any(&cell.key(), list))
    }

    /// The size of the first page's running text.
    pub fn usual_size(&self) -> f64 {
        let mut sizes: Vec<_> =
            self.cells.iter().filter(|cell| cell.page == 0).map(|cell| cell.size).collect();
        sizes.sort_by(f64::total_cmp);
        sizes.get(sizes.len() / 2).copied().unwrap_or(10.0)
    }

    /// A short invoice may have its foot in the middle of the page.
    pub fn is_at_foot(&self, cell: &Cell) -> bool {
        let last = self.cells[cell.index..].iter().take_while(|it| it.page == cell.page).last();
        cell.depth > 0.85
            || cell.depth > 0.3 && last.is_some_and(|last| last.row - cell.row < FOOT_ROWS)
    }

    pub fn row_of(&self, cell: &Cell) -> &[Cell] {
        let start = self.cells.partition_point(|other| other.row < cell.row);
        &self.cells[start..self.cells.partition_point(|other| other.row <= cell.row)]
    }

    pub fn left_of(&self, cell: &Cell) -> Option<&Cell> {
        self.cells.get(cell.index.checked_sub(1)?).filter(|other| other.row == cell.row)
    }

    /// The next cell that says something. It may sit a little higher or lower, as in another size.
    pub fn right_of(&self, cell: &Cell) -> Option<&Cell> {
        let near = self.cells.iter().skip(cell.index.saturating_sub(REACH)).take(2 * REACH);
        near.filter(|other| other.page == cell.page && other.left > cell.right - 1.0)
            .filter(|other| (other.y - cell.y).abs() < cell.size.max(other.size) * 0.55)
            .filter(|other| other.index != cell.index && !other.key().is_empty())
            .min_by(|one, other| one.left.total_cmp(&other.left))
    }

    /// The nearest cell underneath, within so many ems.
    pub fn below(&self, cell: &Cell, ems: f64) -> Option<&Cell> {
        stacked(cell, self.cells[cell.index..].iter(), ems)
    }

    pub fn above(&self, cell: &Cell, ems: f64) -> Option<&Cell> {
        stacked(cell, self.cells[..cell.index].iter().rev(), ems)
    }

    /// The lines that continue a cell downwards.
    pub fn lines_below<'a>(&'a self, cell: &'a Cell, ems: f64) -> impl Iterator<Item = &'a Cell> {
        std::iter::successors(self.below(cell, ems), move |line| self.below(line, ems))
    }

    /// A label's values: the one after it, or else those beside it and beneath it.
    pub fn values<'a, L, T>(
        &'a self,
        label: &Labelled<'a, L>,
        parse: impl Fn(&'a [Word], Place) -> Option<T>,
    ) -> Vec<T> {
        let content = |words: &'a [Word]| {
            &words[words.iter().take_while(|word| word.key.is_empty()).count()..]
        };
        if !content(label.rest).is_empty() {
            return parse(content(label.rest), Place::After).into_iter().collect();
        }
        let beside = self.right_of(label.cell).map(|cell| (cell, Place::Beside));
        let beneath = self.below(label.cell, 3.6).map(|cell| (cell, Place::Beneath));
        let places = beside.into_iter().chain(beneath);
        places.filter_map(|(cell, place)| parse(content(&cell.words), place)).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    After,
    Beside,
    Beneath,
}

fn stacked<'a>(cell: &Cell, others: impl Iterator<Item = &'a Cell>, ems: f64) -> Option<&'a Cell> {
    others
        .take(REACH)
        .filter(|other| other.page == cell.page && other.row != cell.row)
        .find(|other| other.left < cell.right && cell.left < other.right)
        .filter(|other| (other.y - cell.y).abs() <= ems * cell.size.max(other.size))
}

/// Sorts a row, drops what is printed twice, and mends words that were drawn in pieces.
fn without_seams(mut runs: Vec<Run>) -> Vec<Run> {
    runs.sort_by(|one, other| one.left.total_cmp(&other.left));
    let mut whole = Vec::<Run>::new();
    for run in runs {
        match whole.last_mut() {
            Some(last) if last.text == run.text && run.left - last.left < run.size * 0.2 => {}
            Some(last) if last.touches(run.left) => {
                last.text += &run.text;
                (last.right, last.is_closed) = (run.right, run.is_closed);
            }
            _ => whole.push(run),
        }
    }
    // S p a c e d headings are one word.
    let is_letter =
        |run: &Run| run.text.chars().count() == 1 && run.text.starts_with(char::is_alphabetic);
    let mut runs = Vec::new();
    let is_spaced = |one: &Run, other: &Run| {
        is_letter(one) && is_letter(other) && other.left - one.right < one.size
    };
    for group in whole.chunk_by(is_spaced) {
        for part in group.chunks(if group.len() > 3 { group.len() } else { 1 }) {
            let text = part.iter().map(|run| run.text.as_str()).collect();
            runs.push(Run { text, right: part[part.len() - 1].right, ..part[0] });
        }
    }
    runs
}

/// A form in typewriter style may have single spaces between `Kunde Nummer Datum` and between their
/// values. Each heading and its value are given a narrow column of their own.
fn part_tight_columns(above: &mut [Run], below: &mut [Run]) {
    let has_digit = |run: &Run| run.text.contains(char::is_numeric);
    let is_heading = |run: &&Run| run.text.starts_with(char::is_uppercase) && !has_digit(run);
    let count = below.iter().rev().take_while(|run| has_digit(run)).count();
    if count < 3 || above.iter().rev().take_while(is_heading).count() < count {
        return;
    }
    let (first_heading, first_value) = (above.len() - count, below.len() - count);
    let (headings, values) = (&mut above[first_heading..], &mut below[first_value..]);
    let (start, size) = (headings[0].left, headings[0].size);
    let is_tight = headings.windows(2).any(|pair| pair[1].left - pair[0].right < CELL_GAP * size);
    let has_date = |(heading, value): (&Run, &Run)| {
        words::contains_any(&words::key(&heading.text), "datum date") && value.text.len() >= 8
    };
    if is_tight
        && (values[0].left - start).abs() < 3.0 * size
        && headings.iter().zip(&*values).any(has_date)
    {
        for (place, pair) in (0..).zip(headings.iter_mut().zip(values)) {
            let left = start + f64::from(place) * 3.0 * size;
            for run in <[_; 2]>::from(pair) {
                (run.left, run.right) = (left, left + size);
            }
        }
    }
}

/// The one value on which all agree.
pub fn agreed<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}
