//! A period's figures stay as they were at its end.

use serde_json::{Value, json};

use super::figures;
use crate::desk::{Desk, HOUR, escalation, invoice, with};
use crate::reconciling::reconcile;

const NOVEMBER: [&str; 2] = ["2026-11-01T00:00:00Z", "2026-12-01T00:00:00Z"];
const LATER: [&str; 2] = ["2026-12-01T00:00:00Z", "2027-12-01T00:00:00Z"];

/// Also checks that each figure leads to as many cases as it counts.
fn period(desk: &Desk, [from, until]: [&str; 2]) -> Value {
    let mut overview = desk.call("overview.get", json!({"from": from, "until": until}));
    let of_now =
        ["backlog", "by_age", "by_person", "awaiting_approval", "to_run", "overdue", "to_recover"];
    overview.as_object_mut().unwrap().retain(|name, _| !of_now.contains(&name.as_str()));
    for figure in figures(&overview) {
        assert_eq!(
            desk.call("case.list", figure["filter"].clone())["total"],
            figure["count"],
            "{figure}"
        );
    }
    overview
}

fn of_kind(request: Value, kind: &str) -> Value {
    with(request, json!({"key": kind, "kind": kind}))
}

/// A stopped duplicate, a refund, a late decision, an open duplicate, and a late success to come.
fn november(desk: &Desk) -> ([Value; 4], Value) {
    desk.call("rules.set", json!({"due_times": [{"hours": 4}]}));
    desk.book(invoice("k"), "ER-1");
    desk.begin(invoice("k"));
    let [stopped, left] = ["again", "left"].map(|key| desk.begin(invoice(key)));
    let [refunded, late] = ["refunded", "late"].map(|it| desk.open(of_kind(escalation(it), it)));
    let unclear = desk.begin(of_kind(invoice("unclear"), "unclear"));
    desk.clock.advance_seconds(3 * HOUR);
    desk.decide(&stopped, "confirm_existing", json!({"target_id": "ER-1"}));
    let refund = json!({"action": "refund", "target_id": "ER-7", "reference": "R-1"});
    desk.decide(&refunded, "compensate", refund);
    desk.clock.advance_seconds(48 * HOUR);
    desk.decide(&late, "discard", json!({}));
    desk.clock.advance_seconds(70 * 24 * HOUR);
    ([stopped, refunded, late, left], unclear)
}

#[test]
fn nothing_that_happens_later_changes_a_past_period() {
    let desk = Desk::new();
    let (cases, unclear) = november(&desk);
    let before = period(&desk, NOVEMBER);
    for (pointer, expected) in [
        ("/times_to_resolve/1/median_seconds", json!(3 * HOUR)),
        ("/deadlines_met/count", json!(2)),
        ("/deadlines_missed/count", json!(1)),
        ("/stopped/sums", json!({"EUR": "100.00"})),
        ("/recovered/sums", json!({"EUR": "100.00"})),
        ("/operations", json!(6)),
        ("/settled_automatically", json!(1)),
        ("/repeats/0/duplicates/count", json!(2)),
    ] {
        assert_eq!(before.pointer(pointer), Some(&expected), "{pointer}");
    }
    let is_unchanged = |after: &str| assert_eq!(period(&desk, NOVEMBER), before, "after {after}");

    for case in &cases {
        let id = json!({"case_id": case["case_id"]});
        desk.send("file.attach", id.clone(), vec![b"Auszug".into()]).unwrap();
        desk.call("case.comment", with(id.clone(), json!({"text": "gesehen"})));
        desk.call("case.assign", with(id, json!({"assignee": "anna"})));
        desk.call("operation.observe", json!({"key": desk.case(case)["key"], "state": "closed"}));
    }
    is_unchanged("attachments, comments, assignments and observations");
    assert_eq!(period(&desk, LATER)["times_to_resolve"], json!([]));

    desk.report(&unclear, "succeeded", Some("ER-8"));
    is_unchanged("a late success");
    desk.open(with(invoice("left"), json!({"reason": "executed_twice"})));
    is_unchanged("another question");
    for case in &cases[..3] {
        desk.call("case.reopen", desk.about(case, json!({"reason": "Irrtum"})));
    }
    is_unchanged("reopening");
    for case in &cases {
        desk.decide(case, "confirm_existing", json!({"target_id": "ER-1"}));
    }
    is_unchanged("deciding again");
    assert_eq!(period(&desk, LATER)["stopped"]["count"], 1);
    assert_eq!(period(&desk, [NOVEMBER[0], LATER[1]])["stopped"]["count"], 1);

    reconcile(&desk, &["9;Z-909;5,00"], json!({"ignore_unknown": true}));
    is_unchanged("a case about what had needed no person");
}

#[test]
fn an_erasure_leaves_the_figures() {
    let desk = Desk::new();
    let ([.., left], unclear) = november(&desk);
    desk.decide(&left, "discard", json!({}));
    desk.report(&unclear, "succeeded", Some("ER-8"));
    let before = period(&desk, NOVEMBER);
    let terms = json!({"terms": ["Nordlicht GmbH"]});
    let preview_id = desk.call("erasure.preview", terms.clone())["preview_id"].clone();
    let more = json!({"preview_id": preview_id, "reason": "Antrag", "despite_retention": true});
    desk.call("erasure.run", with(terms, more));
    assert_eq!(period(&desk, NOVEMBER), before);
}

#[test]
fn data_of_an_earlier_format_gets_the_same_figures_from_its_log() {
    let desk = Desk::new();
    let ([stopped, _, late, _], _) = november(&desk);
    desk.send("file.attach", json!({"case_id": stopped["case_id"]}), vec![b"x".into()]).unwrap();
    desk.call("case.reopen", desk.about(&late, json!({"reason": "Irrtum"})));
    desk.decide(&late, "discard", json!({}));
    let kept = [NOVEMBER, LATER].map(|it| period(&desk, it));
    let removal =
        "DROP TRIGGER follow_status; DROP TRIGGER note_held_duplicate; DROP VIEW case_moves;
        DROP TABLE case_endings; DROP TABLE held_duplicates;";
    // This step runs before the one that compresses the events.
    let migration = include_str!("../../../../store/src/sql/7/figures.sql")
        .replace("events.bytes", "unpack(events.bytes)");
    let totals = include_str!("../../../../store/src/sql/7/totals.sql");
    let removal_of_totals = "DROP TRIGGER count_skipped_repeat; DROP TRIGGER count_case; DROP TRIGGER count_success;
        DROP VIEW ending_figures; DROP VIEW workflow_operations; DROP VIEW additions; DROP TABLE totals;";
    desk.sql()
        .execute_batch(&format!("{removal_of_totals} {removal} {migration} {totals}"))
        .unwrap();
    assert_eq!([NOVEMBER, LATER].map(|it| period(&desk, it)), kept);
}
