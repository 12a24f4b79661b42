//! An e-invoice as a person reads it. Numbers stay as they are written, and what is absent is empty.

use chrono::NaiveDate;
use roxmltree::{Document, Node};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::file_format::FileFormat;
use model::values::Date;
use model::{Result, phrase};

use super::syntax::{CII, Syntax, UBL};
use crate::read::invoice;
use crate::read::reading::Hints;
use crate::read::refusals::refusal;

/// More lines than these are counted, but not shown.
const SHOWN_LINES: usize = 1000;
const SHOWN_CHARACTERS: usize = 4000;

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct ReadableInvoice {
    pub number: String,
    /// From UNTDID 1001, such as 380 for an invoice.
    pub type_code: String,
    pub is_credit_note: bool,
    pub date: Option<Date>,
    pub delivered: Option<Date>,
    pub currency: String,
    pub order: String,
    pub buyer_reference: String,
    pub preceding: Vec<String>,
    pub notes: Vec<String>,
    pub seller: Option<InvoiceParty>,
    pub buyer: Option<InvoiceParty>,
    pub payee: Option<InvoiceParty>,
    pub lines: Vec<InvoiceLine>,
    pub line_count: usize,
    pub adjustments: Vec<InvoiceAdjustment>,
    pub taxes: Vec<InvoiceTax>,
    pub net: String,
    pub gross: String,
    pub prepaid: String,
    pub payable: String,
    pub due: Option<Date>,
    pub terms: Vec<String>,
    pub ibans: Vec<String>,
    pub payment_reference: String,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct InvoiceParty {
    pub name: String,
    pub address: Vec<String>,
    pub tax_ids: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct InvoiceLine {
    pub name: String,
    pub description: String,
    pub quantity: String,
    /// From UN/ECE Recommendation 20, such as HUR for hours.
    pub unit: String,
    pub price: String,
    /// The quantity that the price is for.
    pub per: String,
    pub rate: String,
    pub amount: String,
}

/// A charge or an allowance on the whole invoice.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct InvoiceAdjustment {
    pub is_charge: bool,
    pub reason: String,
    pub amount: String,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct InvoiceTax {
    pub rate: String,
    pub base: String,
    pub amount: String,
    pub exemption: String,
}

fn is_named(node: &Node<'_, '_>, pattern: &str) -> bool {
    let name = node.tag_name().name();
    match pattern.split_once('*') {
        Some((start, end)) => node.is_element() && name.starts_with(start) && name.ends_with(end),
        None => name == pattern,
    }
}

/// The elements at the first of the paths that has any.
fn nodes<'a, 'x>(from: Node<'a, 'x>, paths: &str) -> Vec<Node<'a, 'x>> {
    let follow = |path: &str| {
        path.split('/').fold(vec![from], |nodes, step| {
            nodes.iter().flat_map(Node::children).filter(|node| is_named(node, step)).collect()
        })
    };
    paths.split('|').map(follow).find(|nodes| !nodes.is_empty()).unwrap_or_default()
}

fn texts(from: Node<'_, '_>, paths: &str) -> Vec<String> {
    let text = |node: Node<'_, '_>| {
        let whole: String =
            node.children().filter(Node::is_text).filter_map(|it| it.text()).collect();
        whole.trim().chars().take(SHOWN_CHARACTERS).collect::<String>()
    };
    nodes(from, paths).into_iter().map(text).filter(|it| !it.is_empty()).take(SHOWN_LINES).collect()
}

fn text(from: Node<'_, '_>, paths: &str) -> String {
    texts(from, paths).into_iter().next().unwrap_or_default()
}

fn date(from: Node<'_, '_>, paths: &str) -> Option<Date> {
    let digits = text(from, paths).replace('-', "");
    Date::new(NaiveDate::parse_from_str(digits.get(..8)?, "%Y%m%d").ok()?)
}

fn party(root: Node<'_, '_>, path: &str, syntax: &Syntax) -> Option<InvoiceParty> {
    let node = *nodes(root, path).first()?;
    let [name, streets, postcode, town, country, tax_ids] = syntax.party;
    let mut address = texts(node, streets);
    let place = [country, postcode, town].map(|path| text(node, path)).join(" ");
    address.extend(Some(place.trim().to_owned()).filter(|place| !place.is_empty()));
    Some(InvoiceParty { name: text(node, name), address, tax_ids: texts(node, tax_ids) })
}

fn line(node: Node<'_, '_>, syntax: &Syntax) -> InvoiceLine {
    let [name, description, quantity, price, per, rate, amount] =
        syntax.line.map(|path| text(node, path));
    let unit = nodes(node, syntax.line[2]).first().and_then(|it| it.attribute("unitCode"));
    let unit = unit.unwrap_or_default().to_owned();
    InvoiceLine { name, description, quantity, unit, price, per, rate, amount }
}

pub fn readable(xml: &str) -> Result<ReadableInvoice> {
    let not_shown = || {
        refusal(phrase!(
            "Die Datei ist weder ein PDF noch eine E-Rechnung und lässt sich hier nicht anzeigen.",
            "The file is neither a PDF nor an e-invoice, and cannot be shown here."
        ))
    };
    let document = Document::parse(xml.trim_start()).map_err(|_| not_shown())?;
    // The invoice may lie inside an envelope.
    let found = document.descendants().find_map(|node| match node.tag_name().name() {
        "Invoice" | "CreditNote" => Some((node, &UBL)),
        "CrossIndustryInvoice" | "CrossIndustryDocument" => Some((node, &CII)),
        _ => None,
    });
    let (root, syntax) = found.ok_or_else(not_shown)?;
    let each = |path| nodes(root, path).into_iter().take(SHOWN_LINES);
    let [seller, buyer, payee] = syntax.parties.map(|path| party(root, path, syntax));
    let [net, gross, prepaid, payable] = syntax.totals.map(|path| text(root, path));
    let reading = invoice::read(xml, FileFormat::InvoiceXml, &Hints::default());
    let record = reading.ok().and_then(|mut reading| reading.entries.pop());
    Ok(ReadableInvoice {
        number: text(root, syntax.number),
        is_credit_note: record.is_some_and(|entry| entry.money.minor < 0),
        type_code: text(root, syntax.type_code),
        date: date(root, syntax.date),
        delivered: date(root, syntax.delivered),
        currency: text(root, syntax.currency),
        order: text(root, syntax.order),
        buyer_reference: text(root, syntax.buyer_reference),
        preceding: texts(root, syntax.preceding),
        notes: texts(root, syntax.notes),
        seller,
        buyer,
        payee,
        lines: each(syntax.lines).map(|node| line(node, syntax)).collect(),
        line_count: nodes(root, syntax.lines).len(),
        adjustments: each(syntax.adjustments)
            .map(|node| {
                let [is_charge, reason, amount] = syntax.adjustment.map(|path| text(node, path));
                InvoiceAdjustment {
                    is_charge: !matches!(&*is_charge, "false" | "0"),
                    reason,
                    amount,
                }
            })
            .collect(),
        taxes: each(syntax.taxes)
            .map(|node| {
                let [rate, base, amount, exemption] = syntax.tax.map(|path| text(node, path));
                InvoiceTax { rate, base, amount, exemption }
            })
            .collect(),
        net,
        gross,
        prepaid,
        payable,
        due: date(root, syntax.due),
        terms: texts(root, syntax.terms),
        ibans: texts(root, syntax.ibans),
        payment_reference: text(root, syntax.payment_reference),
    })
}
