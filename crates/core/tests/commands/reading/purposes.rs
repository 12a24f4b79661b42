//! A payment's purpose is taken apart.

use model::detail::Detail;
use model::entry::Entry;

use super::{OTHER_IBAN, records};
use crate::desk::Desk;
use crate::files::lines;

pub fn paid_for(purpose: &str) -> Entry {
    records(format!("Valuta;Betrag;Verwendungszweck\n2.3.26;-5,00;\"{purpose}\"")).remove(0)
}

#[test]
fn tags_and_labels_leave_the_text_and_become_details() {
    for purpose in [
        "EREF+E-1MREF+M-2CRED+DE98ZZZ09999999999SVWZ+Rechnung 4711",
        "SVWZ+Rechnung 4711 EREF+E-1 MREF+M-2 CRED+DE98ZZZ09999999999",
        "Rechnung 4711 EREF: E-1 MREF: M-2 CRED: DE98ZZZ09999999999 BIC: COBADEFFXXX",
        "End-to-End-Ref.: E-1 Mandatsref: M-2 Gläubiger-ID: DE98ZZZ09999999999 Rechnung 4711",
    ] {
        let entry = paid_for(purpose);
        assert_eq!((&*entry.text, &*entry.reference), ("Rechnung 4711", "4711"), "{purpose}");
        let ids =
            [Detail::EndToEndId, Detail::MandateId, Detail::CreditorId].map(|it| entry.detail(it));
        assert_eq!(ids, ["E-1", "M-2", "DE98ZZZ09999999999"].map(Some), "{purpose}");
    }
    assert_eq!(paid_for("EREF+NOTPROVIDEDSVWZ+Miete").detail(Detail::EndToEndId), None);
    let entry = paid_for(&format!(
        "Empfänger: Elbe AGKto/IBAN: {OTHER_IBAN} Buchungstext: Miete Ref. A1/2"
    ));
    assert_eq!(
        (&*entry.party.name, &*entry.party.iban, &*entry.text),
        ("Elbe AG", OTHER_IBAN, "Miete")
    );
    assert_eq!(entry.detail(Detail::BankReference), Some("A1/2"));
}

#[test]
fn invoice_numbers_are_found_and_other_numbers_are_not() {
    for (purpose, expected) in [
        ("Rechnung Nr. 4711 vom 02.11.2026", "4711"),
        ("Rechnung vom 02.11.26 Nr. 4711", "4711"),
        ("Kd-Nr. 99120 Rg.Nr.4711", "4711"),
        ("KD 99120 RE 001, RE 002", "001 | 002"),
        ("Rechnungen 4711, 4712 und 4713 abzgl. 2% Skonto", "4711 | 4712 | 4713"),
        ("RE 88213/88214", "88213 | 88214"),
        ("Schlussrechnung 2026/0042 über 1.190,00 EUR", "2026/0042"),
        ("Re 4711/Kd 99120", "4711"),
        ("Rechnung FW 88213", "FW 88213"),
        ("Toner RE-88213", "RE-88213"),
        ("Toner FW-88213 danke", "FW-88213"),
        ("Invoice #INV/2026/0007", "INV/2026/0007"),
        ("88213 Toner", "88213"),
        ("Zahlung 88213", "88213"),
        ("RF18 5390 0754 7034", "RF18539007547034"),
        ("EREF+RE-88213SVWZ+Vielen Dank", "RE-88213"),
        ("Kundennummer K-99120 Abschlag", ""),
        ("Vertrag Nr. 551208", ""),
        ("03/2026 Miete", ""),
        ("Abrechnung 2025", ""),
        ("MARKT 4711 KOELN 2026-03-02T10:15:00", ""),
    ] {
        let entry = paid_for(purpose);
        let found: Vec<_> = entry.details_of(Detail::MentionedReference).collect();
        assert_eq!(found.join(" | "), expected, "{purpose}");
        assert_eq!(entry.reference, found.first().copied().unwrap_or_default());
    }
}

#[test]
fn a_second_payment_is_found_behind_different_tags() {
    let text = "Valuta;Empfänger;Betrag;Verwendungszweck\n2.3.26;Elbe;-84,20;EREF+1SVWZ+Rechnung 4711\n\
        20.3.26;Elbe;-84,20;EREF+2SVWZ+Rg.Nr.4711";
    assert_eq!(lines(&Desk::new().import(text.into())), [[2, 3]]);
}
