use serde_json::{Value, json};

use model::Code;

use crate::desk::{Desk, costing, escalation, in_parallel, invoice, with};

fn changed(desk: &Desk) -> Value {
    desk.book(invoice("k"), "ER-1");
    desk.begin(costing("k", "1000.00"))
}

fn held_duplicate(desk: &Desk) -> Value {
    desk.book(with(invoice("first"), json!({"kind": "book_by_hand"})), "ER-1");
    let seen = json!({"state": "present", "target_id": "ER-1"});
    desk.open(with(invoice("k"), json!({"reason": "suspected_duplicate", "matches": [{"key": "first"}], "target_state": seen})))
}

fn booked_duplicate(desk: &Desk) -> Value {
    desk.book(invoice("k"), "ER-2");
    held_duplicate(desk)
}

#[test]
fn each_situation_offers_its_decisions_and_refuses_the_others() {
    type Situation = fn(&Desk) -> Value;
    let situations: [(Situation, &str); 7] = [
        (|desk| desk.open(escalation("k")), "confirm_existing approve_retry compensate discard"),
        (
            |desk| desk.report(&desk.begin(invoice("k")), "rejected", None),
            "confirm_existing approve_retry discard",
        ),
        (changed, "confirm_existing compensate accept_change discard"),
        (held_duplicate, "confirm_existing approve_retry compensate not_duplicate discard"),
        (booked_duplicate, "compensate not_duplicate"),
        (
            |desk| {
                desk.begin(invoice("k"));
                desk.open(escalation("k"))
            },
            "confirm_existing compensate discard",
        ),
        (
            |desk| {
                desk.book(invoice("k"), "ER-1");
                desk.open(escalation("k"))
            },
            "confirm_existing compensate",
        ),
    ];
    for (situation, expected) in situations {
        let desk = Desk::new();
        let case = desk.case(&situation(&desk));
        let offers = case["offers"]
            .as_array()
            .unwrap()
            .iter()
            .map(|offer| offer["decision"].as_str().unwrap());
        assert_eq!(offers.collect::<Vec<_>>().join(" "), expected);
        for decision in model::Choice::CODES.iter().filter(|code| !expected.contains(**code)) {
            let error = desk.refusal(
                "case.decide",
                desk.decision(&case, decision, json!({"target_id": "ER-1"})),
            );
            assert_eq!(error.code.http_status(), 409, "{decision} where {expected}");
        }
    }
}

#[test]
fn each_decision_gives_the_workflow_its_verdict() {
    type Situation = fn(&Desk) -> Value;
    let unknown: Situation = |desk| desk.open(escalation("k"));
    let reversal = json!({"action": "reversal", "target_id": "ER-9"});
    for (situation, decision, more, amount, expected) in [
        (
            unknown,
            "confirm_existing",
            json!({"target_id": "ER-9"}),
            "100.00",
            json!(["resolved", "skip", "ER-9"]),
        ),
        (
            unknown,
            "approve_retry",
            json!({}),
            "100.00",
            json!(["awaiting_outcome", "execute", null]),
        ),
        (unknown, "compensate", reversal, "100.00", json!(["awaiting_outcome", "skip", null])),
        (unknown, "discard", json!({}), "100.00", json!(["resolved", "skip", null])),
        (
            held_duplicate,
            "not_duplicate",
            json!({}),
            "100.00",
            json!(["awaiting_outcome", "execute", null]),
        ),
        (
            booked_duplicate,
            "not_duplicate",
            json!({}),
            "100.00",
            json!(["resolved", "skip", "ER-1"]),
        ),
        (
            changed,
            "accept_change",
            json!({}),
            "1000.00",
            json!(["awaiting_outcome", "update", "ER-1"]),
        ),
        (changed, "discard", json!({}), "1000.00", json!(["resolved", "skip", null])),
        (changed, "discard", json!({}), "100.00", json!(["resolved", "skip", "ER-1"])),
    ] {
        let desk = Desk::new();
        let case = desk.decide(&situation(&desk), decision, more);
        let begun = desk.begin(costing("k", amount));
        assert_eq!(case["decision"], decision);
        assert_eq!(
            json!([case["status"], begun["verdict"], begun["target_id"]]),
            expected,
            "{decision}"
        );
    }
}

#[test]
fn a_decision_needs_its_fields() {
    let desk = Desk::new();
    let case = desk.open(escalation("k"));
    let record = &case["records"][0]["record_id"];
    for (decision, more, field) in [
        ("discard", json!({"reason": " \n"}), "reason"),
        ("discard", json!({"action": "refund"}), "action"),
        ("confirm_existing", json!({}), "target_id"),
        ("compensate", json!({"target_id": "ER-1"}), "action"),
        ("compensate", json!({"action": "refund"}), "target_id"),
        ("compensate", json!({"action": "refund", "offset": ["record-99"]}), "offset"),
        ("compensate", json!({"action": "refund", "offset": [record], "keep": [record]}), "offset"),
    ] {
        let error = desk.refusal("case.decide", desk.decision(&case, decision, more));
        assert_eq!((error.code, error.field.as_deref()), (Code::InvalidField, Some(field)));
    }
}

#[test]
fn of_two_people_deciding_at_once_one_wins_and_the_other_is_told_who_and_what() {
    let desk = Desk::new();
    let people = [desk.account("berg", "reviewer", None), desk.account("demir", "reviewer", None)];
    for round in 0..10 {
        let case = desk.open(escalation(&format!("k{round}")));
        let requests =
            ["discard", "approve_retry"].map(|decision| desk.decision(&case, decision, json!({})));
        let results =
            in_parallel(2, |index| desk.try_as(&people[index], "case.decide", &requests[index]));
        let winner = results.iter().position(Result::is_ok).unwrap();
        let error = results[1 - winner].as_ref().unwrap_err();
        let problem = json!(error.problem());
        assert_eq!(problem["code"], "stale_version");
        assert_eq!(problem["changed"]["actor"], people[winner].name);
        assert_eq!(problem["changed"]["facts"]["decision"], requests[winner]["decision"]);
        assert!(error.message.de.starts_with(&people[winner].name));
        assert_eq!(desk.case(&case)["decisions"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn an_attempt_that_arrives_while_the_form_is_open_makes_the_decision_stale() {
    let desk = Desk::new();
    let case = desk.open(escalation("k"));
    let form = desk.decision(&case, "approve_retry", json!({}));
    desk.open(with(
        escalation("k"),
        json!({"attempts": [{"at": "2026-11-03T09:20:00Z", "outcome": "succeeded"}]}),
    ));
    let error = desk.refusal("case.decide", form);
    assert_eq!(json!(error.problem())["changed"]["type"], "case.updated");
    assert_eq!(desk.case(&case)["target_state"]["state"], "present");
}

#[test]
fn comments_and_assignments_leave_the_version_alone() {
    let desk = Desk::new();
    let case = desk.open(escalation("k"));
    let form = desk.decision(&case, "discard", json!({}));
    let commented =
        desk.call("case.comment", json!({"case_id": case["case_id"], "text": "Bitte prüfen"}));
    assert_eq!(commented["history"][1]["text"], "Bitte prüfen");
    assert_eq!(
        desk.call("case.assign", json!({"case_id": case["case_id"], "assignee": "anna"}))["assignee"],
        "anna"
    );
    assert_eq!(desk.call("case.decide", form)["status"], "resolved");
}

#[test]
fn a_compensation_waits_until_it_is_recorded_as_done() {
    let desk = Desk::new();
    let case = booked_duplicate(&desk);
    let (own, other) = (&case["records"][0]["record_id"], &case["records"][1]["record_id"]);
    let waiting = desk.decide(
        &case,
        "compensate",
        json!({"action": "reversal", "offset": [own], "keep": [other]}),
    );
    assert_eq!(waiting["status"], "awaiting_outcome");
    assert_eq!(waiting["decisions"][0]["target_id"], "ER-2");
    let done = desk.call("case.complete", desk.about(&case, json!({"reference": "ST-7"})));
    assert_eq!(
        json!([done["status"], done["decisions"][0]["reference"]]),
        json!(["resolved", "ST-7"])
    );
    assert_eq!(
        desk.refusal("case.complete", desk.about(&case, json!({"reference": "ST-8"}))).code,
        Code::WrongStatus
    );
}

#[test]
fn a_compensation_that_has_been_carried_out_resolves_at_once() {
    let desk = Desk::new();
    let more = json!({"action": "refund", "target_id": "ER-2", "reference": "GS-3"});
    assert_eq!(desk.decide(&booked_duplicate(&desk), "compensate", more)["status"], "resolved");
}

#[test]
fn an_outstanding_compensation_outlives_a_later_question() {
    let desk = Desk::new();
    let case = desk.open(escalation("k"));
    desk.decide(&case, "compensate", json!({"action": "reversal", "target_id": "ER-1"}));
    assert_eq!(desk.begin(costing("k", "5.00"))["verdict"], "escalated");
    assert_eq!(desk.decide(&case, "discard", json!({}))["status"], "awaiting_outcome");
}

#[test]
fn an_approved_step_done_by_hand_does_not_run_as_well() {
    let desk = Desk::new();
    let case = desk.approve(&desk.open(escalation("k")));
    desk.call("case.complete", desk.about(&case, json!({"reference": "ER-5"})));
    assert_eq!(
        desk.begin(invoice("k")),
        json!({"verdict": "skip", "key": "k", "rule": "known_key", "row": 1, "target_id": "ER-5"})
    );
}

#[test]
fn reopening_keeps_the_old_decision_and_undoes_its_effect() {
    let desk = Desk::new();
    let case =
        desk.decide(&desk.open(escalation("k")), "confirm_existing", json!({"target_id": "wrong"}));
    assert_eq!(
        desk.refusal("case.decide", desk.decision(&case, "discard", json!({}))).code,
        Code::WrongStatus
    );
    let reopened = desk.call("case.reopen", desk.about(&case, json!({"reason": "Verwechselt"})));
    assert_eq!(reopened["target_state"]["state"], "unknown");
    assert_eq!(desk.begin(invoice("k"))["verdict"], "escalated");
    assert_eq!(desk.approve(&case)["decisions"][0]["decision"], "confirm_existing");
    assert_eq!(desk.begin(invoice("k"))["verdict"], "execute");
}

#[test]
fn discarding_a_change_brings_back_the_unknown_outcome_beneath_it() {
    let desk = Desk::new();
    let case = desk.open(escalation("k"));
    desk.begin(costing("k", "5.00"));
    assert_eq!(desk.standing(&case), "open content_conflict");
    assert_eq!(desk.decide(&case, "discard", json!({}))["document"]["amount"], "100.00");
    assert_eq!(desk.standing(&case), "open outcome_unknown");
}

#[test]
fn the_history_tells_a_correction_that_was_made_from_one_that_is_to_be() {
    for (reference, expected) in [(json!("R-1"), true), (Value::Null, false)] {
        let desk = Desk::new();
        let refund = json!({"action": "refund", "target_id": "ER-7", "reference": reference});
        let case = desk.decide(&desk.open(escalation("k")), "compensate", refund);
        let history = case["history"].as_array().unwrap();
        assert_eq!(history.last().unwrap()["is_already_corrected"], expected);
    }
}
