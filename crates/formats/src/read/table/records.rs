//! Makes a record of a row whose date and amount are read.

use model::Class;
use model::detail::Detail;
use model::entry::{Entry, Party};
use model::values::{Date, Money};

use super::header::Table;
use super::money::Cells;
use super::notation::Notation;
use super::preamble::Preamble;
use super::shape::Shape;
use crate::read::mapping::Column;
use crate::read::purpose;
use crate::read::reading::kept;

const IDS: [(Column, Detail); 5] = [
    (Column::EndToEndId, Detail::EndToEndId),
    (Column::MandateId, Detail::MandateId),
    (Column::CreditorId, Detail::CreditorId),
    (Column::BatchId, Detail::BatchId),
    (Column::BankReference, Detail::BankReference),
];

pub struct Records<'r> {
    pub table: &'r Table<'r>,
    pub shape: &'r Shape<'r>,
    pub notation: &'r Notation,
    /// A card's export describes each payment by its merchant.
    pub is_text_the_party: bool,
}

impl Records<'_> {
    pub fn entry(&self, cells: Cells<'_>, date: Date, money: Money, preamble: &Preamble) -> Entry {
        let text = |column| kept(&cells.text(column));
        let date_in = |column| {
            let written = cells.has(column).then(|| self.table.date(cells.get(column)));
            written.flatten()?.date(self.notation.order)
        };
        let mut allocation =
            Vec::from([Column::Account, Column::CostCentre, Column::Position].map(text));
        allocation.retain(|part| !part.is_empty());
        let mut entry = Entry {
            party: self.party(cells, money),
            reference: text(Column::Reference),
            text: text(Column::Text),
            allocation: allocation.join(" · "),
            voucher: text(Column::Voucher),
            posted: date_in(Column::PostingDate).map(|date| (date.number(), date.number())),
            ..Entry::new(Some(cells.row.line), self.shape.class, Some(date), money)
        };
        for (column, detail) in IDS.into_iter().filter(|(column, _)| cells.has(*column)) {
            purpose::add_id(&mut entry, detail, &cells.text(column));
        }
        if let Some(date) = date_in(Column::ValueDate) {
            entry.add_detail(Detail::ValueDate, date.to_string());
        }
        if entry.class == Class::Payment {
            self.take_purpose(&mut entry, cells);
        }
        add_own_account(&mut entry, cells, preamble);
        entry
    }

    fn party(&self, cells: Cells<'_>, money: Money) -> Party {
        let text = |column| kept(&cells.text(column));
        let (mut name, mut iban) = (text(Column::Party), text(Column::Iban));
        if self.shape.own_names.include(&name) {
            name.clear();
        }
        if name.is_empty() && (cells.has(Column::Payer) || cells.has(Column::Payee)) {
            let (payer, payee) = (cells.text(Column::Payer), cells.text(Column::Payee));
            let (name_column, iban_column) = self.shape.other_side(&payer, &payee, money.minor > 0);
            name = text(name_column);
            if iban.is_empty() {
                iban = text(iban_column);
            }
        }
        Party { name, number: text(Column::PartyNumber), vat_id: text(Column::VatId), iban }
    }

    fn take_purpose(&self, entry: &mut Entry, cells: Cells<'_>) {
        let mut purpose = cells.text(Column::Text);
        // To many banks, "Reference" is what the payer wrote.
        if entry.reference.contains(' ') && self.shape.has_vague_reference() {
            purpose = format!("{} {purpose}", std::mem::take(&mut entry.reference)).into();
        }
        purpose::apply(entry, &purpose);
        if self.is_text_the_party && entry.party.name.is_empty() {
            entry.party.name.clone_from(&entry.text);
        }
    }
}

/// An IBAN goes before a card's or an account's number, since other formats name the account by it.
fn add_own_account(entry: &mut Entry, cells: Cells<'_>, preamble: &Preamble) {
    if !cells.has(Column::OwnAccount) && entry.class != Class::Payment {
        return;
    }
    let compact = |text: &str| text.replace(' ', "").to_uppercase();
    let in_row = compact(&cells.text(Column::OwnAccount));
    let is_iban = matches!(in_row.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', b'0'..=b'9', ..]);
    let account = match &preamble.account {
        Some(above) if in_row.is_empty() || preamble.has_iban && !is_iban => above,
        _ => &in_row,
    };
    // For fees and cash, banks put the own account in the place of the other side's.
    if compact(&entry.party.iban) == *account {
        entry.party.iban.clear();
    }
    entry.add_detail(Detail::OwnAccount, account);
}
