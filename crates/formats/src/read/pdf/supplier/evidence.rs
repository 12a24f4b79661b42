//! Collects the signs that a page gives for each name on it.

use model::matching::parties::name_words;

use super::signs::Sign;
use super::{Candidate, Parties};
use crate::read::pdf::address::{self, has_legal_form, is_name};
use crate::read::pdf::headings::{HOLDERS, SELLERS, block, introduced, is_heading};
use crate::read::pdf::layout::{Cell, Sheet};
use crate::read::pdf::words::{Word, contains_any, is_among};
use crate::read::pdf::{address_block, figures, title};

const GREETINGS: &str = "mitfreundlichengruessen mitfreundlichemgruss freundlichegruesse kindregards \
    bestregards sincerely cordialement cordialisaluti metvriendelijkegroet";
const CONTACTS: &str = "tel telefon phone telephone fax mobil";
const REGISTERS: &str = "iban bic hrb kvk rcs geschaeftsfuehrer amtsgericht";
const WINDOW_LEFT_POINTS: f64 = 110.0;

impl Parties {
    pub fn weigh_cell(&mut self, sheet: &Sheet, cell: &Cell) {
        let is_item = sheet.row_of(cell).iter().any(|it| !figures::in_cell(it).is_empty());
        let first_part = address::parts(&cell.words).first().copied().unwrap_or_default();
        if let Some((name, _)) = introduced(sheet, cell, SELLERS)
            // At the foot, `Issued by` names the clerk.
            && (cell.depth < 0.6 || has_legal_form(name))
        {
            self.add(name, Sign::Labelled);
        }
        if let Some((name, _)) = introduced(sheet, cell, HOLDERS) {
            self.add(name, Sign::AccountHolder);
        }
        if is_among(&cell.key(), GREETINGS) {
            block(sheet, cell)
                .iter()
                .take(2)
                .for_each(|line| self.add(&line.words, Sign::Signature));
        }
        // Wide gaps part a line into several cells.
        let row: Vec<_> = sheet
            .row_of(cell)
            .iter()
            .filter(|it| it.index >= cell.index)
            .flat_map(|it| it.words.clone())
            .collect();
        let is_one_line = sheet.row_of(cell).iter().any(|it| it.words.iter().all(Word::is_divider));
        if let Some(name) = address::name_in_line(if is_one_line { &row } else { &cell.words }) {
            // In the body, or under a label that is not known, it may be anybody's address.
            let labels = [sheet.left_of(cell), sheet.above(cell, 2.0)];
            let is_labelled = labels.into_iter().flatten().any(|it| it.text().ends_with(':'));
            let is_sender =
                !is_labelled && (!(0.35..0.6).contains(&cell.depth) || sheet.is_at_foot(cell));
            // Under a name in large type, the line may begin with the trade.
            let is_letterhead =
                |it: &&Cell| it.size > cell.size * 1.25 && it.words.len() > 1 && is_name(&it.words);
            let letterhead =
                sheet.above(cell, 1.8).filter(is_letterhead).filter(|_| !has_legal_form(name));
            let is_other = |it: &&Cell| {
                !it.words
                    .iter()
                    .any(|word| word.key.len() > 2 && name.iter().any(|own| own.key == word.key))
            };
            let name = letterhead.filter(is_other).map_or(name, |it| &it.words);
            self.add(name, if is_sender { Sign::SenderLine } else { Sign::Address });
        } else if address::has_town(&cell.words)
            && (cell.depth < 0.28
                || !is_item && (!(0.36..0.6).contains(&cell.depth) || sheet.is_at_foot(cell)))
            && let Some(name) = address_block::name_above(sheet, cell)
                .filter(|it| !self.buyer_cells.contains(&it.index))
        {
            self.weigh_address(sheet, name, cell);
        }
        if has_legal_form(first_part) {
            let whole = address_block::whole_name(sheet, cell);
            let first_part = if first_part.len() == cell.words.len() { &whole } else { first_part };
            let is_at_foot = sheet.is_at_foot(cell) && !is_item;
            self.add(first_part, if is_at_foot { Sign::Footer } else { Sign::LegalForm });
            if cell.page == 0 && cell.depth < 0.3 {
                self.add(first_part, Sign::InHead);
            }
            if is_at_foot && cell.words.iter().any(|word| word.is(REGISTERS)) {
                self.add(first_part, Sign::Registered);
            }
        }
    }

    /// `cell` is the line with the town.
    fn weigh_address(&mut self, sheet: &Sheet, name: &Cell, cell: &Cell) {
        let words = address_block::whole_name(sheet, name);
        if name.page == 0 && (0.09..0.33).contains(&name.depth) {
            self.add(&words, Sign::InWindow);
        }
        self.add(&words, Sign::Address);
        if name.depth > 0.8 {
            self.add(&words, Sign::Footer);
        }
        for line in sheet.lines_below(cell, 3.6).take(7) {
            if address::has_town(&line.words) || is_heading(line) || title::is_title(line) {
                break;
            } else if line.words[0].is(REGISTERS) {
                self.add(&words, Sign::Registered);
            } else if line.words[0].is(CONTACTS) || contains_any(&line.text(), "@ + www.") {
                self.add(&words, Sign::Imprint);
            }
        }
        let is_lower_address = |other: &Cell| {
            let is_lower = other.page == 0 && other.y > cell.y + 3.0 * cell.size;
            is_lower && other.depth < 0.5 && self.may_be_recipient(sheet, other)
        };
        if name.page == 0 && name.depth < 0.14 && sheet.cells.iter().any(is_lower_address) {
            self.add(&words, Sign::Letterhead);
        }
        if name.depth < 0.3 && name.size < 0.8 * sheet.usual_size() {
            self.add(&words, Sign::SmallPrint);
        }
        if stands_beside_the_window(sheet, name, cell) {
            self.add(&words, Sign::BesideWindow);
        }
    }

    pub fn weigh_letterhead(&mut self, sheet: &Sheet) {
        let head = sheet.cells.iter().filter(|cell| cell.page == 0 && cell.depth < 0.2);
        let names: Vec<_> = head
            .filter(|cell| is_name(&cell.words) && !title::is_title(cell) && !is_heading(cell))
            .filter(|cell| !self.buyer_cells.contains(&cell.index))
            // A logo's initials are no name.
            .filter(|cell| cell.words.len() > 1 || cell.key().len() > 4)
            .collect();
        let largest = names.iter().map(|cell| cell.size).fold(0.0, f64::max);
        for cell in &names {
            if cell.row == names[0].row && cell.depth < 0.16 {
                self.add(&cell.words, Sign::Topmost);
            }
            if cell.size > (sheet.usual_size() * 1.25).max(largest - 0.5) {
                self.add(&cell.words, Sign::Large);
            }
            if cell.size > sheet.usual_size() * 1.6
                && address::without_street(&cell.words).len() > 1
            {
                self.add(&cell.words, Sign::VeryLarge);
            }
        }
    }

    pub fn weigh_domains(&mut self, sheet: &Sheet) {
        let cells = sheet.cells.iter().filter(|cell| !self.buyer_cells.contains(&cell.index));
        let hosts = cells.flat_map(|cell| &cell.words).filter_map(|word| {
            let (_, host) = word
                .text
                .rsplit_once('@')
                .or(word.text.split_once("www."))
                .or(word.text.split_once("://"))?;
            host.split('/').next()?.trim_end_matches('.').rsplit_once('.').map(|(name, _)| name)
        });
        let domains: Vec<_> = hosts
            .flat_map(|host| host.split('.'))
            .map(|name| name_words(name).concat())
            .filter(|it| it.len() > 3)
            .collect();
        for Candidate { words, signs, .. } in &mut self.candidates {
            let whole = words.concat();
            let fits = |domain: &String| {
                whole.contains(domain.as_str()) || (whole.len() > 3 && domain.contains(&whole))
            };
            if domains.iter().any(fits) {
                signs.insert(Sign::Domain);
            }
        }
    }
}

/// A German letter has its recipient on the left, where the envelope has its window.
fn stands_beside_the_window(sheet: &Sheet, name: &Cell, town: &Cell) -> bool {
    let is_german = |town: &Cell| town.words[0].key.len() == 5 && address::has_town(&town.words);
    let has_no_label = |name: &Cell| {
        sheet
            .above(name, 2.3)
            .is_none_or(|it| title::is_title(it) || it.words.iter().any(Word::has_digit))
    };
    let is_recipients = |other: &Cell| {
        let other_name = || address_block::name_above(sheet, other);
        other.page == 0
            && other.left < WINDOW_LEFT_POINTS
            && is_german(other)
            && other_name().is_some_and(|it| it.row == name.row && has_no_label(it))
    };
    name.page == 0
        && (0.1..0.3).contains(&name.depth)
        && name.left > 2.0 * WINDOW_LEFT_POINTS
        && is_german(town)
        && has_no_label(name)
        && sheet.cells[..sheet.cells.len().min(town.index + 12)].iter().any(is_recipients)
}
