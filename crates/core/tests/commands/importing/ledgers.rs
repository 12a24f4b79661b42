//! What a ledger's or a bank's table raises, and what it holds at the gate.

use serde_json::json;

use super::counts;
use crate::desk::{Desk, with};
use crate::restoring::request;

fn cases(heading: &str, rows: &[&str]) -> i64 {
    let text = format!("{heading}\n{}", rows.join("\n"));
    counts(&Desk::new().import(text.into()))[1].as_i64().unwrap()
}

#[test]
fn a_listed_invoice_is_held_at_the_gate_whatever_its_sign_status_or_text() {
    let document = json!({"party": "Elbe KG", "reference": "EL-88213", "date": "2026-03-02", "amount": "842.52", "currency": "EUR"});
    for (heading, rows) in [
        ("Belegart", &["-842,52;KR"][..]),
        ("Belegart", &["-842,52;KR", "842,52;KZ"]),
        ("Belegart", &["-842,52;KR", "-842,52;KR"]),
        ("Belegart", &["842,52;Rechnung (Lastschrift)"]),
        ("Status", &["842,52;Zahlung ausstehend", "5,00;Abgeschlossen"]),
        ("Buchungstext", &["842,52;Zahlung bis 30.03."]),
    ] {
        let desk = Desk::new();
        let rows: String =
            rows.iter().map(|row| format!("\n02.03.2026;Elbe KG;EL-88213;{row}")).collect();
        desk.import(format!("Datum;Lieferant;Rechnungsnummer;Betrag EUR;{heading}{rows}").into());
        let sent = with(request("k"), json!({"document": document}));
        assert_eq!(desk.verdict(sent), "escalated match suspected_duplicate", "{rows}");
    }
}

#[test]
fn a_counter_entry_cancels_only_if_it_says_so_or_repeats_the_text() {
    for (text, expected) in
        [("Bank", 1), ("Überweisung", 1), ("Storno", 0), ("Korrektur Papier", 0)]
    {
        let counter_entry = format!("12.03.2026;Elbe KG;88213;{text};842,52;");
        let rows = [
            "02.03.2026;Elbe KG;88213;Papier;;842,52",
            "09.03.2026;Elbe KG;88213;Papier;;842,52",
            &counter_entry,
        ];
        assert_eq!(
            cases("Datum;Lieferant;Rechnungsnummer;Buchungstext;Soll;Haben", &rows),
            expected,
            "{text}"
        );
    }
    let invoice = "02.03.2026;Rechnung;Elbe KG;4711;500,00";
    let rows = [invoice, invoice, "09.03.2026;Stornorechnung;Elbe KG;4711;500,00"];
    assert_eq!(cases("Datum;Art;Lieferant;Rechnungsnummer;Betrag EUR", &rows), 0);
}

#[test]
fn a_status_counts_with_a_reason_behind_it_and_an_unknown_one_is_named() {
    let file = |status: &str| {
        format!(
            "Datum;Empfänger;Verwendungszweck;Betrag EUR;Status\n2.3.26;Elbe KG;RE 4711;-100,00;{status}\n3.3.26;Elbe KG;RE 4711;-100,00;Ausgeführt"
        )
    };
    for status in
        ["Declined - insufficient funds", "Storniert am 06.03.2026", "On Hold", "Pending approval"]
    {
        assert_eq!(counts(&Desk::new().import(file(status).into())), json!([1, 0]), "{status}");
    }
    let report = Desk::new().import(file("Teilweise storniert").into());
    assert_eq!(counts(&report), json!([2, 1]));
    assert!(report["files"][0]["warnings"].to_string().contains("Teilweise storniert"));
}

#[test]
fn a_return_cancels_its_payment_though_a_fee_is_booked_with_it() {
    for (paid, back, expected) in
        [("100,00", "-103,00", 0), ("-100,00", "97,50", 0), ("-100,00", "40,00", 1)]
    {
        let payment = |day| format!("{day}.03.26;Überweisung;Rechnung 4711;Elbe KG;{paid}");
        let rows =
            [&*payment(2), &format!("4.03.26;Retoure;Rechnung 4711;Elbe KG;{back}"), &payment(16)];
        assert_eq!(
            cases("Buchungstag;Buchungstext;Verwendungszweck;Empfänger;Betrag EUR", &rows),
            expected,
            "{back}"
        );
    }
}

#[test]
fn a_double_payment_is_found_in_the_barest_of_tables() {
    let own = "AT611904300234573201";
    for (heading, row) in [
        ("", "{day}.03.2026;Werft AG;Rechnung 9001;-55,10;EUR"),
        (
            "",
            &format!(
                "{own};Rechnung 4711 FE/0000012{{day}} BKAUATWW AT483200000012345864 Elbe KG;{{day}}.03.2026;-55,10;EUR"
            ),
        ),
        ("Datum;Buchungstext;Betrag EUR", "{day}.03.2026;Überweisung Elbe KG Rechnung 4711;-55,10"),
    ] {
        let rows = ["02", "23"].map(|day| row.replace("{day}", day));
        assert_eq!(cases(heading, &[&rows[0], &rows[1]]), 1, "{row}");
    }
}

#[test]
fn a_date_or_a_year_in_the_purpose_is_not_the_invoice() {
    for (first, second, expected) in [
        ("Rechnung vom 1. März 2026 Nr. 88213", "Rechnung 88213", 1),
        ("Rechnung 2026 / 0412", "Rechnung 2026 / 0977", 0),
        ("RE 2026 0412", "Rechnung 2026/0412", 1),
    ] {
        let rows =
            [format!("2.3.26;Elbe KG;{first};-55,10"), format!("9.3.26;Elbe KG;{second};-55,10")];
        assert_eq!(
            cases("Datum;Empfänger;Verwendungszweck;Betrag EUR", &[&rows[0], &rows[1]]),
            expected,
            "{first}"
        );
    }
}

#[test]
fn a_payment_of_several_invoices_is_no_total() {
    let text = "Datum;Empfänger;Verwendungszweck;Betrag EUR\n2.3.26;Elbe;RE 4711;-100\n3.3.26;Werft;RE 4712;-50\n4.3.26;;Summe Rechnungen 4711 4712;-150";
    assert_eq!(Desk::new().import(text.into())["files"][0]["rows"], 3);
}
