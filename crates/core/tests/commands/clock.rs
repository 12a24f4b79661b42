//! A clock that someone sets, and a deadline that cannot be acted on.

use std::fs;

use serde_json::{Value, json};

use crate::desk::{Desk, HOUR, escalation, invoice, with};
use crate::readback::erp;
use crate::restoring::{back_up, own_kind, request};

const YEAR: i64 = 365 * 24 * HOUR;

/// Does the work with the clock a year ahead, and then starts again with the right one.
fn while_ahead<T>(desk: &mut Desk, work: impl FnOnce(&Desk) -> T) -> T {
    desk.clock.jump_seconds(YEAR);
    desk.restart();
    let result = work(desk);
    desk.clock.jump_seconds(-YEAR);
    desk.restart();
    result
}

#[test]
fn backups_and_checkpoints_go_on_and_the_newest_backup_is_kept() {
    let mut desk = Desk::new();
    desk.call("upkeep.set", json!({"backups_kept": 1}));
    while_ahead(&mut desk, |desk| {
        desk.book(request("ahead"), "ER-1");
        desk.work();
    });
    for key in ["a", "b"] {
        desk.book(request(key), key);
        desk.clock.advance_seconds(24 * HOUR);
        let size = desk.seq();
        desk.work();
        let status = desk.call("log.status", json!({}));
        assert_eq!(
            [&status["backup"]["done_at"], &status["checkpoint"]["done_at"]],
            [&json!(desk.clock.now()); 2]
        );
        let files = fs::read_dir(desk.folder.path().join("backups")).unwrap();
        let names: Vec<_> =
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        assert!(names.len() == 1 && names[0].ends_with(&format!("-{size}.backup")), "{names:?}");
    }
}

#[test]
fn leases_backoffs_and_approvals_keep_their_length() {
    let mut desk = Desk::new();
    desk.call("rules.set", json!({"backoff_seconds": 30, "due_times": [{"hours": 1}]}));
    let [approved, due] = while_ahead(&mut desk, |desk| {
        desk.begin(request("running"));
        desk.report(&desk.begin(request("failed")), "failed", None);
        [
            desk.approve(&desk.open(own_kind(escalation("approved")))),
            desk.open(own_kind(escalation("due"))),
        ]
    });
    let after = |seconds, key| {
        desk.clock.advance_seconds(seconds);
        desk.verdict(request(key))
    };
    assert_eq!(
        [after(0, "failed"), after(29, "failed"), after(1, "failed")],
        ["wait retry", "wait retry", "execute retry"]
    );
    assert_eq!(
        [after(269, "running"), after(1, "running")],
        ["wait known_key", "escalated known_key outcome_unknown"]
    );
    desk.clock.advance_seconds(72 * HOUR);
    assert_eq!(desk.standing(&approved), "open not_resumed");
    let history = desk.case(&due)["history"].to_string();
    assert!(history.contains("case.overdue"), "{history}");
}

#[test]
fn a_notice_and_an_invitation_from_a_clock_that_was_ahead_do_not_wait_for_that_date() {
    let mut desk = Desk::new();
    desk.engine.announce("https://server.example", None).unwrap();
    desk.call(
        "receiver.set",
        json!({"name": "flows", "mode": "webhook", "url": "http://flows.example/"}),
    );
    desk.call("account.set", json!({"name": "berg", "roles": [{"role": "reviewer"}]}));
    while_ahead(&mut desk, |desk| {
        desk.call("account.invite", json!({"name": "berg"}));
        desk.book(request("k"), "ER-1");
    });
    desk.work();
    assert_eq!(desk.outside.take_seen().len(), 1);
    let invited_until = &desk.call("account.list", json!({}))["accounts"][1]["invited_until"];
    assert_eq!(*invited_until, json!(desk.clock.now().plus_seconds(7 * 24 * HOUR)));
}

#[test]
fn a_clock_that_jumps_ahead_lets_no_second_worker_overtake_the_first() {
    let desk = Desk::new();
    desk.call("target.set", erp(json!({})));
    desk.outside.always(200, json!({"items": []}));
    desk.begin(with(invoice("k"), json!({"lease_seconds": 60})));
    desk.clock.jump_seconds(HOUR);
    desk.pass(79);
    assert_eq!(desk.verdict(invoice("k")), "wait readback");
    desk.pass(3);
    assert_eq!(desk.verdict(invoice("k")), "execute retry");
}

#[test]
fn an_attempt_from_a_clock_that_was_ahead_does_not_count_as_made_since_a_restore() {
    let mut desk = Desk::new();
    let changed = with(request("k"), json!({"payload": {"note": "neu"}}));
    while_ahead(&mut desk, |desk| desk.book(request("k"), "ER-1"));
    desk.restore(&back_up(&desk)).unwrap();
    assert_eq!(desk.verdict(changed), "escalated restored content_conflict");
}

#[test]
fn a_record_that_arrives_after_the_clock_was_set_back_still_stops_a_retry() {
    let mut desk = Desk::new();
    while_ahead(&mut desk, |desk| desk.report(&desk.begin(invoice("k")), "failed", None));
    desk.import(crate::files::ledger(&["Nordlicht GmbH;RE-4711;02.11.2026;100,00 EUR"]));
    desk.clock.advance_seconds(2);
    assert_eq!(desk.begin(invoice("k"))["verdict"], "escalated");
}

#[test]
fn one_deadline_that_cannot_be_acted_on_stops_no_other_write() {
    let desk = Desk::new();
    ["damaged", "sound"].iter().for_each(|key| drop(desk.begin(request(key))));
    desk.sql().execute("UPDATE attempts SET outcome = 'nonsense' WHERE id = 1", []).unwrap();
    desk.clock.advance_seconds(HOUR);
    assert_eq!(desk.verdict(with(request("other"), json!({"tenant": "Zweig"}))), "execute new_key");
    assert_eq!(desk.verdict(request("sound")), "escalated known_key outcome_unknown");
    let failure = || desk.call("log.status", json!({}))["deadlines"]["failure"]["en"].clone();
    assert!(failure().as_str().unwrap().contains("operation-1"), "{}", failure());
    assert_eq!(desk.call("queue.summary", json!({}))["has_upkeep_trouble"], true);
    desk.engine.health().unwrap();

    desk.sql().execute("UPDATE attempts SET outcome = NULL WHERE id = 1", []).unwrap();
    desk.clock.advance_seconds(300);
    assert_eq!(desk.verdict(request("damaged")), "escalated known_key outcome_unknown");
    assert_eq!(failure(), Value::Null);
}
