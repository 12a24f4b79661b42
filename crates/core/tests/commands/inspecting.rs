use serde_json::{Value, json};

use crate::desk::{Desk, HOUR, escalation, invoice, with};

fn column(list: &Value, pointer: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn a_period_is_whole_days_in_each_tenants_time_zone() {
    let desk = Desk::new();
    desk.call("rules.set", json!({"tenant": "ny", "time_zone": "America/New_York"}));
    // Midnight has just passed in Berlin.
    desk.clock.advance_seconds(13 * HOUR);
    for (tenant, decision) in [("default", "discard"), ("ny", "approve_retry")] {
        desk.decide(
            &desk.open(with(escalation("k"), json!({"tenant": tenant}))),
            decision,
            json!({}),
        );
    }
    for (filter, expected) in [
        (json!({"last_day": "2026-11-03"}), "03.11.2026 18:00:00;KL-2"),
        (json!({"first_day": "2026-11-04", "last_day": "2026-11-04"}), "04.11.2026 00:00:00;KL-1"),
        (json!({"decision": "discard", "actor": "anna"}), "04.11.2026 00:00:00;KL-1"),
        (json!({"exception": "retried_unknown"}), "03.11.2026 18:00:00;KL-2"),
    ] {
        let decided = desk.call(
            "log.list",
            json!({"filter": with(filter.clone(), json!({"type": "case.decided"}))}),
        );
        assert_eq!(column(&decided["entries"], "/case_number"), [&expected[20..]]);
        let csv = std::fs::read_to_string(desk.export("csv", filter)).unwrap();
        assert_eq!(csv.lines().skip(1).map(|line| &line[..24]).collect::<Vec<_>>(), [expected]);
    }
}

#[test]
fn a_key_is_found_and_followed_to_its_record_and_its_decision_shows_what_was_known_then() {
    let desk = Desk::new();
    let flow = desk.account("Rechnungseingang", "automation", None);
    desk.book(
        with(invoice("other"), json!({"kind": "other", "document": {"party": "Müller"}})),
        "ZZ-7",
    );
    desk.approve(&desk.open(escalation("invoice:4711")));
    let begun = desk.try_as(&flow, "operation.begin", &invoice("invoice:4711")).unwrap();
    desk.report(&begun, "succeeded", Some("ER-1"));
    for (search, total) in
        [("INVOICE:47", 5), ("mueller", 2), ("zz-7 müller", 2), ("KL-1", 5), ("\"' OR 1 --", 0)]
    {
        assert_eq!(desk.call("log.list", json!({"search": search}))["total"], total, "{search}");
    }
    let trail = desk.call("operation.trail", json!({"key": "invoice:4711"}));
    assert_eq!(
        column(&trail["steps"], "/type"),
        ["case.opened", "case.decided", "attempt.started", "attempt.reported", "case.resolved"]
    );
    assert_eq!(
        ["target_id", "by", "approved_by"].map(|field| &trail["records"][0][field]),
        ["ER-1", "Rechnungseingang", "anna"]
    );
    let then = desk.call("decision.get", json!({"decision_id": trail["steps"][1]["decision_id"]}));
    assert_eq!(
        (&then["evidence"]["target_state"]["state"], &trail["operation"]["target_state"]["state"]),
        (&json!("unknown"), &json!("present"))
    );
}

#[test]
fn a_sample_depends_on_its_seed_and_can_be_recomputed_outside() {
    let desk = Desk::new();
    (0..20).for_each(|number| _ = desk.approve(&desk.open(escalation(&number.to_string()))));
    let drawn = |seed| {
        column(
            &desk.call("decision.sample", json!({"seed": seed, "size": 5}))["drawn"],
            "/decision/decision_id",
        )
    };
    let mut all: Vec<_> = (1..=20).map(|number| format!("decision-{number}")).collect();
    all.sort_by_key(|id| model::hashes::plain(format!("Q4/{id}").as_bytes()));
    assert_eq!(drawn("Q4"), all[..5]);
    assert_ne!(drawn("Q3"), drawn("Q4"));
}

#[test]
fn exceptions_are_counted_and_a_first_release_or_a_proven_absence_is_none() {
    let desk = Desk::new();
    desk.call("rules.set", json!({"due_times": [{"hours": 1}], "approval_required_from": "1.00"}));
    let blind = desk.approve(&desk.open(escalation("blind")));
    desk.approve(
        &desk.open(with(escalation("absent"), json!({"target_state": {"state": "absent"}}))),
    );
    desk.approve(&desk.begin(with(invoice("first"), json!({"kind": "other"}))));
    desk.call("case.withdraw", desk.about(&blind, json!({"reason": "x"})));
    desk.clock.advance_seconds(2 * HOUR);
    assert_eq!(
        column(&desk.call("log.exceptions", json!({}))["exceptions"], "/count"),
        [1, 1, 1, 1, 0]
    );
}
