//! "Have we paid that already?"

use serde_json::json;

use super::{BOOKED, IBAN, PAID_TWICE, SUPPLIER, after, found, open_cases, tell};

#[test]
fn a_bill_without_a_case_is_found_by_supplier_number_amount_or_iban() {
    let desk = after(&[
        "booked 0402 RE-5520 1733,18",
        "bank 2002 -1698,52 RE-5520",
        "booked 0502 77120 88,00 7=70500",
    ]);
    for text in [
        "elbe",
        "Elbe Papier KG",
        "5520",
        "re 5520",
        "1.733,18 €",
        "1733.18",
        "1698,52",
        IBAN,
        "DE02 1203 0000 0000 2020 51",
        "Elbe 5520",
    ] {
        let bills = found(&desk, text);
        assert_eq!(
            Vec::from_iter(bills.iter().map(|it| &it["last_paid"])),
            ["2026-02-20"],
            "{text}"
        );
    }
    for text in ["Nordlicht", "5521", "Elbe 77120", "'; --", "%"] {
        assert_eq!(found(&desk, text).len(), 0, "{text}");
    }
}

#[test]
fn a_supplier_has_its_bills_series_ibans_and_decisions() {
    let desk = after(&PAID_TWICE);
    tell(
        &desk,
        &Vec::from_iter(
            (4..9).map(|month| format!("booked 010{month} RE-6{month}{month}1 150,00")),
        ),
    );
    desk.decide(&open_cases(&desk)[0], "compensate", json!({"remedies": [{"action": "refund"}]}));
    let supplier =
        desk.call("supplier.get", json!({"entry_id": found(&desk, "5520")[0]["entry_id"]}));
    assert_eq!(
        json!([supplier["names"][0], supplier["accounts"], supplier["overpaid"]]),
        json!([SUPPLIER, ["70011"], {"EUR": "733.18"}])
    );
    assert_eq!(supplier["bills"].as_array().unwrap().len(), 6);
    assert_eq!(
        json!([supplier["series"][0]["amount"], supplier["series"][0]["count"]]),
        json!(["150.00", 5])
    );
    assert_eq!(
        json!([supplier["ibans"][0]["iban"], supplier["ibans"][0]["payments"]]),
        json!([IBAN, 2])
    );
    assert_eq!(supplier["cases"][0]["reason"], "geprüft");
}

#[test]
fn a_case_shows_the_suppliers_neighbouring_bills() {
    let desk = after(&[
        "booked 2001 RE-5410 88,10",
        BOOKED,
        BOOKED,
        "booked 2002 RE-5633 91,70",
        "booked 0502 77120 88,00 7=70500",
    ]);
    let case = &open_cases(&desk)[0];
    let numbers =
        case["neighbours"].as_array().unwrap().iter().map(|it| &it["document"]["reference"]);
    assert_eq!(Vec::from_iter(numbers), ["RE-5410", "RE-5520", "RE-5633"]);
}
