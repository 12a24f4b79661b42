mod guards;

use serde_json::{Value, json};

use crate::desk::{Desk, escalation, in_parallel, with};

fn seen(cases: &Value) -> Vec<Value> {
    cases
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!({"case_id": it["case_id"], "version": it["version"]}))
        .collect()
}

fn many(cases: &[Value], decision: &str, more: Value) -> Value {
    with(
        json!({"cases": cases, "decision": decision, "reason": "Ausfall", "target_checked": true}),
        more,
    )
}

#[test]
fn two_hundred_cases_are_grouped_previewed_and_decided_with_a_result_and_an_event_each() {
    let desk = Desk::new();
    (0..200).for_each(|number| drop(desk.call("case.open", escalation(&number.to_string()))));
    desk.open(with(escalation("other"), json!({"reason": "rejected"})));
    let group = desk.call("case.groups", json!({"status": "open"}))["groups"][0].clone();
    assert_eq!(json!([group["count"], group["sums"]]), json!([200, {"EUR": "20000.00"}]));
    let cases = seen(
        &desk.call("case.list", with(group["filter"].clone(), json!({"limit": 1000})))["cases"],
    );
    desk.call("operation.observe", json!({"key": "7", "state": "present"}));
    let before = desk.seq();
    let preview =
        desk.call("case.decide_many", many(&cases, "approve_retry", json!({"dry_run": true})));
    assert_eq!(desk.seq(), before);
    let result = desk.call("case.decide_many", many(&cases, "approve_retry", json!({})));
    assert_eq!(result, preview);
    assert_eq!(
        json!([result["done"], result["sums"], result["results"][7]["problem"]["code"]]),
        json!([199, {"EUR": "19900.00"}, "stale_version"])
    );
    assert_eq!(desk.call("log.list", json!({"filter": {"type": "case.decided"}}))["total"], 199);
}

#[test]
fn a_bulk_and_a_single_decision_racing_give_one_decision() {
    let desk = Desk::new();
    let berg = desk.account("berg", "reviewer", None);
    for round in 0..20 {
        let case = desk.open(escalation(&round.to_string()));
        let (bulk, single) = (
            many(&seen(&json!([case])), "approve_retry", json!({})),
            desk.decision(&case, "discard", json!({})),
        );
        let won = in_parallel(2, |who| match who {
            0 => desk.call("case.decide_many", bulk.clone())["done"] == 1,
            _ => desk.try_as(&berg, "case.decide", &single).is_ok(),
        });
        assert_ne!(won[0], won[1]);
        assert_eq!(desk.case(&case)["decisions"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_bulk_decision_skips_no_safeguard() {
    let desk = Desk::new();
    let lead = desk.account("demir", "lead", None);
    desk.call("rules.set", json!({"four_eyes_from": "100"}));
    let found = with(
        escalation("found"),
        json!({"target_state": {"state": "present", "target_id": "ER-1"}}),
    );
    let cases = seen(&json!([desk.open(escalation("k")), desk.open(found)]));
    let unchecked = desk.call(
        "case.decide_many",
        many(&cases[..1], "approve_retry", json!({"target_checked": null})),
    );
    assert_eq!(unchecked["results"][0]["problem"]["field"], "target_checked");
    let confirmed = desk.call("case.decide_many", many(&cases, "confirm_existing", json!({})));
    assert_eq!(json!([confirmed["done"], confirmed["awaiting_approval"]]), json!([1, 1]));
    let waiting = json!({"cases": seen(&json!([desk.case(&cases[1])]))});
    assert_eq!(desk.call("case.approve_many", waiting.clone())["done"], 0);
    assert_eq!(
        desk.try_as(&lead, "case.approve_many", &waiting).unwrap()["results"][0]["status"],
        "resolved"
    );
    assert_eq!(desk.case(&cases[1])["decisions"][0]["target_id"], "ER-1");
}

#[test]
fn a_retry_of_many_overwrites_a_record_only_if_asked_to_and_is_withdrawn_as_a_whole() {
    let desk = Desk::new();
    let present = json!({"target_state": {"state": "present", "target_id": "ER-1"}});
    let opened = [escalation("k"), with(escalation("found"), present)].map(|it| desk.open(it));
    let now = || seen(&json!([desk.case(&opened[0]), desk.case(&opened[1])]));
    let plain = desk.call("case.decide_many", many(&now(), "approve_retry", json!({})));
    assert_eq!(
        json!([plain["done"], plain["results"][1]["problem"]["field"]]),
        json!([1, "overwrite"])
    );
    let asked = many(&now()[1..], "approve_retry", json!({"overwrite": true}));
    assert_eq!(desk.call("case.decide_many", asked)["done"], 1);

    let withdrawal = json!({"cases": now(), "reason": "Falsche Gruppe"});
    assert_eq!(desk.call("case.withdraw_many", withdrawal)["done"], 2);
    assert_eq!(desk.call("case.list", json!({"status": "open"}))["total"], 2);
}
