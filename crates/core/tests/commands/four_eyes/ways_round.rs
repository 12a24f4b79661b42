//! Whatever else can end a case needs the second person too.

use serde_json::{Value, json};

use model::Code;
use model::access::Actor;

use super::{approve_as, team};
use crate::desk::{Desk, costing, escalation, invoice, with};
use crate::files::ledger;
use crate::reconciling::reconcile;

fn twice(amount: &str) -> Vec<u8> {
    ledger(&[format!("Elbe KG;EP-1;02.11.2026;{amount} €").as_str(); 2])
}

fn withdraw_import(desk: &Desk) {
    desk.call("import.withdraw", json!({"import_id": "import-1", "reason": "Falsche Datei"}));
}

fn decided_by_two(desk: &Desk, lead: &Actor, decision: &str, more: Value) -> Value {
    let case = desk.decide(&desk.open(escalation("k")), decision, more);
    approve_as(desk, lead, &case).unwrap()
}

fn complete(desk: &Desk, case: &Value) -> Value {
    desk.call("case.complete", desk.about(case, json!({"reference": "ER-5"})))
}

#[test]
fn withdrawing_an_import_leaves_its_large_findings_to_two_people() {
    for is_proposed in [true, false] {
        let (desk, lead) = team();
        let case = desk.import(twice("250.000,00"))["cases"][0].clone();
        is_proposed.then(|| desk.decide(&case, "not_duplicate", json!({})));
        withdraw_import(&desk);
        assert_eq!(desk.standing(&case), "open suspected_duplicate");
        assert_eq!(desk.decide(&case, "discard", json!({}))["status"], "awaiting_approval");
        assert_eq!(approve_as(&desk, &lead, &case).unwrap()["status"], "resolved");
        // Closing it says nothing of the records, so the right file raises them again.
        assert_eq!(desk.import(twice("250.000,00"))["cases"].as_array().unwrap().len(), 1);
    }
    let desk = Desk::new();
    desk.call("rules.set", json!({"four_eyes_from": "100.00"}));
    let small = desk.import(twice("99,00"))["cases"][0].clone();
    withdraw_import(&desk);
    assert_eq!(desk.case(&small)["status"], "resolved");
}

#[test]
fn an_approved_booking_counts_as_done_by_hand_only_once_a_second_person_agrees() {
    let (desk, lead) = team();
    let case = decided_by_two(&desk, &lead, "approve_retry", json!({}));
    assert_eq!(case["completion_needs_approval"], true);
    assert_eq!(complete(&desk, &case)["status"], "awaiting_approval");
    assert_eq!(desk.begin(invoice("k"))["verdict"], "escalated");
    assert_eq!(approve_as(&desk, &desk.me, &case), Err(Code::Forbidden));
    let among_many = json!({"cases": [desk.about(&case, json!({}))]});
    assert_eq!(desk.try_as(&lead, "case.approve_many", &among_many).unwrap()["done"], 0);
    assert_eq!(approve_as(&desk, &lead, &case).unwrap()["status"], "resolved");
    assert_eq!(desk.begin(invoice("k"))["target_id"], "ER-5");

    desk.call("case.reopen", desk.about(&case, json!({"reason": "Irrtum"})));
    assert_eq!(desk.begin(invoice("k"))["verdict"], "escalated");
    assert_eq!(desk.case(&case)["target_state"]["state"], "unknown");
}

#[test]
fn a_completion_that_is_sent_back_or_withdrawn_leaves_the_approval_in_force() {
    for command in ["case.return", "case.withdraw"] {
        let (desk, lead) = team();
        let case = complete(&desk, &decided_by_two(&desk, &lead, "approve_retry", json!({})));
        let back = desk.try_as(&lead, command, &desk.about(&case, json!({"reason": "Nicht da"})));
        let back = back.unwrap();
        assert_eq!(
            json!([back["status"], back["decision"]]),
            json!(["awaiting_outcome", "approve_retry"])
        );
        assert_eq!(desk.verdict(invoice("k")), "execute approval");
        let running = desk.about(&case, json!({"reference": "ER-5"}));
        assert_eq!(desk.refusal("case.complete", running).code, Code::AttemptRunning);
    }
}

#[test]
fn a_compensation_stays_outstanding_until_a_second_person_agrees_that_it_was_carried_out() {
    let (desk, lead) = team();
    let refund = json!({"action": "refund", "target_id": "ER-1"});
    let case = decided_by_two(&desk, &lead, "compensate", refund);
    let sums = || {
        let overview = desk.call("overview.get", json!({}));
        json!([overview["to_recover"]["sums"], overview["recovered"]["sums"]])
    };
    assert_eq!(complete(&desk, &case)["status"], "awaiting_approval");
    desk.send("file.attach", json!({"case_id": case["case_id"]}), vec![b"Auszug".into()]).unwrap();
    assert_eq!(desk.case(&case)["status"], "awaiting_outcome");
    complete(&desk, &case);
    assert_eq!(sums(), json!([{"EUR": "100.00"}, {}]));
    let to_recover = desk.call("overview.get", json!({}))["to_recover"]["filter"].clone();
    assert_eq!(desk.call("case.list", to_recover)["total"], 1);
    let done = approve_as(&desk, &lead, &case).unwrap();
    assert_eq!(
        json!([done["status"], done["decisions"][0]["reference"]]),
        json!(["resolved", "ER-5"])
    );
    assert_eq!(sums(), json!([{}, {"EUR": "100.00"}]));
}

#[test]
fn neither_a_file_nor_a_deciders_own_observation_settles_an_unknown_outcome() {
    let observation = json!({"key": "k", "state": "present", "target_id": "ER-7", "document": invoice("k")["document"]});
    for is_file in [true, false] {
        let (desk, lead) = team();
        let case = desk.report(&desk.begin(invoice("k")), "unknown", None);
        desk.approve(&case);
        match is_file {
            true => reconcile(&desk, &["ER-7;RE-4711;100,00"], json!({})),
            false => desk.call("operation.observe", observation.clone()),
        };
        assert_eq!(desk.case(&case)["status"], "open");
        assert_eq!(desk.case(&case)["target_state"]["target_id"], "ER-7");
        desk.decide(&case, "confirm_existing", json!({"target_id": "ER-7"}));
        assert_eq!(approve_as(&desk, &lead, &case).unwrap()["status"], "resolved");
    }
    let (desk, _) = team();
    let case = desk.report(&desk.begin(invoice("k")), "unknown", None);
    desk.try_as(&desk.account("n8n", "automation", None), "operation.observe", &observation)
        .unwrap();
    assert_eq!(desk.case(&case)["status"], "resolved");
}

#[test]
fn excepting_the_party_or_withdrawing_the_import_does_not_let_a_held_duplicate_run() {
    for is_excepted in [true, false] {
        let (desk, _) = team();
        desk.import(ledger(&["Nordlicht GmbH;RE-4711;02.11.2026;100,00 €"]));
        assert_eq!(desk.verdict(invoice("k")), "escalated match suspected_duplicate");
        match is_excepted {
            true => {
                drop(desk.call("party.except", json!({"party": "Nordlicht GmbH", "reason": "Abo"})))
            }
            false => withdraw_import(&desk),
        }
        let resent =
            with(invoice("k"), json!({"payload": {"sent": 2}, "trigger": {"id": "evt_2"}}));
        assert_eq!(desk.begin(resent)["verdict"], "escalated");
    }
}

#[test]
fn whoever_brings_a_case_back_cannot_then_settle_it_alone_by_another_decision() {
    for is_approved in [true, false] {
        let (desk, lead) = team();
        let small = desk.open(with(costing("k", "1.00"), json!({"reason": "rejected"})));
        let case = desk.decide(&small, "discard", json!({}));
        if is_approved {
            approve_as(&desk, &lead, &case).unwrap();
            desk.call("case.reopen", desk.about(&case, json!({"reason": "x"})));
        } else {
            desk.send("file.attach", json!({"case_id": case["case_id"]}), vec![b"x".into()])
                .unwrap();
        }
        assert_eq!(desk.approve(&case)["status"], "awaiting_approval");
    }
}
