//! Recognises columns whose headings say nothing, or that have none, by what they hold.

use model::values::Currency;
use model::{Class, phrase};

use super::header::Table;
use super::kinds::Kind;
use super::profile::Profile;
use super::shape::{Shape, VAGUE_REFERENCE};
use super::status::Status;
use crate::read::amounts;
use crate::read::mapping::Column;

/// From this length, a number in a bank's export is the bank's own.
const BANK_REFERENCE_CHARACTERS: usize = 14;

impl Shape<'_> {
    pub fn take_by_values(&mut self, table: &Table<'_>) {
        let is_headless = table.header_lines.is_empty();
        let mut dates = self.free(|heading, values| {
            let is_compact = values.only(values.possible_dates) && values.first().len() == 8;
            let is_dated =
                values.dates > 0 && values.mostly(values.possible_dates + values.statuses);
            (is_dated || is_compact) && !heading.is_side_issue()
        });
        if is_headless {
            // Banks put the booking day first, and the value date after it.
            dates.sort_by_key(|&index| self.profiles[index].dates == 0);
            dates.truncate(1);
        }
        self.take_if_single(table, Column::Date, &dates);
        if !self.has_amounts() {
            let all = self.free(|heading, values| {
                values.money > 0 && values.mostly(values.amounts) && !heading.is_side_issue()
            });
            let mut amounts = all.clone();
            amounts.retain(|&index| {
                !all.iter()
                    .any(|&other| is_balance_of(&self.profiles[index], &self.profiles[other]))
            });
            self.take_if_single(table, Column::Amount, &amounts);
        }
        let statuses = self.free(|heading, values| {
            values.only(values.statuses) && !heading.has_any(&["zahl", "pay", "card", "kart"])
        });
        self.take_first(Column::Status, &statuses);
        self.take_first(Column::OwnAccount, &self.free(|_, values| values.only(values.cards)));
        let mut ibans = self.free(|_, values| values.ibans * 2 > values.filled);
        ibans.sort_by_key(|&index| usize::MAX - self.profiles[index].distinct);
        self.take_first(Column::Iban, &ibans);
        if is_headless {
            let codes = self.free(|_, values| values.mostly(values.codes));
            if let [index] = codes[..]
                && self.profiles[index].first().len() < BANK_REFERENCE_CHARACTERS
                && self.profiles[index].amounts == 0
            {
                self.take_first(Column::Reference, &codes);
            }
        }
    }

    /// What the columns mean depends on whether a bank or a ledger wrote them.
    pub fn take_for_class(&mut self, table: &Table<'_>) {
        self.take_side();
        self.take_kind(table);
        if self.class != Class::Payment {
            // In a ledger, "pending" under an unknown heading may be a delivery or an approval.
            let is_guessed =
                !self.settled.contains(&Column::Status) && self.rank(Column::Status).is_none();
            let says_cancelled = self.profile(Column::Status).is_some_and(|status| {
                status.values.iter().any(|value| Status::of(value) == Some(Status::Cancelled))
            });
            if is_guessed && !says_cancelled {
                self.columns.remove(&Column::Status);
            }
            return;
        }
        if self.rank(Column::Reference).is_some_and(|rank| rank >= VAGUE_REFERENCE) {
            let is_the_banks = self.profile(Column::Reference).is_some_and(|values| {
                let is_long = |it: &&str| it.is_empty() || it.len() >= BANK_REFERENCE_CHARACTERS;
                values.only(values.codes)
                    && values.values.iter().all(is_long)
                    && values.distinct == values.filled
            });
            let is_a_serial = self.rank(Column::Reference) >= Some(VAGUE_REFERENCE + 2);
            if is_the_banks || is_a_serial || self.is_from_a_card() {
                self.reassign(Column::Reference, Column::BankReference);
            }
        }
    }

    fn take_kind(&mut self, table: &Table<'_>) {
        let is_payment = self.class == Class::Payment;
        let heading = self.columns.get(&Column::Kind).map(|&index| &self.headings[index].word);
        // This is free text, unless a bank gives the purpose beside it.
        let is_text = heading.is_some_and(|word| word == "buchungstext")
            && (!is_payment
                || !self.has(Column::Text) && self.free(|_, it| it.texts > 0).is_empty());
        if is_text && self.rank(Column::Kind).is_some() {
            self.reassign(Column::Kind, Column::Text);
        }
        let columns = self.free(|heading, values| {
            let short = values
                .values
                .iter()
                .filter(|value| value.split(' ').count() <= 2 && !value.contains(char::is_numeric));
            let kinds: Vec<_> = short.filter_map(|value| Kind::of(value)).collect();
            // Beside an invoice, "Überweisung" or "auf Rechnung" says how it will be paid.
            let is_of_documents =
                kinds.contains(&Kind::Invoice) && !heading.has_any(&["zahl", "pay"]);
            values.only(kinds.len()) && values.only(values.texts) && (is_payment || is_of_documents)
        });
        let other_texts = self.free(|_, values| values.texts > 0).len() > columns.len();
        let is_described = table.header_lines.is_empty() && other_texts;
        if is_described || self.has(Column::Text) || self.has(Column::Party) {
            self.take_first(Column::Kind, &columns);
        }
    }

    pub fn has_vague_reference(&self) -> bool {
        let heading = self.columns.get(&Column::Reference).map(|&index| &self.headings[index]);
        heading.and_then(|it| it.rank(Column::Reference)).is_none_or(|rank| rank >= VAGUE_REFERENCE)
    }

    pub fn is_from_a_card(&self) -> bool {
        self.class == Class::Payment
            && (self.rank(Column::OwnAccount).is_some_and(|rank| rank >= 2)
                || self.profile(Column::OwnAccount).is_some_and(|values| values.cards > 0))
    }

    /// Amounts without signs get them from a column of marks, whatever it is called.
    fn take_side(&mut self) {
        let is_payment = self.class == Class::Payment;
        let holds_sides = |values: &Profile<'_>| {
            let has_both = values.debits > 0 && values.credits > 0;
            // A lone "D" may be a country, and a lone "Gutschrift" in a ledger is a credit note.
            values.only(values.debits + values.credits)
                && (has_both || is_payment && values.first().len() > 2)
        };
        if self.profile(Column::Amount).is_some_and(|amounts| amounts.negatives == 0) {
            let mut sides = self.free(|_, values| holds_sides(values));
            let kind = self.columns.get(&Column::Kind).filter(|_| is_payment);
            sides.extend(kind.filter(|&&index| holds_sides(&self.profiles[index])));
            self.take_first(Column::Side, &sides);
        }
    }

    pub fn take_first(&mut self, column: Column, candidates: &[usize]) {
        if let Some(&index) = candidates.first().filter(|_| self.lacks(column)) {
            self.columns.insert(column, index);
        }
    }

    fn take_if_single(&mut self, table: &Table<'_>, column: Column, candidates: &[usize]) {
        match *candidates {
            _ if !self.lacks(column) => {}
            [] => {}
            [index] => {
                self.columns.insert(column, index);
                let ((de, en), heading) = (column.labels(), &table.headings[index]);
                self.warnings.push(phrase!(
                    "Die Spalte „{heading}“ wird wegen ihres Inhalts als „{de}“ gelesen.",
                    "The column “{heading}” is read as “{en}” because of what it holds."
                ));
            }
            [first, second, ..] => self.ask_which(table, column, first, second),
        }
    }
}

/// Whether one column moves by the other's amounts, from the oldest row or from the newest.
fn is_balance_of(balances: &Profile<'_>, amounts: &Profile<'_>) -> bool {
    let cents = |values: &Profile<'_>| -> Option<Vec<i64>> {
        let read = |value: &&str| {
            let written = amounts::Written::parse(value)?;
            Some(written.money(written.mark_if_grouped(), Currency::EUR).ok()?.minor)
        };
        values.values.iter().map(read).collect()
    };
    let Some((balances, amounts)) = cents(balances).zip(cents(amounts)) else { return false };
    let steps = || balances.windows(2).map(|pair| (pair[1] - pair[0]).abs());
    let sizes = || amounts.iter().map(|amount| amount.abs());
    balances.len() > 1
        && balances != amounts
        && (steps().eq(sizes().skip(1)) || steps().eq(sizes().take(amounts.len() - 1)))
}
