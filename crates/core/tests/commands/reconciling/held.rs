//! Evidence that the record exists, against every routine hold.

use serde_json::{Value, json};

use model::Code;

use super::reconcile;
use crate::desk::{Desk, HOUR, invoice, with};
use crate::files::ledger;
use crate::readback::erp;

const ROW: &[&str] = &["ER-7;RE-4711;100,00"];

fn held_by(desk: &Desk, rules: Value) -> Value {
    desk.call("rules.set", rules);
    desk.begin(invoice("k"))
}

fn for_approval(desk: &Desk) -> Value {
    held_by(desk, json!({"approval_required_from": "50"}))
}

fn escalated(desk: &Desk) -> Value {
    desk.open(with(invoice("k"), json!({"reason": "approval_required"})))
}

type Hold = fn(&Desk) -> Value;
const HOLDS: [(&str, Hold); 11] = [
    ("approval", for_approval),
    ("locked", |desk| held_by(desk, json!({"locked_through": "2026-11-30"}))),
    ("party", |desk| held_by(desk, json!({"party_list": ["Elbe KG"]}))),
    ("field", |desk| held_by(desk, json!({"required_fields": ["vat_id"]}))),
    ("rejected", |desk| desk.report(&desk.begin(invoice("k")), "rejected", None)),
    ("exhausted", |desk| desk.report(&held_by(desk, json!({"max_attempts": 1})), "failed", None)),
    ("escalated", escalated),
    ("approved", |desk| desk.approve(&for_approval(desk))),
    ("not resumed", |desk| {
        let case = desk.approve(&for_approval(desk));
        desk.clock.advance_seconds(73 * HOUR);
        case
    }),
    ("second person", |desk| {
        desk.call("rules.set", json!({"four_eyes_from": "50"}));
        desk.approve(&for_approval(desk))
    }),
    ("restored", |desk| {
        desk.call("gap.open", json!({"reason": "zurückkopiert", "since": "2026-11-01T00:00:00Z"}));
        desk.begin(invoice("k"))
    }),
];

fn import(desk: &Desk, _: &Value) {
    desk.import(ledger(&["Nordlicht GmbH;RE-4711;02.11.2026;100,00 €"]));
}

type Evidence = fn(&Desk, &Value);
const EVIDENCE: [(&str, Evidence); 6] = [
    ("export", |desk, _| drop(reconcile(desk, ROW, json!({})))),
    ("older export", |desk, _| {
        let options = json!({"exported_at": "2026-11-03T09:00:00Z", "ignore_unknown": true});
        reconcile(desk, ROW, options);
    }),
    ("import", import),
    ("observed", |desk, _| {
        desk.call(
            "operation.observe",
            json!({"key": "k", "state": "present", "target_id": "ER-7"}),
        );
    }),
    ("open item", |desk, _| {
        let document = &invoice("k")["document"];
        let item = json!({"state": "open", "target_id": "ER-7", "document": document});
        desk.call("operation.observe", item);
    }),
    ("lookup", |desk, case| {
        look_up(desk, case, "100.00");
    }),
];

fn look_up(desk: &Desk, case: &Value, gross: &str) -> Value {
    let record = json!({"id": "ER-7", "key": "k", "number": "RE-4711", "gross": gross});
    desk.outside.always(200, json!({"items": [record]}));
    desk.call("target.set", erp(json!({"key_pointer": "/key"})));
    desk.call("case.check", json!({"case_id": case["case_id"]}))
}

#[track_caller]
fn assert_cannot_be_booked_again(desk: &Desk, case: &Value, what: &str) {
    let shown = desk.case(case);
    assert_eq!(desk.standing(case), "open target_conflict", "{what}");
    assert_eq!(shown["target_state"]["state"], "present", "{what}");
    let mut offers = shown["offers"].as_array().unwrap().iter();
    assert!(
        !offers.any(|it| it["decision"] == "approve_retry" && it["permits"] == "execute"),
        "{what}"
    );
}

#[test]
fn a_record_that_exists_outranks_every_hold_whichever_way_it_is_learnt() {
    for (hold_name, hold) in HOLDS {
        for (evidence_name, evidence) in EVIDENCE {
            let (desk, what) = (Desk::new(), format!("{hold_name}, {evidence_name}"));
            let case = hold(&desk);
            evidence(&desk, &case);
            assert_cannot_be_booked_again(&desk, &case, &what);
            let version = desk.case(&case)["version"].clone();
            if evidence_name != "lookup" {
                evidence(&desk, &case);
            }
            assert_eq!(desk.begin(invoice("k"))["verdict"], "escalated", "{what}");
            assert_eq!(desk.case(&case)["version"], version, "{what}");
        }
    }
}

#[test]
fn a_second_run_names_the_same_case_and_a_person_confirms_the_record_or_tells_it_apart() {
    for (decision, more, verdict) in [
        ("confirm_existing", json!({"target_id": "ER-7"}), "skip"),
        ("not_duplicate", json!({}), "execute"),
    ] {
        let desk = Desk::new();
        let case = for_approval(&desk);
        reconcile(&desk, ROW, json!({}));
        let again = &reconcile(&desk, ROW, json!({}))["differences"][0];
        assert_eq!(
            json!([again["rule"], again["is_new"], again["case_id"]]),
            json!(["not_expected", false, case["case_id"]])
        );
        let approval = desk.decision(&case, "approve_retry", json!({"target_checked": true}));
        assert_eq!(desk.refusal("case.decide", approval).code, Code::NotOffered);
        desk.decide(&case, decision, more);
        reconcile(&desk, ROW, json!({}));
        assert_eq!(desk.begin(invoice("k"))["verdict"], verdict);
    }
}

#[test]
fn a_held_document_is_found_under_another_amount_or_period_and_without_the_detail_it_lacks() {
    for (document, rules, is_found) in [
        (json!({"amount": "119.00"}), json!({"approval_required_from": "50"}), true),
        (json!({"date": "2026-08-15"}), json!({"locked_through": "2026-09-30"}), true),
        (json!({"date": null}), json!({"required_fields": ["date"]}), true),
        (json!({"amount": null}), json!({"required_fields": ["amount"]}), true),
        (json!({"date": "2026-12-02"}), json!({"approval_required_from": "50"}), false),
        (json!({"party": "Elbe KG"}), json!({"approval_required_from": "50"}), false),
    ] {
        let desk = Desk::new();
        desk.call("rules.set", rules);
        let case = desk.begin(with(invoice("k"), json!({"document": document})));
        reconcile(&desk, ROW, json!({"ignore_unknown": true}));
        assert_eq!(desk.case(&case)["rule"] == "not_expected", is_found, "{document}");
    }
}

#[test]
fn the_record_may_be_known_before_the_hold_is() {
    let without_amount: Hold = |desk| {
        desk.call("rules.set", json!({"required_fields": ["amount"]}));
        desk.begin(with(invoice("k"), json!({"document": {"amount": null}})))
    };
    for hold in [escalated, without_amount] {
        for is_first in [true, false] {
            let desk = Desk::new();
            is_first.then(|| import(&desk, &Value::Null));
            let case = hold(&desk);
            import(&desk, &case);
            assert_cannot_be_booked_again(&desk, &case, &format!("known first: {is_first}"));
        }
    }
}

#[test]
fn neither_a_later_hold_nor_other_content_hides_the_record_again() {
    let desk = Desk::new();
    let case = for_approval(&desk);
    reconcile(&desk, ROW, json!({}));
    desk.open(with(invoice("k"), json!({"reason": "period_locked"})));
    assert_cannot_be_booked_again(&desk, &case, "escalated");
    assert_eq!(desk.begin(crate::desk::costing("k", "10.00"))["verdict"], "escalated");
}

#[test]
fn a_likeness_in_the_target_is_put_before_the_hold() {
    let desk = Desk::new();
    let checked = look_up(&desk, &for_approval(&desk), "84.03");
    assert_eq!(
        json!([checked["reason"], checked["rule"]]),
        json!(["target_conflict", "seen_there"])
    );

    desk.call("target.set", erp(json!({"check_first": true})));
    let other = with(invoice("other"), json!({"kind": "other"}));
    assert_eq!(desk.verdict(other), "escalated first_check target_conflict");
}

#[test]
fn a_late_failure_does_not_explain_a_similar_record_away() {
    let desk = Desk::new();
    let begun = desk.begin(invoice("k"));
    desk.report(&begun, "unknown", None);
    reconcile(&desk, &["ER-7;RE-4711;-100,00"], json!({}));
    desk.report(&begun, "failed", None);
    desk.clock.advance_seconds(60);
    assert_eq!(desk.begin(invoice("k"))["verdict"], "escalated");
}

#[test]
fn what_an_earlier_release_found_and_did_not_show_still_stops_the_booking() {
    let desk = Desk::new();
    let case = for_approval(&desk);
    let old = desk.copy();
    old.sql().execute("UPDATE operations SET difference = 'raised'", []).unwrap();
    old.approve(&case);
    assert_eq!(old.verdict(invoice("k")), "escalated not_expected target_conflict");
}

#[test]
fn a_record_that_is_known_under_another_key_stops_the_approved_attempt() {
    let ways: [fn(&Desk); 3] = [
        |desk| {
            drop(desk.decide(
                &desk.begin(invoice("twin")),
                "confirm_existing",
                json!({"target_id": "ER-7"}),
            ))
        },
        |desk| {
            desk.begin(invoice("twin"));
            desk.call(
                "operation.observe",
                json!({"key": "twin", "state": "present", "target_id": "ER-7"}),
            );
        },
        |desk| {
            let booked = json!({"reason": "outcome_unknown", "target_state": {"state": "present", "target_id": "ER-7"}});
            desk.open(with(invoice("twin"), booked));
        },
    ];
    for learn_of_it in ways {
        let desk = Desk::new();
        let case = for_approval(&desk);
        learn_of_it(&desk);
        desk.approve(&case);
        assert_eq!(desk.verdict(invoice("k")), "escalated match suspected_duplicate");
    }
}

#[test]
fn a_hold_that_a_workflow_raises_itself_meets_the_booked_twin() {
    let desk = Desk::new();
    desk.book(invoice("twin"), "ER-7");
    assert_eq!(desk.standing(&escalated(&desk)), "open suspected_duplicate");
}

#[test]
fn a_numbered_document_without_an_amount_does_not_run_under_two_keys() {
    let (desk, bare) = (Desk::new(), json!({"document": {"amount": null, "currency": null}}));
    desk.book(with(invoice("one"), bare.clone()), "ER-7");
    assert_eq!(desk.verdict(with(invoice("two"), bare)), "escalated match suspected_duplicate");
}
