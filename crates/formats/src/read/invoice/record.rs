//! One e-invoice as a record: its gross amount, its seller, and what it says of itself.

use roxmltree::Node;

use model::detail::{Detail, Mark};
use model::entry::{Entry, Party};
use model::matching::parties;
use model::values::{Currency, Date, Money};
use model::{Error, Result, phrase};

use super::syntax::{Path, Syntax, find};
use crate::read::grid::Cell;
use crate::read::mapping::DecimalMark;
use crate::read::reading::{Reading, excerpt, kept};
use crate::read::refusals::refusal;
use crate::read::{amounts, dates};

/// The type codes (UNTDID 1001) that are more than a plain invoice, as EN 16931 lists them.
const KINDS: [(Mark, &[u32]); 4] = [
    (Mark::CreditNote, &[81, 83, 261, 262, 296, 308, 381, 396, 420, 458, 502, 503, 532]),
    (Mark::Correction, &[384, 471, 472, 473]),
    (Mark::Instalment, &[202, 203, 204, 211, 218, 219, 326, 386, 500, 875, 876, 877]),
    (Mark::ProForma, &[325]),
];
/// Means of payment (UNTDID 4461).
const DIRECT_DEBITS: [&str; 2] = ["49", "59"];
type Elements<'e, 'a, 'x> = &'e [Node<'a, 'x>];

/// A comment may interrupt an element's text.
fn text(element: Node<'_, '_>) -> String {
    let parts = element.children().filter(Node::is_text).filter_map(|part| part.text());
    kept(&parts.collect::<String>())
}

fn texts(start: Elements<'_, '_, '_>, path: Path) -> Vec<String> {
    find(start, path).into_iter().map(text).filter(|text| !text.is_empty()).collect()
}

fn first(start: Elements<'_, '_, '_>, paths: &[Path]) -> String {
    paths.iter().flat_map(|path| texts(start, path)).next().unwrap_or_default()
}

fn lacks(de: &str, en: &str, found: &str) -> Error {
    let text = excerpt(found);
    refusal(phrase!(
        "In der E-Rechnung fehlt {de} oder ist ungültig („{text}“).",
        "The e-invoice's {en} is missing or not valid (“{text}”)."
    ))
}

/// A total may be given again in the currency of the tax, and that one does not count.
fn total(start: Elements<'_, '_, '_>, path: Path, currency: Currency) -> Option<Money> {
    let is_in_currency = |element: &Node<'_, '_>| {
        let code = element.attribute("currencyID").unwrap_or_default().trim();
        code.is_empty() || code.eq_ignore_ascii_case(currency.code())
    };
    let text = text(find(start, path).into_iter().find(is_in_currency)?);
    let written = amounts::Written::parse(&text).filter(|_| !text.contains(','))?;
    written.money(DecimalMark::Point, currency).ok()
}

/// A date may be followed by a time or a time zone.
fn date(text: &str) -> Option<Date> {
    let is_compact = text.bytes().take(8).all(|byte| byte.is_ascii_digit());
    match dates::Written::parse(Cell::Text(text.get(..if is_compact { 8 } else { 10 })?)) {
        Some(dates::Written::Certain(date)) => Some(date),
        _ => None,
    }
}

/// Unlike a national tax number, a VAT id begins with its country.
fn vat_id(seller: Elements<'_, '_, '_>, syntax: &Syntax) -> String {
    let is_tax_number = |id: &Node<'_, '_>| id.attribute("schemeID") == Some("FC");
    let mut ids = find(seller, syntax.tax_id);
    ids.sort_by_key(|id| {
        is_tax_number(id) || first(id.parent().as_slice(), &["TaxScheme/ID"]) == "FC"
    });
    let has_country = |id: &String| {
        id.bytes().take(2).filter(u8::is_ascii_alphabetic).count() == 2
            && id.contains(|character: char| character.is_ascii_digit())
    };
    ids.into_iter().map(text).find(has_country).unwrap_or_default()
}

pub fn add(reading: &mut Reading, root: Node<'_, '_>, syntax: &Syntax) -> Result<()> {
    let [document, seller, buyer, settlement] =
        [syntax.document, syntax.seller, syntax.buyer, syntax.settlement]
            .map(|path| find(&[root], path));
    let code = first(&settlement, &[syntax.currency]);
    let currency = code.parse().map_err(|_| lacks("die Währung", "currency", &code))?;
    let gross = total(&settlement, syntax.gross, currency).ok_or_else(|| {
        let written = find(&settlement, syntax.gross).first().map(|total| {
            format!("{} {}", text(*total), total.attribute("currencyID").unwrap_or_default())
        });
        lacks("der Bruttobetrag", "gross amount", &written.unwrap_or_default())
    })?;
    let issued = first(&document, &[syntax.date]);
    let issued = date(&issued).ok_or_else(|| lacks("das Rechnungsdatum", "issue date", &issued))?;

    let type_code = first(&document, &[syntax.type_code]).parse().unwrap_or(0);
    let kind = KINDS.iter().find(|(_, codes)| codes.contains(&type_code)).map(|(mark, _)| *mark);
    let is_credit =
        kind == Some(Mark::CreditNote) || root.tag_name().name().ends_with("CreditNote");
    // A credit note's amounts should be positive, but many programs write the minus as well.
    let signed = |money: Money| match is_credit && gross.minor > 0 {
        true => Money { minor: -money.minor, ..money },
        false => money,
    };
    let mut entry = Entry {
        party: Party {
            name: first(&seller, syntax.names),
            vat_id: vat_id(&seller, syntax),
            ..Party::default()
        },
        reference: first(&document, &[syntax.number]),
        ..Entry::new(None, reading.class, Some(issued), signed(gross))
    };
    let is_copy = matches!(&*first(&document, &[syntax.is_copy]), "true" | "1");
    let is_negative = entry.money.minor < 0;
    for mark in [kind, is_negative.then_some(Mark::CreditNote), is_copy.then_some(Mark::Copy)] {
        mark.into_iter().for_each(|mark| entry.add_mark(mark));
    }
    for number in texts(&settlement, syntax.preceding) {
        entry.add_detail(Detail::PrecedingReference, number);
    }
    if let Some(due) = total(&settlement, syntax.amount_due, currency).filter(|due| *due != gross) {
        entry.add_detail(Detail::AmountDue, signed(due).decimal('.'));
    }
    add_payment(&mut entry, &settlement, syntax);
    reading.entries.push(entry);
    if reading.owner.is_none() {
        reading.owner = Some(first(&buyer, syntax.names)).filter(|name| !name.is_empty());
    }
    Ok(())
}

/// To whom, when and how it is to be paid.
fn add_payment(entry: &mut Entry, settlement: Elements<'_, '_, '_>, syntax: &Syntax) {
    let payee = first(&find(settlement, syntax.payee), syntax.names);
    let mut ibans = texts(settlement, syntax.iban).into_iter();
    // A factor's account serves many sellers, and must not make them one.
    if payee.is_empty() || parties::name_words(&payee) == parties::name_words(&entry.party.name) {
        entry.party.iban = ibans.next().unwrap_or_default();
    } else {
        entry.add_detail(Detail::Payee, payee);
    }
    ibans.for_each(|iban| entry.add_detail(Detail::PayeeIban, iban));
    if let Some(due) = date(&first(settlement, syntax.due_date)) {
        entry.add_detail(Detail::DueDate, due.naive().to_string());
    }
    if texts(settlement, syntax.means_code).iter().any(|code| DIRECT_DEBITS.contains(&&**code)) {
        entry.add_mark(Mark::DirectDebit);
        entry.add_detail(Detail::MandateId, first(settlement, &[syntax.mandate]));
    }
    let purpose = first(settlement, &[syntax.payment_reference]);
    if purpose != entry.reference {
        entry.add_detail(Detail::OtherReference, purpose);
    }
}
