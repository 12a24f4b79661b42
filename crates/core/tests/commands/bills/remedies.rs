//! From the decision to the money.

use serde_json::{Value, json};

use model::Code;

use super::{PAID_TWICE, after, balance, incidents, open_cases, tell};
use crate::desk::Desk;

pub fn reclaimed() -> (Desk, Value) {
    let desk = after(&PAID_TWICE);
    let remedies = json!([{"action": "refund"}, {"action": "reversal"}]);
    let case = desk.decide(&open_cases(&desk)[0], "compensate", json!({"remedies": remedies}));
    (desk, case)
}

fn outstanding(case: &Value) -> Vec<&str> {
    case["remedies"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["outstanding"].as_str().unwrap())
        .collect()
}

fn settle(desk: &Desk, case: &Value, way: &str, amount: Option<&str>) -> Value {
    desk.call(
        "case.settle",
        desk.about(case, json!({"way": way, "amount": amount, "date": "2026-10-15"})),
    )
}

pub fn accept(desk: &Desk, case: &Value) -> Value {
    desk.call("case.accept_arrivals", desk.about(case, json!({"language": "de"})))
}

fn figures(desk: &Desk) -> String {
    let report = desk.call("report.get", json!({}));
    let names = ["found", "prevented", "reversed", "recovered", "outstanding"];
    for name in names {
        assert_eq!(
            desk.call("case.list", report[name]["filter"].clone())["total"],
            report[name]["count"]
        );
    }
    names.map(|name| report[name]["sums"]["EUR"].as_str().unwrap_or("0")).join(" ")
}

#[test]
fn reclaim_and_reversal_are_each_carried_out_on_their_own_and_in_parts() {
    let (desk, case) = reclaimed();
    assert_eq!(
        (outstanding(&case), figures(&desk)),
        (vec!["733.18"; 2], "733.18 0 0 0 733.18".into())
    );
    assert_eq!(
        desk.call("overview.get", json!({}))["to_recover"]["sums"],
        json!({"EUR": "733.18"})
    );
    assert_eq!(outstanding(&settle(&desk, &case, "refund", Some("500"))), ["233.18", "733.18"]);
    for (wrong, field) in [
        (json!({"amount": "233.19"}), "amount"),
        (json!({"amount": "0"}), "amount"),
        (json!({"date": "2026-11-04"}), "date"),
    ] {
        let request = crate::desk::with(json!({"way": "offset", "date": "2026-10-15"}), wrong);
        assert_eq!(desk.refusal("case.settle", desk.about(&case, request)).field.unwrap(), field);
    }
    assert_eq!(settle(&desk, &case, "reversal", None)["status"], "awaiting_outcome");
    assert_eq!(figures(&desk), "733.18 0 733.18 500.00 233.18");
    assert_eq!(settle(&desk, &case, "offset", None)["status"], "resolved");
    assert_eq!(figures(&desk), "733.18 0 733.18 733.18 0");
    assert_eq!(desk.call("overview.get", json!({}))["recovered"]["sums"], json!({"EUR": "733.18"}));
}

#[test]
fn an_amount_that_was_recorded_by_mistake_is_taken_back() {
    let (desk, case) = reclaimed();
    let receipt_id =
        &settle(&desk, &case, "refund", Some("500"))["remedies"][0]["receipts"][0]["receipt_id"];
    let undone = desk.call(
        "case.unsettle",
        desk.about(&case, json!({"receipt_id": receipt_id, "reason": "Vertippt"})),
    );
    assert_eq!(outstanding(&undone), ["733.18"; 2]);
}

#[test]
fn a_refund_that_arrives_is_shown_and_counts_once_beside_what_was_recorded_by_hand() {
    let (desk, case) = reclaimed();
    assert_eq!(
        desk.refusal("case.accept_arrivals", desk.about(&case, json!({}))).code,
        Code::NotOffered
    );
    settle(&desk, &case, "refund", Some("500"));
    tell(&desk, &["bank 1510 500,00 Erstattung RE-5520"]);
    assert_eq!(desk.case(&case)["arrivals"], json!([]));
    tell(
        &desk,
        &[
            "booked 2010 RE-5520 -733,18 14=Storno",
            "settled 2210 RE-5520 -233,18",
            "bank 2210 233,18 Rest RE-5520",
        ],
    );
    let shown = desk.case(&case);
    assert_eq!(balance(&shown), "733.18 733.18 1466.36 733.18 0.00 0.00");
    assert_eq!(
        shown["arrivals"],
        json!([{"way": "reversal", "amount": "733.18", "date": "2026-10-20"}, {"way": "refund", "amount": "233.18", "date": "2026-10-22"}])
    );
    assert_eq!(accept(&desk, &case)["status"], "resolved");
    assert_eq!((figures(&desk), desk.cases().len()), ("733.18 0 733.18 733.18 0".into(), 1));
}

#[test]
fn a_later_payment_that_is_short_by_the_overpayment_offsets_it() {
    let desk = after(&[PAID_TWICE[0], PAID_TWICE[4], PAID_TWICE[5]]);
    let case = desk.decide(
        &open_cases(&desk)[0],
        "compensate",
        json!({"remedies": [{"action": "refund"}]}),
    );
    tell(&desk, &["booked 0204 RE-5704 1000,00", "bank 2004 -266,82 RE-5704"]);
    assert_eq!(
        desk.case(&case)["arrivals"],
        json!([{"way": "offset", "amount": "733.18", "date": "2026-04-20"}])
    );
    assert_eq!(accept(&desk, &case)["status"], "resolved");
    assert_eq!(super::found(&desk, "5704")[0]["balance"]["unpaid"], "0.00");
}

#[test]
fn an_open_case_whose_cause_is_gone_closes_in_one_step() {
    let desk = after(&PAID_TWICE[4..]);
    let case = &open_cases(&desk)[0];
    tell(&desk, &["bank 1510 733,18 Doppelzahlung RE-5520"]);
    assert_eq!(desk.call("overview.get", json!({}))["backlog"]["sums"]["EUR"], "0.00");
    let closed = accept(&desk, case);
    assert_eq!(
        (&closed["status"], &closed["decisions"][0]["reason"]),
        (&json!("resolved"), &json!("733,18 EUR eingegangen am 15.10.2026"))
    );
    assert_eq!(figures(&desk), "733.18 0 0 733.18 0");
}

#[test]
fn a_double_booking_that_is_paid_after_its_decision_comes_back() {
    let desk = after(&PAID_TWICE[..2]);
    let case = desk.decide(
        &open_cases(&desk)[0],
        "compensate",
        json!({"remedies": [{"action": "reversal"}]}),
    );
    settle(&desk, &case, "reversal", None);
    assert_eq!(figures(&desk), "733.18 733.18 733.18 0 0");
    tell(&desk, &PAID_TWICE[4..]);
    assert_eq!((incidents(&desk), desk.cases().len()), (vec!["paid_twice 733.18".to_owned()], 1));
    assert_eq!(figures(&desk), "733.18 0 733.18 0 0");
}

#[test]
fn the_work_list_the_case_file_and_the_report_state_the_overpayment() {
    let (desk, case) = reclaimed();
    let list = std::fs::read_to_string(desk.export("worklist", json!({}))).unwrap();
    let rows: Vec<_> = list.lines().skip(1).collect();
    assert!(
        rows.len() == 2 && rows.iter().all(|row| row.contains("733") && row.contains("70011")),
        "{list}"
    );
    assert!(rows[1].contains("4930"), "{list}");
    let text = |format, filter| {
        let pdf = lopdf::Document::load(desk.export(format, filter)).unwrap();
        let pages = Vec::from_iter(pdf.get_pages().into_keys());
        (pages.len(), pdf.extract_text(&pages).unwrap())
    };
    let (file, (pages, report)) =
        (text("pdf", json!({"case_id": case["case_id"]})).1, text("report", json!({})));
    assert!(["733", "70011", "4930"].iter().all(|it| file.contains(it)), "{file}");
    assert!(pages == 1 && report.contains("733") && report.contains(super::SUPPLIER), "{report}");
}
