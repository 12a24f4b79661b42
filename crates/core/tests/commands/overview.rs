mod past;

use serde_json::{Value, json};

use crate::desk::{Desk, HOUR, costing, escalation, invoice, with};

fn figures(value: &Value) -> Vec<&Value> {
    match value {
        Value::Object(fields) if fields.contains_key("filter") => vec![value],
        Value::Object(fields) => fields.values().flat_map(figures).collect(),
        Value::Array(items) => items.iter().flat_map(figures).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn the_figures_add_up_and_each_leads_to_its_cases() {
    let desk = Desk::new();
    desk.call("rules.set", json!({"due_times": [{"hours": 2}]}));
    desk.book(invoice("k"), "ER-1");
    (0..3).for_each(|_| drop(desk.begin(invoice("k"))));
    let duplicate = desk.begin(with(invoice("again"), json!({"trigger": {"source": "mail"}})));
    let [done, pending] = ["7.00", "=9"].map(|key| {
        desk.report(&desk.begin(with(costing(key, "7.00"), json!({"kind": key}))), "unknown", None)
    });
    desk.open(with(
        escalation("swiss"),
        json!({"document": {"amount": "-50", "currency": "CHF"}, "assignee": "anna"}),
    ));
    desk.clock.advance_seconds(HOUR);
    desk.decide(&duplicate, "confirm_existing", json!({"target_id": "ER-1"}));
    desk.decide(&pending, "compensate", json!({"action": "reversal", "target_id": "=ER-9"}));
    desk.clock.advance_seconds(47 * HOUR + 1);
    desk.decide(
        &done,
        "compensate",
        json!({"action": "refund", "target_id": "ER-7", "reference": "R-1"}),
    );
    desk.open(with(escalation("new"), json!({"document": null})));

    let overview = desk.call("overview.get", json!({}));
    for (pointer, expected) in [
        ("/backlog/count", json!(2)),
        ("/backlog/sums", json!({"CHF": "50.00"})),
        ("/by_age/0/cases/count", json!(1)),
        ("/by_age/1/cases/count", json!(1)),
        ("/overdue/count", json!(1)),
        ("/deadlines_met/count", json!(2)),
        ("/deadlines_missed/count", json!(1)),
        ("/times_to_resolve/1/median_seconds", json!(HOUR)),
        ("/operations", json!(6)),
        ("/settled_automatically", json!(1)),
        ("/stopped/sums", json!({"EUR": "100.00"})),
        ("/recovered/sums", json!({"EUR": "7.00"})),
        ("/to_recover/sums", json!({"EUR": "7.00"})),
        ("/repeats/0/skipped", json!(3)),
        ("/repeats/1/duplicates/count", json!(1)),
    ] {
        assert_eq!(overview.pointer(pointer), Some(&expected), "{pointer}");
    }
    for figure in figures(&overview) {
        assert_eq!(
            desk.call("case.list", figure["filter"].clone())["total"],
            figure["count"],
            "{figure}"
        );
    }
    assert_eq!(
        desk.call("overview.get", json!({"from": "2026-11-04T00:00:00Z"}))["stopped"]["count"],
        0
    );

    assert_eq!(desk.call("compensation.list", json!({}))["compensations"][0]["target_id"], "=ER-9");
    let path = desk.export("worklist", json!({}));
    let csv = std::fs::read_to_string(path).unwrap();
    assert!(
        csv.lines().count() == 2
            && csv.contains(";Storno;erp;'=ER-9;'=9;Nordlicht GmbH;RE-4711;02.11.2026;7,00;EUR;"),
        "{csv}"
    );
}
