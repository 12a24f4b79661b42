//! The exports of known banks and programs are read with no mapping given.

use serde_json::Value;

use super::{OTHER_IBAN, OWN_IBAN, records, try_read};

#[test]
fn every_layout_is_told_by_its_own_headings() {
    let layouts = include_str!("../../../../formats/src/read/table/layouts.json");
    for layout in serde_json::from_str::<Vec<Value>>(layouts).unwrap() {
        let headings = layout["has"].as_str().unwrap();
        let reading = try_read(format!(
            "{headings};Datum;Betrag\n{};2.3.26;5,00",
            ";".repeat(headings.matches(';').count())
        ))
        .unwrap();
        assert_eq!(reading.layout.unwrap().known_as.as_deref(), layout["name"].as_str());
    }
}

#[test]
fn one_payment_reads_alike_in_the_layouts_of_many_banks() {
    for text in [
        "Buchungstag;Wert;Umsatzart;Begünstigter / Auftraggeber;Verwendungszweck;Betrag;Soll;Haben;Währung\n\
         2.3.2026;3.3.2026;SEPA-Überweisung;Elbe;Rechnung 4711;;-1.200;;EUR",
        &format!(
            "Kontonummer;Buchungsdatum;Valuta;Empfaenger 1;Empfaenger 2;Verwendungszweck;Betrag;Waehrung\n\
             {OWN_IBAN};02.03.2026;03.03.2026;Elbe;;Rechnung 4711;-1.200,00;EUR"
        ),
        &format!(
            "Buchungsdatum;Partnername;Partner IBAN;Betrag;Währung;Buchungs-Details;Zahlungsreferenz\n\
             02.03.2026;Elbe;{OTHER_IBAN};-1.200,00;EUR;Papier;Rechnung 4711"
        ),
        "Abschlussdatum;Buchungsdatum;Valutadatum;Währung;Belastung;Gutschrift;Einzelbetrag;Saldo;Beschreibung1;Beschreibung2;Beschreibung3\n\
         2026-03-04;;;EUR;-3.00;;;;Kiosk;;\n2026-03-01;2026-03-02;2026-03-03;EUR;-1200.00;;;9.00;Elbe;e-banking;Rechnung 4711",
        "Date started (UTC),Date completed (UTC),Type,State,Description,Reference,Payer,Orig currency,Orig amount,Payment currency,Amount\n\
         2026-03-01,,CARD_PAYMENT,DECLINED,Kiosk,,Ida,EUR,3,EUR,-3\n2026-03-01,2026-03-02,TRANSFER,COMPLETED,Elbe,Invoice 4711,Ida,USD,1300,EUR,-1200",
        "Status;Settlement date (UTC);Operation date (UTC);Total amount (incl. VAT);Currency;Counterparty name;Reference\n\
         settled;02-03-2026 09:00:00;01-03-2026 09:00:00;-1200,00;EUR;Elbe;Invoice 4711",
        "Datum,Name,Typ,Status,Währung,Brutto,Gebühr,Transaktionscode,Rechnungsnummer,Auswirkung auf Guthaben\n\
         01.03.2026,Elbe,Allgemeine Autorisierung,Abgeschlossen,EUR,\"-1.200,00\",0,A1,4711,Memo\n\
         02.03.2026,Elbe,Handyzahlung,Abgeschlossen,EUR,\"-1.200,00\",0,A2,4711,Soll",
    ] {
        let read: Vec<_> = records(text)
            .iter()
            .map(|it| {
                let (date, amount) = (it.date.unwrap(), it.money.decimal('.'));
                format!(
                    "{} {date} {} {} {amount} {}",
                    it.class.code(),
                    it.party.name,
                    it.reference,
                    it.money.currency
                )
            })
            .collect();
        assert_eq!(read, ["payment 2026-03-02 Elbe 4711 -1200.00 EUR"], "{text}");
    }
}
