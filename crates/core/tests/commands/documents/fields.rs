//! Each field is read when it is sure, and left to a person when it is not.

use formats::read;
use formats::read::reading::Hints;
use model::entry::Party;

use super::printing::{HEAD, SUMS, code, invoice, letter, pdf, printed, text};
use super::{ELBE, field, outline, reading};

const GIROCODE: &str = include_str!("../../../../../tests/fixtures/qr/girocode.txt");
const SWISS_CODE: &str = include_str!("../../../../../tests/fixtures/qr/swiss.txt");

/// Reports all rows that differ, not only the first.
pub fn assert_table(rows: &[(&str, &str)], read: impl Fn(&str) -> String) {
    let results = rows.iter().map(|(input, wanted)| (input, wanted, read(input)));
    let wrong: Vec<_> = results.filter(|(_, wanted, found)| *wanted != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_german_invoice_becomes_a_record_with_its_supplier_s_identifiers() {
    let reading = reading(&printed(&invoice()));
    assert_eq!(outline(&reading), ELBE);
    let [entry] = &reading.entries[..] else { panic!("{reading:?}") };
    assert_eq!((entry.money.minor, &*entry.reference), (119_000, "RE-2026-17"));
    assert_eq!(
        (&*entry.party.iban, &*entry.party.vat_id),
        ("DE89370400440532013000", "DE136695976")
    );
}

#[test]
fn invoices_in_english_french_italian_and_dutch_are_read() {
    let rows = [
        (
            "# Invoice\n\nInvoice number|A1B2-0007\nDate of issue|March 4, 2026\nDate due|April 3, 2026
            @160 Pinecone Labs, Inc.||Bill to\n12 Market Street||Hansa Bau GmbH\nSan Jose, CA 95113||Deichweg 7
            United States||28195 Bremen\n@300 Hosting|1|$1,200.00|$1,200.00\n\n||Subtotal|$1,200.00
            ||Total|$1,200.00\n||Amount due|$1,200.00",
            "invoice | Pinecone Labs, Inc. | A1B2-0007 | 2026-03-04 | 1200.00 | USD",
        ),
        (
            "Atelier Lune SARL\n4 rue Haute\n69001 Lyon\n@140 ||Client :\n||Hansa Bau GmbH\n||28195 Bremen
            @240 # Facture N° F-26/031 du 03/04/2026\n@400 ||Total HT|2 000,00 €\n||TVA 20 %|400,00 €
            ||Total TTC|2 400,00 €\n||Acompte versé|400,00 €\n||Net à payer|2 000,00 €",
            "invoice | Atelier Lune SARL | F-26/031 | 2026-04-03 | 2400.00 | EUR",
        ),
        (
            "Olivo Verde S.r.l.\nVia Roma 3\n00184 Roma\n@140 ||Spett.le\n||Hansa Bau GmbH\n||28195 Bremen
            @240 Fattura n. 88/A del 5 maggio 2026\n@400 ||Imponibile|€ 500,00\n||IVA 22%|€ 110,00
            ||Totale documento|€ 610,00",
            "invoice | Olivo Verde S.r.l. | 88/A | 2026-05-05 | 610.00 | EUR",
        ),
        (
            "Hansa Bau GmbH||Tulp Drukwerk B.V.\nDeichweg 7||Gracht 9\n28195 Bremen||1012 AB Amsterdam
            ||www.tulpdrukwerk.nl\n@200 # Factuur\n\nFactuurnummer|Factuurdatum|Vervaldatum
            2026.0412|07-06-2026|21-06-2026\n@400 ||Totaal excl. btw|100,00\n||Btw 21%|21,00\n||Te betalen|EUR 121,00",
            "invoice | Tulp Drukwerk B.V. | 2026.0412 | 2026-06-07 | 121.00 | EUR",
        ),
    ];
    assert_table(&rows, |rows| outline(&reading(&printed(rows))));
}

#[test]
fn the_gross_amount_is_the_one_that_the_arithmetic_bears_out() {
    let rows = [
        ("Summe|1.000,00\nMwSt. 19 %|190,00\nSumme|1.190,00", "1190.00"),
        ("Netto|1.000,00\nUSt. 19 %|190,00\nWir bitten um|1.190,00", "1190.00"),
        ("Gesamtbetrag|1.190,00\ndarin enthalten 19 % MwSt.|190,00", "1190.00"),
        ("Rechnungsbetrag|1.190,00\nAnzahlung|-500,00\nZahlbetrag|690,00", "1190.00"),
        ("Rechnungsbetrag|1.190,00\nBereits bezahlt|1.190,00\nZu zahlen|0,00", "1190.00"),
        ("Rechnungsbetrag|1.190,00\nZahlbetrag mit 2 % Skonto|1.166,20", "1190.00"),
        ("Summe|1.000,00\nRabatt|-100,00\nVersand|5,00\nGesamtsumme|905,00", "905.00"),
        ("Netto|1.000,00\n7 % USt.|35,00\n19 % USt.|95,00\nEndbetrag|1.130,00", "1130.00"),
        ("Summe|1.000,00|190,00|1.190,00\nMwSt.-Satz 19 %", "1190.00"),
        ("Total CHF|1'077.05", "1077.05"),
        ("Gesamt|1.000,- €", "1000.00"),
        ("Netto|1.000,00\nMwSt. 19 %|190,00\nGesamtbetrag|1.910,00", "?"),
        ("Gesamtbetrag|1.190,00\nGesamtbetrag|1.250,00\nRechnungsbetrag|1.190,00", "?"),
        ("Anzahlung|300,00\nRestbetrag|700,00", "?"),
        ("Vielen Dank", "?"),
    ];
    assert_table(&rows, |sums| field(&letter("Rechnung", HEAD, sums), "amount"));
}

#[test]
fn the_number_is_not_that_of_a_customer_an_order_or_an_earlier_invoice() {
    let rows = [
        ("Kundennummer: 5001\nRechnungs-Nr.:|RE 2026 / 17\nBestellnummer: 88", "RE 2026 / 17"),
        ("Kunden-Nr.|Rechnung Nr.|Datum\n5001|40017|02.11.2026", "40017"),
        ("Beleg-Nr.: 40017\nWie in unserer Rechnung 39001 angekündigt", "40017"),
        ("Nr.40017\nDatum: 02.11.2026", "40017"),
        ("Rechnungsnummer / Invoice no.: 40017", "40017"),
        ("Rechnungsnummer: 40017\nRechnungsnummer: 40018", "?"),
        ("Kundennummer: 5001\nSteuernummer: 22/333/44444", "?"),
    ];
    assert_table(&rows, |head| field(&letter("Rechnung", head, SUMS), "reference"));
}

#[test]
fn the_date_is_that_of_issue_and_is_not_guessed() {
    let rows = [
        ("Lieferdatum: 28.10.2026\nDatum: 2.11.26\nFällig am: 16.11.2026", "2026-11-02"),
        ("||Hamburg, den 2. November 2026", "2026-11-02"),
        ("Rechnung Nr. 17 vom 02.11.2026\nIhre Bestellung vom 01.10.2026", "2026-11-02"),
        ("Lieferdatum|28.10.2026\nZahlungsziel|16.11.2026", "?"),
        ("Rechnungsdatum: 31.02.2026", "?"),
    ];
    assert_table(&rows, |head| field(&letter("Rechnung", head, SUMS), "date"));
    let rows = [
        ("Total|120.00 EUR", "?"),
        ("Total|120.00 EUR\nDue date: 17/04/2026", "2026-04-03"),
        ("Total|120.00 EUR\nDue date: 03/18/2026", "2026-03-04"),
        ("Total|£120.00", "2026-04-03"),
    ];
    let start = "# Invoice 17\nInvoice date: 03/04/2026\nOne day of advice on site";
    assert_table(&rows, |rest| field(&format!("{start}\n{rest}"), "date"));
}

#[test]
fn a_dollar_sign_alone_names_no_currency() {
    let rows = [("", "?"), ("All amounts in CAD", "CAD"), ("Austin, TX 78701", "USD")];
    let start = "# Invoice 17\nOne day of advice on site\nTotal|$120.00";
    assert_table(&rows, |rest| field(&format!("{start}\n{rest}"), "currency"));
}

#[test]
fn the_recipient_is_never_taken_for_a_supplier_whose_name_is_only_in_its_logo() {
    let rows = format!(
        "Hansa Bau GmbH\nDeichweg 7\n28195 Bremen\n@250 # Rechnung\n{HEAD}\n{SUMS}\n@780 USt-IdNr. DE136695976"
    );
    let unknown = reading(&printed(&rows));
    assert!(unknown.entries.is_empty());
    assert_eq!(
        unknown.questions.iter().map(|it| &*it.topic).collect::<Vec<_>>(),
        ["invoice.party"]
    );

    let known = [Party {
        name: "Elbe Papier KG".into(),
        vat_id: "DE 136695976".into(),
        ..Party::default()
    }];
    let hints = Hints { known_parties: &known, ..Hints::default() };
    assert_eq!(outline(&read::read(&printed(&rows), &hints).unwrap()), ELBE);
}

#[test]
fn neither_a_delivery_address_nor_a_journey_names_the_supplier() {
    let rows = [
        ("Lieferadresse:\nLager Nord GmbH\nAm Hafen 2\n27568 Bremerhaven", "?"),
        ("Von: Hamburg\nAn: Berlin", "?"),
        ("Objekt:\nWohnpark Süd GmbH, Allee 4, 28199 Bremen", "?"),
        ("Verkäufer\nName:|Elbe Papier KG\nOrt:|Hamburg", "Elbe Papier KG"),
    ];
    let start = "Hansa Bau GmbH\nDeichweg 7\n28195 Bremen\n@200";
    assert_table(&rows, |rest| {
        field(&format!("{start} {rest}\n@330 # Rechnung\n{HEAD}\n{SUMS}"), "party")
    });
}

#[test]
fn the_buyer_s_identifiers_and_mistyped_ones_are_left_out() {
    let debited = format!("{SUMS}\nDer Betrag wird abgebucht von IBAN DE02 1203 0000 0000 2020 51");
    let rows = letter("Rechnung", &format!("{HEAD}\nIhre USt-IdNr.: ATU13585627"), &debited);
    assert_eq!(
        [field(&rows, "iban"), field(&rows, "vat_id")],
        ["DE89370400440532013000", "DE136695976"]
    );
    let mistyped = invoice().replace("0130 00", "0130 01").replace("695 976", "695 977");
    assert_eq!([field(&mistyped, "iban"), field(&mistyped, "vat_id")], ["?", "?"]);
}

#[test]
fn a_swiss_code_supplies_what_the_page_does_not_label() {
    let page = text("Für die Lieferung von Käse im Oktober danken wir Ihnen bestens");
    let reading = reading(&pdf(vec![[page, code(SWISS_CODE)].concat()]));
    assert_eq!(
        outline(&reading),
        "invoice | Bergwerk Käse AG | K/881 | 2026-11-02 | 1949.75 | CHF"
    );
    assert_eq!(reading.entries[0].party.iban, "CH4431999123000889012");
}

#[test]
fn a_girocode_that_contradicts_the_page_is_reported() {
    let rows = letter("Rechnung", HEAD, "Gesamtbetrag|1.000,00 €")
        .replace("DE89 3704 0044 0532 0130 00", "DE02 1203 0000 0000 2020 51");
    let reading = reading(&pdf(vec![[text(&rows), code(GIROCODE)].concat()]));
    let warnings: String = reading.warnings.iter().map(|it| it.en.clone()).collect();
    assert!(
        warnings.contains("DE89370400440532013000") && warnings.contains("1190.00"),
        "{warnings}"
    );
    assert_eq!(reading.questions[0].topic, "invoice.amount");
    assert_eq!(reading.invoice.unwrap().fields.iban, None);
}
