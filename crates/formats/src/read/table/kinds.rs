//! What kind of record a row is: an invoice, its payment, a credit note, a refund.

use model::Class;
use model::detail::Mark;
use model::entry::{Entry, Nature};
use model::values::fold;

use crate::read::amounts;
use crate::read::columns::words;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Invoice,
    Payment,
    DirectDebit,
    CreditNote,
    Refund,
    /// A payment that has come back.
    Returned,
    Reversal,
    /// Money that is only reserved, or the release of it.
    Authorisation,
}

/// Parts of a kind's name, without its spaces. The first that fits counts.
const NAMES: &[(Kind, &[&str])] = &[
    (
        Kind::Authorisation,
        &[
            "autorisierung",
            "authorization",
            "authorisation",
            "einbehaltung",
            "accounthold",
            "reservierung",
        ],
    ),
    (
        Kind::Returned,
        &[
            "ruecklastschrift",
            "rueckueberweisung",
            "rueckgabe",
            "rueckbuchung",
            "rueckbelastung",
            "retoure",
            "wiedergutschrift",
            "chargeback",
            "returned",
        ],
    ),
    (Kind::Reversal, &["storno", "stornierung", "generalumkehr", "reversal", "cancellation"]),
    (
        Kind::CreditNote,
        &[
            "creditmemo",
            "creditnote",
            "vendorcredit",
            "suppliercredit",
            "billcredit",
            "debitnote",
            "inrefund",
            "outrefund",
            "rechnungskorrektur",
            "korrekturrechnung",
            "minderung",
        ],
    ),
    (Kind::Refund, &["erstattung", "rueckzahlung", "refund"]),
    (
        Kind::Invoice,
        &["zahlungsrechnung", "paymentinvoice", "paymentrequest", "zahlungsanforderung"],
    ),
    (Kind::CreditNote, &["gutschrift"]),
    (Kind::DirectDebit, &["lastschrift", "bankeinzug", "directdebit"]),
    (Kind::Payment, &["zahlung", "ausgleich", "ueberweisung", "payment", "scheck", "cheque"]),
    (Kind::Invoice, &["rechnung", "invoice", "bill", "ausgabe", "einnahme", "expense"]),
];
/// After "Zahlung", these begin an invoice's terms.
const TERMS: &[&str] = &[
    "bis",
    "binnen",
    "innerhalb",
    "in",
    "sofort",
    "netto",
    "nach",
    "ohne",
    "faellig",
    "offen",
    "ausstehend",
    "erfolgt",
];

impl Kind {
    /// From a column that names the kind.
    pub fn of(text: &str) -> Option<Self> {
        match text {
            "" => return None,
            // The document types of SAP and of programs that follow it.
            "KR" | "RE" | "DR" | "ER" | "PI" => return Some(Self::Invoice),
            "KZ" | "DZ" | "ZP" | "ZV" | "ZA" | "PP" | "Check" => return Some(Self::Payment),
            "KG" | "DG" | "GS" | "GU" | "PC" | "Credit" => return Some(Self::CreditNote),
            _ => {}
        }
        let named = |words: &[String]| {
            let name = words.concat();
            let fits = |(_, parts): &&(Self, &[&str])| parts.iter().any(|part| name.contains(part));
            NAMES.iter().find(fits).map(|(kind, _)| *kind)
        };
        // "Rechnung (Lastschrift)" and "Rechnung mit Zahlungsziel" say how the invoice is paid.
        let head = words(text.split(['(', ',']).next().unwrap_or_default());
        let is_link = |word: &String| ["mit", "per", "auf", "with", "by"].contains(&word.as_str());
        match (head.split(is_link).next().and_then(named), named(&words(text))) {
            (Some(Self::Invoice), Some(Self::Payment | Self::DirectDebit)) => Some(Self::Invoice),
            (_, whole) => whole,
        }
    }

    /// From a ledger's free text, of which only the beginning can name the kind.
    pub fn leading(text: &str) -> Option<Self> {
        let mut words =
            text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).map(fold);
        let first = words.next()?;
        // "Payment processing" is a service, and "Payment to" is not.
        let goes_on_as_a_kind = |next: &String| {
            next.contains(char::is_numeric)
                || ["to", "of", "invoice", "inv", "bill", "sent", "received"]
                    .contains(&next.as_str())
        };
        match first.as_str() {
            "gutschrift" | "rechnungskorrektur" => Some(Self::CreditNote),
            "credit" => {
                words.next().filter(|it| it == "note" || it == "memo").map(|_| Self::CreditNote)
            }
            "storno" | "stornierung" | "generalumkehr" | "reversal" => Some(Self::Reversal),
            "zahlung" => {
                words.next().is_none_or(|it| !TERMS.contains(&it.as_str())).then_some(Self::Payment)
            }
            "zahlungsausgang" | "zahlungseingang" | "ausgleich" => Some(Self::Payment),
            "payment" => {
                words.next().is_none_or(|it| goes_on_as_a_kind(&it)).then_some(Self::Payment)
            }
            _ => None,
        }
    }

    pub fn apply(self, entry: &mut Entry) {
        let (nature, mark) = match (self, entry.class == Class::Payment) {
            (Self::DirectDebit, true) => (Nature::Plain, Some(Mark::DirectDebit)),
            (Self::Refund, true) => (Nature::Plain, Some(Mark::Refund)),
            (Self::Returned | Self::Reversal, true) => (Nature::Reversal, Some(Mark::Returned)),
            // To a bank, any money that comes in is a "Gutschrift".
            (_, true) | (Self::Invoice | Self::Authorisation, _) => (Nature::Plain, None),
            (Self::Payment, _) => (Nature::Settlement, None),
            (Self::DirectDebit, _) => (Nature::Settlement, Some(Mark::DirectDebit)),
            (Self::Refund, _) => (Nature::Settlement, Some(Mark::Refund)),
            (Self::Returned, _) => (Nature::Settlement, Some(Mark::Returned)),
            (Self::CreditNote, _) => (Nature::Reversal, Some(Mark::CreditNote)),
            (Self::Reversal, _) => (Nature::Reversal, None),
        };
        entry.nature = nature;
        mark.into_iter().for_each(|mark| entry.add_mark(mark));
    }
}

/// Debit and credit, also as banks put it in words.
pub fn is_debit(mark: &str) -> Option<bool> {
    amounts::is_debit(mark).or_else(|| match mark.to_lowercase().as_str() {
        "belastung" | "lastschrift" | "ausgang" | "ausgabe" | "out" | "outgoing" | "db" => {
            Some(true)
        }
        "gutschrift" | "eingang" | "einnahme" | "in" | "incoming" => Some(false),
        _ => None,
    })
}

/// In a list without any sign, only the kind says that a credit note or a reversal counts against the invoices.
/// Returns whether any sign was changed.
pub fn sign_credit_notes(entries: &mut [Entry]) -> bool {
    let counts_against =
        |entry: &Entry| entry.nature == Nature::Reversal && entry.class != Class::Payment;
    let is_unsigned = entries.iter().all(|entry| entry.money.minor >= 0)
        && entries.iter().any(|entry| entry.nature == Nature::Plain)
        && entries.iter().any(counts_against);
    for entry in entries.iter_mut().filter(|entry| is_unsigned && counts_against(entry)) {
        entry.money.minor = -entry.money.minor;
    }
    is_unsigned
}
