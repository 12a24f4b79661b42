//! Each filled row is a record, is passed over for a reason, or is unreadable.

use model::detail::Detail;

use super::{OTHER_IBAN, OWN_IBAN, fates, records, try_read};
use crate::desk::Desk;
use crate::files::lines;

#[test]
fn a_dated_row_with_an_amount_is_no_total_because_of_a_word() {
    for name in
        ["Übertrag", "Total", "Balance Yoga GmbH", "Summe & Partner", "Saldo Treuhand", "Ergebnis"]
    {
        for row in [format!("{name};"), format!(";{name}")] {
            let text = format!(
                "Datum;Name;Text;Betrag\n2.3.26;{row};-50\n3.3.26;{row};-50\n4.3.26;{row};-7"
            );
            assert_eq!(fates(&text), "heading -50.00 -50.00 -7.00", "{text}");
        }
    }
}

#[test]
fn totals_and_balances_are_told_by_their_amount_or_their_lack_of_a_date() {
    for (rows, expected) in [
        ("2.3.26;Elbe;5\n3.3.26;Saale;7\n31.3.26;Total;12", "5.00 7.00 total"),
        ("2.3.26;Elbe;5\n3.3.26;Saale;7\n31.3.26;Summe März;12", "5.00 7.00 total"),
        ("2.3.26;Elbe;5\n3.3.26;Saale;7\n31.3.26;Total;13", "5.00 7.00 13.00"),
        ("1.3.26;Anfangssaldo;100\n2.3.26;Elbe;-5\n31.3.26;Saldo;95", "balance -5.00 balance"),
        ("2.3.26;Elbe;-5\n1.3.26;Anfangssaldo;100\n31.3.26;Endsaldo;95", "-5.00 balance balance"),
        ("2.3.26;Restsaldo;-5\n3.3.26;Elbe;-9\n4.3.26;Restsaldo;-7", "-5.00 -9.00 -7.00"),
        ("2.3.26;Elbe;-5\n31.3.26;Closing balance;995", "-5.00 balance"),
        (
            "2.3.26;Elbe;5\n;Summe Elbe;5\n3.3.26;Saale;7\n;Saale gesamt;7\n;;12",
            "5.00 total 7.00 total total",
        ),
        ("2.3.26;Elbe;5\n;Balance Yoga GmbH;7", "5.00 ?"),
        (
            "2.3.26;Elbe;5\nAlle Angaben ohne Gewähr\nDatum;Name;Betrag\n3.3.26;Saale;",
            "5.00 note heading ?",
        ),
    ] {
        assert_eq!(
            fates(format!("Datum;Name;Betrag\n{rows}")),
            format!("heading {expected}"),
            "{rows}"
        );
    }
}

#[test]
fn a_record_above_the_header_is_not_taken_for_a_title() {
    let text = "Kontostand:;31.03.2026;900,00\n02.03.2026;Elbe;5,00\nDatum;Name;Betrag\n03.03.2026;Saale;7,00";
    assert_eq!(fates(text), "balance ? heading 7.00");
}

#[test]
fn a_payment_that_has_not_happened_is_no_record() {
    for (status, expected) in [
        ("Umsatz vorgemerkt", "pending"),
        ("PENDING", "pending"),
        ("noch nicht gebucht", "pending"),
        ("In Bearbeitung", "pending"),
        ("offen", "pending"),
        ("Abgelehnt", "declined"),
        ("failed", "declined"),
        ("REVERTED", "cancelled"),
        ("Canceled", "cancelled"),
        ("Storniert", "cancelled"),
        ("Authorized", "authorisation"),
        ("Completed", "-5.00"),
        ("Refunded", "-5.00"),
        ("nicht abgerechnet", "-5.00"),
        ("teilweise storniert", "-5.00"),
    ] {
        for heading in ["Status", "Vermerk"] {
            let text = format!(
                "Buchungstag;Empfänger;Betrag;{heading}\n2.3.26;Elbe;-5;{status}\n3.3.26;Elbe;-7;gebucht"
            );
            assert_eq!(fates(&text), format!("heading {expected} -7.00"), "{text}");
        }
    }
}

#[test]
fn an_unpaid_invoice_is_a_record_and_a_cancelled_one_is_not() {
    let text = "Supplier,Invoice No,Date,Amount,Status\nElbe,1,2026-03-02,1,Pending\nElbe,2,2026-03-02,2,Open\n\
        Elbe,3,2026-03-02,3,AUTHORISED\nElbe,4,2026-03-02,4,Paid\nElbe,5,2026-03-02,5,VOIDED\nElbe,6,2026-03-02,6,Draft";
    assert_eq!(fates(text), "heading 1.00 2.00 3.00 4.00 cancelled no_booking");
    let flagged = "Lieferant;Datum;Betrag;Storniert\nElbe;2.3.26;5;ja\nElbe;2.3.26;5;nein";
    assert_eq!(fates(flagged), "heading cancelled 5.00");
    let delivery =
        "Lieferant;Datum;Betrag;Ware\nElbe;2.3.26;5;ausstehend\nElbe;3.3.26;7;abgeschlossen";
    assert_eq!(fates(delivery), "heading 5.00 7.00");
}

#[test]
fn the_reversal_of_a_cancelled_row_goes_with_it() {
    let text = "Lieferant;Rechnung;Datum;Betrag;Belegart;Status\nElbe;7;2.3.26;5;Rechnung;storniert\n\
        Elbe;7;3.3.26;-5;Storno;gebucht\nElbe;7;3.3.26;5;Rechnung;gebucht";
    assert_eq!(fates(text), "heading cancelled cancelled 5.00");
}

#[test]
fn a_pending_row_never_refuses_a_file_and_never_meets_its_booking() {
    let desk = Desk::new();
    let file = |date, value_date| {
        format!(
            "Buchungstag;Valuta;Empfänger;Verwendungszweck;Betrag\n{date};{value_date};Elbe;Rechnung 4711;-84,20"
        )
    };
    for pending in [file("offen", "--"), file("2.3.26", "vorgemerkt")] {
        assert_eq!(desk.import(pending.into())["files"][0]["rows"], 0);
    }
    let booked = desk.import(file("3.3.26", "3.3.26").into());
    assert_eq!((booked["files"][0]["new"].as_i64(), lines(&booked).len()), (Some(1), 0));
}

#[test]
fn a_title_can_mark_the_rows_below_it_as_pending() {
    let text = "Buchungstag;Empfänger;Betrag\nVorgemerkte Umsätze\n4.3.26;Elbe;-5\nGebuchte Umsätze\n3.3.26;Saale;-7";
    assert_eq!(fates(text), "heading note pending note -7.00");
}

#[test]
fn a_second_table_in_the_file_is_read_by_its_own_headings() {
    let text = format!(
        "IBAN;{OWN_IBAN}\nBuchungstag;Buchungstext;Betrag\n2.3.26;Miete;-5,00\n\
         IBAN;{OTHER_IBAN}\nBuchungstag;Buchungstext;Betrag\n2.3.26;Miete;-6,00\n\
         Karte;4111 **** 1111\nBuchungstag;Buchungstext;Referenz;Betrag\n3.3.26;Kiosk;4711;-7,00"
    );
    assert_eq!(fates(&text), "title heading -5.00 note heading -6.00 note heading -7.00");
    let entries = records(&text);
    let accounts: Vec<_> = entries.iter().filter_map(|it| it.detail(Detail::OwnAccount)).collect();
    assert_eq!(accounts, [OWN_IBAN, OTHER_IBAN, "4111****1111"]);
}

#[test]
fn a_batch_gives_way_to_its_parts_only_if_they_add_up() {
    let file = |second| {
        format!(
            "Datum;Buchungstext;Betrag Detail;ZKB-Referenz;Belastung CHF;Gutschrift CHF\n\
             02.03.2026;Sammelauftrag;;Z1;30.00;\n;Aare AG;10.00;;;\n;Reuss AG;{second};;;\n03.03.2026;Limmat AG;;Z2;;4.00"
        )
    };
    assert_eq!(fates(file("20.00")), "heading total -10.00 -20.00 4.00");
    assert_eq!(fates(file("19.00")), "heading -30.00 note note 4.00");
}

#[test]
fn a_stray_byte_is_named_by_its_line_and_windows_text_is_still_read() {
    let start = "Name;Datum;Betrag\nMüller;2.3.26;5\n";
    for mark in ["", "\u{feff}"] {
        let bytes = [mark.as_bytes(), start.as_bytes(), b"Caf\xe9;3.3.26;7"].concat();
        let error = try_read(bytes).unwrap_err();
        assert!(error.message.en.starts_with("Line 3 "), "{error}");
    }
    for name in ["Müller", "„Groß“", "Café €"] {
        let text = start.replace("Müller", name);
        assert_eq!(records(encoding_rs::WINDOWS_1252.encode(&text).0)[0].party.name, name);
    }
}
