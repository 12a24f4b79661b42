use serde_json::json;

use model::Code;

use crate::desk::{Desk, escalation, invoice, with};

#[test]
fn another_tenants_data_is_out_of_sight_and_reach() {
    let desk = Desk::new();
    let case = desk.open(with(escalation("k"), json!({"tenant": "a"})));
    let begun = desk.begin(with(invoice("other"), json!({"tenant": "a", "kind": "pay"})));
    let [lead, workflow, admin] =
        ["lead", "automation", "admin"].map(|role| desk.account(role, role, Some("b")));
    for (actor, name, request, code) in [
        (&lead, "case.get", json!({"case_id": case["case_id"]}), Code::NotFound),
        (&lead, "case.decide", desk.decision(&case, "discard", json!({})), Code::NotFound),
        (&lead, "case.list", json!({"tenant": "a"}), Code::Forbidden),
        (&lead, "log.list", json!({"filter": {"case_id": case["case_id"]}}), Code::NotFound),
        (&workflow, "case.open", with(escalation("k"), json!({"tenant": "a"})), Code::Forbidden),
        (
            &workflow,
            "operation.report",
            json!({"attempt_id": begun["attempt_id"], "outcome": "failed"}),
            Code::NotFound,
        ),
        (&admin, "token.create", json!({"name": "x", "role": "admin"}), Code::Forbidden),
    ] {
        assert_eq!(desk.try_as(actor, name, &request).unwrap_err().code, code, "{name}");
    }
    assert_eq!(
        desk.try_as(&lead, "case.list", &json!({"search": "Nordlicht"})).unwrap()["total"],
        0
    );
    assert_eq!(desk.try_as(&lead, "queue.summary", &json!({})).unwrap()["tenants"], json!(["b"]));
    let log = desk.try_as(&lead, "log.list", &json!({})).unwrap();
    assert!(log["entries"].as_array().unwrap().iter().all(|entry| entry["tenant"] == "b"));
}

#[test]
fn a_workflow_cannot_guess_its_way_to_a_case() {
    let desk = Desk::new();
    let (case, workflow) = (desk.open(escalation("k")), desk.account("flow", "automation", None));
    assert!(desk.try_as(&workflow, "case.get", &json!({"case_id": case["case_id"]})).is_ok());
    assert!(desk.try_as(&workflow, "case.get", &json!({"case_id": case["number"]})).is_err());
    assert_eq!(desk.call("case.get", json!({"case_id": "KL-1"})), case);
}

#[test]
fn a_reviewer_takes_and_hands_back_and_only_a_lead_assigns_others() {
    let desk = Desk::new();
    let case = desk.open(escalation("k"));
    let [berg, demir] = ["berg", "demir"].map(|name| desk.account(name, "reviewer", None));
    desk.account("audit", "auditor", None);
    for (actor, assignee, refusal) in [
        (&berg, Some("demir"), Some(Code::Forbidden)),
        (&berg, Some("berg"), None),
        (&demir, Some("demir"), Some(Code::Forbidden)),
        (&berg, None, None),
        (&desk.me, Some("nobody"), Some(Code::InvalidField)),
        (&desk.me, Some("audit"), Some(Code::InvalidField)),
        (&desk.me, Some("demir"), None),
    ] {
        let result = desk.try_as(
            actor,
            "case.assign",
            &json!({"case_id": case["case_id"], "assignee": assignee}),
        );
        assert_eq!(result.err().map(|error| error.code), refusal, "{} {assignee:?}", actor.name);
    }
}
