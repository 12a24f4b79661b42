//! When the statement arrives.

use serde_json::{Value, json};

use super::{DUE, OTHER_IBAN, check, decision, pain, said};
use crate::bills::{BOOKED, IBAN, PAID_TWICE, after, files, found, incidents, open_cases, tell};
use crate::desk::Desk;

const OTHER: &str = "210,45 Rechnung RE-5531";
const BOTH: [&str; 2] =
    ["bank 0411 -733,18 Rechnung RE-5520", "bank 0411 -210,45 Rechnung RE-5531"];

fn decided(choice: &str) -> (Desk, Value) {
    let desk = after(&[BOOKED, PAID_TWICE[4]]);
    let run = check(&desk, pain("A", &[DUE, OTHER]));
    desk.call("run.decide", decision(&run, choice, &[1]));
    (desk, run)
}

fn prevented(desk: &Desk) -> Value {
    desk.call("report.get", json!({}))["prevented"]["count"].take()
}

#[test]
fn a_run_is_no_payment_and_its_movements_meet_it_without_a_case() {
    let desk = after(&[BOOKED, "bank 0102 -12,00 RE-1", "bank 1010 -13,00 RE-2"]);
    let file = pain("A", &[DUE, OTHER]);
    check(&desk, file.clone());
    assert_eq!(found(&desk, "5520")[0]["balance"]["paid"], "0.00");
    tell(&desk, &BOTH);
    let again = check(&desk, file);
    assert_eq!(
        (said(&again, "paid_on"), said(&again, "verdict")),
        (vec!["2026-11-04".to_owned(); 2], vec!["hold".to_owned(); 2])
    );
    assert_eq!(desk.cases().len(), 0);
    assert_eq!(said(&check(&desk, pain("B", &[DUE])), "reasons"), ["already_paid"]);
}

#[test]
fn what_she_released_opens_no_case_in_the_books_or_at_the_bank() {
    let (desk, _) = decided("release");
    tell(&desk, &["settled 0311 RE-5520 733,18"]);
    tell(&desk, &BOTH);
    assert_eq!(open_cases(&desk).len(), 0);
    tell(&desk, &["bank 2811 -733,18 Rechnung RE-5520"]);
    assert_eq!(incidents(&desk), ["paid_twice 733.18"]);
}

#[test]
fn what_was_left_out_and_paid_all_the_same_is_raised_once_and_was_not_prevented() {
    let (desk, _) = decided("leave_out");
    tell(&desk, &["settled 0311 RE-5520 733,18", BOTH[1]]);
    assert_eq!((open_cases(&desk).len(), prevented(&desk)), (0, json!(1)));
    tell(&desk, &BOTH);
    assert_eq!((incidents(&desk), prevented(&desk)), (vec!["paid_twice 733.18".into()], json!(0)));
}

#[test]
fn so_is_a_payment_to_the_iban_that_she_refused_and_it_can_be_reclaimed() {
    let desk = after(&[BOOKED, "bank 1010 -12,00 RE-1"]);
    let run = check(&desk, pain("A", &[&format!("{OTHER_IBAN} {DUE}")]));
    desk.call("run.decide", decision(&run, "leave_out", &[1]));
    desk.import(
        String::from_utf8(files(&BOTH[..1]).remove(0)).unwrap().replace(IBAN, OTHER_IBAN).into(),
    );
    desk.call("finding.search", json!({}));
    assert_eq!(incidents(&desk), ["paid_anyway 733.18"]);
    let case = desk.decide(
        &open_cases(&desk)[0],
        "compensate",
        json!({"remedies": [{"action": "refund"}]}),
    );
    assert_eq!(case["remedies"][0]["outstanding"], "733.18");
}

#[test]
fn a_bank_that_debits_the_run_in_one_sum_shows_both() {
    let batch = |amount| {
        format!(
            "Buchungstag;Verwendungszweck;Betrag EUR\n04.11.26;SEPA-Sammelüberweisung;-{amount}"
        )
        .into_bytes()
    };
    let (desk, _) = decided("leave_out");
    desk.import(batch("943,63"));
    assert_eq!(incidents(&desk), ["paid_anyway 733.18"]);

    let desk = after(&[BOOKED]);
    check(&desk, pain("A", &[DUE, OTHER]));
    desk.import(batch("943,63"));
    assert_eq!(
        (said(&check(&desk, pain("B", &[DUE])), "reasons"), desk.cases().len()),
        (vec!["already_paid".into()], 1)
    );
}
