//! Beleginfo and Zusatzinformation: labelled notes, in which other programs pass on the supplier and
//! its invoice number while Belegfeld 1 holds their own.

use model::detail::Detail;
use model::entry::Entry;
use model::matching::references::Reference;
use model::values::fold;

use super::chart::Role;
use super::header::field;
use crate::read::grid::Row;

/// Labels are free text, so they are taken apart into these stems. One with anything else in it, such
/// as "Rechnungsdatum" or "interne Rechnungsnummer", says something else.
const STEMS: [(Stem, &[&str]); 7] = [
    (
        Stem::Supplier,
        &[
            "lieferanten",
            "lieferant",
            "kreditoren",
            "kreditor",
            "creditor",
            "supplier",
            "vendor",
            "lief",
            "kred",
        ],
    ),
    (Stem::Customer, &["debitoren", "debitor", "debtor", "kunden", "kunde", "customer"]),
    (Stem::Outside, &["externe", "external", "extern", "ext", "fremd", "original"]),
    (Stem::Invoice, &["rechnung", "rechn", "invoice", "inv", "bill", "rg", "re"]),
    (Stem::Document, &["beleg", "document", "dokument", "doc", "referenz", "reference", "ref"]),
    (Stem::Number, &["nummer", "number", "num", "nr", "no", "konto", "account", "id"]),
    (
        Stem::Filler,
        &["name", "eingang", "purchase", "sales", "des", "vom", "beim", "of", "the", "s"],
    ),
];

#[derive(Clone, Copy, PartialEq)]
enum Stem {
    Supplier,
    Customer,
    Outside,
    Invoice,
    Document,
    Number,
    Filler,
}

fn stems(label: &str) -> Option<Vec<Stem>> {
    let letters: String = fold(label).chars().filter(char::is_ascii_alphabetic).collect();
    let (mut rest, mut found) = (&letters[..], Vec::new());
    while !rest.is_empty() {
        let spellings = STEMS.iter().flat_map(|(stem, all)| all.iter().map(move |it| (*stem, *it)));
        let (stem, spelling) =
            spellings.filter(|(_, it)| rest.starts_with(it)).max_by_key(|(_, it)| it.len())?;
        rest = &rest[spelling.len()..];
        found.push(stem);
    }
    Some(found)
}

/// Gives the entry what the notes say. Returns the kind of party that they name.
pub fn apply(row: &Row<'_>, entry: &mut Entry) -> Option<Role> {
    let (mut party, mut suppliers_number, mut some_number) = (None, None, None);
    for position in (21..36).step_by(2).chain((48..87).step_by(2)) {
        if row.cell(position).is_empty() {
            continue;
        }
        let Some(stems) = stems(&row.cell(position - 1).text()) else { continue };
        let (has, value) = (|stem| stems.contains(&stem), field(row, position + 1));
        let (is_supplier, is_customer) = (has(Stem::Supplier), has(Stem::Customer));
        if has(Stem::Invoice) || has(Stem::Document) {
            let is_number = Reference::new(&value).is_some_and(|number| number.digits() > 0);
            if !is_number || is_customer || value == entry.reference {
                continue;
            } else if is_supplier || has(Stem::Outside) {
                suppliers_number.get_or_insert(value);
            } else if has(Stem::Invoice) && has(Stem::Number) {
                some_number.get_or_insert(value);
            } else if has(Stem::Invoice) {
                // A payment names the invoice that it clears.
                entry.add_detail(Detail::MentionedReference, value);
            }
        } else if is_supplier != is_customer {
            party = Some(if is_supplier { Role::Payable } else { Role::Receivable });
            if has(Stem::Number) || value.bytes().all(|byte| byte.is_ascii_digit()) {
                entry.party.number = value.trim_start_matches('0').to_owned();
            } else {
                entry.party.name = value;
            }
        }
    }
    // A bare "Rechnungsnummer" could be the program's own, so Belegfeld 1 is still compared.
    let is_doubtful = suppliers_number.is_none();
    if let Some(number) = suppliers_number.or(some_number) {
        let own = std::mem::replace(&mut entry.reference, number);
        if is_doubtful {
            entry.add_detail(Detail::MentionedReference, &own);
        }
        entry.voucher = own;
    }
    party
}
