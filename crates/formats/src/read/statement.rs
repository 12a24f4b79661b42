//! What camt and MT940 have in common: one account's movements between two balances.

use std::collections::BTreeMap;

use model::detail::Detail;
use model::entry::{Entry, Nature};
use model::file_format::FileFormat;
use model::language::{Language, Phrase};
use model::values::{Currency, Money};
use model::{Class, Result, limits, phrase};

use super::mapping::DecimalMark;
use super::reading::{Hints, Reading, excerpt};
use super::{amounts, refusals};

/// How many accounts get their balances shown, and how many warnings a file gets.
const LISTED: usize = 20;

/// One of the statements in a file.
#[derive(Default)]
pub struct Statement {
    pub line: u32,
    pub account: String,
    pub opening: Option<Money>,
    pub closing: Option<Money>,
    pub movements: Vec<Entry>,
    /// The balances cannot agree then, and the person hears of the movement anyway.
    pub has_unreadable_movement: bool,
}

/// Collects the statements of a file.
pub struct Statements {
    pub reading: Reading,
    /// The first opening and the last closing balance, by account.
    balances: BTreeMap<(String, &'static str), [Money; 2]>,
}

impl Statements {
    pub fn new(format: FileFormat, hints: &Hints<'_>) -> Self {
        let reading = Reading::new(format, hints.class.unwrap_or(Class::Payment));
        Self { reading, balances: BTreeMap::new() }
    }

    pub fn warn(&mut self, warning: Phrase) {
        if self.reading.warnings.len() < LISTED {
            self.reading.warnings.push(warning);
        }
    }

    pub fn add(&mut self, mut statement: Statement) -> Result<()> {
        if let Some((opening, closing)) = statement.opening.zip(statement.closing) {
            if !statement.has_unreadable_movement {
                self.check_balances(&mut statement, opening, closing);
            }
            let key = (statement.account.clone(), opening.currency.code());
            self.balances.entry(key).or_insert([opening, closing])[1] = closing;
        }
        for mut entry in statement.movements {
            entry.add_detail(Detail::OwnAccount, &statement.account);
            self.reading.entries.push(entry);
        }
        if self.reading.entries.len() > limits::FILE_ROWS {
            return Err(refusals::over_limit(phrase!("Umsätze", "movements"), limits::FILE_ROWS));
        }
        Ok(())
    }

    fn check_balances(&mut self, statement: &mut Statement, opening: Money, closing: Money) {
        let is_reversal = |entry: &Entry| entry.nature == Nature::Reversal;
        let sum = |wanted: &dyn Fn(&Entry) -> bool| -> i128 {
            let movements = statement.movements.iter().filter(|entry| wanted(entry));
            movements.map(|entry| i128::from(entry.money.minor)).sum()
        };
        let computed =
            i128::from(opening.minor) + sum(&|entry| entry.money.currency == opening.currency);
        let excess = computed - i128::from(closing.minor);
        if excess == 0 {
            return;
        }
        // Some programs give a reversal the direction of the movement that it reverses.
        if excess == 2 * sum(&is_reversal) {
            let reversals = statement.movements.iter_mut().filter(|entry| is_reversal(entry));
            return reversals.for_each(|entry| entry.money.minor = -entry.money.minor);
        }
        let computed = Money { minor: computed.try_into().unwrap_or(i64::MAX), ..opening };
        let spelled = |language| [computed, closing].map(|money| money.spelled(language));
        let ([computed_de, named_de], [computed_en, named_en]) =
            (spelled(Language::De), spelled(Language::En));
        let (line, account) = (statement.line, &statement.account);
        self.warn(phrase!(
            "Die Salden des Auszugs für {account} ab Zeile {line} stimmen nicht: Anfangssaldo und Umsätze ergeben {computed_de}, der Endsaldo ist aber {named_de}. Vielleicht fehlen Umsätze.",
            "The balances of the statement for {account} from line {line} disagree: the opening balance and the movements give {computed_en}, but the closing balance is {named_en}. Movements may be missing.",
        ));
    }

    pub fn finish(mut self) -> Reading {
        for ((account, currency), [opening, closing]) in self.balances.into_iter().take(LISTED) {
            let named = [
                (phrase!("Anfangssaldo {account}", "Opening balance of {account}"), opening),
                (phrase!("Endsaldo {account}", "Closing balance of {account}"), closing),
            ];
            let sums = named.map(|(name, money)| (name, currency.to_owned(), money.into()));
            self.reading.sums.extend(sums);
        }
        self.reading
    }
}

/// An account as it is kept and compared.
pub fn account(written: &str) -> String {
    let characters = written.chars().filter(|character| !character.is_whitespace());
    characters.take(70).collect::<String>().to_uppercase()
}

/// Both formats write an amount without sign or grouping, and give its direction apart.
pub fn amount(
    written: &str,
    currency: Currency,
    is_debit: bool,
) -> std::result::Result<Money, Phrase> {
    let digits = written.trim().replace(',', ".");
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let is_plain = digits.contains(|character: char| character.is_ascii_digit())
        && [whole, fraction].iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    let plain = format!("0{whole}.{fraction}0");
    let money = amounts::Written::parse(&plain)
        .filter(|_| is_plain)
        .ok_or_else(amounts::not_an_amount)
        .and_then(|written| written.money(DecimalMark::Point, currency));
    let money = money.map_err(|Phrase { de, en }| {
        let written = excerpt(written);
        phrase!("Betrag „{written}“ {de}", "Amount “{written}” {en}")
    })?;
    Ok(Money { minor: if is_debit { -money.minor } else { money.minor }, currency })
}

/// Puts a text together again. `is_cut` tells whether a piece runs on into the next without a space.
pub fn joined<'t>(
    pieces: impl IntoIterator<Item = &'t str>,
    is_cut: impl Fn(&str, &str) -> bool,
) -> String {
    let (mut text, mut previous) = (String::new(), None);
    for piece in pieces {
        if previous.is_some_and(|previous| !is_cut(previous, piece)) {
            text.push(' ');
        }
        text += piece;
        previous = Some(piece);
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
