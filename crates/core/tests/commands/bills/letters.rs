//! The letter to the supplier, and its deadline.

use serde_json::{Value, json};

use model::Error;

use super::remedies::reclaimed;
use super::{OWN_IBAN, SUPPLIER};
use crate::desk::{Desk, HOUR, with};

fn draft(desk: &Desk, case: &Value, language: &str) -> Value {
    desk.call("case.letter", json!({"case_id": case["case_id"], "language": language, "sender": "Hansa Möbel GmbH\nKai 1"}))
}

fn save(desk: &Desk, case: &Value, format: &str, letter: &Value) -> Result<Vec<u8>, Error> {
    desk.download(
        "file.letter",
        json!({"case_id": case["case_id"], "format": format, "letter": letter}),
    )
}

#[test]
fn it_names_the_invoice_both_payments_the_amount_her_iban_and_a_deadline() {
    let (desk, case) = reclaimed();
    for (language, parts) in [
        ("de", ["RE-5520", "20.02.2026", "06.03.2026", "733,18", "17.11.2026"]),
        ("en", ["RE-5520", "2026-02-20", "2026-03-06", "733.18", "2026-11-17"]),
    ] {
        let letter = &draft(&desk, &case, language)["letter"];
        let body = letter["body"].as_str().unwrap();
        assert!(
            parts.iter().all(|it| body.contains(it)) && body.replace(' ', "").contains(OWN_IBAN),
            "{body}"
        );
        assert_eq!(letter["recipient"], SUPPLIER);
        let pdf = lopdf::Document::load_mem(&save(&desk, &case, "pdf", letter).unwrap()).unwrap();
        assert!(pdf.extract_text(&[1]).unwrap().contains("RE-5520"));
    }
}

#[test]
fn her_edits_go_into_an_unsent_mail_and_stay_text() {
    let (desk, case) = reclaimed();
    let letter = with(
        draft(&desk, &case, "en")["letter"].take(),
        json!({"mail_address": "buchhaltung@elbe.example"}),
    );
    let edited =
        with(letter.clone(), json!({"body": format!("Dear Ms Kruse, please pay to {OWN_IBAN}.")}));
    let mail = String::from_utf8(save(&desk, &case, "eml", &edited).unwrap()).unwrap();
    assert!(
        ["X-Unsent: 1", "buchhaltung@elbe.example", "Dear Ms Kruse"]
            .iter()
            .all(|it| mail.contains(it)),
        "{mail}"
    );
    for (field, wrong) in [
        ("mail_address", "a@b.example\r\nBcc: c@d.example"),
        ("subject", "Refund\r\nBcc: c@d.example"),
        ("iban", "DE89370400440532013001"),
        ("body", "Please pay to DE02120300000000202051."),
        ("deadline", "2026-11-02"),
    ] {
        let refusal = save(&desk, &case, "eml", &with(letter.clone(), json!({field: wrong})));
        assert_eq!(refusal.unwrap_err().field.unwrap(), field);
    }
}

#[test]
fn when_the_deadline_passes_the_case_comes_back_with_a_reminder() {
    let (desk, case) = reclaimed();
    save(&desk, &case, "pdf", &draft(&desk, &case, "de")["letter"]).unwrap();
    let overdue = || desk.call("queue.summary", json!({}))["reclaims_overdue"].clone();
    desk.clock.advance_seconds(14 * 24 * HOUR);
    assert_eq!(overdue(), 0);
    desk.clock.advance_seconds(24 * HOUR);
    assert_eq!((overdue(), &desk.case(&case)["is_reclaim_overdue"]), (json!(1), &json!(true)));
    let reminder = draft(&desk, &case, "de");
    assert!(reminder["letter"]["subject"].as_str().unwrap().starts_with("Erinnerung"));
    assert!(
        reminder["letter"]["body"]
            .as_str()
            .unwrap()
            .contains("am 03.11.2026 um Rückzahlung bis zum 17.11.2026")
    );
    save(&desk, &case, "pdf", &reminder["letter"]).unwrap();
    assert_eq!(overdue(), 0);
}
