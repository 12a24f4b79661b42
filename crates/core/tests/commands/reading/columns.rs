//! Columns are recognised by what they hold, as well as by what they are called.

use model::detail::Detail;

use super::{OTHER_IBAN, OWN_IBAN, fates, outline, records};

#[test]
fn values_show_what_a_heading_does_not() {
    for (text, expected) in [
        ("Wann;Wer;Wieviel\n2.3.26;Elbe;5,50", "2 2026-03-02 5.50"),
        ("Buchungstag;Wert;Wieviel\n2.3.26;3.3.26;-5,50", "2 2026-03-02 -5.50"),
        ("Buchung;Tag;Betrag\nMiete;2.3.26;5", "2 2026-03-02 5.00"),
        (
            "Date (UTC),Amount (incl. VAT),Amount (excl. VAT)\n2026-03-02,119,100",
            "2 2026-03-02 119.00",
        ),
        (
            "Datum;Betrag;Soll;Haben\n2.3.26;;-5;\n3.3.26;9;;7",
            "2 2026-03-02 -5.00, 3 2026-03-03 7.00",
        ),
        ("Datum;Betrag;Kz\n2.3.26;5;S\n3.3.26;7;H", "2 2026-03-02 -5.00, 3 2026-03-03 7.00"),
        ("Datum;Betrag;Land\n2.3.26;5;D", "2 2026-03-02 5.00"),
        ("Datum;Betrag;MwSt\n2.3.26;1.200;191,60", "2 2026-03-02 1200.00"),
        ("Valuta;Betrag\n2.3.26;-1.200", "2 2026-03-02 -1200.00"),
        ("Fällig;Betrag\n2.3.26;5,50", "date?"),
        ("Datum;Steuer\n2.3.26;5,50", "amount?"),
        ("Wann;Bis;Betrag\n2.3.26;9.3.26;5,50", "date?"),
        ("Datum;Ohne;Mit\n2.3.26;1,00;1,19", "amount?"),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
}

#[test]
fn a_file_without_a_header_loses_no_row() {
    for (text, expected) in [
        ("02.03.2026;Miete;-5,50\n03.03.2026;Zins;7,00", "-5.50 7.00"),
        (
            "Umsätze März\n02.03.2026;Miete;-5,50\n03.03.2026;Zins;7,00\nSumme;;1,50",
            "title -5.50 7.00 total",
        ),
        ("02.03.2026;Miete;-5,50;94,50\n03.03.2026;Zins;7,00;101,50", "-5.50 7.00"),
        ("31.02.2026;Miete;-5,50\n03.03.2026;Zins;7,00\n04.03.2026;Zins;8,00", "? 7.00 8.00"),
    ] {
        assert_eq!(fates(text), expected, "{text}");
    }
}

#[test]
fn a_file_without_a_header_gives_party_number_account_and_currency() {
    let statement = records(format!(
        "{OWN_IBAN};Elbe GmbH;{OTHER_IBAN};Rechnung 4711;02.03.2026;04.03.2026;-5,50;USD\n\
         {OWN_IBAN};Ida Kranich;DE02120300000000202051;Beitrag März;03.03.2026;05.03.2026;7,00;USD"
    ));
    let first = &statement[0];
    assert_eq!(
        (&*first.party.name, &*first.party.iban, &*first.reference),
        ("Elbe GmbH", OTHER_IBAN, "4711")
    );
    assert_eq!(
        (first.date.unwrap().to_string().as_str(), first.money.currency.code()),
        ("2026-03-02", "USD")
    );
    assert_eq!(first.detail(Detail::OwnAccount), Some(OWN_IBAN));
    let list = records("Hof Lindner;RE-17;02.03.2026;5,50");
    assert_eq!((&*list[0].party.name, &*list[0].reference), ("Hof Lindner", "RE-17"));
}

#[test]
fn headings_in_two_rows_are_read_together() {
    let text = "Datum;Lieferant;Betrag;\n;;Netto;Brutto\n2.3.26;Elbe;100;119";
    assert_eq!(fates(text), "heading heading 119.00");
}
