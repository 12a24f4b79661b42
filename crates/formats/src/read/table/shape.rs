//! What has been recognised of a table: the meaning of its columns.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use model::language::Phrase;
use model::values::Date;
use model::values::{Currency, fold};
use model::{Class, Result, phrase};

use super::header::Table;
use super::layouts::KnownLayout;
use super::preamble::Preamble;
use super::profile::Profile;
use super::status::{Status, StatusMeaning};
use crate::read::columns::{HEADINGS, Heading, words};
use crate::read::mapping::{Column, Mapping, Question};
use crate::read::reading::excerpt;

/// What is known of a table before its rows are read.
pub struct Shape<'t> {
    pub headings: Vec<Heading>,
    pub profiles: Vec<Profile<'t>>,
    pub known: Option<&'static KnownLayout>,
    pub columns: BTreeMap<Column, usize>,
    /// The columns on which a person or the layout has spoken, if only to say that there is none.
    pub settled: BTreeSet<Column>,
    pub class: Class,
    pub own_names: OwnNames,
    pub status: StatusMeaning,
    /// What a person has chosen for tables with these headings.
    pub chosen_currency: Option<Currency>,
    /// For a payment proposal, whose rows all count as of today.
    pub proposed_on: Option<Date>,
    pub questions: Vec<Question>,
    pub warnings: Vec<Phrase>,
}

impl<'t> Shape<'t> {
    pub fn has(&self, column: Column) -> bool {
        self.columns.contains_key(&column)
    }

    /// Whether the column is still to be looked for.
    pub fn lacks(&self, column: Column) -> bool {
        let is_asked = self.questions.iter().any(|question| question.topic == column.code());
        !self.has(column) && !self.settled.contains(&column) && !is_asked
    }

    pub fn has_amounts(&self) -> bool {
        [Column::Amount, Column::Debit, Column::Credit].into_iter().any(|column| self.has(column))
    }

    pub fn profile(&self, column: Column) -> Option<&Profile<'t>> {
        self.columns.get(&column).map(|&index| &self.profiles[index])
    }

    /// How well the heading of a column fits it, unless someone has settled the column.
    pub fn rank(&self, column: Column) -> Option<usize> {
        let index = self.columns.get(&column).filter(|_| !self.settled.contains(&column))?;
        self.headings[*index].rank(column)
    }

    /// The columns without a meaning so far, of which `fits` holds.
    pub fn free(&self, fits: impl Fn(&Heading, &Profile<'_>) -> bool) -> Vec<usize> {
        (0..self.headings.len())
            .filter(|index| !self.columns.values().any(|taken| taken == index))
            .filter(|&index| fits(&self.headings[index], &self.profiles[index]))
            .collect()
    }

    /// Gives a column's cells another meaning, or none if that one is taken.
    pub fn reassign(&mut self, from: Column, to: Column) {
        if let Some(index) = self.columns.remove(&from).filter(|_| self.lacks(to)) {
            self.columns.insert(to, index);
        }
    }

    pub fn ask_which(&mut self, table: &Table<'_>, column: Column, first: usize, second: usize) {
        let ((de, en), first, second) =
            (column.labels(), &table.headings[first], &table.headings[second]);
        let message = phrase!(
            "Für „{de}“ kommen die Spalten „{first}“ und „{second}“ in Frage. Welche gilt?",
            "Both “{first}” and “{second}” could be the column “{en}”. Which is it?",
        );
        self.questions.push(Question { topic: column.code().to_owned(), message });
    }

    pub fn take_given(&mut self, table: &Table<'_>, given: &Mapping) -> Result<()> {
        for (&column, name) in &given.columns {
            match (table.named(name), name.parse()) {
                (Err(_), Ok(currency)) if column == Column::Currency => {
                    self.chosen_currency = Some(currency);
                }
                (index, _) => {
                    self.columns.extend(index?.map(|index| (column, index)));
                    self.settled.insert(column);
                }
            }
        }
        let has_amounts = self.has_amounts();
        let known = self.known.map(|known| known.columns(&self.headings));
        for (column, index) in known.unwrap_or_default() {
            let is_amount = matches!(column, Column::Amount | Column::Debit | Column::Credit);
            let is_taken = self.columns.values().any(|&taken| Some(taken) == index);
            if self.lacks(column) && !is_taken && !(is_amount && has_amounts) {
                self.columns.extend(index.map(|index| (column, index)));
                self.settled.insert(column);
            }
        }
        Ok(())
    }

    /// The free columns whose heading fits, the best first, each with how far its values disagree.
    fn candidates(&self, column: Column) -> Vec<(u8, usize, usize)> {
        let candidate = |index: usize| {
            let (rank, values) = (self.headings[index].rank(column)?, &self.profiles[index]);
            let fits = match column {
                Column::Date | Column::PostingDate => values.possible_dates > 0,
                Column::ValueDate => values.mostly(values.possible_dates + values.statuses),
                Column::Amount | Column::Debit | Column::Credit => values.amounts > 0,
                Column::Party | Column::Payer | Column::Payee => values.texts > 0,
                _ => true,
            };
            // Under a plain heading, values that do not fit are reported as unreadable.
            let is_plain =
                rank < 4 && matches!(column, Column::Date | Column::Amount | Column::Party);
            match () {
                _ if fits => Some((0, rank, index)),
                _ if values.filled == 0 => Some((1, rank, index)),
                _ => is_plain.then_some((2, rank, index)),
            }
        };
        let mut found: Vec<_> = self.free(|_, _| true).into_iter().filter_map(candidate).collect();
        found.sort_unstable();
        found
    }

    pub fn take_by_headings(&mut self, table: &Table<'_>) {
        // A proposal also names each invoice's own amount, before discounts and part payments.
        let to_pay = self.headings.iter().position(|it| TO_PAY.contains(&it.word.as_str()));
        if self.proposed_on.is_some() && self.lacks(Column::Amount) && !self.has_amounts() {
            self.columns.extend(to_pay.map(|index| (Column::Amount, index)));
        }
        let best = |column| Some(&self.profiles[self.candidates(column).first()?.2]);
        let sides = best(Column::Debit).zip(best(Column::Credit));
        // Beside two sides, an amount that only some rows have is something else.
        let do_sides_win =
            sides.zip(best(Column::Amount)).is_some_and(|((debit, credit), amount)| {
                (amount.filled + 1..=amount.values.len()).contains(&(debit.filled + credit.filled))
            }) || self.has(Column::Debit)
                || self.has(Column::Credit);
        let has_sides = sides.is_some() || do_sides_win;
        for &(column, _) in HEADINGS.iter().filter(|(column, _)| *column != Column::Currency) {
            let mut found = if self.lacks(column) { self.candidates(column) } else { continue };
            // "Debit Amount" ends like an amount, and a lone "Eingang" may be a date.
            found.retain(|&(_, rank, index)| match column {
                Column::Amount => !has_sides || rank < 4 && !do_sides_win,
                Column::Debit | Column::Credit => has_sides && !self.has(Column::Amount),
                Column::Party => !self.own_names.fill(&self.profiles[index]),
                _ => true,
            });
            let is_weighty = matches!(column, Column::Date | Column::Amount | Column::Reference);
            match found[..] {
                [(fit, rank, first), (next_fit, next_rank, second), ..]
                    if is_weighty && (fit, rank) == (next_fit, next_rank) =>
                {
                    self.ask_which(table, column, first, second)
                }
                [(.., index), ..] => drop(self.columns.insert(column, index)),
                [] => {}
            }
        }
    }

    pub fn is_from_a_bank(&self, table: &Table<'_>, preamble: &Preamble) -> bool {
        let any_heading = |fits: &dyn Fn(&Heading) -> bool| self.headings.iter().any(fits);
        if any_heading(&|heading| BANK_HEADINGS.contains(&heading.word.as_str())) {
            return true;
        }
        let names_invoices = self.has(Column::Reference)
            && self.rank(Column::Reference).is_none_or(|rank| rank < VAGUE_REFERENCE);
        let names_suppliers = self.columns.get(&Column::Party).is_some_and(|&index| {
            self.headings[index].has_any(&["lieferant", "kreditor", "supplier", "vendor"])
        });
        let is_a_ledger = names_suppliers
            || names_invoices
            || self.has(Column::PartyNumber)
            || self.has(Column::Voucher);
        let statuses = self.profile(Column::Status).map_or(&[][..], |status| &status.values[..]);
        let is_a_payments = |status| matches!(status, Status::Declined | Status::Settled);
        let has_balance = any_heading(&|heading| heading.has_any(&["saldo", "balance"]))
            && !self.has(Column::Account)
            && !self.has(Column::Reference);
        let is_signed = self.profile(Column::Amount).is_some_and(|amounts| amounts.negatives > 0);
        !is_a_ledger
            && (any_heading(&|heading| heading.has_any(PAYMENT_HINTS))
                || self.has(Column::OwnAccount)
                || self.has(Column::Payer) && self.has(Column::Payee)
                || preamble.names_a_bank_account
                || statuses.iter().filter_map(|value| Status::of(value)).any(is_a_payments)
                || has_balance
                || is_signed && self.profiles.iter().any(names_movements)
                || table.header_lines.is_empty() && is_signed)
    }

    pub fn ask_for_what_is_missing(&mut self, table: &Table<'_>) {
        let found = [
            (Column::Date, self.has(Column::Date) || self.proposed_on.is_some()),
            (Column::Amount, self.has_amounts()),
        ];
        for (column, is_found) in found {
            if !is_found && self.questions.iter().all(|question| question.topic != column.code()) {
                let all: Vec<_> = table.headings.iter().take(30).map(|it| excerpt(it)).collect();
                let ((de, en), all) = (column.labels(), all.join(", "));
                let message = phrase!(
                    "Welche Spalte enthält „{de}“? Die Spalten heißen: {all}",
                    "Which column holds “{en}”? The columns are: {all}"
                );
                self.questions.push(Question { topic: column.code().to_owned(), message });
            }
        }
    }
}

const TO_PAY: &[&str] = &[
    "zahlbetrag",
    "zahlungsbetrag",
    "ueberweisungsbetrag",
    "auszahlungsbetrag",
    "zuzahlen",
    "paymentamount",
    "amounttopay",
];
/// Only a bank's export has one of these.
const BANK_HEADINGS: &[&str] = &[
    "verwendungszweck",
    "auftragskonto",
    "valuta",
    "valutadatum",
    "wertstellung",
    "valuedate",
    "lastschrift",
    "avisierungstext",
    "transaktionscode",
    "paidout",
    "moneyout",
    "counterparty",
];
/// These parts of headings speak for a bank's or a card's export where no invoice is named.
const PAYMENT_HINTS: &[&str] = &[
    "buchungstag",
    "wertstellung",
    "umsatzart",
    "umsatztyp",
    "belastung",
    "karteninhaber",
    "cardholder",
    "merchant",
    "haendler",
    "counterparty",
    "mandatsref",
    "glaeubiger",
    "kontostand",
    "withdrawal",
];
/// The ranks of "Referenz" and the like, which need not mean an invoice's number.
pub const VAGUE_REFERENCE: usize = 4;

/// Whether most of a column's texts begin as a bank's do.
fn names_movements(column: &Profile<'_>) -> bool {
    let is_a_banks = |text: &&&str| {
        let start = fold(text.split(' ').next().unwrap_or_default());
        MOVEMENTS.iter().any(|word| start.contains(word))
    };
    column.mostly(column.values.iter().filter(is_a_banks).count())
}

const MOVEMENTS: &[&str] =
    &["ueberweisung", "lastschrift", "dauerauftrag", "kartenzahlung", "sepa"];

/// What the own company is called, as far as that is known.
pub struct OwnNames(pub HashSet<String>);

impl OwnNames {
    pub fn of<'n>(names: impl Iterator<Item = &'n String>) -> Self {
        Self(names.map(|name| words(name).concat()).filter(|name| !name.is_empty()).collect())
    }

    pub fn include(&self, name: &str) -> bool {
        !self.0.is_empty() && self.0.contains(&words(name).concat())
    }

    /// Whether a column holds nothing else.
    pub fn fill(&self, values: &Profile<'_>) -> bool {
        values.distinct == 1 && self.include(values.first())
    }
}
