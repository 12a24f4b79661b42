//! The rows of the decision table, and the rules that steer them.

use serde_json::{Value, json};

use model::Code;

use crate::desk::{Desk, HOUR, costing, escalation, invoice, with};

fn noted(note: &str) -> Value {
    with(invoice("k"), json!({"payload": {"note": note}, "trigger": {"id": note}}))
}

fn carrying(payload: Value) -> Value {
    with(invoice("k"), json!({"payload": payload, "trigger": {"id": "later"}}))
}

fn at(request: Value, source: &str, time: &str) -> Value {
    with(
        request,
        json!({"trigger": {"source": source, "occurred_at": format!("2026-11-03T{time}:00Z")}}),
    )
}

fn booked(rules: Value) -> Desk {
    let desk = Desk::new();
    desk.call("rules.set", rules);
    desk.book(invoice("k"), "ER-1");
    desk
}

#[test]
fn row_2_updates_harmless_changes_and_asks_about_the_others() {
    let (update, conflict) =
        ("update changed_content", "escalated changed_content content_conflict");
    let threshold = || json!({"amount_threshold": "1.00"});
    for (rules, change, expected) in [
        (json!({}), json!({"payload": {"note": "x"}}), update),
        (json!({}), json!({"document": {"text": "Papier"}}), update),
        (json!({}), json!({"document": {"amount": "100.01"}}), conflict),
        (json!({}), json!({"document": {"party": "Südlicht GmbH"}}), conflict),
        (json!({}), json!({"document": {"reference": "RE-4712"}}), conflict),
        (json!({}), json!({"document": {"date": "2026-11-03"}}), conflict),
        (json!({}), json!({"document": {"iban": "DE02120300000000202051"}}), conflict),
        (json!({"protected_fields": []}), json!({"document": {"currency": "CHF"}}), conflict),
        (
            json!({"protected_fields": ["party"]}),
            json!({"document": {"date": "2026-11-03"}}),
            update,
        ),
        (
            json!({"protected_fields": ["payload.account"]}),
            json!({"payload": {"account": 1}}),
            conflict,
        ),
        (threshold(), json!({"document": {"amount": "101.00"}}), update),
        (threshold(), json!({"document": {"amount": "98.99"}}), conflict),
    ] {
        assert_eq!(booked(rules).verdict(with(invoice("k"), change.clone())), expected, "{change}");
    }
}

#[test]
fn small_steps_do_not_add_up_past_the_threshold() {
    let desk = booked(json!({"amount_threshold": "1.00"}));
    desk.book(costing("k", "100.80"), "ER-1");
    let case = desk.begin(costing("k", "101.60"));
    desk.decide(&case, "accept_change", json!({}));
    desk.book(costing("k", "101.60"), "ER-1");
    assert_eq!(desk.verdict(costing("k", "102.40")), "update changed_content");
}

#[test]
fn a_change_during_a_running_or_unknown_attempt_is_a_conflict() {
    for outcome in [None, Some("accepted"), Some("unknown")] {
        let desk = booked(json!({}));
        let begun = desk.begin(noted("a"));
        outcome.map(|outcome| desk.report(&begun, outcome, None));
        assert_eq!(desk.verdict(noted("b")), "escalated changed_content content_conflict");
    }
}

#[test]
fn a_retried_update_is_never_an_execute() {
    let desk = booked(json!({}));
    let mut begun = desk.begin(noted("a"));
    for outcome in ["failed", "unknown", "failed", "rejected"] {
        let reported = desk.report(&begun, outcome, None);
        if reported.get("case_id").is_some() {
            desk.decide(&reported, "approve_retry", json!({"target_checked": true}));
        }
        desk.clock.advance_seconds(5);
        begun = desk.begin(noted("a"));
        assert_eq!(
            json!([begun["verdict"], begun["target_id"]]),
            json!(["update", "ER-1"]),
            "{outcome}"
        );
    }
}

#[test]
fn corrected_content_resolves_a_rejected_update() {
    let desk = booked(json!({}));
    let case = desk.report(&desk.begin(noted("a")), "rejected", None);
    assert_eq!(desk.verdict(noted("b")), "update changed_content");
    assert_eq!(desk.standing(&case), "resolved rejected");
}

#[test]
fn order_comes_from_the_time_and_between_sources_from_precedence() {
    for (precedence, request, expected) in [
        (json!([]), at(noted("late"), "dms", "09:10"), "skip older_content"),
        (json!([]), at(noted("late"), "mail", "09:10"), "skip older_content"),
        (json!([]), at(noted("new"), "mail", "09:30"), "update changed_content"),
        (json!(["dms", "mail"]), at(noted("new"), "mail", "09:30"), "skip source_precedence"),
        (json!(["mail", "dms"]), at(noted("late"), "mail", "09:10"), "update changed_content"),
        (json!([]), with(invoice("k"), json!({"trigger": {"id": "evt_1"}})), "skip older_content"),
        (
            json!([]),
            at(with(invoice("k"), json!({"trigger": {"id": "back"}})), "dms", "09:30"),
            "update changed_content",
        ),
        (
            json!([]),
            with(invoice("k"), json!({"trigger": {"id": "back"}})),
            "escalated changed_content content_conflict",
        ),
    ] {
        let desk = booked(json!({"source_precedence": precedence}));
        desk.book(at(noted("b"), "dms", "09:20"), "ER-1");
        assert_eq!(desk.verdict(request.clone()), expected, "{request}");
        if expected.starts_with("skip") {
            assert_eq!(desk.begin(request)["target_id"], "ER-1");
            assert_eq!(desk.verdict(noted("b")), "skip known_key");
        }
    }
}

#[test]
fn late_content_neither_voids_an_approval_nor_displaces_a_question() {
    let desk = Desk::new();
    let case = desk.report(&desk.begin(at(noted("b"), "dms", "09:20")), "unknown", None);
    assert_eq!(desk.verdict(at(noted("a"), "dms", "09:10")), "skip older_content");
    assert_eq!(desk.standing(&case), "open outcome_unknown");
    desk.approve(&case);
    assert_eq!(desk.verdict(at(noted("0"), "dms", "09:00")), "skip older_content");
    assert_eq!(desk.verdict(noted("b")), "execute approval");
}

#[test]
fn row_3_holds_what_the_rules_forbid() {
    let held = |reason: &str| format!("escalated new_key {reason}");
    let runs = || "execute new_key".to_owned();
    for (rules, document, expected) in [
        (json!({"locked_through": "2026-11-02"}), json!({}), held("period_locked")),
        (json!({"locked_through": "2026-11-01"}), json!({}), runs()),
        (json!({"locked_through": "2026-11-01"}), json!({"date": null}), held("period_locked")),
        (json!({"closing_through": "2026-11-30"}), json!({}), held("period_locked")),
        (json!({"party_list": ["NORDLICHT"]}), json!({}), runs()),
        (json!({"party_list": ["70012"]}), json!({"party_number": "70012"}), runs()),
        (json!({"party_list": ["Südlicht"]}), json!({}), held("unknown_party")),
        (json!({"master_data_is_party_list": true}), json!({}), held("unknown_party")),
        (
            json!({"required_fields": ["reference"]}),
            json!({"reference": ""}),
            held("missing_field"),
        ),
        (json!({"required_fields": ["payload.account"]}), json!({}), held("missing_field")),
        (json!({"approval_required_from": "100.01"}), json!({}), runs()),
        (
            json!({"approval_required_from": 100}),
            json!({"amount": "-100"}),
            held("approval_required"),
        ),
        (
            json!({"approval_required_from": 5000}),
            json!({"currency": "KWD"}),
            held("approval_required"),
        ),
        (
            json!({"approval_required_from": 5000}),
            json!({"amount": null}),
            held("approval_required"),
        ),
        (json!({"approval_required_from": 1, "kind": "pay"}), json!({}), runs()),
        (json!({"approval_required_from": 1, "tenant": "other"}), json!({}), runs()),
    ] {
        let desk = Desk::new();
        desk.call("rules.set", rules.clone());
        let request = with(invoice("k"), json!({"document": document}));
        assert_eq!(desk.verdict(request.clone()), expected, "{rules}");
        if expected != runs() {
            desk.approve(&desk.cases()[0]);
            assert_eq!(desk.verdict(request), "execute approval");
        }
    }
}

#[test]
fn a_case_shows_every_hold_and_side_effect() {
    let desk = booked(json!({}));
    let rules = json!({"locked_through": "2026-11-30", "required_fields": ["iban"], "side_effects": ["sendet E-Mail"]});
    desk.call("rules.set", rules);
    let case = desk.case(&desk.begin(invoice("again")));
    assert_eq!(case["reason"], "suspected_duplicate");
    let cautions = json!({
        "holds": ["period_locked", "missing_field"], "missing_fields": ["iban"],
        "side_effects": ["sendet E-Mail"], "idempotency_ends_at": null, "was_used_in_gap": false,
    });
    assert_eq!(case["cautions"], cautions);
}

#[test]
fn other_content_is_judged_afresh_unless_a_workflow_asked_for_the_person() {
    let desk = Desk::new();
    desk.call("rules.set", json!({"approval_required_from": "1000"}));
    let case = desk.begin(costing("k", "5000.00"));
    assert_eq!(desk.verdict(costing("k", "2000.00")), "escalated new_key approval_required");
    assert_eq!(desk.verdict(costing("k", "50.00")), "execute new_key");
    assert_eq!(desk.case(&case)["status"], "resolved");
    let asked = json!({"reason": "approval_required", "target_state": {"state": "absent"}});
    desk.open(with(costing("own", "7.00"), asked));
    for amount in ["8.00", "9.00"] {
        assert_eq!(
            desk.verdict(costing("own", amount)),
            "escalated changed_content approval_required"
        );
    }
}

#[test]
fn a_period_locked_since_stops_an_approval_a_retry_and_an_update() {
    let prepare: [fn(&Desk) -> Value; 3] = [
        |desk| (desk.approve(&desk.open(escalation("k"))), invoice("k")).1,
        |desk| (desk.report(&desk.begin(invoice("k")), "failed", None), invoice("k")).1,
        |desk| (desk.book(invoice("k"), "ER-1"), noted("a")).1,
    ];
    for prepare in prepare {
        let desk = Desk::new();
        let request = prepare(&desk);
        desk.call("rules.set", json!({"locked_through": "2026-11-30"}));
        desk.clock.advance_seconds(5);
        let case = desk.case(&desk.begin(request.clone()));
        assert_eq!(desk.standing(&case), "open period_locked");
        let permits = case["offers"]
            .as_array()
            .unwrap()
            .iter()
            .find(|offer| !offer["permits"].is_null())
            .unwrap();
        desk.decide(&case, permits["decision"].as_str().unwrap(), json!({}));
        assert_eq!(desk.begin(request)["verdict"], permits["permits"]);
    }
}

#[test]
fn rows_5_and_7_follow_what_was_observed() {
    for (states, request, expected) in [
        ("edited", noted("a"), "escalated edited_by_hand target_conflict"),
        ("edited present", noted("a"), "escalated edited_by_hand target_conflict"),
        ("edited", invoice("k"), "skip known_key"),
        ("absent", noted("a"), "escalated edited_by_hand target_conflict"),
        ("closed", noted("a"), "skip closed"),
        ("closed present", costing("k", "80.00"), "escalated closed late_trigger"),
        ("closed", carrying(json!({"refunds": [{"value": 40}]})), "escalated closed late_trigger"),
        ("closed", carrying(json!({"back": "40,00"})), "escalated closed late_trigger"),
        ("closed", carrying(json!({"rating": 4, "zip": "20457"})), "skip closed"),
        ("closed open", noted("a"), "update changed_content"),
    ] {
        let desk = booked(json!({"amount_threshold": "50"}));
        for state in states.split(' ') {
            let observed = desk.call(
                "operation.observe",
                json!({"key": "k", "target_id": "ER-1", "state": state}),
            );
            assert_eq!(observed, json!({}));
        }
        assert_eq!(desk.verdict(request.clone()), expected, "{states}");
        assert_eq!(
            desk.begin(request)["verdict"],
            expected.split(' ').next().unwrap().replace("update", "wait")
        );
    }
}

#[test]
fn an_edit_stands_until_a_person_has_it_overwritten() {
    let desk = booked(json!({}));
    desk.call("operation.observe", json!({"key": "k", "state": "edited"}));
    desk.clock.advance_seconds(1);
    desk.decide(&desk.begin(noted("a")), "accept_change", json!({}));
    desk.book(noted("a"), "ER-1");
    assert_eq!(desk.verdict(noted("b")), "update changed_content");
}

#[test]
fn an_open_item_conflicts_whatever_its_amount_until_it_is_gone() {
    let desk = Desk::new();
    let item = json!({"target_id": "OP-9", "state": "open", "document": invoice("")["document"]});
    desk.call("operation.observe", item.clone());
    let before = desk.seq();
    desk.call("operation.observe", item);
    assert_eq!(desk.seq(), before);
    assert_eq!(
        desk.verdict(with(invoice("a"), json!({"kind": "one"}))),
        "escalated open_item target_conflict"
    );
    assert_eq!(desk.case(&desk.cases()[0])["records"][1]["target_id"], "OP-9");
    assert_eq!(
        desk.verdict(with(costing("b", "731.50"), json!({"kind": "two"}))),
        "escalated open_item target_conflict"
    );
    desk.call("operation.observe", json!({"target_id": "OP-9", "state": "absent"}));
    assert_eq!(desk.verdict(with(invoice("c"), json!({"kind": "three"}))), "execute new_key");
}

#[test]
fn an_observation_voids_an_approval_and_settles_only_with_the_document() {
    let desk = Desk::new();
    let case = desk.approve(&desk.report(&desk.begin(invoice("k")), "unknown", None));
    let seen = json!({"key": "k", "state": "present", "target_id": "ER-1"});
    desk.call("operation.observe", seen.clone());
    assert_eq!(desk.standing(&case), "open outcome_unknown");
    desk.call("operation.observe", with(seen, json!({"document": invoice("")["document"]})));
    assert_eq!(desk.standing(&case), "resolved outcome_unknown");
    assert_eq!(desk.begin(invoice("k"))["target_id"], "ER-1");
}

#[test]
fn ignored_fields_are_no_change_even_if_the_rule_comes_later() {
    for key in [json!("k"), Value::Null] {
        let desk = Desk::new();
        let sent = |at: i32| json!({"key": key, "kind": "mail", "trigger": {"source": "s", "id": "1"}, "payload": {"to": "a", "lines": [{"at": at}]}});
        desk.book(sent(1), "M-1");
        desk.call("rules.set", json!({"kind": "mail", "ignored_fields": ["payload.lines.*.at"]}));
        assert_eq!(desk.verdict(sent(2)), "skip known_key");
        desk.call("rules.set", json!({"kind": "mail", "ignored_fields": null}));
        assert_eq!(desk.verdict(sent(1)), "skip known_key");
    }
}

#[test]
fn lease_budget_and_backoff_are_the_kinds_over_the_tenants() {
    let desk = Desk::new();
    desk.call("rules.set", json!({"lease_seconds": 10, "max_attempts": 9}));
    let rules = desk.call(
        "rules.set",
        json!({"kind": "book_invoice", "max_attempts": 2, "backoff_seconds": 30}),
    );
    assert_eq!(json!([rules["lease_seconds"], rules["own"]["lease_seconds"]]), json!([10, null]));
    let begun = desk.begin(invoice("k"));
    assert_eq!(begun["lease_expires_at"], "2026-11-03T10:00:10.000Z");
    desk.report(&begun, "failed", None);
    assert_eq!(desk.begin(invoice("k"))["retry_after_seconds"], 30);
    desk.clock.advance_seconds(30);
    assert_eq!(
        desk.standing(&desk.report(&desk.begin(invoice("k")), "failed", None)),
        "open retries_exhausted"
    );
}

#[test]
fn a_lease_is_renewed_until_it_has_ended() {
    let mut desk = Desk::new();
    let renewal =
        json!({"attempt_id": desk.begin(invoice("k"))["attempt_id"], "lease_seconds": 200});
    assert_eq!(
        desk.call("operation.renew", renewal.clone())["lease_expires_at"],
        "2026-11-03T10:05:00.000Z"
    );
    desk.clock.advance_seconds(299);
    desk.call("operation.renew", renewal.clone());
    desk.restart();
    desk.clock.advance_seconds(199);
    assert_eq!(desk.verdict(invoice("k")), "wait known_key");
    desk.clock.advance_seconds(1);
    assert_eq!(desk.refusal("operation.renew", renewal).code, Code::LeaseEnded);
    assert_eq!(desk.standing(&desk.cases()[0]), "open outcome_unknown");
}

#[test]
fn only_settled_keys_expire() {
    let desk = Desk::new();
    desk.call("rules.set", json!({"key_expiry_days": 1}));
    let mail = |key: &str| json!({"key": key, "kind": "mail", "trigger": {"source": "s"}});
    desk.book(mail("sent"), "M-1");
    desk.report(&desk.begin(mail("unclear")), "unknown", None);
    desk.clock.advance_seconds(24 * HOUR - 1);
    assert_eq!(desk.verdict(mail("sent")), "skip known_key");
    desk.clock.advance_seconds(1);
    assert_eq!(desk.verdict(mail("sent")), "execute new_key");
    assert_eq!(desk.verdict(mail("unclear")), "escalated known_key outcome_unknown");
}

#[test]
fn every_verdict_is_in_the_log_and_repeats_do_not_flood_the_case() {
    let desk = Desk::new();
    let case = desk.case(&desk.report(&desk.begin(invoice("k")), "unknown", None));
    (0..30).for_each(|_| drop(desk.begin(invoice("k"))));
    let log = desk.call("log.list", json!({"filter": {"type": "operation.repeated"}}));
    assert_eq!(log["total"], 30);
    assert_eq!(
        log["entries"][0]["facts"],
        json!({"source": "dms", "verdict": "escalated", "rule": "known_key"})
    );
    let after = desk.case(&case);
    assert_eq!(after["version"], case["version"]);
    assert_eq!(after["history"].as_array().unwrap().len(), 3 + 10);
}

#[test]
fn a_bad_rule_is_refused_by_name() {
    let desk = Desk::new();
    for (rules, field) in [
        (json!({"approval_required_from": "1.000,00"}), "approval_required_from"),
        (json!({"amount_threshold": "-1"}), "amount_threshold"),
        (json!({"locked_through": "2026-02-30"}), "locked_through"),
        (json!({"max_attempts": 0}), "max_attempts"),
        (json!({"required_fields": ["betrag"]}), "required_fields[0]"),
        (json!({"ignored_fields": ["amount"]}), "ignored_fields"),
        (json!({"kind": "pay", "strict_matching": true}), "kind"),
    ] {
        assert_eq!(desk.refusal("rules.set", rules).field.as_deref(), Some(field));
    }
}

#[test]
fn a_record_that_was_confirmed_for_a_duplicate_is_not_updated_unasked() {
    let desk = booked(json!({}));
    desk.decide(&desk.begin(invoice("again")), "confirm_existing", json!({"target_id": "ER-1"}));
    let changed = with(noted("a"), json!({"key": "again"}));
    assert_eq!(desk.verdict(changed), "escalated changed_content content_conflict");
}

#[test]
fn a_change_can_be_accepted_into_the_record_that_a_person_found() {
    let desk = Desk::new();
    desk.report(&desk.begin(invoice("k")), "unknown", None);
    desk.decide(&desk.begin(noted("a")), "accept_change", json!({"target_id": "ER-7"}));
    let begun = desk.begin(noted("a"));
    assert_eq!(json!([begun["verdict"], begun["target_id"]]), json!(["update", "ER-7"]));
}

#[test]
fn what_has_reached_the_target_since_stops_a_retry_and_an_approval() {
    type Arrive = fn(&Desk);
    let arrivals: [(Arrive, &str); 3] = [
        (
            |desk| {
                drop(desk.call("operation.observe", json!({"target_id": "OP-9", "state": "open", "document": invoice("")["document"]})))
            },
            "escalated open_item target_conflict",
        ),
        (
            |desk| {
                (desk.approve(&desk.begin(invoice("twin"))), desk.book(invoice("twin"), "ER-2")).1
            },
            "escalated match suspected_duplicate",
        ),
        (
            |desk| {
                (
                    desk.decide(&desk.begin(invoice("twin")), "not_duplicate", json!({})),
                    desk.book(invoice("twin"), "ER-2"),
                )
                    .1
            },
            "execute",
        ),
    ];
    for ((arrive, expected), outcome) in
        arrivals.into_iter().flat_map(|it| [(it, "failed"), (it, "unknown")])
    {
        let desk = Desk::new();
        let reported = desk.report(&desk.begin(invoice("k")), outcome, None);
        reported.get("case_id").map(|_| desk.approve(&reported));
        arrive(&desk);
        desk.clock.advance_seconds(5);
        assert!(desk.verdict(invoice("k")).starts_with(expected), "{outcome} {expected}");
        if expected != "execute" {
            desk.approve(&desk.begin(invoice("k")));
            assert_eq!(desk.verdict(invoice("k")), "execute approval");
        }
    }
}
