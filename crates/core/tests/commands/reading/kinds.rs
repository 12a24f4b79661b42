//! Invoices, payments, refunds and credit notes are told apart, in German and English.

use model::detail::Detail;

use super::{fates, records, try_read};
use crate::desk::Desk;
use crate::files::lines;

fn nature(text: &str) -> String {
    let entry = &records(text)[0];
    format!("{} {}", entry.nature.code(), entry.detail(Detail::Mark).unwrap_or("-"))
}

#[test]
fn a_ledger_names_the_kind_in_either_language() {
    for (kinds, expected) in [
        (&["Invoice", "Eingangsrechnung", "Anzahlungsrechnung", "KR", "Sonstiges"][..], "plain -"),
        (&["Payment", "Bill Payment (Check)", "Ausgangszahlung", "KZ"], "settlement -"),
        (&["Refund", "Erstattung"], "settlement refund"),
        (
            &["Credit Memo", "Vendor Credit", "Lieferantengutschrift", "in_refund", "KG"],
            "reversal credit_note",
        ),
        (&["Stornorechnung", "Reversal"], "reversal -"),
    ] {
        for kind in kinds {
            assert_eq!(
                nature(&format!("Lieferant;Datum;Betrag;Type\nElbe;2.3.26;-5;{kind}")),
                expected,
                "{kind}"
            );
        }
    }
    for (text, expected) in [
        ("Payment INV-7", "settlement -"),
        ("Payment terminal rent", "plain -"),
        ("Credit note 7", "reversal credit_note"),
        ("Credit insurance", "plain -"),
    ] {
        assert_eq!(
            nature(&format!("Lieferant;Datum;Betrag;Text\nElbe;2.3.26;-5;{text}")),
            expected,
            "{text}"
        );
    }
    assert_eq!(nature("Lieferant;Datum;Betrag;Zahlungsart\nElbe;2.3.26;5;Überweisung"), "plain -");
}

#[test]
fn a_bank_means_something_else_by_the_same_words() {
    for (kind, expected) in [
        ("GUTSCHRIFT UEBERWEISUNG", "plain -"),
        ("FOLGELASTSCHRIFT", "plain direct_debit"),
        ("Rücklastschrift", "reversal returned"),
        ("CARD_REFUND", "plain refund"),
    ] {
        assert_eq!(
            nature(&format!("Valuta;Name;Betrag;Umsatzart\n2.3.26;Elbe;-5;{kind}")),
            expected,
            "{kind}"
        );
    }
}

#[test]
fn a_payment_does_not_cancel_one_of_two_invoices() {
    let text = "Vendor;Type;Invoice No;Date;Amount\nElbe;Bill;E-4711;2.3.26;84,20\n\
        Elbe;Bill;E-4711;9.3.26;84,20\nElbe;Vendor Payment;E-4711;12.3.26;-84,20";
    assert_eq!(lines(&Desk::new().import(text.into())), [[2, 3]]);
}

#[test]
fn a_credit_note_counts_negative_in_a_list_without_signs() {
    let text = "Lieferant;Datum;Betrag;Belegart\nElbe;2.3.26;5;Rechnung\nElbe;3.3.26;2;Gutschrift";
    assert_eq!(fates(text), "heading 5.00 -2.00");
    assert_eq!(fates(text.replace(";5;", ";-5;")), "heading -5.00 2.00");
}

#[test]
fn the_export_of_a_bank_or_a_card_is_payments() {
    for (text, expected) in [
        ("Date,Description,Amount,Balance\n2026-03-02,Rent,-5,95", "payment"),
        ("Date,Merchant,Amount\n2026-03-02,Kiosk,5", "payment"),
        ("Datum;Kartennummer;Text;Betrag\n2.3.26;1111;Kiosk;5", "payment"),
        ("Kontostand;95,00\nDatum;Text;Betrag\n2.3.26;Miete;-5", "payment"),
        ("Datum;Beleg;Gegenkonto;Betrag;Saldo\n2.3.26;7;4400;-5;95", "booking"),
        ("Lieferant;Datum;Betrag;Status\nElbe;2.3.26;5;abgelehnt\nElbe;2.3.26;5;offen", "booking"),
    ] {
        assert_eq!(try_read(text).unwrap().class.code(), expected, "{text}");
    }
}
