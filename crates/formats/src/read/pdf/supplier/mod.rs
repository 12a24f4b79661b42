//! Who sent the invoice. A page names at least two businesses and seldom says which is which, so
//! each sign counts towards a name, and one is taken only if it is well ahead.

mod buyers;
mod evidence;
mod signs;

use std::collections::{BTreeSet, HashSet};

use model::matching::parties::name_words;

use super::address::{self, has_legal_form, is_name};
use super::layout::Sheet;
use super::words::{Word, joined};
use signs::Sign;

const ENOUGH: u32 = 3;
const LEAD: u32 = 2;
const MOST_NAMES: usize = 200;

pub struct Candidate {
    name: String,
    words: Vec<String>,
    signs: BTreeSet<Sign>,
}

impl Candidate {
    /// Whether nothing is said of it but that its address is in the envelope's window.
    fn is_only_addressed(&self) -> bool {
        use Sign::{Address, InHead, InWindow, LegalForm, Topmost};
        self.signs.contains(&InWindow)
            && self
                .signs
                .iter()
                .all(|it| matches!(it, InHead | InWindow | Address | LegalForm | Topmost))
    }

    /// Beside a company in the head or the foot, a bare name may be a department or a place.
    fn overshadows(&self, other: &Self) -> bool {
        let has = |sign| self.signs.contains(&sign);
        has(Sign::LegalForm)
            && (has(Sign::InHead) || has(Sign::Footer))
            && !self.is_only_addressed()
            && !other.signs.contains(&Sign::LegalForm)
            && !other.words.iter().any(|word| self.words.contains(word))
    }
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
        let is_sure = |best: &&Candidate| !parties.candidates.iter().any(|it| it.overshadows(best));
        parties.supplier = best.filter(is_sure).map(|it| it.name.clone());
        parties.mark_other_address(sheet);
        parties
    }
}

/// Whether the name is printed anywhere.
pub fn is_on_page(sheet: &Sheet, name: &str) -> bool {
    let name = name_words(name).concat();
    !name.is_empty()
        && sheet.cells.iter().any(|cell| name_words(&cell.text()).concat().contains(&name))
}
