//! Turns a booked entry into records: one, or one for each part of a batch.

use roxmltree::Node;

use model::detail::Detail;
use model::entry::{Entry, Nature};
use model::language::Phrase;
use model::phrase;
use model::values::{Date, Money};

use super::amounts::{Account, is_debit, money, signed_amount};
use super::transaction;
use crate::read::purpose;
use crate::read::reading::{PassedOver, excerpt, kept};
use crate::read::statement::Statements;
use crate::read::xml::{Element, Lines};

/// Where a part may have its amount. Those in the account's currency are tried in this order.
const PART_AMOUNTS: [&str; 4] =
    ["Amt", "AmtDtls/TxAmt/Amt", "AmtDtls/CntrValAmt/Amt", "AmtDtls/InstdAmt/Amt"];

pub fn of_entry(
    node: Node<'_, '_>,
    account: &Account<'_>,
    lines: &mut Lines<'_>,
    statements: &mut Statements,
) -> Result<Vec<Entry>, Phrase> {
    let (line, total) = (lines.of(node), signed_amount(node, account.currency)?);
    if total.minor == 0 {
        statements.reading.pass_over(line, PassedOver::ZeroAmount);
        return Ok(Vec::new());
    }
    let value_date = date(node, "ValDt")?;
    let booked = date(node, "BookgDt")?;
    let day = booked.or(value_date).ok_or_else(|| phrase!("Datum fehlt", "Date is missing"))?;
    let (class, note) = (statements.reading.class, node.text_at("AddtlNtryInf"));
    let is_reversal = matches!(node.text_at("RvslInd"), "true" | "1");
    let (code, reference) = (node.at("BkTxCd"), node.text_at("AcctSvcrRef"));
    let record = |line, money, details: Option<Node<'_, '_>>, batch_id| {
        let mut entry = Entry::new(Some(line), class, Some(day), money);
        if is_reversal {
            entry.nature = Nature::Reversal;
        }
        transaction::apply_code(&mut entry, code);
        match details {
            Some(details) => transaction::apply(&mut entry, details, account, note),
            None => purpose::apply(&mut entry, note),
        }
        purpose::add_id(&mut entry, Detail::BankReference, reference);
        purpose::add_id(&mut entry, Detail::BatchId, batch_id);
        if let Some(value_date) = value_date.filter(|_| booked.is_some()) {
            entry.add_detail(Detail::ValueDate, value_date.to_string());
        }
        entry
    };

    let mut parts = Vec::new();
    for details in node.each("NtryDtls") {
        let batch_id = details.text_at("Btch/PmtInfId");
        parts.extend(details.each("TxDtls").map(|part| (part, batch_id)));
    }
    let batch_id = node.text_at("NtryDtls/Btch/PmtInfId");
    if parts.len() < 2 {
        let details = parts.first().map(|(part, _)| *part);
        let mut entry = record(line, total, details, batch_id);
        // What a bank says of one payment of several does not describe their sum.
        if node.text_at("NtryDtls/Btch/NbOfTxs").parse().is_ok_and(|count: u64| count > 1)
            && !entry.party.iban.is_empty()
            && details.is_none_or(|part| part_amount(part, total, 0, false) != Some(total))
        {
            entry = record(line, total, None, batch_id);
        }
        return Ok(vec![entry]);
    }
    let Some((amounts, charges)) = split(node, &parts, total) else {
        statements.warn(phrase!(
            "Die Einzelposten des Sammlers in Zeile {line} ergeben nicht seine Summe. Er zählt als ein Umsatz, und seine Einzelposten werden nicht geprüft.",
            "The parts of the batch in line {line} do not add up to its total. It counts as one movement, and its parts are not checked.",
        ));
        return Ok(vec![record(line, total, None, batch_id)]);
    };
    let mut entries = Vec::with_capacity(parts.len());
    for ((part, batch_id), money) in parts.into_iter().zip(amounts) {
        match (lines.of(part), money.minor) {
            (line, 0) => statements.reading.pass_over(line, PassedOver::ZeroAmount),
            (line, _) => entries.push(record(line, money, Some(part), batch_id)),
        }
    }
    if charges != 0 {
        let mut entry = record(line, Money { minor: charges, ..total }, None, batch_id);
        (entry.text, entry.reference) = (kept(note), String::new());
        entries.push(entry);
    }
    entries.iter_mut().for_each(|entry| mark_as_part(entry, total));
    Ok(entries)
}

/// By this total, the sum is recognised in a file that lacks the parts.
pub fn mark_as_part(entry: &mut Entry, total: Money) {
    entry.add_detail(Detail::BatchAmount, format!("{} {}", total.decimal('.'), total.currency));
}

/// The amount of each part, and the charges that the bank has booked with them. None unless that
/// gives the total.
fn split(
    entry: Node<'_, '_>,
    parts: &[(Node<'_, '_>, &str)],
    total: Money,
) -> Option<(Vec<Money>, i64)> {
    let charges_of = |node: Node<'_, '_>| {
        let amounts = node.each("Chrgs").flat_map(|charges| {
            let sum = charges.at("TtlChrgsAndTaxAmt").or_else(|| charges.at("Amt"));
            let records = charges.each("Rcrd").filter(move |_| sum.is_none());
            sum.into_iter().chain(records.filter_map(|record| record.at("Amt")))
        });
        let amounts = amounts.filter_map(|amount| money(amount, Some(total.currency), true).ok());
        amounts.map(|money| i128::from(money.minor)).sum::<i128>()
    };
    let charges = [0, charges_of(entry), parts.iter().map(|(part, _)| charges_of(*part)).sum()];
    let ways = (0..PART_AMOUNTS.len()).flat_map(|first| [(first, true), (first, false)]);
    ways.into_iter().find_map(|(first, has_own_direction)| {
        let amounts =
            parts.iter().map(|(part, _)| part_amount(*part, total, first, has_own_direction));
        let amounts: Vec<_> = amounts.collect::<Option<_>>()?;
        let rest = i128::from(total.minor)
            - amounts.iter().map(|money| i128::from(money.minor)).sum::<i128>();
        Some((amounts, rest.try_into().ok().filter(|_| charges.contains(&rest))?))
    })
}

fn part_amount(
    part: Node<'_, '_>,
    total: Money,
    first_place: usize,
    has_own_direction: bool,
) -> Option<Money> {
    let is_debit = is_debit(part).filter(|_| has_own_direction).unwrap_or(total.minor < 0);
    let amounts = PART_AMOUNTS[first_place..].iter().filter_map(|path| part.at(path));
    amounts
        .filter_map(|amount| money(amount, Some(total.currency), is_debit).ok())
        .find(|money| money.currency == total.currency)
}

fn date(entry: Node<'_, '_>, name: &str) -> Result<Option<Date>, Phrase> {
    let written = entry.at(name).map_or("", |date| date.first_of(&["Dt", "DtTm"]));
    if written.is_empty() {
        return Ok(None);
    }
    // A time or a time zone may follow.
    let date = written.get(..10).and_then(|day| day.parse().ok());
    date.map(Some).ok_or_else(|| {
        let written = excerpt(written);
        phrase!("Datum „{written}“ ist kein Datum", "Date “{written}” is not a date")
    })
}
