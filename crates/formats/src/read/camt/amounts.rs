//! A statement's account, and its amounts with their signs.

use roxmltree::Node;

use model::language::Phrase;
use model::phrase;
use model::values::{Currency, Money};

use crate::read::statement;
use crate::read::xml::Element;

/// The account that a statement is for.
pub struct Account<'x> {
    pub number: &'x str,
    pub owner: &'x str,
    pub currency: Option<Currency>,
}

/// The `Amt` of an entry or a balance, in the direction that `CdtDbtInd` gives.
pub fn signed_amount(
    node: Node<'_, '_>,
    currency: Option<Currency>,
) -> std::result::Result<Money, Phrase> {
    let is_debit = is_debit(node).ok_or_else(|| {
        phrase!("es fehlt, ob Soll oder Haben", "it does not say whether debit or credit")
    })?;
    let amount = node.at("Amt").ok_or_else(|| phrase!("Betrag fehlt", "Amount is missing"))?;
    money(amount, currency, is_debit)
}

pub fn is_debit(node: Node<'_, '_>) -> Option<bool> {
    match node.text_at("CdtDbtInd") {
        "DBIT" => Some(true),
        "CRDT" => Some(false),
        _ => None,
    }
}

pub fn money(
    amount: Node<'_, '_>,
    currency: Option<Currency>,
    is_debit: bool,
) -> std::result::Result<Money, Phrase> {
    let currency = amount.attribute("Ccy").map_or(currency, |code| code.trim().parse().ok());
    let currency = currency.ok_or_else(|| {
        phrase!("Währung fehlt oder ist unbekannt", "Currency is missing or unknown")
    })?;
    statement::amount(amount.text().unwrap_or_default(), currency, is_debit)
}
