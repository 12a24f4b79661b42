use serde_json::{Value, json};

use model::Code;

use crate::desk::{Desk, HOUR, costing, escalation, in_parallel, invoice, with};

/// An attempt whose lease ran out, and its case.
fn lapsed(desk: &Desk) -> (Value, Value) {
    let begun = desk.begin(with(invoice("k"), json!({"lease_seconds": 60})));
    desk.clock.advance_seconds(60);
    (begun, desk.begin(invoice("k")))
}

#[test]
fn a_new_key_runs_once_and_its_repeats_wait_and_then_skip() {
    let desk = Desk::new();
    let begun = desk.begin(invoice("k"));
    assert_eq!(
        json!([begun["verdict"], begun["lease_expires_at"]]),
        json!(["execute", "2026-11-03T10:05:00.000Z"])
    );
    assert_eq!(
        desk.begin(invoice("k")),
        json!({"verdict": "wait", "key": "k", "rule": "known_key", "row": 1, "retry_after_seconds": 1})
    );
    assert_eq!(desk.report(&begun, "succeeded", Some("ER-1")), json!({"state": "succeeded"}));
    assert_eq!(
        desk.begin(invoice("k")),
        json!({"verdict": "skip", "key": "k", "rule": "known_key", "row": 1, "target_id": "ER-1"})
    );
}

#[test]
fn a_repeated_or_weaker_report_changes_nothing() {
    let desk = Desk::new();
    let begun = desk.begin(invoice("k"));
    desk.report(&begun, "succeeded", Some("ER-1"));
    let before = desk.seq();
    for outcome in ["succeeded", "failed", "unknown", "accepted"] {
        assert_eq!(desk.report(&begun, outcome, Some("ER-1"))["state"], "succeeded");
    }
    assert_eq!(desk.seq(), before);
}

#[test]
fn without_a_key_the_trigger_and_content_make_one() {
    let desk = Desk::new();
    let keyless = with(invoice(""), json!({"key": null}));
    let key = desk.begin(keyless.clone())["key"].clone();
    let again = desk.begin(keyless.clone());
    assert_eq!((&again["verdict"], &again["key"]), (&json!("wait"), &key));
    let error = desk.refusal("operation.begin", with(keyless, json!({"trigger": {"id": null}})));
    assert_eq!(error.field.as_deref(), Some("trigger.id"));
}

#[test]
fn an_unknown_outcome_is_never_repeated_blindly() {
    let desk = Desk::new();
    let reported = desk.report(&desk.begin(invoice("k")), "unknown", None);
    desk.clock.advance_seconds(1000 * HOUR);
    assert_eq!(
        desk.begin(invoice("k")),
        json!({"verdict": "escalated", "key": "k", "rule": "known_key", "row": 1, "case_id": reported["case_id"]})
    );
    assert_eq!(desk.standing(&reported), "open outcome_unknown");
}

#[test]
fn a_lease_or_an_acceptance_that_runs_out_is_an_unknown_outcome() {
    let desk = Desk::new();
    assert_eq!(desk.standing(&lapsed(&desk).1), "open outcome_unknown");
    desk.report(&desk.begin(costing("queued", "7.00")), "accepted", None);
    desk.clock.advance_seconds(HOUR - 1);
    assert_eq!(desk.begin(costing("queued", "7.00"))["verdict"], "wait");
    desk.clock.advance_seconds(1);
    assert_eq!(desk.call("case.list", json!({}))["total"], 2);
}

#[test]
fn twenty_requests_after_one_approval_get_one_attempt() {
    let desk = Desk::new();
    let case = desk.approve(&desk.open(escalation("k")));
    let answers = in_parallel(20, |_| desk.begin(invoice("k")));
    let (allowed, others): (Vec<_>, Vec<_>) =
        answers.iter().partition(|answer| answer["verdict"] == "execute");
    assert_eq!(allowed.len(), 1);
    assert!(others.iter().all(|answer| answer["verdict"] == "wait"));
    assert_eq!(desk.report(allowed[0], "succeeded", Some("ER-1")), json!({"state": "succeeded"}));
    assert_eq!(desk.case(&case)["decisions"][0]["progress"], "done");
    assert_eq!(desk.standing(&case), "resolved outcome_unknown");
}

#[test]
fn an_approval_is_only_for_the_content_that_the_person_saw() {
    for attempts in [json!([{"outcome": "unknown"}]), json!([{"outcome": "rejected"}])] {
        let desk = Desk::new();
        let case = desk.approve(
            &desk.open(with(invoice("k"), json!({"reason": "rejected", "attempts": attempts}))),
        );
        assert_eq!(desk.begin(costing("k", "1000.00"))["verdict"], "escalated");
        assert_eq!(desk.begin(invoice("k"))["verdict"], "escalated");
        assert_eq!(desk.begin(costing("k", "2000.00"))["verdict"], "escalated");
        assert_eq!(desk.case(&case)["decisions"][0]["progress"], "voided");
    }
}

#[test]
fn a_retry_of_a_record_that_exists_is_an_update() {
    let desk = Desk::new();
    desk.approve(&desk.open(with(
        escalation("k"),
        json!({"target_state": {"state": "present", "target_id": "ER-1"}}),
    )));
    let begun = desk.begin(invoice("k"));
    assert_eq!(json!([begun["verdict"], begun["target_id"]]), json!(["update", "ER-1"]));
}

#[test]
fn an_approval_can_be_withdrawn_until_it_is_used() {
    let desk = Desk::new();
    let case = desk.approve(&desk.open(escalation("k")));
    let withdrawal = || desk.about(&case, json!({"reason": "Doch gefunden"}));
    assert_eq!(desk.call("case.withdraw", withdrawal())["decisions"][0]["progress"], "withdrawn");
    assert_eq!(desk.begin(invoice("k"))["verdict"], "escalated");
    desk.approve(&case);
    desk.begin(invoice("k"));
    assert_eq!(desk.refusal("case.withdraw", withdrawal()).code, Code::AttemptRunning);
    assert_eq!(desk.refusal("case.reopen", withdrawal()).code, Code::AttemptRunning);
}

#[test]
fn a_withdrawn_change_is_a_change_again() {
    let desk = Desk::new();
    desk.book(invoice("k"), "ER-1");
    let case = desk.decide(&desk.begin(costing("k", "5.00")), "accept_change", json!({}));
    desk.call("case.withdraw", desk.about(&case, json!({"reason": "Irrtum"})));
    desk.decide(&case, "discard", json!({}));
    assert_eq!(desk.call("operation.get", json!({"key": "k"}))["state"], "succeeded");
}

#[test]
fn an_unused_approval_expires_and_comes_back() {
    let desk = Desk::new();
    let case =
        desk.decide(&desk.open(escalation("k")), "approve_retry", json!({"target_checked": true}));
    assert_eq!(case["target_state"]["state"], "absent");
    desk.clock.advance_seconds(72 * HOUR - 1);
    assert_eq!(desk.standing(&case), "awaiting_outcome outcome_unknown");
    desk.clock.advance_seconds(1);
    assert_eq!(desk.begin(invoice("k"))["verdict"], "escalated");
    assert_eq!(desk.standing(&case), "open not_resumed");
    assert_eq!(desk.case(&case)["target_state"]["state"], "unknown");
    assert_eq!(desk.approve(&case)["decisions"][0]["progress"], "expired");
    assert_eq!(desk.begin(invoice("k"))["verdict"], "execute");
}

#[test]
fn a_retry_that_does_not_succeed_reopens_the_case_and_can_be_approved_again() {
    let desk = Desk::new();
    let case = desk.open(escalation("k"));
    for (outcome, reason) in
        [("failed", "retries_exhausted"), ("rejected", "rejected"), ("unknown", "outcome_unknown")]
    {
        desk.decide(&case, "approve_retry", json!({"target_checked": true}));
        assert_eq!(
            desk.report(&desk.begin(invoice("k")), outcome, None)["case_id"],
            case["case_id"]
        );
        assert_eq!(desk.standing(&case), format!("open {reason}"));
        assert_eq!(desk.begin(invoice("k"))["verdict"], "escalated");
    }
    assert_eq!(desk.case(&case)["target_state"]["state"], "unknown");
}

#[test]
fn failures_back_off_and_end_in_a_case() {
    let desk = Desk::new();
    for seconds in [1, 2, 4, 8] {
        assert_eq!(
            desk.report(&desk.begin(invoice("k")), "failed", None),
            json!({"state": "failed"})
        );
        assert_eq!(desk.begin(invoice("k"))["retry_after_seconds"], seconds);
        desk.clock.advance_seconds(seconds);
    }
    assert_eq!(
        desk.standing(&desk.report(&desk.begin(invoice("k")), "failed", None)),
        "open retries_exhausted"
    );
}

#[test]
fn a_failure_that_no_workflow_takes_up_comes_back() {
    let desk = Desk::new();
    desk.report(&desk.begin(invoice("k")), "failed", None);
    desk.clock.advance_seconds(25 * HOUR);
    assert_eq!(desk.call("case.list", json!({}))["cases"][0]["reason"], "not_resumed");
}

#[test]
fn corrected_content_resolves_a_rejection() {
    let desk = Desk::new();
    let case = desk.report(&desk.begin(invoice("k")), "rejected", None);
    assert_eq!(desk.begin(invoice("k"))["verdict"], "escalated");
    assert_eq!(desk.begin(costing("k", "119.00"))["verdict"], "execute");
    assert_eq!(desk.standing(&case), "resolved rejected");
}

#[test]
fn older_content_never_turns_the_state_back() {
    let desk = Desk::new();
    desk.book(invoice("k"), "ER-1");
    desk.decide(&desk.begin(costing("k", "5.00")), "accept_change", json!({}));
    desk.book(costing("k", "5.00"), "ER-1");
    assert_eq!(desk.begin(invoice("k"))["verdict"], "skip");
    assert_eq!(desk.standing(&desk.begin(costing("k", "100.00"))), "open content_conflict");
}

#[test]
fn a_late_success_resolves_the_case_and_voids_an_unused_approval() {
    let desk = Desk::new();
    let (late, case) = lapsed(&desk);
    desk.approve(&case);
    assert_eq!(desk.report(&late, "succeeded", Some("ER-1")), json!({"state": "succeeded"}));
    assert_eq!(desk.case(&case)["decisions"][0]["progress"], "voided");
    assert_eq!(desk.begin(invoice("k"))["verdict"], "skip");
}

#[test]
fn a_late_success_after_another_attempt_ran_twice_unless_both_name_one_record() {
    for late_one_reports_first in [true, false] {
        for (second_id, expected) in [("ER-2", "open"), ("ER-1", "resolved")] {
            let desk = Desk::new();
            let (late, case) = lapsed(&desk);
            desk.approve(&case);
            let mut reports = [(desk.begin(invoice("k")), second_id), (late, "ER-1")];
            if late_one_reports_first {
                reports.reverse();
            }
            reports.iter().for_each(|(begun, id)| drop(desk.report(begun, "succeeded", Some(id))));
            assert_eq!(desk.case(&case)["status"], expected);
            assert!(expected == "resolved" || desk.standing(&case) == "open executed_twice");
        }
    }
}

#[test]
fn a_late_success_that_contradicts_a_decision_comes_back() {
    for (decision, more, expected) in [
        ("discard", json!({}), "open executed_twice"),
        ("confirm_existing", json!({"target_id": "ER-2"}), "open executed_twice"),
        ("confirm_existing", json!({"target_id": "ER-1"}), "resolved outcome_unknown"),
    ] {
        let desk = Desk::new();
        let (late, case) = lapsed(&desk);
        desk.decide(&case, decision, more);
        desk.report(&late, "succeeded", Some("ER-1"));
        assert_eq!(desk.standing(&case), expected, "{decision}");
    }
}

#[test]
fn a_late_failure_of_an_old_attempt_frees_nothing() {
    let desk = Desk::new();
    let (late, case) = lapsed(&desk);
    desk.approve(&case);
    desk.begin(invoice("k"));
    desk.report(&late, "failed", None);
    desk.clock.advance_seconds(30);
    assert_eq!(desk.begin(invoice("k"))["verdict"], "wait");
}

#[test]
fn once_one_of_two_records_is_offset_repeats_get_the_other() {
    let desk = Desk::new();
    let (late, case) = lapsed(&desk);
    desk.approve(&case);
    desk.book(invoice("k"), "ER-2");
    desk.report(&late, "succeeded", Some("ER-1"));
    desk.decide(&case, "compensate", json!({"action": "reversal", "target_id": "ER-1"}));
    assert_eq!(desk.begin(invoice("k"))["target_id"], "ER-2");
}

#[test]
fn another_spelling_of_a_tenant_is_refused_rather_than_booked_again() {
    let desk = Desk::new();
    let of = |tenant| with(invoice("k"), json!({"tenant": tenant}));
    desk.book(of("Süd"), "ER-1");
    for (sent, meant) in
        [("SÜD", "Süd"), ("Su\u{308}d", "Süd"), ("Default", "default"), ("Standard", "default")]
    {
        desk.refusal("token.create", json!({"name": "flow", "role": "automation", "tenant": sent}));
        desk.refusal(
            "account.set",
            json!({"name": "eva", "roles": [{"role": "lead", "tenant": sent}]}),
        );
        let refusal = desk.refusal("operation.begin", of(sent));
        assert!(refusal.message.en.ends_with(&format!("spelled “{meant}”")), "{refusal:?}");
    }
    assert_eq!(desk.verdict(of("Nord")), "execute new_key");
}
