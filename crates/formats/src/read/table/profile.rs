//! What the values in a column show about it.

use std::collections::HashSet;

use super::header::{Table, holds_date};
use super::kinds;
use super::status::Status;
use crate::read::columns::words;
use crate::read::grid::Cell;
use crate::read::{amounts, check_digits, dates};

const LEGAL_FORMS: &[&str] = &[
    "gmbh", "ag", "kg", "ohg", "gbr", "ug", "se", "eg", "sa", "ltd", "limited", "plc", "inc", "llc",
];

/// How many of the first rows' cells are of each sort.
#[derive(Default)]
pub struct Profile<'t> {
    /// One for each row.
    pub values: Vec<&'t str>,
    pub filled: usize,
    pub distinct: usize,
    pub dates: usize,
    /// With numbers that can stand for a date.
    pub possible_dates: usize,
    pub amounts: usize,
    /// Amounts with cents, a sign or a currency.
    pub money: usize,
    pub negatives: usize,
    pub currencies: usize,
    pub ibans: usize,
    pub cards: usize,
    pub statuses: usize,
    pub debits: usize,
    pub credits: usize,
    /// Names and sentences.
    pub texts: usize,
    pub companies: usize,
    /// Single words with digits.
    pub codes: usize,
}

/// Titles, totals and notes among the rows say nothing about the columns.
pub fn of_columns<'t>(table: &'t Table<'_>) -> Vec<Profile<'t>> {
    let is_record = |cells: &&Vec<String>| {
        holds_date(cells) || cells.iter().any(|cell| Status::of(cell).is_some())
    };
    let mut rows: Vec<_> = table
        .rows
        .iter()
        .filter(|cells| cells.iter().filter(|cell| !cell.is_empty()).count() > 1)
        .collect();
    if rows.iter().any(is_record) {
        rows.retain(is_record);
    }
    let column =
        |index| rows.iter().map(|cells| cells.get(index).map_or("", String::as_str)).collect();
    (0..table.headings.len()).map(|index| Profile::of(column(index))).collect()
}

impl<'t> Profile<'t> {
    fn of(values: Vec<&'t str>) -> Self {
        let (mut profile, mut seen) = (Self::default(), HashSet::new());
        for &value in values.iter().filter(|value| !amounts::is_blank(Cell::Text(value))) {
            seen.insert(value);
            profile.add(value);
        }
        Self { values, distinct: seen.len(), ..profile }
    }

    fn add(&mut self, value: &str) {
        let count = |count: &mut usize, is_so: bool| *count += usize::from(is_so);
        let amount = amounts::Written::parse(value).filter(amounts::Written::is_well_formed);
        let (is_date, is_iban, is_card) =
            (dates::is_plainly_a_date(value), is_iban(value), is_card_number(value));
        let is_currency = !value.contains(char::is_lowercase) && amounts::currency(value).is_some()
            || value == "$";
        let is_money = amount.as_ref().is_some_and(amounts::Written::looks_like_money);
        let is_free = !(is_date || is_iban || is_card || is_currency || is_money);
        let has_digit = value.contains(|character: char| character.is_ascii_digit());
        let is_code = is_free && has_digit && !value.contains([' ', ':']);
        let is_text =
            is_free && !is_code && value.chars().filter(|it| it.is_alphabetic()).count() > 1;
        self.filled += 1;
        count(&mut self.dates, is_date);
        count(&mut self.possible_dates, dates::Written::parse(Cell::Text(value)).is_some());
        count(&mut self.amounts, amount.is_some());
        count(&mut self.money, is_money);
        count(&mut self.negatives, amount.is_some_and(|amount| amount.is_negative()));
        count(&mut self.currencies, is_currency);
        count(&mut self.ibans, is_iban);
        count(&mut self.cards, is_card);
        count(&mut self.statuses, Status::of(value).is_some());
        count(&mut self.debits, kinds::is_debit(value) == Some(true));
        count(&mut self.credits, kinds::is_debit(value) == Some(false));
        count(&mut self.texts, is_text);
        count(&mut self.codes, is_code);
        let is_legal_form = |word: &String| LEGAL_FORMS.contains(&word.as_str());
        count(&mut self.companies, is_text && words(value).last().is_some_and(is_legal_form));
    }

    /// A few damaged cells do not change what a column is.
    pub fn mostly(&self, count: usize) -> bool {
        count > 0 && count * 3 >= self.filled * 2
    }

    pub fn only(&self, count: usize) -> bool {
        count > 0 && count == self.filled
    }

    /// Whether several rows all have the same value.
    pub fn is_constant(&self) -> bool {
        self.distinct == 1 && self.filled > 1
    }

    pub fn first(&self) -> &'t str {
        self.values.iter().copied().find(|value| !value.is_empty()).unwrap_or_default()
    }
}

pub fn is_iban(text: &str) -> bool {
    check_digits::leading_iban(text).is_some_and(|(_, rest)| rest.is_empty())
}

/// Exports hide the middle of a card's number.
fn is_card_number(text: &str) -> bool {
    let is_mask = |character: char| matches!(character, '*' | 'x' | 'X' | '•');
    text.matches(is_mask).count() >= 4
        && text.ends_with(|character: char| character.is_ascii_digit())
        && text.chars().all(|it| is_mask(it) || it.is_ascii_digit() || matches!(it, ' ' | '-'))
}
