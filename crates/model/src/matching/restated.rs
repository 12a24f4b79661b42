//! One amount, written in two ways under one reference: split into lines or whole, with Skonto taken
//! or in full, in a foreign currency or in that of the books.

use super::block::Block;
use super::item::Item;
use super::judge::{Likeness, with_context, with_slip};
use super::references;
use crate::codes::Class;
use crate::detail::Detail;
use crate::entry::{Entry, Nature};
use crate::grounds::{Ground, Grounds};
use crate::values::{Amount, Money};

/// More records under one reference are a contract's charges, among which some sums will agree.
const MOST_DOCUMENTS: usize = 12;
/// In tenths of a percent.
pub const DISCOUNT_RATES: [i128; 7] = [10, 15, 20, 25, 30, 40, 50];

/// `items` are one party's records under one reference, by date. Visits those that restate an amount.
pub fn each<'i, 'e>(
    items: &[&'i Item<'e>],
    mut visit: impl FnMut(&'i Item<'e>, &'i Item<'e>, Option<Likeness>),
) {
    let documents = documents(items);
    for (index, later) in documents.iter().enumerate() {
        for earlier in &documents[..index] {
            let (one, other) = (earlier.lines[0], later.lines[0]);
            if one.entry.nature != other.entry.nature {
                continue;
            }
            let Some(way) = earlier.restates(later) else { continue };
            let alike = items.iter().filter(|item| item.entry.nature == one.entry.nature);
            let block = Block::new(&alike.copied().collect::<Vec<_>>(), false);
            let likeness = likeness(one, other, way, &block);
            // With all lines of the later document in it, a case has the whole amount at stake.
            later.lines.iter().for_each(|line| visit(one, line, likeness));
        }
    }
}

fn likeness(
    first: &Item<'_>,
    second: &Item<'_>,
    way: Grounds,
    block: &Block<'_>,
) -> Option<Likeness> {
    let slip = references::slip(first.reference.as_ref()?, second.reference.as_ref()?)?;
    let grounds = slip.grounds.with(way).and(Ground::SameAmount);
    Some((with_slip(first, second, &slip, block)? - 8, with_context(grounds, first, second)))
}

/// Whether one is the other less a usual Skonto, to the cent.
fn differ_by_a_discount(first: Money, second: Money) -> bool {
    let (one, other) = (i128::from(first.minor).abs(), i128::from(second.minor).abs());
    let (full, reduced) = (one.max(other), one.min(other));
    first.currency == second.currency
        && full >= 1000
        && DISCOUNT_RATES.iter().any(|rate| (full * (1000 - rate) - reduced * 1000).abs() < 1000)
}

/// The lines that one document was booked in.
struct Document<'i, 'e> {
    lines: Vec<&'i Item<'e>>,
    /// What it comes to, in each way of counting, with what sets that way apart.
    amounts: Vec<(Money, Grounds)>,
}

pub fn parsed(decimal: &str, like: Money) -> Option<i64> {
    let amount: Amount = serde_json::from_value(decimal.into()).ok()?;
    Some(Money::new(&amount, like.currency).ok()?.minor.abs() * like.minor.signum())
}

fn with_discount(entry: &Entry) -> Option<Money> {
    let discount = entry.detail(Detail::Discount).map_or(Some(0), |it| parsed(it, entry.money))?;
    Some(Money { minor: entry.money.minor + discount, ..entry.money })
}

pub fn in_base_currency(entry: &Entry) -> Option<Money> {
    let (decimal, code) = entry.detail(Detail::BaseAmount)?.split_once(' ')?;
    let base = Money { currency: code.parse().ok()?, ..entry.money };
    Some(Money { minor: parsed(decimal, base)?, ..base })
}

impl<'i, 'e> Document<'i, 'e> {
    fn new(lines: Vec<&'i Item<'e>>) -> Self {
        let sum = |amount: fn(&Entry) -> Option<Money>| {
            let mut amounts = lines.iter().map(|line| amount(line.entry));
            let first = amounts.next()??;
            amounts.try_fold(first, |sum, next| {
                Some(Money { minor: sum.minor.checked_add(next?.minor)?, ..sum })
            })
        };
        let split = Grounds::of(if lines.len() > 1 { &[Ground::Split] } else { &[] });
        let plain = sum(|entry| Some(entry.money));
        let ways = [
            (plain, split),
            (sum(with_discount).filter(|it| Some(*it) != plain), split.and(Ground::Discount)),
            (sum(in_base_currency), split.and(Ground::BaseCurrency)),
        ];
        let amounts = ways.into_iter().filter_map(|(sum, grounds)| Some((sum?, grounds))).collect();
        Self { lines, amounts }
    }

    /// How both come to one amount. None also where their lines are equal, which is found line by line.
    fn restates(&self, other: &Self) -> Option<Grounds> {
        let has_line =
            |line: &&Item<'_>| other.lines.iter().any(|it| it.entry.money == line.entry.money);
        if self.lines.iter().any(has_line) {
            return None;
        }
        let stated = self.amounts.iter().find_map(|(own, grounds)| {
            let (_, others) = other.amounts.iter().find(|(amount, _)| amount == own)?;
            Some(grounds.with(*others))
        });
        // A bank does not state the Skonto, and books may give it a row of its own.
        stated.or_else(|| {
            let entry = self.lines[0].entry;
            let is_payment = entry.nature == Nature::Settlement || entry.class == Class::Payment;
            (is_payment && differ_by_a_discount(self.amounts.first()?.0, other.amounts.first()?.0))
                .then(|| Grounds::of(&[Ground::Discount]))
        })
    }
}

/// In the order of their dates.
fn documents<'i, 'e>(items: &[&'i Item<'e>]) -> Vec<Document<'i, 'e>> {
    // Only books say for sure which rows are the lines of one document.
    let is_from_books = |item: &Item<'_>| {
        !item.entry.voucher.is_empty() || item.entry.detail(Detail::ContraAccount).is_some()
    };
    if !items.iter().any(|item| is_from_books(item) || !item.entry.details.is_empty()) {
        return Vec::new();
    }
    let key = |item: &Item<'e>| {
        let entry = item.entry;
        (item.run, &entry.voucher, entry.nature, entry.money.currency, entry.money.minor > 0)
    };
    let mut documents = Vec::new();
    for run in items.chunk_by(|one, other| is_from_books(one) && key(one) == key(other)) {
        if documents.len() >= MOST_DOCUMENTS {
            return Vec::new();
        }
        // The whole amount may stand right before or after its parts.
        let amount = |item: &Item<'_>| i128::from(item.entry.money.minor);
        let total: i128 = run.iter().map(|item| amount(item)).sum();
        let cut = match run {
            [first, _, _, ..] if 2 * amount(first) == total => 1,
            [.., _, _, last] if 2 * amount(last) == total => run.len() - 1,
            _ => 0,
        };
        // Half to one cost centre and a quarter each to two others are three lines, and so are
        // three articles at round prices.
        let are_lines = || {
            let whole = run[if cut == 1 { 0 } else { cut }].entry;
            run.iter().filter(|item| item.entry.allocation == whole.allocation).count() == 1
                || run.iter().all(|item| item.entry.money.minor % 100 == 0)
                    && run.iter().any(|item| item.entry.text != whole.text)
        };
        let (before, after) = run.split_at(if cut == 0 || are_lines() { 0 } else { cut });
        let parts = [before, after].into_iter().filter(|lines| !lines.is_empty());
        documents.extend(parts.map(|lines| Document::new(lines.to_vec())));
    }
    documents
}
