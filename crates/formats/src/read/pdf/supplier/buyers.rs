//! Finds the recipient, whose name and numbers must not be taken for the supplier's.

use model::matching::parties::name_words;

use super::signs::Sign;
use super::{Candidate, Parties};
use crate::read::pdf::headings::{BUYERS, DELIVERIES, block, introduced};
use crate::read::pdf::layout::{Cell, Sheet};
use crate::read::pdf::words::{Word, joined};
use crate::read::pdf::{address, address_block};

impl Parties {
    fn add_buyer(&mut self, name: Option<&[Word]>, lines: &[&Cell]) {
        self.knows_buyer = true;
        self.buyers.extend(name.map(|name| name_words(&joined(name))));
        self.buyer_cells.extend(lines.iter().map(|line| line.index));
    }

    pub fn find_buyers(&mut self, sheet: &Sheet) {
        for cell in &sheet.cells {
            if let Some((name, lines)) = introduced(sheet, cell, BUYERS) {
                self.add_buyer(Some(name), &lines);
            } else if let Some((name, lines)) = introduced(sheet, cell, DELIVERIES) {
                let knew_buyer = self.knows_buyer;
                self.add_buyer(Some(name), &lines);
                self.knows_buyer = knew_buyer;
            } else if self.buyer_cells.contains(&cell.index) {
                continue;
            } else if matches!(&*cell.text(), "Firma" | "Herrn" | "Frau") && cell.depth < 0.3 {
                let lines = block(sheet, cell);
                if lines.iter().any(|line| address::has_town(&line.words)) {
                    self.add_buyer(Some(&lines[0].words), &lines);
                }
            } else if self.is_buyer(&cell.text()) && cell.depth < 0.6 {
                self.add_buyer(None, &[vec![cell], block(sheet, cell)].concat());
            } else if cell.page == 0
                && cell.depth < 0.35
                && address::name_in_line(&cell.words).is_some()
            {
                // In a window envelope the recipient stands under the sender's line.
                let lines = block(sheet, cell);
                let town = lines.iter().find(|line| address::has_town(&line.words));
                let name = town.and_then(|town| address_block::name_above(sheet, town));
                if let Some(name) = name.filter(|name| !cell.key().starts_with(&name.key())) {
                    self.add_buyer(Some(&name.words), &lines);
                }
            }
        }
    }

    /// Whether the line ends an address that no label gives another meaning, such as a building site.
    pub fn may_be_recipient(&self, sheet: &Sheet, town: &Cell) -> bool {
        let has_label = |name| sheet.above(name, 2.3).is_some_and(|it| it.text().ends_with(':'));
        address::has_town(&town.words)
            && if self.buyer_cells.contains(&town.index) {
                self.knows_buyer
            } else {
                address::name_in_line(&town.words).is_none()
                    && address_block::name_above(sheet, town).is_some_and(|name| !has_label(name))
            }
    }

    /// The one address in the envelope's window of which nothing more is said is the recipient's.
    pub fn set_recipient_aside(&mut self) {
        use Sign::{Footer, Large, LegalForm, Topmost};
        if self.candidates.iter().filter(|it| it.is_only_addressed()).count() != 1 {
            return;
        }
        self.candidates.retain(|it| !it.is_only_addressed());
        let is_any_a_company = self.candidates.iter().any(|it| it.signs.contains(&LegalForm));
        for Candidate { words, signs, .. } in &mut self.candidates {
            let is_whole = signs.contains(&LegalForm) || !is_any_a_company && words.len() > 1;
            let is_first = signs.contains(&Topmost) && signs.contains(&LegalForm);
            if is_whole && (signs.contains(&Large) || signs.contains(&Footer) || is_first) {
                signs.insert(Sign::BesideRecipient);
            }
        }
    }

    /// With the supplier known, the other address in the head is the buyer's.
    pub fn mark_other_address(&mut self, sheet: &Sheet) {
        let Some(supplier) = self.supplier.as_deref().map(name_words) else { return };
        let in_head = sheet.cells.iter().filter(|cell| cell.page == 0 && cell.depth < 0.35);
        for town in in_head.filter(|cell| address::has_town(&cell.words)) {
            let name = address_block::name_above(sheet, town).map(|name| name_words(&name.text()));
            if name.is_some_and(|name| !name.iter().any(|word| supplier.contains(word))) {
                self.buyer_cells.extend(sheet.lines_below(town, 1.8).take(2).map(|it| it.index));
            }
        }
    }
}
