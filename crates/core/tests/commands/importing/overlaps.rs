//! An overlap is a run of rows. An equal row that stands alone is a second booking.

use serde_json::{Value, json};

use model::Code;

use super::{counts, withdraw};
use crate::desk::Desk;

/// Each letter is an invoice. `a` to `h` are of February, and those after them of March.
fn table(letters: &str) -> Vec<u8> {
    let mut text = "Lieferant;Rechnungsnummer;Belegdatum;Betrag;Währung\n".to_owned();
    for letter in letters.bytes() {
        let number = u32::from(letter - b'a');
        let (day, month) = if number < 8 { (14 + 2 * number, 2) } else { (number - 6, 3) };
        let (party, cents) = (char::from(letter).to_string().repeat(6), 10_013 + 1_777 * number);
        text += &format!(
            "{party};{};{day}.{month}.2026;{},{:02};EUR\n",
            50_000 + 937 * number,
            cents / 100,
            cents % 100
        );
    }
    text.into()
}

fn after_february(letters: &str) -> (Desk, Result<Value, model::Error>) {
    let desk = Desk::new();
    desk.import(table("abcdefgh"));
    let report = desk.try_import(vec![table(letters)], json!({}));
    (desk, report)
}

#[test]
fn a_run_is_an_overlap_and_a_row_that_stands_alone_is_a_case() {
    for (letters, new, cases) in [
        ("fghijk", 3, 0),
        ("ghijk", 3, 0),
        ("hijk", 3, 0),
        ("kjihg", 3, 0),
        ("iajbkcdefgh", 3, 0),
        ("fjhkgi", 3, 0),
        ("ceg", 0, 0),
        ("icjk", 4, 1),
        ("ihjk", 4, 1),
        ("aijk", 4, 1),
        ("gijk", 4, 1),
        ("ijkh", 4, 1),
        ("c", 1, 1),
        ("ibjkem", 6, 2),
        ("fghicjk", 4, 1),
        ("fghbijk", 4, 1),
    ] {
        let (desk, report) = after_february(letters);
        assert_eq!(counts(&report.expect(letters)), json!([new, cases]), "{letters}");
        assert_eq!(counts(&desk.import(table(letters))), json!([0, 0]), "{letters} again");
    }
}

#[test]
fn the_lines_of_one_document_are_no_run() {
    let file = |rows: &[&str]| {
        format!("Lieferant;Rechnungsnummer;Datum;Betrag;Währung;Kostenstelle\n{}", rows.join("\n"))
            .into_bytes()
    };
    let split = "Elbe;4711;10.02.2026;84,20;EUR;1\nElbe;4711;10.02.2026;17,35;EUR;2\nElbe;4711;10.02.2026;61,90;EUR;3";
    let desk = Desk::new();
    desk.import(file(&["Nord;1;02.02.2026;5,10;EUR;1", split, "Süd;2;27.02.2026;6,10;EUR;1"]));
    let march =
        desk.import(file(&["Ost;3;02.03.2026;7,10;EUR;1", split, "West;4;09.03.2026;8,10;EUR;1"]));
    assert_eq!(march["files"][0]["new"], 5);
}

#[test]
fn a_list_of_open_items_is_asked_about_once() {
    for letters in ["bdfij", "bghij", "aicjek"] {
        let error = after_february(letters).1.unwrap_err();
        assert_eq!(
            (error.code, error.field.as_deref()),
            (Code::AmbiguousFile, Some("repeats")),
            "{letters}"
        );
    }
    let answered = |answer| {
        let desk = after_february("bdfij").0;
        let preview = desk.try_import(vec![table("bdfij")], json!({"dry_run": true})).unwrap();
        assert!(
            preview["files"][0]["questions"][0]["message"]["en"]
                .as_str()
                .unwrap()
                .contains("line 2, 3, 4")
        );
        let report =
            desk.try_import(vec![table("bdfij")], json!({"mappings": [{"repeats": answer}]}));
        (desk, counts(&report.unwrap()))
    };
    assert_eq!(answered("new").1, json!([5, 3]));
    let (desk, first) = answered("same");
    assert_eq!(first, json!([2, 0]));
    assert_eq!(counts(&desk.import(table("dklm"))), json!([3, 0]));
}

#[test]
fn a_decision_on_a_second_booking_does_not_clear_a_third() {
    let (desk, march) = after_february("icjk");
    desk.decide(&march.unwrap()["cases"][0], "not_duplicate", json!({}));
    assert_eq!(counts(&desk.import(table("icjkl"))), json!([1, 0]));
    assert_eq!(counts(&desk.import(table("mcno"))), json!([4, 1]));
}

#[test]
fn a_row_counts_as_long_as_any_import_holds_it() {
    let february_withdrawn = || {
        let desk = Desk::new();
        let (february, march) = (desk.import(table("abcdefgh")), desk.import(table("fghijk")));
        withdraw(&desk, &february);
        (desk, march)
    };
    for (letters, new, cases) in
        [("lgmn", 4, 1), ("lcmn", 4, 0), ("abcdefgh", 5, 0), ("fghijkl", 1, 0)]
    {
        let desk = february_withdrawn().0;
        assert_eq!(counts(&desk.import(table(letters))), json!([new, cases]), "{letters}");
    }
    let (desk, march) = february_withdrawn();
    withdraw(&desk, &march);
    assert_eq!(counts(&desk.import(table("abcdefgh"))), json!([8, 0]));
}
