//! Which column holds the amount's currency, and what serves where a row names none.

use model::language::Phrase;
use model::phrase;
use model::values::Currency;

use super::header::Table;
use super::notation::Notation;
use super::preamble::Preamble;
use super::profile;
use super::shape::Shape;
use crate::read::columns::Heading;
use crate::read::mapping::{Column, DecimalMark, Question};
use crate::read::reading::{Hints, Reading};

/// A table can have several amounts, each with its own currency.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Plain,
    /// Converted to the currency of the books.
    Local,
    /// As the bank has booked it.
    Booked,
    /// Before the bank converted it, or a fee.
    Other,
}

fn role(heading: &Heading) -> Role {
    match () {
        _ if heading.has_any(&["haus", "local", "lcurr"]) || heading.word == "hwaehr" => {
            Role::Local
        }
        _ if heading.has_any(&["orig", "fremd", "foreign", "ursprung", "gebuehr", "fee"]) => {
            Role::Other
        }
        _ if heading.has_any(&["buchungs", "abrechnung", "billing", "konto", "account"]) => {
            Role::Booked
        }
        _ => Role::Plain,
    }
}

impl Shape<'_> {
    fn amount_column(&self) -> Option<usize> {
        let columns = [Column::Amount, Column::Credit, Column::Debit];
        columns.iter().find_map(|column| self.columns.get(column)).copied()
    }

    /// As in `Betrag in CHF`.
    fn currency_in_heading(&self) -> Option<Currency> {
        let columns = [Column::Amount, Column::Debit, Column::Credit];
        columns.iter().find_map(|column| self.headings[*self.columns.get(column)?].currency)
    }

    pub fn take_currency(&mut self, table: &Table<'_>) {
        let Some(amount) = self.amount_column() else { return };
        if !self.lacks(Column::Currency) || self.currency_in_heading().is_some() {
            return;
        }
        let own_role = role(&self.headings[amount]);
        let score = |index: usize| {
            let heading = &self.headings[index];
            // A plain "Währung" beside a foreign amount is that amount's.
            let before = index.checked_sub(1).filter(|&before| self.profiles[before].amounts > 0);
            let follows_foreign = before.is_some_and(|before| {
                before != amount && self.headings[before].has_any(&["orig", "fremd", "foreign"])
            });
            let fits = match (own_role, role(heading)) {
                (Role::Local, Role::Plain) => {
                    index == amount + 1 && heading.rank(Column::Currency).is_none()
                }
                (Role::Local, other) => other == Role::Local,
                (own, Role::Local | Role::Other) => own == Role::Other,
                _ => !follows_foreign,
            };
            let is_named = heading.rank(Column::Currency).is_some();
            fits.then_some(((role(heading) == own_role, is_named, index == amount + 1), index))
        };
        let candidates = self.free(|heading, values| {
            heading.rank(Column::Currency).is_some() || values.mostly(values.currencies)
        });
        let mut scored: Vec<_> = candidates.into_iter().filter_map(score).collect();
        scored.sort_unstable();
        match scored[..] {
            [.., (next, second), (best, first)]
                if next == best && self.profiles[first].values != self.profiles[second].values =>
            {
                self.ask_which(table, Column::Currency, second, first)
            }
            [.., (_, index)] => drop(self.columns.insert(Column::Currency, index)),
            [] => {}
        }
    }
}

/// The currency of rows that name none.
pub struct Fallback {
    pub currency: Currency,
    /// Why it is assumed. None if the file or a person has stated it.
    pub ground: Option<Phrase>,
    /// Whether nothing speaks for it, and something against it.
    is_doubtful: bool,
}

impl Fallback {
    pub fn of(
        shape: &Shape<'_>,
        notation: &Notation,
        preamble: &Preamble,
        hints: &Hints<'_>,
    ) -> Self {
        let stated = shape.currency_in_heading().or(preamble.currency);
        if let Some(currency) = stated.or(hints.currency).or(shape.chosen_currency) {
            return Self { currency, ground: None, is_doubtful: false };
        }
        let assumed =
            |currency, ground| Self { currency, ground: Some(ground), is_doubtful: false };
        let in_column = shape.profile(Column::OwnAccount).map(|accounts| accounts.first());
        let own_account = in_column.or(preamble.account.as_deref()).unwrap_or_default();
        let amounts =
            shape.amount_column().map_or(&[][..], |index| &shape.profiles[index].values[..]);
        let in_other_headings = shape.headings.iter().find_map(|heading| {
            heading
                .currency
                .filter(|_| role(heading) == Role::Plain && heading.has_any(&["saldo", "balance"]))
        });
        if let Some(currency) = in_other_headings {
            return assumed(
                currency,
                phrase!("der Saldo darin geführt wird", "the balance is kept in it"),
            );
        }
        if let Some(currency) = of_country(own_account) {
            let ground = phrase!(
                "das Land der eigenen IBAN dafür spricht",
                "the country of the own IBAN speaks for it"
            );
            return assumed(currency, ground);
        }
        if let Some((name, currency)) = shape.known.and_then(|it| Some((&it.name, it.currency?))) {
            return assumed(currency, phrase!("sie von {name} stammt", "it comes from {name}"));
        }
        if let Ok(currency) = "CHF".parse()
            && amounts.iter().any(|amount| amount.contains(['\'', '’']))
        {
            let ground = phrase!(
                "die Beträge wie in der Schweiz geschrieben sind",
                "the amounts are written as in Switzerland"
            );
            return assumed(currency, ground);
        }
        let date_heading = shape.columns.get(&Column::Date).map(|&index| &shape.headings[index]);
        let is_english = date_heading.is_some_and(|heading| heading.has_any(&["date"]))
            && notation.mark == DecimalMark::Point;
        let is_written_so = notation.has_slashed_dates || amounts.iter().any(|it| it.contains(','));
        let has_foreign_accounts = shape.profile(Column::Iban).is_some_and(|ibans| {
            let is_foreign = |iban: &&&str| of_country(iban).is_some_and(|it| it != Currency::EUR);
            ibans.mostly(ibans.values.iter().filter(is_foreign).count())
        });
        Self {
            is_doubtful: is_english && is_written_so || has_foreign_accounts,
            ..assumed(
                Currency::EUR,
                phrase!("nichts in ihr auf eine andere deutet", "nothing in it points to another"),
            )
        }
    }

    /// Asks, or says what was assumed, from this line on. `other` is a currency that other rows name.
    pub fn report(
        &self,
        line: u32,
        assumed: Currency,
        other: Option<Currency>,
        reading: &mut Reading,
    ) {
        let is_a_dollar_sign = assumed != self.currency;
        let question = match other {
            Some(other) if !is_a_dollar_sign => Some(phrase!(
                "Zeile {line} nennt keine Währung, andere Zeilen nennen {other}. Welche Währung gilt, wo keine genannt ist?",
                "Line {line} names no currency, and other rows name {other}. Which currency applies where none is named?"
            )),
            _ if self.is_doubtful && !is_a_dollar_sign => Some(phrase!(
                "Die Datei nennt keine Währung und stammt wohl nicht aus dem Euroraum. Welche Währung gilt?",
                "The file names no currency, and does not seem to come from the euro area. Which currency applies?"
            )),
            _ => None,
        };
        if let Some(message) = question {
            reading.questions.push(Question { topic: Column::Currency.code().to_owned(), message });
            return;
        }
        let Phrase { de, en } =
            self.ground.clone().filter(|_| !is_a_dollar_sign).unwrap_or_else(|| {
                phrase!("die Beträge ein Dollarzeichen tragen", "the amounts have a dollar sign")
            });
        let warning = phrase!(
            "Die Datei nennt keine eindeutige Währung. Es wird {assumed} angenommen, weil {de}.",
            "The file names no definite currency. {assumed} is assumed, because {en}."
        );
        if !reading.warnings.iter().any(|earlier| earlier.en == warning.en) {
            reading.warnings.push(warning);
        }
    }
}

fn of_country(iban: &str) -> Option<Currency> {
    let code = match iban.get(..2).filter(|_| profile::is_iban(iban))? {
        "CH" | "LI" => "CHF",
        "GB" => "GBP",
        "DK" => "DKK",
        "SE" => "SEK",
        "NO" => "NOK",
        "PL" => "PLN",
        "CZ" => "CZK",
        "HU" => "HUF",
        "RO" => "RON",
        "DE" | "AT" => "EUR",
        _ => return None,
    };
    code.parse().ok()
}
