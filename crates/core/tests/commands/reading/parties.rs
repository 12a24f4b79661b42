//! The party is the other side, and the own account belongs to the record.

use formats::read;
use formats::read::reading::Hints;
use model::detail::Detail;

use super::{OTHER_IBAN, OWN_IBAN, records};

fn parties(text: &str) -> String {
    records(text).iter().map(|entry| entry.party.label()).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_party_is_the_other_side_and_never_the_own_company() {
    for (text, expected) in [
        (
            "Datum;Auftraggeber;Empfänger;Betrag\n2.3.26;Hansa;Elbe;-5\n3.3.26;Ida;Hansa;7",
            "Elbe, Ida",
        ),
        ("Date,From,To,Amount\n2026-03-02,Ida,Hansa,5\n2026-03-02,Ole,Hansa,5", "Ida, Ole"),
        (
            "Date,Payer,Payee,Amount\n2026-03-02,Hansa,Elbe,5\n2026-03-02,Hansa,Saale,5",
            "Elbe, Saale",
        ),
        ("Kontoinhaber:;Hansa\nValuta;Auftraggeber;Empfänger;Betrag\n2.3.26;Elbe;Hansa;-5", "Elbe"),
        ("Company,Business Partner Title,Date,Amount\nHansa,Elbe,2026-03-02,5", "Elbe"),
        (
            "Firma;Von wem;Datum;Betrag\nHansa KG;Elbe GmbH;2.3.26;5\nHansa KG;Saale AG;2.3.26;5",
            "Elbe GmbH, Saale AG",
        ),
        ("Firma;Datum;Betrag\nElbe;2.3.26;5\nElbe;3.3.26;5", "Elbe, Elbe"),
        ("Kreditor;Name;Datum;Betrag\n70001;Elbe;2.3.26;5", "Elbe"),
        (
            "Nr.;Datum;Betrag;Umsatzbeschreibung\n4111 **** 1111;2.3.26;-5;KIOSK AM DOM",
            "KIOSK AM DOM",
        ),
        (
            "Valuta;Buchungstext;Betrag\n2.3.26;Auftraggeber: Elbe Buchungstext: Strom Ref. A/1;-5",
            "Elbe",
        ),
    ] {
        assert_eq!(parties(text), expected, "{text}");
    }
}

#[test]
fn the_name_that_invoices_have_taught_is_no_party() {
    let hints = Hints { own_names: &["Hansa GmbH".to_owned()], ..Hints::default() };
    let text = "Datum;Zahler;Empfänger;Betrag\n2.3.26;HANSA GMBH;Elbe;5";
    assert_eq!(read::read(text.as_bytes(), &hints).unwrap().entries[0].party.name, "Elbe");
}

#[test]
fn the_own_account_is_found_in_a_column_or_above_the_table() {
    let table = "Buchungstag;Empfänger;Betrag\n2.3.26;Elbe;-5";
    for (text, expected) in [
        (format!("IBAN;DE89 3704 0044 0532 0130 00\n{table}"), OWN_IBAN),
        (format!("Kontonummer;532013000\nUmsätze Girokonto {OWN_IBAN} im März\n{table}"), OWN_IBAN),
        (format!("Konto:;Giro 123 456789 00\n{table}"), "12345678900"),
        (format!("Kreditkarte: 4111 XXXX XXXX 1111\n{table}"), "4111XXXXXXXX1111"),
        (
            format!(
                "IBAN;Valuta;Name;Betrag\n{OWN_IBAN};2.3.26;Elbe;-5\n{OWN_IBAN};2.3.26;Saale;-5"
            ),
            OWN_IBAN,
        ),
        ("Konto;Valuta;Name;Betrag\nGiro 2;2.3.26;Elbe;-5".to_owned(), "GIRO2"),
    ] {
        let entry = &records(&text)[0];
        assert_eq!(
            (entry.detail(Detail::OwnAccount), &*entry.party.iban),
            (Some(expected), ""),
            "{text}"
        );
    }
    let both =
        records(format!("Konto;{OWN_IBAN}\nValuta;Name;IBAN;Betrag\n2.3.26;Elbe;{OTHER_IBAN};-5"));
    assert_eq!(
        (both[0].detail(Detail::OwnAccount), &*both[0].party.iban),
        (Some(OWN_IBAN), OTHER_IBAN)
    );
}
