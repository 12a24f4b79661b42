//! The name above an address, and its continuation on the next line.

use super::address::{LEGAL_FORMS, LINE_EMS, has_legal_form, is_name, name_in_line, parts};
use super::layout::{Cell, Sheet};
use super::words::Word;
use super::{headings, title};

/// The line that holds the name, in the block which this line with a town ends.
pub fn name_above<'a>(sheet: &'a Sheet, town: &'a Cell) -> Option<&'a Cell> {
    let mut lines = Vec::new();
    let mut line = town;
    while let Some(next) = sheet.above(line, LINE_EMS).filter(|_| lines.len() < 5) {
        if name_in_line(&next.words).is_some() || headings::is_heading(next) {
            break;
        }
        lines.push(next);
        line = next;
    }
    let has_street =
        parts(&town.words).len() > 1 && parts(&town.words)[0].iter().any(Word::has_digit);
    let street = lines
        .iter()
        .take(3)
        .position(|line| line.words.iter().any(Word::has_digit) && !has_legal_form(&line.words));
    let above_street = if has_street { 0 } else { street.map_or(1, |at| at + 1) };
    let mut names: Vec<_> = lines
        .into_iter()
        .skip(above_street)
        .skip_while(|line| !is_name(&line.words))
        .take_while(|line| is_name(&line.words) && !title::is_title(line))
        .collect();
    // A letterhead may stand close above the recipient.
    let is_apart = |pair: &[&Cell]| pair[0].y - pair[1].y > 2.2 * pair[0].size;
    if let Some(last) = names.windows(2).position(is_apart) {
        names.truncate(last + 1);
    }
    names.iter().find(|line| has_legal_form(&line.words)).or(names.last()).copied()
}

/// In a narrow column a name runs over two lines.
pub fn whole_name(sheet: &Sheet, line: &Cell) -> Vec<Word> {
    let is_alike = |other: &&Cell| (other.size - line.size).abs() < 0.5;
    let is_form = |word: &Word| word.key.is_empty() || word.is(LEGAL_FORMS);
    let end = sheet.below(line, 1.8).filter(is_alike).filter(|it| it.words.iter().all(is_form));
    let start = sheet.above(line, 1.8).filter(is_alike).filter(|it| {
        let is_cut_off =
            it.words.last().is_some_and(|last| last.is("fuer und") || last.text == "&");
        (is_cut_off || line.depth > 0.85 && it.words.len() <= 2)
            && has_legal_form(&line.words)
            && is_name(&it.words)
            && !has_legal_form(&it.words)
    });
    let words: Vec<_> =
        start.into_iter().chain([line]).chain(end).flat_map(|it| it.words.clone()).collect();
    // A trade may follow the name, as in `Bernd Wessling – Tragwerksplanung`.
    let name =
        words.split(Word::is_divider).next().filter(|it| it.len() > 1 && !has_legal_form(&words));
    name.unwrap_or(&words).to_vec()
}
