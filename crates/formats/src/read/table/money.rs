//! Reads a row's cells by their meaning, and its amount with sign and currency.

use std::borrow::Cow;

use model::language::Phrase;
use model::phrase;
use model::values::{Currency, Money};

use super::currency::Fallback;
use super::kinds;
use super::notation::Notation;
use super::shape::Shape;
use crate::read::amounts;
use crate::read::grid::{Cell, Row};
use crate::read::mapping::Column;
use crate::read::reading::excerpt;

/// For each meaning, its column. Every cell of every row goes through this.
pub type Places = [Option<usize>; Column::ALL.len()];

pub fn places(shape: &Shape<'_>) -> Places {
    std::array::from_fn(|index| shape.columns.get(&Column::ALL[index]).copied())
}

#[derive(Clone, Copy)]
pub struct Cells<'r> {
    pub row: &'r Row<'r>,
    pub places: &'r Places,
}

/// An amount, and whether its currency is only assumed.
pub type Sum = (Money, bool);

impl<'r> Cells<'r> {
    pub fn has(self, column: Column) -> bool {
        self.places[column as usize].is_some()
    }

    pub fn get(self, column: Column) -> Cell<'r> {
        self.places[column as usize].map_or(Cell::Text(""), |index| self.row.cell(index))
    }

    pub fn text(self, column: Column) -> Cow<'r, str> {
        self.get(column).text()
    }

    pub fn is_merged(self, column: Column) -> bool {
        self.places[column as usize].is_some_and(|index| self.row.is_merged(index))
    }

    pub fn fault(self, column: Column, fault: Phrase) -> Phrase {
        let ((name_de, name_en), text, Phrase { de, en }) =
            (column.labels(), excerpt(&self.text(column)), fault);
        if text.is_empty() {
            phrase!("{name_de} fehlt", "{name_en} is missing")
        } else {
            phrase!("{name_de} „{text}“ {de}", "{name_en} “{text}” {en}")
        }
    }

    pub fn money(self, notation: &Notation, fallback: &Fallback) -> Result<Sum, Phrase> {
        if self.has(Column::Amount) {
            let (mut money, is_assumed) = self.amount(Column::Amount, notation, fallback)?;
            let side = self.text(Column::Side);
            if !side.is_empty() {
                let is_debit = kinds::is_debit(&side).ok_or_else(|| {
                    let fault = phrase!("ist weder Soll noch Haben", "is neither debit nor credit");
                    self.fault(Column::Side, fault)
                })?;
                if is_debit && !notation.debits_are_signed {
                    money.minor = -money.minor;
                }
            }
            return Ok((money, is_assumed));
        }
        let side = |column| {
            let is_filled = !amounts::is_blank(self.get(column));
            is_filled.then(|| self.amount(column, notation, fallback)).transpose()
        };
        let (debit, credit) = (side(Column::Debit)?, side(Column::Credit)?);
        let (Money { currency, .. }, is_assumed) =
            debit.or(credit).ok_or_else(|| phrase!("Betrag fehlt", "Amount is missing"))?;
        let [debit, credit] = [debit, credit].map(|sum| sum.map_or(0, |(money, _)| money.minor));
        let minor = if notation.debits_are_signed { credit + debit } else { credit - debit };
        Ok((Money { minor, currency }, is_assumed))
    }

    pub fn amount(
        self,
        column: Column,
        notation: &Notation,
        fallback: &Fallback,
    ) -> Result<Sum, Phrase> {
        let cell = self.get(column);
        let written = match cell {
            Cell::Text(text) => Some(
                amounts::Written::parse(text)
                    .ok_or_else(|| self.fault(column, amounts::not_an_amount()))?,
            ),
            Cell::Number(_) => None,
        };
        let named = self.text(Column::Currency);
        let is_dollar =
            named == "$" || written.as_ref().is_some_and(|written| written.has_dollar_sign);
        let beside = written.as_ref().and_then(|written| written.currency);
        let of_row = match &*named {
            "" | "$" => beside,
            named => Some(amounts::currency(named).ok_or_else(|| {
                self.fault(Column::Currency, phrase!("ist keine Währung", "is not a currency"))
            })?),
        };
        if let Some(currency) = of_row.filter(|&it| beside.is_some_and(|beside| beside != it)) {
            let fault = phrase!(
                "passt nicht zur Währung {currency}",
                "does not fit the currency {currency}"
            );
            return Err(self.fault(column, fault));
        }
        let (currency, is_assumed) = match of_row {
            Some(currency) => (currency, false),
            None if is_dollar && !fallback.currency.code().ends_with('D') => (Currency::USD, true),
            None => (fallback.currency, fallback.ground.is_some()),
        };
        let money = match (cell, written) {
            (Cell::Number(number), _) => amounts::of_number(number, currency),
            (_, written) => written
                .ok_or_else(amounts::not_an_amount)
                .and_then(|written| written.money(notation.mark, currency)),
        };
        Ok((money.map_err(|fault| self.fault(column, fault))?, is_assumed))
    }
}
