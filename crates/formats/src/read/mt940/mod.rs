//! Bank statements in SWIFT's MT940. The movements of an interim report, MT942, are pending.

mod fields;
mod information;
mod movement;

use model::file_format::FileFormat;
use model::language::Phrase;
use model::values::Money;
use model::{Result, phrase};

use super::reading::{Hints, PassedOver, Reading};
use super::statement::{self, Statement, Statements};
use fields::Field;

/// A bank's own header may come before the first field.
const LINES_OF_THE_START: usize = 40;

pub fn is_mt940(text: &str) -> bool {
    let lines = fields::lines(text).take(LINES_OF_THE_START);
    let tags: Vec<_> = lines.filter_map(|(_, line)| Some(fields::tag_of(line)?.0)).collect();
    tags.contains(&"25") && ["20", "60F", "60M", "61"].iter().any(|tag| tags.contains(tag))
}

pub fn read(text: &str, hints: &Hints<'_>) -> Result<Reading> {
    let mut statements = Statements::new(FileFormat::Mt940, hints);
    let (fields, mut account) = (fields::split(text), String::new());
    // Some banks repeat neither the heading nor the account for each day.
    let is_in_body = |field: &Field<'_>| field.tag >= "61";
    let goes_on = |one: &Field<'_>, next: &Field<'_>| !is_in_body(one) || is_in_body(next);
    for fields in fields.chunk_by(goes_on) {
        if let Some(field) = fields.iter().find(|field| field.tag == "25") {
            account = statement::account(field.lines[0]);
        }
        let statement = read_statement(fields, hints, &mut statements);
        statements.add(Statement { account: account.clone(), ..statement })?;
    }
    Ok(statements.finish())
}

fn read_statement(
    fields: &[Field<'_>],
    hints: &Hints<'_>,
    statements: &mut Statements,
) -> Statement {
    let mut statement = Statement { line: fields[0].line, ..Statement::default() };
    let has = |start| fields.iter().any(|field| field.tag.starts_with(start));
    let is_interim = !has("60") && has("34F");
    for field in fields.iter().filter(|field| matches!(&field.tag[..2], "60" | "62")) {
        let line = field.line;
        statements.reading.pass_over(line, PassedOver::Balance);
        match balance(field.lines[0].trim()) {
            Some(money) if field.tag < "61" => statement.opening = Some(money),
            Some(money) => statement.closing = Some(money),
            None => statements.warn(phrase!(
                "Der Saldo in Zeile {line} ist nicht lesbar und wird nicht geprüft.",
                "The balance in line {line} is unreadable and is not checked."
            )),
        }
    }
    if !is_interim && !has("62") {
        let line = statement.line;
        statements.warn(phrase!(
            "Der Auszug ab Zeile {line} hat keinen Endsaldo. Vielleicht ist die Datei unvollständig.",
            "The statement from line {line} has no closing balance. The file may be incomplete.",
        ));
    }
    let currency = statement.opening.or(statement.closing).map(|money| money.currency);
    let (currency, class) = (currency.or(hints.currency), statements.reading.class);
    for (index, field) in fields.iter().enumerate().filter(|(_, field)| field.tag == "61") {
        if is_interim {
            statements.reading.pass_over(field.line, PassedOver::Pending);
            continue;
        }
        let following = fields[index + 1..].iter().take_while(|field| field.tag == "86");
        let information: Vec<_> = following.flat_map(|field| field.lines.iter().copied()).collect();
        let read = currency
            .ok_or_else(no_currency)
            .and_then(|currency| movement::read(field, &information, class, currency));
        match read {
            Ok(entry) if entry.money.minor == 0 => {
                statements.reading.pass_over(field.line, PassedOver::ZeroAmount);
            }
            Ok(entry) => statement.movements.push(entry),
            Err(fault) => {
                statement.has_unreadable_movement = true;
                statements.reading.add(field.line, Err(fault));
            }
        }
    }
    statement
}

fn no_currency() -> Phrase {
    phrase!(
        "Währung fehlt, da der Auszug keinen lesbaren Saldo hat",
        "Currency is missing, since the statement has no readable balance"
    )
}

/// Such as `C260302EUR1190,00`.
fn balance(text: &str) -> Option<Money> {
    let is_debit = text.starts_with('D');
    let rest = text.strip_prefix(['C', 'D'])?;
    let (currency, amount) = rest.get(6..)?.split_at_checked(3)?;
    statement::amount(amount, currency.parse().ok()?, is_debit).ok()
}
