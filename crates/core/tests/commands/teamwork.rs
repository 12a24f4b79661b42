use serde_json::{Value, json};

use klaerliste_core::api::commands;
use klaerliste_core::reading::upload::Upload;
use model::Code;

use crate::desk::{Desk, HOUR, escalation, with};

fn upload(desk: &Desk, name: &str, request: Value, bytes: &[u8]) -> Value {
    let uploads = vec![Upload::of_bytes("../Beleg.csv", bytes)];
    let job = (request.to_string(), commands::with_files(name).unwrap());
    serde_json::from_str(
        &desk
            .engine
            .transfer(&desk.me, job.1, (job.0.as_bytes(), ""), uploads, &mut Vec::new())
            .unwrap(),
    )
    .unwrap()
}

#[test]
fn a_new_case_goes_by_the_first_route_that_fits_and_has_someone_there() {
    let desk = Desk::new();
    let [_, _, kaya] = ["berg", "demir", "kaya"].map(|name| desk.account(name, "reviewer", None));
    let routes = json!([{"from_amount": "1000", "assignee": "demir"}, {"reason": "rejected", "assignee": "kaya"}, {"assignee": "berg"}]);
    desk.call("rules.set", json!({"routes": routes}));
    let assignee =
        |key: &str, more: Value| desk.open(with(escalation(key), more))["assignee"].clone();
    assert_eq!(assignee("a", json!({})), "berg");
    assert_eq!(assignee("b", json!({"reason": "rejected"})), "kaya");
    assert_eq!(assignee("c", json!({"document": {"amount": "-1000"}})), "demir");
    assert_eq!(assignee("d", json!({"tenant": "other"})), Value::Null);
    assert_eq!(assignee("e", json!({"assignee": "demir"})), "demir");
    let log = desk.call("log.list", json!({"filter": {"type": "case.assigned"}}));
    let routed = |key: &str| {
        let entries = log["entries"].as_array().unwrap();
        entries.iter().find(|it| it["key"] == key).unwrap()["facts"]["routed"].clone()
    };
    assert_eq!([routed("c"), routed("e")], [json!(true), Value::Null]);
    desk.call("account.set", json!({"name": "demir", "active": false}));
    assert_eq!(assignee("f", json!({"document": {"amount": "1000"}})), "berg");
    let found = upload(&desk, "file.import", json!({}), b"Datum;Betrag EUR;Kreditor;Rechnungsnummer\n13.11.2026;7,50;Elbe;88213\n13.11.2026;7,50;Elbe;88213\n");
    assert_eq!(desk.case(&found["cases"][0])["assignee"], "berg");

    let absence = json!({"from": "2026-11-03T00:00:00Z", "until": "2026-11-04T00:00:00Z", "stand_in": "kaya"});
    let away = json!({"name": "berg", "absence": absence});
    assert_eq!(desk.try_as(&kaya, "account.absence", &away).unwrap_err().code, Code::Forbidden);
    desk.call("account.absence", away);
    assert_eq!(assignee("g", json!({})), "kaya");
    let mine = || desk.try_as(&kaya, "queue.summary", &json!({})).unwrap()["mine"].clone();
    assert_eq!(mine(), 2 + 3);
    desk.clock.advance_seconds(24 * HOUR);
    assert_eq!((mine(), assignee("h", json!({}))), (json!(2), json!("berg")));
    assert_eq!(
        desk.refusal("rules.set", json!({"routes": [{"assignee": "nobody"}]})).field.as_deref(),
        Some("routes")
    );
}

#[test]
fn a_postponed_case_comes_back_on_its_date_or_with_new_evidence() {
    let wakers: [fn(&Desk); 2] = [
        |desk| desk.clock.advance_seconds(48 * HOUR),
        |desk| drop(desk.call("operation.observe", json!({"key": "k", "state": "absent"}))),
    ];
    for wake in wakers {
        let desk = Desk::new();
        let case = desk.open(escalation("k"));
        let counts = || {
            ["open", "postponed"].map(|queue| desk.call("queue.summary", json!({}))[queue].clone())
        };
        let postponed = desk.call(
            "case.postpone",
            json!({"case_id": case["case_id"], "until": "2026-11-05T00:00:00Z"}),
        );
        assert_eq!((counts(), &postponed["version"]), ([json!(0), json!(1)], &case["version"]));
        wake(&desk);
        assert_eq!(counts(), [1, 0]);
    }
}

#[test]
fn an_attachment_is_evidence_and_a_change_to_it_shows() {
    let desk = Desk::new();
    let case = desk.approve(&desk.open(escalation("k")));
    let attach =
        || upload(&desk, "file.attach", json!({"case_id": case["case_id"]}), b"Kontoauszug");
    let after = attach();
    assert_eq!(
        json!([after["status"], after["attachments"][0]["name"]]),
        json!(["open", "Beleg.csv"])
    );
    assert_eq!(attach()["version"], after["version"]);
    desk.assert_verifies();
    std::fs::write(desk.folder.path().join("tampered"), "").unwrap();
    desk.sql().execute("UPDATE documents SET bytes = x'00'", []).unwrap();
    assert_eq!(desk.call("log.verify", json!({}))["findings"][0]["fault"], "content_altered");
}

#[test]
fn others_see_who_has_a_case_open_until_they_move_on() {
    let desk = Desk::new();
    let ([first, second], berg) =
        (["a", "b"].map(|key| desk.open(escalation(key))), desk.account("berg", "reviewer", None));
    let view = |actor, case: &Value| {
        desk.try_as(actor, "case.viewing", &json!({"case_id": case["case_id"]})).unwrap()["others"]
            .clone()
    };
    view(&berg, &first);
    assert_eq!(view(&desk.me, &first), json!(["berg"]));
    view(&berg, &second);
    assert_eq!(view(&desk.me, &first), json!([]));
    desk.clock.advance_seconds(10);
    assert_eq!(view(&desk.me, &second), json!([]));
}

#[test]
fn saved_filters_are_each_persons_own() {
    let desk = Desk::new();
    let saved = json!({"name": "Groß", "filter": {"reason": "rejected", "sort": "amount"}});
    assert_eq!(desk.call("filter.set", saved.clone())["filters"], json!([saved]));
    assert_eq!(
        desk.try_as(&desk.account("berg", "lead", None), "filter.list", &json!({})).unwrap()["filters"],
        json!([])
    );
    assert_eq!(
        desk.call("filter.set", json!({"name": "Groß", "filter": null}))["filters"],
        json!([])
    );
}
