use serde_json::{Value, json};

use model::values::Time;

use crate::desk::{Desk, HOUR, escalation, invoice, with};

#[test]
fn a_due_time_counts_business_hours_in_the_tenants_zone() {
    let always = || json!({"business_days": ["mon", "tue", "wed", "thu", "fri", "sat", "sun"], "business_hours": "00:00-24:00", "holiday_region": "none"});
    for (what, rules, opened, hours, due) in [
        ("the same day", json!({}), "2026-11-04T10:00:00+01:00", 7, "2026-11-04T17:00:00+01:00"),
        ("the night", json!({}), "2026-11-04T22:30:00+01:00", 1, "2026-11-05T09:00:00+01:00"),
        ("a weekend", json!({}), "2026-11-06T16:00:00+01:00", 4, "2026-11-09T11:00:00+01:00"),
        (
            "Christmas",
            json!({"holidays": ["2026-12-24"]}),
            "2026-12-23T16:00:00+01:00",
            2,
            "2026-12-28T09:00:00+01:00",
        ),
        ("a working day", json!({}), "2026-11-17T17:00:00+01:00", 1, "2026-11-18T09:00:00+01:00"),
        (
            "Saxony's holiday",
            json!({"holiday_region": "DE-SN"}),
            "2026-11-17T17:00:00+01:00",
            1,
            "2026-11-19T09:00:00+01:00",
        ),
        (
            "Austria's",
            json!({"holiday_region": "AT"}),
            "2026-12-07T17:00:00+01:00",
            1,
            "2026-12-09T09:00:00+01:00",
        ),
        (
            "Easter and summer time",
            json!({}),
            "2027-03-25T16:00:00+01:00",
            2,
            "2027-03-30T09:00:00+02:00",
        ),
        ("winter time", json!({}), "2027-10-29T16:00:00+02:00", 2, "2027-11-01T09:00:00+01:00"),
        ("the short night", always(), "2027-03-28T01:00:00+01:00", 3, "2027-03-28T05:00:00+02:00"),
        ("the long night", always(), "2027-10-31T01:00:00+02:00", 3, "2027-10-31T03:00:00+01:00"),
        (
            "a skipped opening",
            with(always(), json!({"business_hours": "02:30-06:00"})),
            "2027-03-28T00:00:00+01:00",
            1,
            "2027-03-28T04:00:00+02:00",
        ),
        (
            "another zone",
            json!({"time_zone": "America/New_York"}),
            "2026-11-04T10:00:00+01:00",
            1,
            "2026-11-04T09:00:00-05:00",
        ),
    ] {
        let desk = Desk::new();
        desk.clock.advance_seconds(desk.clock.now().seconds_until(opened.parse().unwrap()));
        desk.call("rules.set", with(rules, json!({"due_times": [{"hours": hours}]})));
        assert_eq!(
            desk.open(escalation("k"))["due_at"],
            due.parse::<Time>().unwrap().to_string(),
            "{what}"
        );
    }
}

#[test]
fn the_shortest_due_time_that_fits_reason_and_amount_applies() {
    let desk = Desk::new();
    let due_times = json!([{"hours": 5}, {"from_amount": "1000", "hours": 2}, {"reason": "executed_twice", "hours": 1}]);
    desk.call("rules.set", json!({"due_times": due_times}));
    for (more, hour) in [
        (json!({"key": "a"}), 15),
        (json!({"key": "b", "document": {"amount": "1000.00"}}), 12),
        (json!({"key": "c", "document": null}), 12),
        (json!({"key": "d", "reason": "executed_twice"}), 11),
    ] {
        assert_eq!(
            desk.open(with(escalation(""), more))["due_at"],
            format!("2026-11-03T{hour}:00:00.000Z")
        );
    }
}

#[test]
fn an_overdue_case_goes_to_the_lead_once_and_is_announced_without_its_content() {
    let desk = Desk::new();
    desk.account("berg", "reviewer", None);
    desk.account("demir", "lead", None);
    desk.call("rules.set", json!({"due_times": [{"hours": 1}], "routes": [{"assignee": "berg"}]}));
    desk.call(
        "receiver.set",
        json!({"name": "chat", "mode": "webhook", "url": "http://chat.example/"}),
    );
    desk.outside.always(200, "");
    let case = desk.open(escalation("k"));
    desk.clock.advance_seconds(HOUR - 1);
    assert_eq!(desk.call("queue.summary", json!({}))["overdue"], 0);
    desk.clock.advance_seconds(100 * HOUR);
    let after = desk.case(&case);
    assert_eq!(
        json!([
            after["assignee"],
            after["version"],
            desk.call("queue.summary", json!({}))["overdue"]
        ]),
        json!(["demir", case["version"], 1])
    );
    desk.work();
    let notices: Vec<Value> =
        desk.outside.take_seen().into_iter().skip(1).map(|(_, body)| body).collect();
    let told: Vec<_> = notices
        .iter()
        .map(|it| json!([it["type"], it["data"]["case_number"], it["data"]["assignee"]]))
        .collect();
    assert_eq!(
        told,
        [json!(["case.assigned", "KL-1", "berg"]), json!(["case.overdue", "KL-1", "demir"])]
    );
    assert!(
        notices
            .iter()
            .all(|it| it["data"].get("key").is_none() && !it.to_string().contains("Nordlicht"))
    );

    desk.approve(&case);
    desk.report(&desk.begin(invoice("k")), "unknown", None);
    assert_eq!(desk.case(&case)["overdue_at"], Value::Null);
}
