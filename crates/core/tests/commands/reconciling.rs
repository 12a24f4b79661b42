mod held;

use serde_json::{Value, json};

use klaerliste_core::reading::upload::Upload;

use crate::desk::{Desk, invoice, with};

fn numbered(reference: &str, amount: &str) -> Value {
    with(invoice(reference), json!({"document": {"reference": reference, "amount": amount}}))
}

/// Each row is the target's id, the reference and the amount.
pub fn reconcile(desk: &Desk, rows: &[&str], options: Value) -> Value {
    let rows: String = rows.iter().map(|row| format!("{row};02.11.2026;Nordlicht\n")).collect();
    let bytes = format!("Buchungsnummer;Rechnungsnummer;Betrag EUR;Belegdatum;Kreditor\n{rows}")
        .into_bytes();
    let options = serde_json::from_value(with(json!({"target": "erp"}), options)).unwrap();
    let uploads = vec![Upload::of_bytes("erp.csv", bytes)];
    json!(desk.engine.reconcile(&desk.me, uploads, &options, &mut |_| Ok(())).unwrap())
}

fn open_rules(desk: &Desk) -> Vec<String> {
    let open = desk.cases().into_iter().filter(|case| case["status"] == "open");
    open.map(|case| format!("{} {}", case["rule"], case["document"]["reference"]).replace('"', ""))
        .collect()
}

#[test]
fn each_kind_of_difference_becomes_one_case_and_a_clear_match_settles() {
    let desk = Desk::new();
    for (id, reference, amount) in
        [("1", "A-101", "11"), ("2", "B-202", "22"), ("3", "C-303", "33"), ("4", "D-404", "44")]
    {
        desk.book(numbered(reference, amount), id);
    }
    for (reference, amount) in [("E-505", "55"), ("F-606", "66")] {
        desk.report(&desk.begin(numbered(reference, amount)), "unknown", None);
    }
    let rows = [
        "1;A 101;-11,00",
        "3;C-303;33,00",
        "9;C-303;33,00",
        "4;D-404;45,00",
        "5;E-505;55,00",
        "7;G-707;77,00",
    ];
    let before = desk.seq();
    let preview = reconcile(&desk, &rows, json!({"reading": {"dry_run": true}}));
    assert_eq!(desk.seq(), before);
    let report = reconcile(&desk, &rows, json!({}));
    assert_eq!(preview["counts"], report["counts"]);
    assert_eq!(
        json!([report["agreed"], report["settled"], report["still_unknown"]]),
        json!([1, 1, 1])
    );
    let expected = [
        "null F-606",
        "missing_there B-202",
        "twice_there C-303",
        "other_amount D-404",
        "unknown_here G-707",
    ];
    assert_eq!(open_rules(&desk), expected);
    assert_eq!(desk.begin(numbered("E-505", "55"))["target_id"], "5");
    assert_eq!(desk.case(&report["differences"][0])["records"][1]["target_id"], "9");
    assert_eq!(desk.verdict(numbered("G-707", "77")), "escalated match suspected_duplicate");

    desk.decide(&report["differences"][2], "confirm_existing", json!({"target_id": "2"}));
    let again = reconcile(&desk, &rows, json!({}));
    assert!(
        again["counts"].as_array().unwrap().iter().all(|count| count["new"] == 0),
        "{}",
        again["counts"]
    );
}

#[test]
fn split_lines_reversals_and_what_came_after_the_export_are_no_differences() {
    for (rows, options) in [
        (&["1;A-101;60,00", "1;A-101;40,00"][..], json!({})),
        (&[";A-101;50,00", ";A-101;50,00"], json!({})),
        (&["1;A-101;100,00", "2;A-101;100,00", "3;A-101;-100,00"], json!({})),
        (&["1;A-101;100,00", "8;Z-909;5,00"], json!({"ignore_unknown": true})),
        (&["8;Z-909;5,00", "9;Z-909;-5,00"], json!({"exported_at": "2026-11-03T09:00:00Z"})),
        (&["8;Z-909;5,00"], json!({"from": "2026-10-01", "through": "2026-10-31"})),
    ] {
        let desk = Desk::new();
        desk.book(numbered("A-101", "100"), "1");
        desk.book(with(numbered("B-202", "7"), json!({"target": "bank"})), "1");
        reconcile(&desk, rows, options);
        assert_eq!(open_rules(&desk), [""; 0], "{rows:?}");
    }
}

#[test]
fn a_row_that_may_be_anothers_settles_nothing() {
    let desk = Desk::new();
    desk.report(&desk.begin(numbered("A-101", "100")), "unknown", None);
    let twin = with(numbered("A-101", "100"), json!({"key": "twin"}));
    desk.decide(&desk.begin(twin.clone()), "not_duplicate", json!({}));
    desk.report(&desk.begin(twin), "unknown", None);
    let report = reconcile(&desk, &["1;A-101;100,00"], json!({}));
    assert_eq!(json!([report["settled"], report["still_unknown"]]), json!([0, 1]));
}

#[test]
fn a_record_of_something_that_never_ran_stops_its_retry() {
    let desk = Desk::new();
    desk.report(&desk.begin(numbered("A-101", "100")), "failed", None);
    reconcile(&desk, &["1;A-101;100,00"], json!({}));
    desk.clock.advance_seconds(5);
    assert_eq!(desk.verdict(numbered("A-101", "100")), "escalated known_key target_conflict");
}

#[test]
fn another_month_direction_or_a_reversed_row_settles_nothing_and_a_likeness_stops_an_approval() {
    for (document, rows, verdict) in [
        (json!({"date": "2026-12-02"}), &["1;A-101;100,00"][..], "execute"),
        (json!({}), &["1;A-101;100,00", "2;A-101;-100,00"], "execute"),
        (json!({}), &["1;A-101;-100,00"], "escalated"),
        (json!({"reference": null}), &["1;A-101;100,00"], "escalated"),
        (json!({"party": null, "party_number": "70012"}), &["1;A-101;100,00"], "escalated"),
    ] {
        let desk = Desk::new();
        let request = with(numbered("A-101", "100"), json!({"document": document}));
        desk.approve(&desk.report(&desk.begin(request.clone()), "unknown", None));
        assert_eq!(reconcile(&desk, rows, json!({"ignore_unknown": true}))["settled"], 0);
        assert_eq!(desk.begin(request)["verdict"], verdict, "{document} {rows:?}");
    }
}
