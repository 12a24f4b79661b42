//! Importing again what the readers of format 6 have misread. `tests/fixtures/misread/make` made the folder.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::bank_files::{camt, paid, singly};
use super::{counts, withdraw};
use crate::desk::Desk;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/misread").join(name)
}

fn upgraded() -> Desk {
    Desk::upgraded("misread")
}

fn again(desk: &Desk, name: &str) -> Value {
    desk.import(std::fs::read(fixture(name)).unwrap())
}

fn open_cases(desk: &Desk) -> Vec<Value> {
    let page = desk.call("case.list", json!({"status": "open"}));
    page["cases"].as_array().unwrap().iter().map(|case| desk.case(case)).collect()
}

fn are_counting(case: &Value) -> Vec<&Value> {
    case["records"].as_array().unwrap().iter().map(|record| &record["file"]["counts"]).collect()
}

#[test]
fn the_same_file_adds_what_was_dropped_and_corrects_the_rest_without_a_new_case() {
    let desk = upgraded();
    assert_eq!(open_cases(&desk).len(), 2);
    let report = again(&desk, "giro.csv");
    assert_eq!((counts(&report), &report["files"][0]["corrected"]), (json!([1, 0]), &json!(7)));

    // The pending row's case is closed, the decided one stays decided, and the true one goes on.
    let open = open_cases(&desk);
    assert_eq!((open.len(), &open[0]["document"]["party"]), (1, &json!("Werft Petersen")));
    assert_eq!(are_counting(&open[0]), [true, true]);
    assert_eq!(desk.cases().len(), 3);
    assert_eq!(again(&desk, "giro.csv")["import_id"], Value::Null);

    // The invoice number that the SEPA tags hid is now matched, and a third payment joins its case.
    let april = singly(&[
        paid(20, 73_115, "Segelmacherei Brandt", "Rechnung 50117"),
        paid(20, 241_273, "Werft Petersen", "Rechnung 90442"),
    ]);
    assert_eq!(counts(&desk.import(camt(53, &april).into())), json!([2, 2]));
    assert_eq!(desk.case(&open[0])["record_count"], 3);
}

#[test]
fn a_second_booking_that_was_taken_for_the_first_is_added() {
    let desk = upgraded();
    assert_eq!(again(&desk, "april.csv")["import_id"], Value::Null);
    assert_eq!(counts(&again(&desk, "may.csv")), json!([1, 1]));
    assert_eq!(counts(&again(&desk, "may.csv")), json!([0, 0]));
}

#[test]
fn a_later_export_knows_the_misread_rows_and_the_old_file_knows_what_that_has_added() {
    let giro = std::fs::read_to_string(fixture("giro.csv")).unwrap();
    let later = giro.replace(
        "06.03.26;06.03.26;LASTSCHRIFT;Rechnung 31856;Hafenstrom;-264,18;EUR;Umsatz vorgemerkt",
        "09.03.26;09.03.26;LASTSCHRIFT;Rechnung 5;Netzwerk;-12,00;EUR;Umsatz gebucht",
    );
    let statement = singly(&[
        paid(2, 73_115, "Segelmacherei Brandt", "Rechnung 50117"),
        paid(3, 11_900, "Balance Yoga Lindau", "Kurs im Februar"),
    ]);
    for (file, new) in [(later, 2), (camt(53, &statement), 1)] {
        let desk = upgraded();
        assert_eq!(counts(&desk.import(file.into())), json!([new, 0]));
        assert_eq!(counts(&again(&desk, "giro.csv")), json!([0, 0]));
    }
}

#[test]
fn a_movement_that_two_exports_brought_twice_becomes_one_and_no_case() {
    for names in [["short.csv", "long.csv"], ["long.csv", "short.csv"]] {
        let (apart, together) = (upgraded(), upgraded());
        for name in names.iter().chain(&names) {
            assert_eq!(counts(&again(&apart, name)), json!([0, 0]), "{names:?}");
        }
        let files = names.map(|name| std::fs::read(fixture(name)).unwrap()).to_vec();
        assert_eq!(counts(&together.try_import(files, json!({})).unwrap()), json!([0, 0]));
        for desk in [apart, together] {
            let second = singly(&[paid(30, 34_872, "Kompass Lüders", "Rechnung 64019")]);
            let report = desk.import(camt(53, &second.replace("2026-03", "2026-05")).into());
            assert_eq!(desk.case(&report["cases"][0])["record_count"], 2, "{names:?}");
        }
    }
}

#[test]
fn a_duplicate_that_a_misread_payment_had_cancelled_is_found() {
    assert_eq!(counts(&again(&upgraded(), "ledger.csv")), json!([0, 1]));
}

#[test]
fn withdrawing_the_correction_gives_an_open_case_its_earlier_rows_back() {
    let desk = upgraded();
    withdraw(&desk, &again(&desk, "giro.csv"));
    assert_eq!(are_counting(&open_cases(&desk)[0]), [true, true]);
    assert_eq!(counts(&again(&desk, "giro.csv")), json!([1, 0]));
    assert_eq!(are_counting(&open_cases(&desk)[0]), [true, true]);
}

#[test]
fn reading_a_file_anew_does_not_bring_an_erased_person_back() {
    let (desk, terms) = (upgraded(), json!(["Segelmacherei Brandt"]));
    let preview = desk.call("erasure.preview", json!({"terms": terms}));
    desk.call("erasure.run", json!({"terms": terms, "preview_id": preview["preview_id"], "reason": "Antrag", "despite_retention": true}));
    assert_eq!(counts(&again(&desk, "giro.csv")), json!([1, 0]));
    let named = "SELECT count(*) FROM entries WHERE fields LIKE '%Brandt%'";
    assert_eq!(desk.sql().query_row(named, [], |row| row.get(0)), Ok(0));
}

#[test]
fn another_sheet_of_a_workbook_corrects_nothing() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, date) in [("Januar", "15.01.2026"), ("Februar", "15.02.2026")] {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        sheet.write_row(0, 0, ["Lieferant", "Datum", "Betrag", "Währung"]).unwrap();
        sheet.write_row(1, 0, ["Hausverwaltung", date, "900,00", "EUR"]).unwrap();
    }
    let (desk, bytes) = (Desk::new(), workbook.save_to_buffer().unwrap());
    for (sheet, new) in [("Januar", 1), ("Februar", 1), ("Januar", 0)] {
        let report =
            desk.try_import(vec![bytes.clone()], json!({"mappings": [{"sheet": sheet}]})).unwrap();
        assert_eq!([&report["files"][0]["new"], &report["files"][0]["corrected"]], [new, 0]);
    }
}
