//! A currency is read, or assumed with a reason, or asked for.

use serde_json::json;

use super::{SWISS_IBAN, try_read};
use crate::desk::Desk;

/// The first record's currency, with `~` if a warning says why it is assumed, or `?`.
fn currency(text: &str) -> String {
    let reading = try_read(text).unwrap();
    let Some(entry) = reading.entries.first() else {
        assert_eq!(reading.questions[0].topic, "currency", "{text}");
        return "?".to_owned();
    };
    let is_assumed = reading.warnings.iter().any(|it| it.en.contains("is assumed, because"));
    format!("{}{}", if is_assumed { "~" } else { "" }, entry.money.currency)
}

#[test]
fn a_currency_is_never_guessed_in_silence() {
    let swiss_account = format!("IBAN;{SWISS_IBAN}\nDatum;Betrag\n2.3.26;-5.50");
    for (text, expected) in [
        ("Datum;Betrag;Einh.\n2.3.26;5;CHF", "CHF"),
        ("Datum;Betrag;Valuta\n2.3.26;5;CHF", "CHF"),
        (
            "Datum;Originalbetrag;Originalwährung;Buchungsbetrag;Buchungswährung\n2.3.26;6;USD;5;EUR",
            "EUR",
        ),
        ("Datum;Betrag;Fremdwährungsbetrag;Währung\n2.3.26;5;6;USD", "~EUR"),
        ("Alle Beträge in CHF\nDatum;Betrag\n2.3.26;5", "CHF"),
        ("Währung:;SEK\nDatum;Betrag\n2.3.26;5", "SEK"),
        (&swiss_account, "~CHF"),
        ("Datum;Betrag\n2.3.26;1'200.50", "~CHF"),
        ("Datum;Betrag\n2.3.26;5,50", "~EUR"),
        ("Date,Amount\n2026-03-02,$5.50", "~USD"),
        ("Date,Amount\n31/03/2026,\"1,200.50\"", "?"),
        ("Datum;Betrag;Währung\n2.3.26;5;CHF\n3.3.26;7;", "?"),
    ] {
        assert_eq!(currency(text), expected, "{text}");
    }
}

#[test]
fn the_answer_about_a_currency_is_remembered_for_the_same_headings() {
    let desk = Desk::new();
    let file = |day| vec![format!("Date,Amount\n{day}/03/2026,5.50").into_bytes()];
    assert!(desk.try_import(file(30), json!({})).is_err());
    let answer = json!({"mappings": [{"columns": {"currency": "GBP"}}]});
    for (day, options) in [(30, answer), (31, json!({}))] {
        let report = desk.try_import(file(day), options).unwrap();
        assert_eq!(report["files"][0]["totals"], json!({"GBP": "5.50"}));
    }
}
