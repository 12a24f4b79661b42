//! Bank statements in ISO 20022: camt.052, camt.053 and camt.054, in versions 2 to 8.

mod amounts;
mod movements;
mod transaction;

use std::collections::HashMap;

use roxmltree::Node;

use model::detail::Detail;
use model::entry::Entry;
use model::file_format::FileFormat;
use model::language::Phrase;
use model::values::Money;
use model::{Result, phrase};

use super::reading::{Hints, PassedOver, Reading, excerpt};
use super::refusals::refusal;
use super::statement::{self, Statement, Statements};
use super::xml::{self, Element, Lines};
use amounts::{Account, signed_amount};

pub use amounts::money;
pub use transaction::apply_purpose;

/// Each message, with the name of its statements.
const MESSAGES: [(&str, &str); 3] =
    [("BkToCstmrAcctRpt", "Rpt"), ("BkToCstmrStmt", "Stmt"), ("BkToCstmrDbtCdtNtfctn", "Ntfctn")];

pub fn is_camt(text: &str) -> bool {
    xml::begins_with_any(text, &MESSAGES.map(|(message, _)| message))
}

pub fn read(text: &str, hints: &Hints<'_>) -> Result<Reading> {
    let (document, mut lines) = xml::parse(text, |cause| {
        phrase!(
            "Der Kontoauszug (camt) ist unvollständig oder beschädigt ({cause}). Bitte laden Sie ihn erneut von der Bank.",
            "The bank statement (camt) is incomplete or damaged ({cause}). Please download it from the bank again.",
        )
    })?;
    let is_statement = |node: &Node<'_, '_>| {
        let message = node.parent().map_or("", |parent| parent.tag_name().name());
        MESSAGES.contains(&(message, node.tag_name().name()))
    };
    let (mut statements, mut has_any) = (Statements::new(FileFormat::Camt, hints), false);
    for node in document.descendants().filter(is_statement) {
        let statement = read_statement(node, hints, &mut lines, &mut statements);
        statements.add(statement)?;
        has_any = true;
    }
    if !has_any {
        return Err(refusal(phrase!(
            "Die camt-Datei enthält keinen Kontoauszug.",
            "The camt file holds no statement."
        )));
    }
    Ok(statements.finish())
}

fn read_statement(
    node: Node<'_, '_>,
    hints: &Hints<'_>,
    lines: &mut Lines<'_>,
    statements: &mut Statements,
) -> Statement {
    let number = statement::account(node.first_of(&["Acct/Id/IBAN", "Acct/Id/Othr/Id"]));
    let account = Account {
        number: &number,
        owner: node.text_at("Acct/Ownr/Nm"),
        currency: node.text_at("Acct/Ccy").parse().ok().or(hints.currency),
    };
    let mut statement = Statement { line: lines.of(node), ..Statement::default() };
    let mut balances = Vec::new();
    for balance in node.each("Bal") {
        let line = lines.of(balance);
        statements.reading.pass_over(line, PassedOver::Balance);
        match signed_amount(balance, account.currency) {
            Ok(money) => balances.push((balance.first_of(&["Tp/CdOrPrtry/Cd", "Tp/Cd"]), money)),
            Err(Phrase { de, en }) => statements.warn(phrase!(
                "Der Saldo in Zeile {line} wird nicht geprüft: {de}.",
                "The balance in line {line} is not checked: {en}."
            )),
        }
    }
    // The pages of a long statement begin and end with interim balances.
    let of = |code| balances.iter().filter(move |(own, _)| *own == code).map(|(_, money)| *money);
    let mut interim = of("ITBD");
    statement.opening = of("OPBD").chain(of("PRCD")).next().or_else(|| interim.next());
    statement.closing = of("CLBD").next().or_else(|| interim.next_back());

    for entry in node.each("Ntry") {
        let line = lines.of(entry);
        let read = match entry.first_of(&["Sts/Cd", "Sts/Prtry", "Sts"]) {
            "BOOK" | "" => movements::of_entry(entry, &account, lines, statements),
            status @ ("PDNG" | "FUTR" | "INFO") => {
                let reason =
                    if status == "INFO" { PassedOver::NoBooking } else { PassedOver::Pending };
                statements.reading.pass_over(line, reason);
                continue;
            }
            status => {
                let status = excerpt(status);
                Err(phrase!(
                    "Status „{status}“ sagt nicht, ob der Umsatz gebucht ist",
                    "Status “{status}” does not say whether the movement is booked"
                ))
            }
        };
        match read {
            Ok(movements) => statement.movements.extend(movements),
            Err(fault) => {
                statement.has_unreadable_movement = true;
                statements.reading.add(line, Err(fault));
            }
        }
    }
    if node.at("Bal").is_none() {
        total_batches(&mut statement.movements);
    }
    if node.at("Bal").is_none() && node.at("Ntry").is_none() {
        statements.reading.pass_over(statement.line, PassedOver::NoBooking);
    }
    Statement { account: number, ..statement }
}

/// A notice may give each part of a batch an entry of its own, while the statement has only their sum.
fn total_batches(movements: &mut [Entry]) {
    let mut batches = HashMap::<_, Vec<&mut Entry>>::new();
    for entry in movements.iter_mut().filter(|entry| entry.detail(Detail::BatchAmount).is_none()) {
        if let Some(id) = entry.detail(Detail::BatchId) {
            let key = (id.to_owned(), entry.day(), entry.money.currency, entry.money.minor < 0);
            batches.entry(key).or_default().push(entry);
        }
    }
    for parts in batches.into_values().filter(|parts| parts.len() > 1) {
        let minor = parts.iter().fold(0_i64, |sum, part| sum.saturating_add(part.money.minor));
        let total = Money { minor, ..parts[0].money };
        parts.into_iter().for_each(|part| movements::mark_as_part(part, total));
    }
}
