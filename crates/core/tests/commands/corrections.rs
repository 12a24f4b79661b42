use serde_json::{Value, json};

use model::Code;

use crate::desk::{Desk, costing, invoice, with};

fn reversal(key: &str, amount: &str) -> Value {
    with(costing(key, amount), json!({"corrects": "k"}))
}

#[test]
fn a_correction_runs_under_its_own_key_and_the_original_stays() {
    for amount in ["-100.00", "100.00"] {
        let desk = Desk::new();
        desk.book(invoice("k"), "ER-1");
        let begun = desk.begin(reversal("undo", amount));
        assert_eq!(
            json!([begun["verdict"], begun["row"], begun["corrects_target_id"]]),
            json!(["execute", 6, "ER-1"])
        );
        desk.report(&begun, "succeeded", Some("ST-1"));
        assert_eq!(desk.begin(invoice("k"))["target_id"], "ER-1");
        assert_eq!(
            desk.call("operation.get", json!({"key": "k"}))["kin"]["corrections"][0]["target_id"],
            "ST-1"
        );
        let changed = with(invoice("k"), json!({"payload": 1}));
        assert_eq!(desk.verdict(changed), "escalated changed_content content_conflict");
    }
}

#[test]
fn a_correction_needs_a_succeeded_original_and_an_open_period() {
    for (outcome, rules, reason) in [
        (None, json!({}), "content_conflict"),
        (Some("unknown"), json!({}), "content_conflict"),
        (Some("failed"), json!({}), "content_conflict"),
        (Some("succeeded"), json!({"locked_through": "2026-11-30"}), "period_locked"),
    ] {
        let desk = Desk::new();
        outcome.map(|outcome| desk.report(&desk.begin(invoice("k")), outcome, None));
        desk.call("rules.set", rules);
        assert_eq!(
            desk.verdict(reversal("undo", "-100.00")),
            format!("escalated correction {reason}")
        );
    }
}

#[test]
fn the_same_reversal_under_a_second_key_is_held() {
    let desk = Desk::new();
    desk.book(invoice("k"), "ER-1");
    desk.book(reversal("undo", "-40.00"), "ST-1");
    assert_eq!(desk.verdict(reversal("more", "-10.00")), "execute correction");
    assert_eq!(
        desk.verdict(reversal("again", "-40.00")),
        "escalated correction suspected_duplicate"
    );
    assert_eq!(
        desk.verdict(reversal("rest", "-70.00")),
        "escalated correction suspected_duplicate"
    );
    let other = with(reversal("undo", "-40.00"), json!({"corrects": "more"}));
    assert_eq!(desk.refusal("operation.begin", other).code, Code::KeyConflict);
    assert_eq!(
        desk.refusal("operation.begin", reversal("k", "-1")).field.as_deref(),
        Some("corrects")
    );
}

#[test]
fn a_whole_reversal_carries_out_the_compensation_for_the_record_that_was_named() {
    for (amount, status) in [("-100.00", "resolved"), ("-30.00", "awaiting_outcome")] {
        let desk = Desk::new();
        let case = desk.report(&desk.begin(invoice("k")), "unknown", None);
        desk.decide(&case, "compensate", json!({"action": "reversal", "target_id": "ER-7"}));
        let begun = desk.begin(reversal("undo", amount));
        assert_eq!(begun["corrects_target_id"], "ER-7");
        desk.report(&begun, "succeeded", Some("ST-1"));
        let case = desk.case(&case);
        assert_eq!(case["status"], status);
        assert_eq!(case["decisions"][0]["reference"] == "ST-1", status == "resolved");
    }
}
