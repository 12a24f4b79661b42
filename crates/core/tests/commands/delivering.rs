use serde_json::{Value, json};

use model::Code;

use crate::desk::{Desk, HOUR, costing, escalation, invoice, with};

fn desk_with_webhook() -> Desk {
    let desk = Desk::new();
    desk.call("receiver.set", json!({"name": "dms", "mode": "webhook", "source": "dms", "url": "http://dms.example/hook"}));
    desk
}

fn sent(desk: &Desk) -> Vec<Value> {
    desk.work();
    desk.outside.take_seen().into_iter().map(|(_, body)| body["type"].clone()).collect()
}

fn outlast_all_tries(desk: &Desk) {
    for _ in 0..12 {
        desk.work();
        desk.clock.advance_seconds(30 * HOUR);
    }
    desk.outside.take_seen();
}

#[test]
fn a_source_is_told_each_change_in_order_and_the_feed_has_the_same() {
    let desk = desk_with_webhook();
    desk.outside.always(204, "");
    desk.approve(&desk.report(&desk.begin(invoice("k")), "unknown", None));
    desk.book(invoice("k"), "ER-1");
    for _ in 0..2 {
        desk.begin(with(invoice("k"), json!({"trigger": {"id": "evt_2"}})));
    }
    desk.book(with(costing("other", "7"), json!({"trigger": {"source": "shop"}})), "ER-2");
    desk.work();
    let bodies: Vec<_> = desk.outside.take_seen().into_iter().map(|(_, body)| body).collect();
    let types: Vec<_> = bodies.iter().map(|body| &body["type"]).collect();
    assert_eq!(
        types,
        [
            "operation.escalated",
            "case.decided",
            "operation.processed",
            "case.resolved",
            "operation.ignored"
        ]
    );
    assert_eq!(desk.call("feed.read", json!({"source": "dms"}))["notices"], json!(bodies));
}

#[test]
fn the_feed_pages_by_cursor_and_shows_a_workflow_only_its_own() {
    let desk = Desk::new();
    let [own, other] = ["own", "other"].map(|name| desk.account(name, "automation", None));
    for (actor, key) in [(&own, "a"), (&other, "b"), (&own, "c")] {
        desk.try_as(actor, "case.open", &escalation(key)).unwrap();
    }
    let mut cursor = Value::Null;
    for key in [json!("a"), json!("c"), Value::Null] {
        let page = desk.try_as(&own, "feed.read", &json!({"cursor": cursor, "limit": 1})).unwrap();
        assert_eq!(page["notices"][0]["data"]["key"], key);
        cursor = page["next_cursor"].clone();
    }
    assert_eq!(
        desk.refusal("feed.read", json!({"cursor": "999"})).field.as_deref(),
        Some("cursor")
    );
}

#[test]
fn a_dead_delivery_is_visible_and_sent_again_in_order() {
    let desk = desk_with_webhook();
    desk.outside.always(500, "");
    let case = desk.decide(&desk.open(escalation("k")), "discard", json!({}));
    assert_eq!(sent(&desk), ["operation.escalated"]);
    outlast_all_tries(&desk);
    let dead = desk.call("delivery.list", json!({}));
    assert_eq!(
        json!([dead["total"], desk.call("queue.summary", json!({}))["dead_deliveries"]]),
        json!([2, 2])
    );
    assert_eq!(dead["deliveries"][1]["failure"], json!({"trouble": "status", "status": 500}));
    desk.outside.always(200, "");
    desk.call("delivery.resend", json!({"delivery_id": dead["deliveries"][0]["delivery_id"]}));
    assert_eq!(sent(&desk), ["operation.escalated", "case.decided"]);
    let after = desk.case(&case);
    assert_eq!(
        json!([after["deliveries"][1]["status"], after["version"]]),
        json!(["delivered", case["version"]])
    );
}

#[test]
fn a_new_notice_takes_the_dead_ones_before_it_along() {
    let desk = desk_with_webhook();
    let case = desk.open(escalation("k"));
    outlast_all_tries(&desk);
    desk.outside.always(200, "");
    desk.approve(&case);
    assert_eq!(sent(&desk), ["operation.escalated", "case.decided"]);
}

#[test]
fn a_receiver_that_has_signed_off_gets_nothing_until_it_is_set_up_again() {
    let desk = desk_with_webhook();
    desk.outside.always(410, "");
    desk.open(escalation("a"));
    assert_eq!(sent(&desk).len(), 1);
    desk.open(escalation("b"));
    assert_eq!(sent(&desk).len(), 0);
    assert_eq!(desk.refusal("delivery.resend", json!({"receiver": "dms"})).code, Code::WrongStatus);
    assert_eq!(
        desk.call("receiver.set", json!({"name": "dms", "mode": "webhook"}))["secret"],
        Value::Null
    );
    desk.outside.always(200, "");
    assert_eq!(desk.call("delivery.resend", json!({"receiver": "dms"}))["count"], 2);
    assert_eq!(sent(&desk).len(), 2);
}

#[test]
fn a_callback_gets_only_what_ends_the_wait_and_only_while_it_is_allowed() {
    let desk = Desk::new();
    let allow = |path: &str| {
        desk.call(
            "receiver.set",
            json!({"name": "n8n", "mode": "callback", "url": format!("http://n8n.example/{path}")}),
        )
    };
    let calling =
        |request| with(request, json!({"callback_url": "http://n8n.example/wait/7?sig=x"}));
    assert_eq!(
        desk.refusal("case.open", calling(escalation("k"))).field.as_deref(),
        Some("callback_url")
    );
    allow("wait");
    desk.outside.always(200, "");
    let case = desk.report(&desk.begin(calling(invoice("k"))), "unknown", None);
    desk.begin(calling(invoice("k")));
    assert_eq!(sent(&desk).len(), 0);
    desk.approve(&case);
    assert_eq!(sent(&desk), ["case.decided"]);
    desk.report(&desk.begin(invoice("k")), "failed", None);
    assert_eq!(desk.standing(&case), "open retries_exhausted");
    allow("elsewhere");
    desk.approve(&case);
    assert_eq!(sent(&desk).len(), 0);
    assert_eq!(desk.case(&case)["deliveries"][1]["failure"]["trouble"], "removed");
}

#[test]
fn a_run_that_has_finished_is_not_called_about_a_later_case() {
    let desk = Desk::new();
    desk.call(
        "receiver.set",
        json!({"name": "n8n", "mode": "callback", "url": "http://n8n.example/"}),
    );
    desk.outside.always(200, "");
    desk.book(with(invoice("k"), json!({"callback_url": "http://n8n.example/1"})), "ER-1");
    let case = desk.begin(with(costing("k", "7"), json!({"callback_url": "http://n8n.example/2"})));
    desk.decide(&case, "accept_change", json!({}));
    desk.work();
    assert_eq!(
        desk.outside.take_seen().into_iter().map(|(url, _)| url).collect::<Vec<_>>(),
        ["http://n8n.example/2"]
    );
}
