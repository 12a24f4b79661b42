use serde_json::json;

use model::Code;

use crate::desk::{Desk, escalation, in_parallel, invoice, with};

#[test]
fn a_case_shows_its_trigger_attempts_target_state_and_assignee() {
    let desk = Desk::new();
    let more = json!({"target_state": {"state": "present", "target_id": "ER-1"}, "assignee": "berg", "question": "Gebucht?"});
    let case = desk.open(with(escalation("k"), more));
    assert_eq!(case["trigger"]["source"], "dms");
    assert_eq!(case["trigger"]["id"], "evt_1");
    assert_eq!(case["attempts"][0]["detail"], "timeout");
    assert_eq!(case["target_state"]["target_id"], "ER-1");
    assert_eq!(case["target_state"]["observed_by"], "anna");
    assert_eq!(
        json!([
            case["assignee"],
            case["question"],
            case["tenant"],
            case["status"],
            case["version"],
            case["decision"]
        ]),
        json!(["berg", "Gebucht?", "default", "open", 1, null]),
    );
}

#[test]
fn the_same_escalation_makes_one_case_in_parallel_and_after_it_is_resolved() {
    let desk = Desk::new();
    let request = with(escalation("k"), json!({"target_state": {"state": "unknown"}}));
    let answers = in_parallel(20, |_| desk.call("case.open", request.clone()));
    assert_eq!(answers.iter().filter(|answer| answer["created"] == true).count(), 1);
    assert!(answers.iter().all(|answer| answer["case_id"] == answers[0]["case_id"]));
    assert_eq!(desk.case(&answers[0])["version"], 1);

    let resolved = desk.decide(&answers[0], "confirm_existing", json!({"target_id": "ER-1"}));
    let again = desk.call("case.open", request);
    assert_eq!(again, json!({"case_id": resolved["case_id"], "created": false}));
    assert_eq!(desk.case(&again), resolved);
    assert_eq!(desk.call("case.list", json!({}))["total"], 1);
}

#[test]
fn another_spelling_or_another_delivery_is_no_new_evidence() {
    let desk = Desk::new();
    let payload =
        |json| json!({"payload": serde_json::from_str::<serde_json::Value>(json).unwrap()});
    let case = desk.open(with(escalation("k"), payload(r#"{"net": 119.0, "tax": 19}"#)));
    let respelled = json!({"document": {"amount": 100, "currency": "eur", "class": "booking"}, "trigger": {"id": "evt_2"}});
    let again =
        desk.open(with(with(escalation("k"), respelled), payload(r#"{"tax": 19, "net": 119.00}"#)));
    assert_eq!(again["version"], case["version"]);
    assert_eq!(again["history"][1]["trigger_id"], "evt_2");
}

#[test]
fn a_new_attempt_or_new_content_reopens_a_resolved_case() {
    let attempts = json!([escalation("k")["attempts"][0], {"at": "2026-11-03T09:30:00Z", "outcome": "unknown"}]);
    for (news, attempt_count) in
        [(json!({"attempts": attempts}), 2), (json!({"document": {"amount": "7"}}), 1)]
    {
        let desk = Desk::new();
        let resolved = desk.decide(&desk.open(escalation("k")), "discard", json!({}));
        let case = desk.open(with(escalation("k"), news));
        assert_eq!((&case["case_id"], &case["status"]), (&resolved["case_id"], &json!("open")));
        assert_eq!(case["attempt_count"], attempt_count);
    }
}

#[test]
fn finding_the_record_in_the_target_voids_an_unused_approval() {
    let desk = Desk::new();
    desk.approve(&desk.open(escalation("k")));
    let case = desk.open(with(
        escalation("k"),
        json!({"target_state": {"state": "present", "target_id": "ER-1"}}),
    ));
    assert_eq!(case["decisions"][0]["progress"], "voided");
    assert_eq!(desk.begin(invoice("k"))["verdict"], "escalated");
}

#[test]
fn an_escalation_that_names_only_the_key_joins_the_operation_as_it_is() {
    let desk = Desk::new();
    let opened = desk.report(&desk.begin(invoice("k")), "unknown", None);
    let bare = json!({"key": "k", "kind": "book_invoice", "trigger": {"source": "dms"}, "reason": "outcome_unknown"});
    let case = desk.open(bare);
    assert_eq!(case["case_id"], opened["case_id"]);
    assert_eq!(case["document"]["amount"], "100.00");
}

#[test]
fn a_key_belongs_to_one_tenant_kind_and_target() {
    let desk = Desk::new();
    desk.open(escalation("k"));
    assert_eq!(
        desk.call("case.open", with(escalation("k"), json!({"tenant": "other"})))["created"],
        true
    );
    for field in ["kind", "target"] {
        let error = desk.refusal("operation.begin", with(invoice("k"), json!({field: "other"})));
        assert_eq!((error.code, error.field.as_deref()), (Code::KeyConflict, Some(field)));
    }
}

#[test]
fn matches_stand_beside_the_record_and_are_added_once() {
    let desk = Desk::new();
    desk.book(invoice("first"), "ER-1");
    let matches =
        json!([{"key": "first"}, {"target_id": "ER-2", "document": {"reference": "RE 04711"}}]);
    let request = with(invoice("k"), json!({"reason": "suspected_duplicate", "matches": matches}));
    let case = desk.open(request.clone());
    let target_ids: Vec<_> =
        case["records"].as_array().unwrap().iter().map(|record| &record["target_id"]).collect();
    assert_eq!(json!(target_ids), json!([null, "ER-1", "ER-2"]));
    let before = desk.seq();
    desk.open(request);
    assert_eq!(desk.seq(), before);
}
