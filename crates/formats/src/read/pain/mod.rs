//! A file of credit transfers, ISO 20022's pain.001, in the German, Austrian and Swiss versions.

pub mod copy;
mod totals;

use roxmltree::{Document, Node};

use model::detail::Detail;
use model::entry::Entry;
use model::file_format::FileFormat;
use model::language::Phrase;
use model::values::Date;
use model::{Class, Result, limits, phrase};

use super::reading::{Reading, RunHeader, excerpt, kept};
use super::refusals::{over_limit, refusal};
use super::xml::{self, Element, Lines};
use super::{camt, check_digits, purpose, statement};

const MESSAGES: [&str; 2] = ["CstmrCdtTrfInitn", "pain.001.001.02"];

pub fn is_pain(text: &str) -> bool {
    xml::begins_with_any(text, &MESSAGES)
}

fn parse(text: &str) -> Result<(Document<'_>, Lines<'_>)> {
    xml::parse(text, |cause| {
        phrase!(
            "Die Zahlungsdatei ist unvollständig oder beschädigt ({cause}). Bitte erstellen Sie sie neu.",
            "The payment file is incomplete or damaged ({cause}). Please make it again.",
        )
    })
}

fn message<'x, 'i>(document: &'x Document<'i>) -> Result<Node<'x, 'i>> {
    let mut messages = document.descendants().filter(|it| MESSAGES.contains(&it.tag_name().name()));
    messages.next().filter(|_| messages.next().is_none()).ok_or_else(|| {
        refusal(phrase!(
            "Die Datei enthält mehrere Zahlungsaufträge. Bitte speichern Sie jeden als eigene Datei.",
            "The file holds several payment orders. Please save each as a file of its own."
        ))
    })
}

fn date(written: &str) -> Option<Date> {
    written.get(..10)?.parse().ok()
}

fn transfer(node: Node<'_, '_>, position: u32, day: Date) -> std::result::Result<Entry, Phrase> {
    let amount =
        totals::amount(node).ok_or_else(|| phrase!("Betrag fehlt", "Amount is missing"))?;
    let mut entry =
        Entry::new(Some(position), Class::Payment, Some(day), camt::money(amount, None, true)?);
    entry.party.name = kept(node.first_of(&["Cdtr/Nm", "UltmtCdtr/Nm"]));
    entry.party.iban = statement::account(node.text_at("CdtrAcct/Id/IBAN"));
    entry.add_detail(Detail::Account, node.text_at("CdtrAcct/Id/Othr/Id"));
    purpose::add_id(&mut entry, Detail::EndToEndId, node.text_at("PmtId/EndToEndId"));
    // The purpose must not supply an IBAN that the money does not go to.
    let party = entry.party.clone();
    camt::apply_purpose(&mut entry, node);
    Ok(Entry { party, ..entry })
}

/// An entry's line is its position among the transfers. `today` serves for "as soon as possible".
pub fn read(text: &str, today: Date) -> Result<Reading> {
    let (document, _) = parse(text)?;
    let (message, mut reading) =
        (message(&document)?, Reading::new(FileFormat::PaymentRun, Class::Payment));
    let made_on = date(message.text_at("GrpHdr/CreDtTm"));
    for (number, batch) in (1..).zip(message.each("PmtInf")) {
        let asked = date(batch.first_of(&["ReqdExctnDt/Dt", "ReqdExctnDt/DtTm", "ReqdExctnDt"]));
        let (day, own) = (
            asked.max(made_on).unwrap_or(today),
            statement::account(batch.text_at("DbtrAcct/Id/IBAN")),
        );
        if !own.is_empty() && !check_digits::are_right(&own) {
            let own = excerpt(&own);
            reading.warnings.push(phrase!(
                "Die IBAN des eigenen Kontos ist ungültig: {own}",
                "The IBAN of the paying account is invalid: {own}"
            ));
        }
        for node in batch.each("CdtTrfTxInf") {
            let position = reading.entries.len() + 1;
            if position > limits::RUN_TRANSFERS {
                return Err(over_limit(
                    phrase!("Überweisungen", "transfers"),
                    limits::RUN_TRANSFERS,
                ));
            }
            let mut entry = transfer(node, position as u32, day).map_err(|Phrase { de, en }| {
                refusal(phrase!("Überweisung {position}: {de}", "Transfer {position}: {en}"))
            })?;
            entry.add_detail(Detail::BatchId, number.to_string());
            reading.entries.push(entry);
        }
    }
    totals::check(message)?;
    reading.warnings.dedup();
    reading.run = Some(RunHeader { message_id: kept(message.text_at("GrpHdr/MsgId")), made_on });
    Ok(reading)
}
