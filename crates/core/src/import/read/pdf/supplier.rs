//! Who sent the invoice. A page names at least two businesses and seldom says which is which, so
//! each sign counts towards a name, and one is taken only if it is well ahead.

use std::collections::{BTreeSet, HashSet};

use super::address::{self, has_legal_form, is_name};
use super::headings::{BUYERS, DELIVERIES, HOLDERS, SELLERS, block, introduced, is_heading};
use super::layout::{Cell, Sheet};
use super::signs::Sign;
use super::title;
use super::words::{Word, contains_any, is_among, joined};
use crate::matching::parties::name_words;

const GREETINGS: &str = "mitfreundlichengruessen mitfreundlichemgruss freundlichegruesse kindregards \
    bestregards sincerely cordialement cordialisaluti metvriendelijkegroet";
const CONTACTS: &str = "tel telefon phone telephone fax mobil";
const REGISTERS: &str = "iban bic hrb kvk rcs geschaeftsfuehrer amtsgericht";
const WINDOW_LEFT_POINTS: f64 = 110.0;
const ENOUGH: u32 = 3;
const LEAD: u32 = 2;
const MOST_NAMES: usize = 200;

struct Candidate {
    name: String,
    words: Vec<String>,
    signs: BTreeSet<Sign>,
}

#[derive(Default)]
pub struct Parties {
    pub supplier: Option<String>,
    /// The cells of the recipient's address, in which a VAT id is not the supplier's.
    pub buyer_cells: HashSet<usize>,
    buyers: Vec<Vec<String>>,
    /// Whether the recipient was found on the page.
    knows_buyer: bool,
    candidates: Vec<Candidate>,
}

fn is_one(short: &[String], long: &[String]) -> bool {
    !short.is_empty() && long.starts_with(short)
}

/// `U. Harnisch` for `Schornsteinfeger Udo Harnisch`.
fn is_by_initial(short: &str, long: &str) -> bool {
    let (short, long): (Vec<_>, Vec<_>) = (short.split(". ").collect(), long.split(' ').collect());
    matches!((&short[..], &long[..]), ([initial, name], [.., first, last])
        if initial.chars().count() == 1 && first.starts_with(initial) && name == last)
}

fn sorted(words: &[String]) -> BTreeSet<&String> {
    words.iter().collect()
}

impl Parties {
    fn add(&mut self, name: &[Word], sign: Sign) {
        let name = address::without_street(name);
        let text = joined(name).trim_end_matches([',', '|', '•', '·', ' ']).to_owned();
        let words = name_words(&text);
        let is_bank = address::is_bank(name)
            && !matches!(sign, Sign::Labelled | Sign::SenderLine | Sign::Large | Sign::Topmost);
        if !is_name(name) || is_bank || self.is_buyer(&text) || self.candidates.len() >= MOST_NAMES
        {
            return;
        }
        let has_form = has_legal_form(name);
        // The head may show a brand, and the foot the company behind it.
        let is_brand_of = |it: &Candidate| {
            matches!(sign, Sign::Topmost | Sign::Large | Sign::VeryLarge)
                && !has_form
                && it.signs.contains(&Sign::Footer)
                && words.iter().any(|word| word.len() > 4 && it.words.contains(word))
        };
        let same = |it: &Candidate| {
            is_brand_of(it)
                || it.words.concat() == words.concat()
                || (words.len() > 1 && sorted(&it.words) == sorted(&words))
                || (is_one(&it.words, &words) && !it.signs.contains(&Sign::LegalForm))
                || (is_one(&words, &it.words) && !has_form)
                || is_by_initial(&text, &it.name)
                || is_by_initial(&it.name, &text)
        };
        let at = self.candidates.iter().position(same).unwrap_or(self.candidates.len());
        if at == self.candidates.len() {
            self.candidates.push(Candidate {
                name: text.clone(),
                words: words.clone(),
                signs: BTreeSet::new(),
            });
        }
        let candidate = &mut self.candidates[at];
        let is_fuller = words.len() > candidate.words.len()
            && matches!(sign, Sign::Address | Sign::InWindow | Sign::SenderLine)
            && !candidate.signs.contains(&Sign::LegalForm);
        if (has_form && candidate.signs.insert(Sign::LegalForm))
            || is_fuller
            || text.len() > candidate.name.len() && is_by_initial(&candidate.name, &text)
        {
            (candidate.name, candidate.words) = (text, words);
        }
        candidate.signs.insert(sign);
    }

    pub fn is_buyer(&self, name: &str) -> bool {
        let words = name_words(name).concat();
        self.buyers.iter().any(|buyer| buyer.concat() == words)
    }

    fn add_buyer(&mut self, name: Option<&[Word]>, lines: &[&Cell]) {
        self.knows_buyer = true;
        self.buyers.extend(name.map(|name| name_words(&joined(name))));
        self.buyer_cells.extend(lines.iter().map(|line| line.index));
    }

    fn find_buyers(&mut self, sheet: &Sheet) {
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
                let name = town.and_then(|town| address::name_above(sheet, town));
                if let Some(name) = name.filter(|name| !cell.key().starts_with(&name.key())) {
                    self.add_buyer(Some(&name.words), &lines);
                }
            }
        }
    }

    /// Whether the line ends an address that no label gives another meaning, such as a building site.
    fn may_be_recipient(&self, sheet: &Sheet, town: &Cell) -> bool {
        let has_label = |name| sheet.above(name, 2.3).is_some_and(|it| it.text().ends_with(':'));
        address::has_town(&town.words)
            && if self.buyer_cells.contains(&town.index) {
                self.knows_buyer
            } else {
                address::name_in_line(&town.words).is_none()
                    && address::name_above(sheet, town).is_some_and(|name| !has_label(name))
            }
    }

    fn weigh_cell(&mut self, sheet: &Sheet, cell: &Cell) {
        let is_item = sheet.row_of(cell).iter().any(|it| !super::figures::in_cell(it).is_empty());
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
            && let Some(name) =
                address::name_above(sheet, cell).filter(|it| !self.buyer_cells.contains(&it.index))
        {
            let words = address::whole_name(sheet, name);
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
        if has_legal_form(first_part) {
            let whole = address::whole_name(sheet, cell);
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

    fn weigh_letterhead(&mut self, sheet: &Sheet) {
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

    fn weigh_domains(&mut self, sheet: &Sheet) {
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

    /// The one address in the envelope's window of which nothing more is said is the recipient's.
    fn set_recipient_aside(&mut self) {
        use Sign::{Address, Footer, InWindow, Large, LegalForm, Topmost};
        let is_bare = |it: &Candidate| {
            it.signs.contains(&InWindow)
                && it
                    .signs
                    .iter()
                    .all(|it| matches!(it, Sign::InHead | InWindow | Address | LegalForm | Topmost))
        };
        if self.candidates.iter().filter(|it| is_bare(it)).count() != 1 {
            return;
        }
        self.candidates.retain(|it| !is_bare(it));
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
    fn mark_other_address(&mut self, sheet: &Sheet) {
        let Some(supplier) = self.supplier.as_deref().map(name_words) else { return };
        let in_head = sheet.cells.iter().filter(|cell| cell.page == 0 && cell.depth < 0.35);
        for town in in_head.filter(|cell| address::has_town(&cell.words)) {
            let name = address::name_above(sheet, town).map(|name| name_words(&name.text()));
            if name.is_some_and(|name| !name.iter().any(|word| supplier.contains(word))) {
                self.buyer_cells.extend(sheet.lines_below(town, 1.8).take(2).map(|it| it.index));
            }
        }
    }

    /// `payee` is the name in a payment QR code.
    pub fn find(sheet: &Sheet, own_names: &[String], payee: Option<&str>) -> Self {
        let buyers = own_names.iter().map(|name| name_words(name)).collect();
        let mut parties = Self { buyers, ..Self::default() };
        parties.find_buyers(sheet);
        for cell in &sheet.cells {
            if !parties.buyer_cells.contains(&cell.index) {
                parties.weigh_cell(sheet, cell);
            }
        }
        if let Some(payee) = payee {
            parties.add(
                &payee.split_whitespace().map(Word::new).collect::<Vec<_>>(),
                Sign::PaymentCode,
            );
        }
        parties.weigh_letterhead(sheet);
        parties.weigh_domains(sheet);
        if !parties.knows_buyer {
            parties.set_recipient_aside();
        } else {
            let is_addressed = |it: &Candidate| {
                it.signs.contains(&Sign::Address) || it.signs.contains(&Sign::SenderLine)
            };
            let has_addresses = parties.candidates.iter().any(is_addressed);
            let mut others = parties.candidates.iter_mut().filter(|it| {
                is_addressed(it)
                    || (!has_addresses && it.signs.contains(&Sign::LegalForm) && it.signs.len() > 1)
            });
            if let (Some(only), None) = (others.next(), others.next()) {
                only.signs.insert(Sign::OtherAddress);
            }
        }
        let score = |it: &Candidate| it.signs.iter().map(|sign| sign.weight()).sum::<u32>();
        parties.candidates.sort_by_key(|it| std::cmp::Reverse(score(it)));
        let second = parties.candidates.get(1).map_or(0, score);
        let best = parties.candidates.first().filter(|it| score(it) >= ENOUGH.max(second + LEAD));
        parties.supplier = best.map(|it| it.name.clone());
        parties.mark_other_address(sheet);
        parties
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
        let other_name = || address::name_above(sheet, other);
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

/// Whether the name is printed anywhere.
pub fn is_on_page(sheet: &Sheet, name: &str) -> bool {
    let name = name_words(name).concat();
    !name.is_empty()
        && sheet.cells.iter().any(|cell| name_words(&cell.text()).concat().contains(&name))
}
