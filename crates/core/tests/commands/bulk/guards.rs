//! What a single case's form asks for is asked of each of many cases too.

use serde_json::{Value, json};

use super::{many, seen};
use crate::desk::{Desk, escalation, invoice, with};
use crate::reconciling::reconcile;

fn duplicate(desk: &Desk) -> Value {
    desk.book(invoice("first"), "ER-1");
    desk.case(&desk.begin(invoice("k")))
}

fn executed_twice(desk: &Desk) -> Value {
    let present = json!({"state": "present", "target_id": "ER-1"});
    desk.open(with(invoice("k"), json!({"reason": "executed_twice", "target_state": present})))
}

fn missing_from_export(desk: &Desk) -> Value {
    desk.book(invoice("k"), "ER-1");
    desk.case(&reconcile(desk, &["9;Z-909;5,00"], json!({}))["differences"][0])
}

fn found_in_export(desk: &Desk) -> Value {
    desk.report(&desk.begin(invoice("k")), "unknown", None);
    desk.case(&reconcile(desk, &["9;RE-4711;-100,00"], json!({}))["differences"][0])
}

fn decide_many(desk: &Desk, case: &Value, decision: &str, more: Value) -> Value {
    let request = many(&seen(&json!([case])), decision, more);
    desk.call("case.decide_many", request)["results"][0].clone()
}

type Story = fn(&Desk) -> Value;
const TO_LOOK_AT: [(Story, &str); 5] = [
    (duplicate, "not_duplicate"),
    (duplicate, "approve_retry"),
    (executed_twice, "confirm_existing"),
    (missing_from_export, "confirm_existing"),
    (found_in_export, "approve_retry"),
];

#[test]
fn what_needs_a_look_at_the_one_case_is_neither_decided_nor_approved_among_many() {
    for (story, decision) in TO_LOOK_AT {
        let desk = Desk::new();
        let (lead, case) = (desk.account("demir", "lead", None), story(&desk));
        let refused = decide_many(&desk, &case, decision, json!({}));
        assert_eq!(refused["problem"]["code"], "decision_not_offered", "{}", case["reason"]);

        desk.call("rules.set", json!({"four_eyes_from": "1"}));
        let target_id = (decision == "confirm_existing").then_some("ER-1");
        let proposed =
            seen(&json!([desk.decide(&case, decision, json!({"target_id": target_id}))]));
        let approved = desk.try_as(&lead, "case.approve_many", &json!({"cases": proposed}));
        assert_eq!(approved.unwrap()["done"], 0, "{}", case["reason"]);
        desk.try_as(&lead, "case.approve", &proposed[0]).unwrap();
    }
}

#[test]
fn the_offer_says_when_to_look_first_and_not_having_looked_is_refused() {
    let unknown: Story = |desk| desk.open(escalation("k"));
    for (story, decision) in [
        (unknown, "approve_retry"),
        (duplicate, "not_duplicate"),
        (executed_twice, "confirm_existing"),
    ] {
        let desk = Desk::new();
        let case = story(&desk);
        let mut offers = case["offers"].as_array().unwrap().iter();
        assert_eq!(offers.find(|it| it["decision"] == decision).unwrap()["needs_check"], true);
        let fields = |checked| json!({"target_checked": checked, "target_id": "ER-1"});
        let refusal = desk.refusal("case.decide", desk.decision(&case, decision, fields(false)));
        assert_eq!(refusal.field.unwrap(), "target_checked");
        desk.decide(&case, decision, fields(true));
    }
}

#[test]
fn a_hold_after_a_restore_needs_the_look_and_one_that_was_never_sent_does_not() {
    let desk = Desk::new();
    desk.call(
        "rules.set",
        json!({"kind": "large", "approval_required_from": "1", "party_list": ["Elbe"]}),
    );
    let unsent = desk.case(&desk.begin(with(invoice("unsent"), json!({"kind": "large"}))));
    desk.call("gap.open", json!({"reason": "zurückkopiert", "since": "2026-11-01T00:00:00Z"}));
    let restored = desk.case(&desk.begin(invoice("k")));
    let unchecked = || json!({"target_checked": null});
    let refused = decide_many(&desk, &restored, "approve_retry", unchecked());
    assert_eq!(refused["problem"]["field"], "target_checked");
    let passed = decide_many(&desk, &unsent, "approve_retry", unchecked());
    assert_eq!(passed["cautions"]["holds"], json!(["unknown_party", "approval_required"]));
}

#[test]
fn a_case_that_has_left_the_list_is_not_decided_unseen() {
    let desk = Desk::new();
    desk.account("rolf", "reviewer", None);
    let [postponed, handed_on, own] =
        ["a", "b", "c"].map(|key| desk.open(with(escalation(key), json!({"assignee": "anna"}))));
    let until = json!({"case_id": postponed["case_id"], "until": "2026-12-01T00:00:00Z"});
    desk.call("case.postpone", until);
    desk.call("case.assign", json!({"case_id": handed_on["case_id"], "assignee": "rolf"}));
    let status =
        |case, list| decide_many(&desk, case, "discard", json!({"list": list}))["status"].clone();
    let mine = json!({"status": "open", "mine": true, "postponed": false, "search": "nordlicht"});
    assert_eq!(status(&postponed, Value::Null), Value::Null);
    assert_eq!(status(&postponed, mine.clone()), Value::Null);
    assert_eq!(status(&handed_on, mine.clone()), Value::Null);
    assert_eq!(status(&own, mine), "resolved");
    assert_eq!(status(&postponed, json!({"postponed": true})), "resolved");
}

#[test]
fn a_compensation_leaves_one_record_standing() {
    let desk = Desk::new();
    let rows = crate::files::ledger(&["Elbe KG;EP-1;02.11.2026;840,20 €"; 2]);
    let case = desk.case(&desk.import(rows)["cases"][0]);
    let both = json!([case["records"][0]["record_id"], case["records"][1]["record_id"]]);
    let request = desk.decision(&case, "compensate", json!({"action": "reversal", "offset": both}));
    assert_eq!(desk.refusal("case.decide", request).field.unwrap(), "offset");
}
